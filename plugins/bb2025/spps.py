"""Star Player Points: what this edition counts besides the usual feats."""

from collections.abc import Iterator

from attrs import asdict, frozen

import tabletop_common as tabletop
from bb2025.journeymen import Shirt
from bb2025.lists import has_rule
from bb2025.mvps import award_walkover_mvps, drop_dead_mvps
from bb2025.options import Options
from bb2025.prayers import Prayer, prayers_of
from bb2025.pre_match import is_friendly
from bb2025.progress import unspent
from bb2025.results import Awarded, Uncredited
from commish import (
    Context,
    Count,
    Keys,
    Line,
    Lines,
    Match,
    Objection,
    Player,
    Team,
    TeamReport,
    View,
    hookimpl,
    owe_advances,
)

BRUTES, AWARDED = "Brawlin' Brutes", "awarded_touchdowns"
MOST_FEATS = 32


@frozen(kw_only=True)
class FeatKeys:
    throws: Count = 0
    """Superb throws or kicks of a team-mate who then landed safely."""
    landings: Count = 0
    """Safe landings after being thrown."""
    catches: Count = 0
    """Passes that he caught. They earn SPPs only with a Prayer, as do the next two."""
    crowd_casualties: Count = 0
    """Opponents whom he pushed into the crowd, and who were hurt there."""
    foul_casualties: Count = 0
    """Opponents whom his fouls hurt."""


@frozen(kw_only=True)
class AwardKeys:
    awarded_touchdowns: tuple[Shirt, ...] = ()
    """If its opponent conceded: who gets the SPPs for each touchdown that it did not have to score."""


def _rewarded(match: Match, team: Team, player: Player, prayer: Prayer) -> int:
    """How often he did what a Prayer rewards."""
    side = match.side(team)
    times = side.tally(player, prayer.feat)
    if prayer.feat.endswith("casualties"):
        # A house rule may have counted some as ordinary casualties already.
        reported = match.line_of(team, player).keys(tabletop.FeatKeys).casualties
        counted = side.tally(player, "casualties") - reported
        times -= counted if prayer.feat == "crowd_casualties" else 0
    return max(0, times)


def record_feats(ctx: Context, match: Match) -> None:
    """Throws, landings and whatever a Prayer rewards go on the record."""
    for team in match.teams:
        side, part = match.side(team), match.report_of(team)
        side.state(Uncredited).casualties = part.keys(tabletop.TeamKeys).other_casualties
        bloody = [one for one in prayers_of(ctx, match, team) if one.feat.endswith("casualties")]
        for line in (line for line in part.players if line.id in side.lineup):
            player = team.player(line.id)
            for feat, number in asdict(line.keys(FeatKeys)).items():
                side.credit(player, feat, number)
            earned = sum(_rewarded(match, team, player, prayer) for prayer in bloody)
            side.tallies["casualties"] = side.tallies.get("casualties", 0) + earned


def _hand_out_touchdowns(ctx: Context, match: Match, team: Team) -> None:
    side, part = match.side(team), match.report_of(team)
    penalised = tabletop.concession_of(ctx, match, match.opponent(team))
    due, named = (
        side.state(Awarded).touchdowns if penalised else 0,
        part.keys(AwardKeys).awarded_touchdowns,
    )
    able = [p for p in ctx.league.lineup(match, team) if not p.left]
    shirts = {
        player.number: player for player in able if tabletop.gains_experience(ctx, team, player)
    }
    if len(named) > due or not shirts.keys() >= set(named):
        message = f"`{AWARDED}` must name at most {due} of those who played and earn SPPs."
        ctx.refuse("bad_award", message, "Correct it.", part.where)
    for award in range(due if shirts else 0):
        player = shirts.get(named[award]) if award < len(named) else None
        prompt = f"Who of {team} gets the SPPs for an awarded touchdown?"
        side.credit(
            player or ctx.ask("awarded touchdown", prompt, [*shirts.values()], team), AWARDED
        )


