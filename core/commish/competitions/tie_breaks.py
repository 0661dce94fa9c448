"""The ways of ranking that any league can name."""

from collections.abc import Callable, Sequence

from attrs import Factory, define

from commish.engine.actions import TieBreak
from commish.engine.rules import Rules
from commish.engine.view import View
from commish.hooks import competition as hooks
from commish.model.matches import Result
from commish.model.seasons import Competition, Standing

RECORDED, OPPONENTS_POINTS = "recorded_order", "opponents_points"


def by_column(name: str, about: str, figure: Callable[[Standing], float]) -> TieBreak:
    """A tie-break that needs only a team's own row."""
    return TieBreak(name, about, lambda _, rows, __: {row.id: figure(row) for row in rows})


def _mini_league(
    view: View, rows: Sequence[Standing], results: Sequence[Result]
) -> dict[str, float]:
    points: dict[str, float] = {row.id: 0 for row in rows}
    for result in results:
        if result.teams <= points.keys():
            for side in result.sides:
                points[side.team] += view.call(hooks.league_points, result, side).total
    return points


def _mini_difference(
    _: View, rows: Sequence[Standing], results: Sequence[Result]
) -> dict[str, float]:
    lead: dict[str, float] = {row.id: 0 for row in rows}
    for result in results:
        if result.teams <= lead.keys():
            for side in result.sides:
                lead[side.team] += 2 * side.score - sum(one.score for one in result.sides)
    return lead


def _sweep(_: View, rows: Sequence[Standing], results: Sequence[Result]) -> dict[str, float]:
    rest = {row.id for row in rows}
    lead = {(one, other): 0 for one in rest for other in rest}
    for result in results:
        if result.teams <= rest and result.winner and not result.forfeited:
            for loser in result.teams - {result.winner}:
                lead[result.winner, loser] += 1
                lead[loser, result.winner] -= 1

    def sweeper(sign: int) -> str | None:
        return next((a for a in rest if all(sign * lead[a, b] > 0 for b in rest - {a})), None)

    figures: dict[str, float] = dict.fromkeys(rest, 0)
    while len(rest) > 1:
        sign = 1 if sweeper(1) else -1
        if not (team := sweeper(sign)):
            break
        figures[team] = sign * len(rest)
        rest.remove(team)
    return figures


@define
class Orders:
    """A competition's tosses and commissioner's orders: lists of team ids, best first."""

    recorded: list[list[str]] = Factory(list)


def recorded(competition: Competition | None = None) -> TieBreak:
    def rate(view: View, rows: Sequence[Standing], _: Sequence[Result]) -> dict[str, float]:
        figures: dict[str, float] = {row.id: 0 for row in rows}
        for order in reversed((competition or view.league.season).state(Orders).recorded):
            rest = [id for id in order if figures.get(id) == 0]
            if len(rest) > 1:
                unplaced = list(figures.values()).count(0)
                figures |= {id: unplaced - place for place, id in enumerate(rest)}
        return figures

    return TieBreak(RECORDED, "a toss or an order from `season tiebreak`", rate)


TIE_BREAKS = (
    by_column("points", "league points", lambda row: row.points),
    by_column("wins", "matches won", lambda row: row.won),
    by_column(
        "score_difference", "score for, less against", lambda r: r.score_for - r.score_against
    ),
    by_column("score_for", "score for", lambda row: row.score_for),
    TieBreak("head_to_head", "points from matches among the level teams", _mini_league),
    TieBreak(
        "head_to_head_sweep",
        "a team ahead of each level rival goes top, or one behind each goes bottom; then again",
        _sweep,
    ),
    TieBreak(
        "head_to_head_score_difference",
        "score for, less against, in matches among the level teams",
        _mini_difference,
    ),
    by_column("fewest_conceded", "the least score against", lambda row: -row.score_against),
    by_column(
        OPPONENTS_POINTS, "the points of all its opponents", lambda row: row.opponents_points or 0
    ),
    recorded(),
)


def available(rules: Rules) -> dict[str, TieBreak]:
    return {way.name: way for _, way in rules.declared(hooks.tie_breaks)}
