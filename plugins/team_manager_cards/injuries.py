"""Injuries: the table, a Reroll, the Dok and the bench. They take lasting effect after the game."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from attrs import Factory, define, frozen

from commish import (
    Adjustment,
    Context,
    Keys,
    Match,
    Objection,
    Player,
    Refused,
    Team,
    TeamReport,
    View,
    adjusted_list,
    at,
    count,
    find,
    hookimpl,
    listed,
)
from team_manager_cards import charts
from team_manager_cards.charts import Injury
from team_manager_cards.options import Options
from team_manager_cards.rosters import DOK, POWER, REROLLS, shortfall

T = TypeVar("T")
ROLL = "roll"


@frozen(kw_only=True)
class InjuryKeys:
    injury: str = ""
    """A result of the Injury table by name, or "roll" to have that table rolled. In a report a
    named result is final."""


@define
class Hurt:
    player: str
    name: str
    misses: int = 0
    loses: str = ""


@define
class Dugout:
    """One side during a game."""

    deck: list[str] = Factory(list)
    hurt: list[Hurt] = Factory(list)
    used: dict[str, int] = Factory(dict)
    induced_stars: int = 0

    @property
    def players(self) -> int:
        """All who are known to be in the deck. Stars won in play show only in the report."""
        return len(self.deck) + self.induced_stars


def dugout_of(match: Match, team: Team) -> Dugout:
    return match.side(team).state(Dugout)


def bench_of(view: View, match: Match, team: Team) -> list[Player]:
    dugout = dugout_of(match, team)
    gone = {*dugout.deck, *(hurt.player for hurt in dugout.hurt)}
    return [player for player in view.league.lineup(match, team) if player.id not in gone]


def _spend(
    ctx: Context, match: Match, team: Team, player: Player, item: str, prompt: str, usually: bool
) -> bool:
    used = dugout_of(match, team).used
    if match.has(team, item) <= used.get(item, 0) or not ctx.confirm(
        f"use {item}", prompt, team, player, usually
    ):
        return False
    used[item] = used.get(item, 0) + 1
    left = match.has(team, item) - used[item]
    ctx.say(f"{team} use a {ctx.items(team)[item].name}, and have {left} left for this game.")
    return True


def _with_reroll(
    ctx: Context,
    match: Match,
    team: Team,
    player: Player,
    roll: Callable[[], T],
    worth_it: Callable[[T], bool | None],
) -> T:
    """`worth_it` gives the default answer, or None for a result that nobody would roll again."""
    result = roll()
    usually = worth_it(result)
    if usually is not None and _spend(
        ctx, match, team, player, REROLLS, "Use a Reroll on that, if one is left?", usually
    ):
        return roll()
    return result


def _treat(ctx: Context, match: Match, team: Team, player: Player, injury: Injury) -> Hurt:
    hurt = Hurt(player.id, injury.name, injury.misses, injury.loses)
    prompt = f"{player}: {injury.name}. Call the Dok?"
    if (injury.misses or injury.loses) and _spend(
        ctx, match, team, player, DOK, prompt, usually=True
    ):
        roll = partial(charts.roll_on, ctx, charts.DOK, "The Dok", player)
        result = _with_reroll(
            ctx,
            match,
            team,
            player,
            roll,
            lambda r: None if r.misses == 0 else r.misses is None and bool(injury.loses),
        )
        if result.misses is not None:
            return Hurt(player.id, f"{injury.name}, treated", result.misses)
    return hurt


def injure(
    ctx: Context, match: Match, team: Team, player: Player, named: str = ROLL, final: bool = False
) -> None:
    if named.strip().lower() == ROLL:
        roll = partial(charts.roll_on, ctx, charts.INJURY, f"Injury to {player} of {team}", player)
        injury = _with_reroll(
            ctx, match, team, player, roll, lambda r: bool(r.loses) if r.misses or r.loses else None
        )
        final = False
    else:
        injury = find(named, ctx.rows(charts.INJURY), "injury")
        ctx.say(f"Injury to {player} of {team}: {injury.name}")
    hurt = (
        Hurt(player.id, injury.name, injury.misses, injury.loses)
        if final
        else _treat(ctx, match, team, player, injury)
    )
    dugout = dugout_of(match, team)
    dugout.hurt.append(hurt)
    if match.report is None:
        dugout.deck.remove(player.id)
        _substitute(ctx, match, team, player)


def _substitute(ctx: Context, match: Match, team: Team, player: Player) -> None:
    dugout, options = dugout_of(match, team), [*bench_of(ctx, match, team), None]
    ctx.say(f"{player} is out of this game.")
    if substitute := ctx.ask(
        "substitute", f"Who comes off the bench for {player}?", options, team, player
    ):
        dugout.deck.append(substitute.id)
        ctx.say(f"Put {substitute} in the discard pile.")
    if (short := ctx.options(Options).players_to_play_on - dugout.players) > 0:
        ctx.say(
            f"{team} are down to {count(dugout.players, 'player')}, and must forfeit unless "
            f"their deck also has {count(short, 'Star Player')} won in this game."
        )


def settle_injuries(ctx: Context, match: Match) -> None:
    """The report's injuries are dealt with, and every injury takes its lasting effect."""
    for team in match.teams:
        for line in match.report_of(team).players:
            if named := line.keys(InjuryKeys).injury:
                injure(ctx, match, team, team.player(line.id), named, final=True)
        _take_effect(ctx, match, team)


