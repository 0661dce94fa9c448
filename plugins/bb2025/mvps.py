"""The Most Valuable Player: one of six."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

import tabletop_common as tabletop
from bb2025.hirelings import is_regular
from bb2025.journeymen import Shirt
from bb2025.options import Options
from bb2025.pre_match import is_friendly
from bb2025.shirts import read_shirts
from commish import (
    Context,
    Keys,
    Match,
    Objection,
    Player,
    Refused,
    Team,
    TeamReport,
    View,
    hookimpl,
    listed,
)
from tabletop_common import hooks

FORFEIT_MVPS = 2


@frozen(kw_only=True)
class MvpKeys:
    nominees: tuple[Shirt, ...] = ()
    """The six from whom a D6 picks the MVP, like [1, 2, 3, 5, 8, 9]. Each must have played, and
    none may be dead, a star or a mercenary. With neither this nor `mvp`, six are drawn."""


def _is_dead(view: View, match: Match, team: Team, player: Player) -> bool:
    """As far as is known: before the injuries are settled, the report may say so."""
    if player.left:
        return player.left == "dead"
    if case := tabletop.open_case(match, team, player):
        return any(injury.dead for injury in case.injuries)
    told = match.line_of(team, player).keys(tabletop.InjuryKeys)
    if told.injury.strip().lower() in ("", "roll") or is_friendly(match):
        return False
    if told.apothecary not in (None, False, "no", "failed") or told.regenerate not in (
        None,
        False,
        "no",
    ):
        return False
    try:
        return tabletop.injury_called(view, told.injury).dead
    except Refused:
        return False  # another check says what is wrong with it


def _draw(ctx: Context, team: Team, candidates: list[Player]) -> Player:
    left, nominees = list(candidates), list[Player]()
    if len(left) <= (wanted := ctx.options(Options).mvp_nominees):
        return ctx.pick("mvp", left, team)
    while len(nominees) < wanted:
        nominees.append(ctx.pick("nominee", left, team))
        left.remove(nominees[-1])
    ctx.say(f"Nominees of {team}, drawn: {listed(f'#{one.number}' for one in nominees)}")
    # Not a die: in a correction the award stays with the man, whoever else has come or gone.
    return ctx.pick("mvp", nominees, team)


def drop_dead_mvps(ctx: Context, match: Match, team: Team) -> None:
    """A report may name an MVP whose casualty has since been rolled, and has killed him."""
    part = match.report_of(team)
    named = part.keys(tabletop.TeamKeys).mvp
    numbers = named if isinstance(named, tuple) else (named,)
    dead = {one.number: one for one in ctx.league.lineup(match, team) if one.left == "dead"}
    if lost := [dead[number] for number in numbers if number in dead]:
        ctx.say(f"The dead cannot be MVP, so the award of {listed(lost)} goes to another.")
        part.extra["mvp"] = [number for number in numbers if number not in dead]


def award_walkover_mvps(ctx: Context, match: Match, team: Team) -> None:
    """Nobody played, so they are drawn from those who were fit to."""
    award, side = ctx.options(Options).mvp_award, match.side(team)
    fit = [one for one in ctx.fit_players(team) if tabletop.gains_experience(ctx, team, one)]
    for _ in range(FORFEIT_MVPS if fit else 0):
        player = _draw(ctx, team, fit)
        player.experience += award
        side.credit(player, "mvps")
        side.credit(player, "experience", award)
        ctx.say(f"MVP for {team}: {player}, +{award} SPPs")


@hookimpl
def may_be_mvp(view: View, match: Match, team: Team, player: Player) -> bool | None:
    return None if is_regular(view, player) and not _is_dead(view, match, team, player) else False


@hookimpl
def why_not_mvp(view: View, match: Match, team: Team, player: Player) -> str | None:
    if _is_dead(view, match, team, player):
        return "he is dead"
    if is_regular(view, player):
        return None
    return "he is a star" if tabletop.STAR in player.tags else "he is a mercenary"


@hookimpl
def choose_mvp(ctx: Context, match: Match, team: Team, candidates: list[Player]) -> Player:
    shirts = {player.number: player for player in candidates}
    named = match.report_of(team).keys(MvpKeys).nominees
    nominees = [shirts[number] for number in named if number in shirts]
    if not nominees:
        return _draw(ctx, team, candidates)
    roll = ctx.roll(f"D{len(nominees)}", "mvp", team)
    ctx.say(f"Nominees of {team}: {listed(f'#{one.number}' for one in nominees)}; {roll.told}")
    return nominees[roll - 1]


def _faults(view: View, match: Match, team: Team, numbers: tuple[int, ...]) -> Iterator[str]:
    lineup = view.league.lineup(match, team)
    able = {p.number for p in lineup if view.call(hooks.may_be_mvp, match, team, p) is not False}
    wanted = min(view.options(Options).mvp_nominees, len(able))
    shirts = {player.number: player for player in (*team.players, *lineup)}
    barred = [number for number in dict.fromkeys(numbers) if number not in able]
    for number in barred:
        if number in shirts:
            yield tabletop.not_mvp(view, match, team, shirts[number])
        else:
            yield f"{team} has no #{number}."
    if not barred and (len(set(numbers)) != wanted or len(numbers) != wanted):
        yield f"{team} must name {wanted} different players."


@hookimpl(codes=["bad_mvp"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in () if match.lining_up else match.teams:
        part = match.report_of(team)
        if numbers := part.keys(MvpKeys).nominees:
            for fault in _faults(view, match, team, numbers):
                yield Objection(
                    "bad_mvp", fault, place=f"{part.where}, nominees", fix="Correct it."
                )


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    """Six under `mvp` can only be the nominees."""
    for part in map(match.report_of, match.teams):
        named = part.keys(tabletop.TeamKeys).mvp
        six = isinstance(named, tuple) and len(named) == ctx.options(Options).mvp_nominees > 2
        if six and not part.keys(MvpKeys).nominees:
            part.extra["nominees"] = part.extra.pop("mvp")


@hookimpl
def keys() -> Keys:
    return Keys("report.team", MvpKeys, blanks=("nominees",))


def _read(view: View, match: Match, team: Team, typed: str) -> list[int]:
    numbers = [player.number for player in read_shirts(team, typed, "draw")]
    if numbers and (faults := list(_faults(view, match, team, tuple(numbers)))):
        raise ValueError(" ".join(faults))
    return numbers


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if not (is_friendly(match) or report.conceded or report.extra.get("mvp")):
        wanted, read = ctx.options(Options).mvp_nominees, partial(_read, ctx, match, team)
        prompt = f'Whom do {team} nominate as MVP? {wanted} shirt numbers, or "draw".'
        if numbers := ctx.ask_text("nominees", prompt, read, team, default="draw"):
            report.extra["nominees"] = numbers