def allocate_spps(ctx: Context, match: Match) -> None:
    """MVPs are drawn, and each player gets his SPPs. Nobody does in a friendly, or for conceding."""
    for team in () if is_friendly(match) else match.teams:
        if tabletop.concession_of(ctx, match, team):
            ctx.say(f"{team} lose all the SPPs of this match.")
            continue
        drop_dead_mvps(ctx, match, team)
        _hand_out_touchdowns(ctx, match, team)
        for player, earned in tabletop.allocate_experience(ctx, match, team).items():
            if earned.total and ctx.watched:
                working = ctx.working(earned, money=False)
                ctx.say(f"SPPs for {player}: {working}, making {unspent(player)} to spend")


def allocate_walkover_spps(ctx: Context, match: Match) -> None:
    """A team whose opponent forfeits gets two MVPs."""
    if match.winner:
        award_walkover_mvps(ctx, match, match.winner)
        owe_advances(ctx, match.winner)


@hookimpl(codes=["throws", "landings", AWARDED, "prayer"])
def experience(
    ctx: Context, lines: Lines, match: Match, team: Team, player: Player
) -> Iterator[Line]:
    side = match.side(team)
    if player.id not in side.lineup or side.lineup[player.id].tallies.keys() <= {"appearances"}:
        return
    options, brutes = ctx.options(Options), has_rule(ctx, team, BRUTES)
    touchdown = options.brutes_touchdown_award if brutes else options.touchdown_award
    if brutes:
        lines.change("touchdowns", side.tally(player, "touchdowns") * touchdown)
        lines.change("casualties", side.tally(player, "casualties") * options.brutes_casualty_award)
    for tally, name, award in (
        ("throws", "throw", options.throw_award),
        ("landings", "landing", options.landing_award),
        (AWARDED, "awarded touchdown", touchdown),
    ):
        if times := side.tally(player, tally):
            yield Line(name if times == 1 else f"{name} x{times}", times * award, tally)
    for prayer in prayers_of(ctx, match, team):
        if prayer.feat and (times := _rewarded(match, team, player, prayer)):
            bonus = options.brutes_prayer_bonus if brutes and "casualties" in prayer.feat else 0
            yield Line(prayer.name, times * (prayer.spps + bonus), "prayer", source=prayer.source)


@hookimpl
def keys() -> list[Keys]:
    return [
        Keys("report.player", FeatKeys, blanks=("throws", "landings")),
        Keys("report.team", AwardKeys),
    ]


@hookimpl(codes=["too_many_feats"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for part in map(match.report_of, match.teams):
        feats = [line.keys(FeatKeys) for line in part.players]
        # A side has one throw and one foul a turn, so the bound is only against slips of the finger.
        for feat in asdict(FeatKeys()):
            if (total := sum(getattr(one, feat) for one in feats)) > MOST_FEATS:
                message = f"{total} {feat.replace('_', ' ')} is more than a match has room for."
                yield Objection("too_many_feats", message, place=part.where, fix="Correct it.")


@hookimpl
def shorthand() -> Iterator[tabletop.Word]:
    yield tabletop.Word("throws", ("TTM", "throw", "throws"))
    yield tabletop.Word("landings", ("landed", "landing", "landings"))
    yield tabletop.Word("catches", ("catch", "catches"))
    yield tabletop.Word("crowd_casualties", ("surf", "crowd"))
    yield tabletop.Word("foul_casualties", ("foul", "fouls"))


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if tabletop.in_a_line(ctx):
        return
    lineup = ctx.league.lineup(match, team)
    feats = ["throws", "landings"] if any("Right Stuff" in one.skills for one in lineup) else []
    feats += [one.feat for one in prayers_of(ctx, match, team) if one.feat in asdict(FeatKeys())]
    for feat in feats:
        prompt = f"{feat.replace('_', ' ').capitalize()} by {team}? A shirt number for each."
        for player in tabletop.ask_players(ctx, match, team, feat.replace("_", " "), prompt):
            figures = report.line(player.number).extra
            figures[feat] = figures.get(feat, 0) + 1


@hookimpl
def leader_boards() -> dict[str, str]:
    return {"throws": "Team-mates thrown", "landings": "Landings"}