def _take_effect(ctx: Context, match: Match, team: Team) -> None:
    for hurt in dugout_of(match, team).hurt:
        player = team.player(hurt.player)
        player.rule_out(hurt.name, hurt.misses)
        player.injuries += [hurt.name] * bool(hurt.misses or hurt.loses)
        if hurt.loses == "life":
            ctx.say(f"{player} of {team} is dead.")
            ctx.release(team, player, "dead")
        elif hurt.loses == "star power" and POWER in player.stats:
            player.stats[POWER] = max(0, player.stats[POWER] - 1)
            ctx.say(f"{player} of {team} is down to Star Power {player.stats[POWER]}.")
        elif hurt.loses == "star power":
            ctx.say(f"{player} of {team} loses a Star Power: mark his card.")


@frozen
class Loss:
    """One skill or icon to lose, out of an entry on the card, and what remains of that entry."""

    name: str
    entry: str
    rest: str = ""
    aliases: tuple[str, ...] = ()


def _losses(entry: str, known: set[str]) -> Iterator[Loss]:
    """An entry may be a choice of runs of icons, like 'Tackle+Cheat/Tackle'."""
    runs = [run.split("+") for run in entry.split("/")]
    for which, run in enumerate(runs):
        for place, icon in enumerate(run):
            left = [*runs[:which], run[:place] + run[place + 1 :], *runs[which + 1 :]]
            rest = "/".join(dict.fromkeys("+".join(one) for one in left if one))
            # Text that is on no skill list, such as Bloodlust, cannot be lost.
            if icon.partition(" (")[0] in known:
                yield Loss(f"{icon} (leaving {rest})" if rest else icon, entry, rest, (icon,))


def lose_skills(ctx: Context, match: Match, team: Team) -> None:
    """The owner picks what a Fractured Skull costs."""
    known = {skill.name for skill in ctx.rows(charts.SKILLS)}
    for hurt in dugout_of(match, team).hurt:
        player = ctx.league.player(team, hurt.player)
        if hurt.loses == "skill" and not player.left:
            losses = {loss.name: loss for s in player.skills for loss in _losses(s, known)}
            if losses:
                prompt = f"{hurt.name}: what does {player} lose?"
                lost = ctx.ask("lost skill", prompt, list(losses.values()), team, player)
                place = player.skills.index(lost.entry)
                player.skills[place : place + 1] = [lost.rest] if lost.rest else []
                ctx.say(f"{player} loses {lost.name}.")
            elif not player.skills and player.team_list != team.team_list:
                ctx.say(f"{player} loses an icon or skill of your choice: mark his card.")


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    for team in match.teams:
        for hurt in dugout_of(match, team).hurt:
            if hurt.misses:
                ctx.say(f"The injury to {team.player(hurt.player)} of {team} stands: {hurt.name}.")
        _take_effect(ctx, match, team)
        lose_skills(ctx, match, team)
        for line in shortfall(ctx, team):
            ctx.say(line)


