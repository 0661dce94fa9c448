"""League points for a result, as league.toml sets them."""

from collections.abc import Iterator
from typing import cast

from commish.engine.view import View
from commish.errors import CORE
from commish.loading.settings import Bonus
from commish.model.lines import Line
from commish.model.matches import Result, Showing


def points_line(label: str, amount: float, code: str) -> Line:
    """League points are the one figure that comes in halves."""
    return Line(label, cast(int, amount), code, plugin=CORE)


def points_for(view: View, result: Result, side: Showing) -> Iterator[Line]:
    settings = view.rules.settings.standings
    yield points_line(side.outcome, getattr(settings.points, side.outcome), side.outcome)
    # A game that was never played, or that the team gave up, earns it no bonus.
    if not result.forfeited and side.outcome != "concession":
        for bonus in settings.bonus:
            if _earns(bonus, result, side):
                yield points_line(bonus.name or "bonus", bonus.points, "bonus")


def _earns(bonus: Bonus, result: Result, side: Showing) -> bool:
    against = max(other.score for other in result.sides if other is not side)
    lead = side.score - against
    return (
        side.score >= (bonus.scored or 0)
        and side.tallies.get("casualties", 0) >= (bonus.casualties or 0)
        and (bonus.conceded is None or against <= bonus.conceded)
        and (bonus.margin is None or (side.outcome == "win" and lead >= bonus.margin))
        and (bonus.lost_by is None or (side.outcome == "loss" and -lead <= bonus.lost_by))
    )
