"""The result: concessions, forfeits, shoot-outs and bonus points."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from attrs import define, frozen

import tabletop_common as tabletop
from bb2025.options import Options
from bb2025.pre_match import is_friendly, roll_off
from commish import (
    Context,
    Count,
    Line,
    Match,
    Result,
    Row,
    Rules,
    Showing,
    Standing,
    Table,
    Team,
    TieBreak,
    View,
    dismiss_hires,
    hookimpl,
)

SHOOT_OUT, DESERTS_UP_TO = 5, 3


@frozen(kw_only=True)
class Bonus(Row):
    name: str
    figure: Literal["scored", "let in", "casualties"]
    at_least: Count = 0
    at_most: Count = 999
    points: Count = 1


BONUSES = Table("bonuses", Bonus, "the optional bonus points")


@define
class Awarded:
    touchdowns: int = 0
    """Those that a side was given, and did not score."""


@define
class Uncredited:
    casualties: int = 0
    """Those in a side's tally that earn no SPPs."""


def _award_score(view: View, match: Match, loser: Team) -> str:
    winner = match.opponent(loser)
    side, least = match.side(winner), view.options(Options).awarded_score
    side.state(Awarded).touchdowns = max(0, least - side.score)
    side.score, match.side(loser).score = max(least, side.score), 0
    return f"{winner} {side.score}, {loser} 0"


def settle_score(ctx: Context, match: Match) -> None:
    """A team that gives up scores nothing, and its opponent at least two."""
    if match.winner:
        loser = match.opponent(match.winner)
        if match.status == "forfeited" or match.report_of(loser).conceded:
            score = _award_score(ctx, match, loser)
            ctx.say(f"The score goes down as {score}.")
            if match.status != "forfeited":
                ctx.summary = f"Match {match.id}: {score} (conceded): {match.winner} win"


def see_off_leavers(ctx: Context, match: Match) -> None:
    """Those who came for one match go, and the best may desert a team that conceded."""
    dismiss_hires(ctx, match)
    for team in () if is_friendly(match) else match.teams:
        terms = tabletop.concession_of(ctx, match, team)
        if not (terms and terms.desertions):
            continue
        for player in list(team.players):
            if len(player.advances) >= ctx.options(Options).deserters_from:
                roll = ctx.roll("D6", "desertion", player)
                verdict = f"walks out on {team}" if roll <= DESERTS_UP_TO else "stays"
                ctx.say(f"After the concession: {roll.told}, {player} {verdict}")
                if roll <= DESERTS_UP_TO:
                    ctx.release(team, player, "deserted")


@hookimpl
def concession_terms() -> tabletop.Concession:
    return tabletop.Concession(fan_factor_dice="D3")


@hookimpl
def result_imported(ctx: Context, match: Match) -> None:
    if match.winner:
        loser = match.opponent(match.winner)
        if match.side(loser).outcome in ("concession", "forfeit"):
            _award_score(ctx, match, loser)


@hookimpl
def settle_draw(ctx: Context, match: Match, level: list[Team]) -> Team | None:
    if not match.needs_winner:
        return None
    won = Counter(roll_off(ctx, level, "shoot-out") for _ in range(SHOOT_OUT))
    [(winner, kicks)] = won.most_common(1)
    ctx.say(f"{winner} win the shoot-out {kicks}-{SHOOT_OUT - kicks}.")
    return winner


def _credited(view: View, result: Result, side: Showing) -> int:
    """Its casualties that earned SPPs. This loads the match, which is slow."""
    if not (caused := side.tallies.get("casualties", 0)):
        return 0
    # By its place: in a table, the side may be that of a newcomer who has kept the record.
    played = view.league.match(result.match).sides[result.sides.index(side)]
    return caused - played.state(Uncredited).casualties


def _bonuses(view: View, result: Result, side: Showing) -> Iterator[Line]:
    if result.forfeited or side.outcome == "concession":
        return
    let_in = sum(other.score for other in result.sides if other is not side)
    figures = {
        "scored": side.score,
        "let in": let_in,
        "casualties": side.tallies.get("casualties", 0),
    }
    for row in view.rows(BONUSES):
        figure = figures[row.figure]
        if row.figure == "casualties" and figure >= row.at_least:
            figure = _credited(view, result, side)
        if row.at_least <= figure <= row.at_most:
            yield Line(row.name, row.points, "bonus", source=row.source)


@hookimpl(codes=["bonus"])
def league_points(view: View, result: Result, side: Showing) -> Iterator[Line]:
    if view.options(Options).bonus_points == "points":
        yield from _bonuses(view, result, side)


def _bonus_points(view: View, result: Result, side: Showing) -> int:
    return sum(line.amount for line in _bonuses(view, result, side))


def _most(
    figure: Callable[[View, Result, Showing], int],
    view: View,
    rows: Sequence[Standing],
    results: Sequence[Result],
) -> dict[str, float]:
    totals = {row.id: 0.0 for row in rows}
    for result in results:
        for side in (side for side in result.sides if side.team in totals):
            totals[side.team] += figure(view, result, side)
    return totals


@hookimpl
def tie_breaks(rules: Rules) -> Iterator[TieBreak]:
    always = rules.options(Options).bonus_points == "tie-break"
    yield TieBreak(
        "bonus_points", "most bonus points", partial(_most, _bonus_points), always=always
    )
    yield TieBreak(
        "casualties_caused", "most casualties that earned SPPs", partial(_most, _credited)
    )
