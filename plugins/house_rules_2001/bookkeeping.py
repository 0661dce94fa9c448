"""The smaller rules of the miniature game that leave a mark on the records."""

from collections.abc import Iterator

from attrs import asdict, frozen

import tabletop_common as tabletop
from commish import (
    Advance,
    Context,
    Count,
    Keys,
    Lines,
    Match,
    Objection,
    Player,
    Rules,
    Step,
    Team,
    View,
    at,
    hookimpl,
)
from house_rules_2001.options import Options

_OWN_MAGIC = ("Troll", "Snow Troll", "Vampire")


@frozen(kw_only=True)
class FeatKeys:
    crowd_casualties: Count = 0
    """Opponents whom he pushed into the crowd and who were hurt there. They count as casualties."""
    falls_caused: Count = 0
    """Opponents hurt by a failed dodge from him, or on an extra square. They earn nothing."""
    throw_ins_intercepted: Count = 0
    """They earn nothing."""
    dazed_feats: Count = 0
    """Passes, interceptions and casualties at his own side's cost while dazed. They earn nothing."""


def record_feats(ctx: Context, match: Match) -> None:
    """A casualty in the crowd earns points. Falls, throw-ins and dazed feats only go on the record."""
    for team in match.teams:
        side = match.side(team)
        for line in (line for line in match.report_of(team).players if line.id in side.lineup):
            feats = asdict(line.keys(FeatKeys))
            side.tallies["casualties"] = (
                side.tallies.get("casualties", 0) + feats["crowd_casualties"]
            )
            feats["casualties"] = feats.pop("crowd_casualties")
            for feat, number in feats.items():
                side.credit(team.player(line.id), feat, number)


def _treat(
    ctx: Context, match: Match, team: Team, patient: str, about: Player | None, usually: bool
) -> bool:
    prompt = f"Use the apothecary on {patient}, and do without him afterwards?"
    if tabletop.apothecaries_left(match, team) < 1 or not ctx.confirm(
        "use apothecary", prompt, team, about, usually
    ):
        return False
    match.side(team).state(tabletop.Infirmary).apothecaries_used += 1
    roll, needed = ctx.roll("D6", "apothecary", about or team), ctx.options(Options).apothecary_on
    ctx.say(
        f"Apothecary, on {needed}+: {roll.told}, {patient} is {'fit' if roll >= needed else 'no better'}"
    )
    return roll >= needed


def treat_niggles(ctx: Context, match: Match) -> None:
    """The apothecary may treat a player whom just one niggling injury keeps out."""
    for team in match.teams:
        for id, flared in match.side(team).state(tabletop.Infirmary).niggled.items():
            player = team.player(id)
            if flared == 1 and _treat(ctx, match, team, str(player), player, usually=False):
                match.side(team).field(player)


def allow_overtime(ctx: Context, match: Match) -> None:
    """There is overtime only in the play-offs. A coin decides who receives."""
    if match.period > 2 and not match.needs_winner:
        ctx.refuse("no_overtime", "Only a play-off match has overtime. Run `commish match finish`.")
    if match.period > 2:
        ctx.say(
            f"{ctx.pick('coin', match.teams)} win the toss and receive. Unused re-rolls carry over."
        )


def penalise_forfeit(ctx: Context, match: Match) -> None:
    """A game that was not played costs the fans what giving it up would."""
    for team in match.teams:
        if match.side(team).outcome == "forfeit":
            tabletop.penalise_forfeit(ctx, team, ctx.options(Options).forfeit_fan_factor)


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    options = rules.options(Options)
    if options.apothecary:
        yield Step(
            "pre_match", "treat_niggles", treat_niggles, after="niggling_injuries", optional=True
        )
    if options.overtime:
        # Ahead of whatever comes first, so that nobody is asked anything and then refused.
        for first in ("rerolls", "star_form"):
            yield Step("half_time", "overtime", allow_overtime, before=first, optional=True)
    if options.star_player_points:
        yield Step("post_match", "other_feats", record_feats, after="report")
    if options.forfeits:
        yield Step("forfeit", "lost_fans", penalise_forfeit, after="two_losses")


@hookimpl
def keys(rules: Rules) -> list[Keys]:
    return [Keys("report.player", FeatKeys)] * rules.options(Options).star_player_points


@hookimpl
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams if view.options(Options).star_player_points else ():
        part, opponent = match.report_of(team), match.opponent(team)
        caused = sum(line.keys(FeatKeys).crowd_casualties for line in part.players)
        # Healed players come back, so the bound is only against slips of the finger.
        if caused > 2 * len(match.side(opponent).lineup):
            message = f"{caused} crowd casualties is more than {opponent} could suffer. Correct it."
            yield Objection("too_many_casualties", at(part.where, message))


@hookimpl
def concedes_free(view: View, able_players: int) -> bool | None:
    options = view.options(Options)
    return able_players < options.forfeit_free_below if options.forfeits else None


@hookimpl
def concession_terms(view: View) -> tabletop.Concession | None:
    options = view.options(Options)
    if not options.forfeits:
        return None
    return tabletop.Concession(
        fan_factor=options.forfeit_fan_factor,
        winnings_to_opponent=False,
        mvps_to_opponent=False,
        desertions=False,
    )


@hookimpl
def characteristic_limits(view: View, player: Player, stat: str) -> range | None:
    options = view.options(Options)
    most = min(
        tabletop.profile_of(view, player).stats[stat] + options.max_increase,
        options.max_characteristic,
    )
    return range(options.min_characteristic, most + 1) if options.characteristics else None


@hookimpl
def save_staff(ctx: Context, match: Match, team: Team, item: str) -> bool | None:
    if not ctx.options(Options).apothecary or item == tabletop.APOTHECARY or match.report:
        return None
    return _treat(
        ctx, match, team, f"the {ctx.items(team)[item].name.lower()}", None, usually=False
    )


@hookimpl
def regeneration_roll(view: View, match: Match | None, team: Team, player: Player) -> int | None:
    options, profile = view.options(Options), tabletop.profile_of(view, player)
    if not options.regenerate:
        return None
    raised = (
        tabletop.NECROMANCER in tabletop.list_of(view, team).tags
        and player.team_list == team.team_list
    )
    innate = (
        any(skill.startswith("Regenerat") for skill in profile.skills)
        and profile.species not in _OWN_MAGIC
    )
    present = (
        match.has(team, tabletop.NECROMANCER)
        if match and team in match.teams
        else team.has(tabletop.NECROMANCER)
    )
    return 7 if raised and innate and not present else options.regenerate_on


@hookimpl
def check_advance(view: View, player: Player, advance: Advance) -> Iterator[Objection]:
    options = view.options(Options)
    if options.skills and advance.name == "Stunty" and player.stats["st"] > options.stunty_up_to:
        yield Objection(
            "too_strong_for_stunty", f"Stunty is for ST {options.stunty_up_to} or less."
        )


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    options = view.options(Options)
    for player in view.league.lineup(match, team) if options.skills else ():
        if "Stunty" in player.skills and player.stats["st"] > options.stunty_up_to:
            yield f"{player} is too strong to use Stunty."


@hookimpl
def winnings(ctx: Context, lines: Lines, team: Team) -> None:
    options, cards = ctx.options(Options), sum(line.code == "merchandising" for line in lines)
    if options.cards and cards and not lines.amount("merchandising"):
        lines.change(
            "merchandising", cards * team.has(tabletop.FAN_FACTOR) * options.merchandising_per_point
        )