@hookimpl
def player_notes(view: View, team: Team, player: Player) -> Iterator[str]:
    if match := view.league.match_of(team):
        for hurt in dugout_of(match, team).hurt:
            if hurt.player == player.id:
                yield f"OUT: {hurt.name}, in match {match.id}"


@hookimpl
def keys() -> list[Keys]:
    return [
        Keys("report.player", InjuryKeys, blanks=("injury",)),
        Keys("match casualty", InjuryKeys),
    ]


@hookimpl
def casualty(ctx: Context, match: Match, team: Team, player: Player) -> bool:
    if player.id not in dugout_of(match, team).deck:
        ctx.refuse(
            "not_in_deck", f"{player} is not in the deck: he is on the bench, or hurt already."
        )
    named = ctx.keys(InjuryKeys).injury

    def check() -> str:
        [face] = charts.roll(ctx, 1, "injury check", player)
        ctx.say(
            f"{player} of {team} is injured: {face}, "
            f"{'and it is bad' if face == charts.X else 'nothing lasting'}"
        )
        return face

    if (
        named
        or _with_reroll(
            ctx, match, team, player, check, lambda face: False if face == charts.X else None
        )
        == charts.X
    ):
        injure(ctx, match, team, player, named or ROLL)
    return True


def _read(view: View, team: Team, typed: str) -> list[Player]:
    return [team.player(word) for word in typed.replace(",", " ").split() if word.lower() != "none"]


def _read_injury(view: View, typed: str) -> str:
    return (
        ROLL
        if typed.strip().lower() == ROLL
        else find(typed, view.rows(charts.INJURY), "injury").name
    )


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    prompt = f"Who of {team} went to the Injury table, and is not yet recorded? Their numbers."
    for player in ctx.ask_text("hurt", prompt, partial(_read, ctx, team), team, default="none"):
        prompt = f'What did {player} suffer? An injury, or "{ROLL}".'
        report.line(player.number).extra["injury"] = ctx.ask_text(
            "injury", prompt, partial(_read_injury, ctx), team, player, ROLL
        )


@hookimpl
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        for line in match.report_of(team).players:
            if named := line.keys(InjuryKeys).injury:
                try:
                    _read_injury(view, named)
                except Refused as refused:
                    yield Objection(refused.codes[0], at(line.where, str(refused)))
                if any(hurt.player == line.id for hurt in dugout_of(match, team).hurt):
                    yield Objection(
                        "already_hurt", at(line.where, "his injury is recorded. Take it out.")
                    )


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    dugout = dugout_of(match, team)
    deck = [player for player in view.league.lineup(match, team) if player.id in dugout.deck]
    yield f"Deck: {', '.join(str(player.number) for player in deck)}"
    if bench := bench_of(view, match, team):
        yield f"Bench: {listed(bench)}"
    for player in deck:
        if player.advances or player.injuries:
            yield (
                f"Proxy {player}: Star Power {player.stats.get(POWER, '?')}; "
                f"{', '.join(player.skills) or 'no skills'}"
            )
    yield from (f"Hurt: {view.league.player(team, one.player)} ({one.name})" for one in dugout.hurt)


def _adjust(ctx: Context, team: Team, player: Player, typed: str) -> str:
    names = [row.name + end for row in ctx.rows(charts.INJURY) for end in ("", ", treated")]
    # The comma of "Concussion, treated" does not start another injury.
    plain = {name.replace(",", ""): name for name in (*names, *player.injuries)}
    now = [name.replace(",", "") for name in player.injuries]
    typed = re.sub(r"(?i),\s*treated", " treated", typed)
    player.injuries = [plain[name] for name in adjusted_list(now, typed, plain, "injury")]
    return "; ".join(player.injuries) or "none"


@hookimpl
def adjustments() -> Adjustment:
    about = "the injuries on his record; what they cost him is set apart"
    return Adjustment(
        "injuries", "player", about, _adjust, lambda v, t, player: player.injuries or None
    )
