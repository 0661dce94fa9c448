"""What a plugin subclasses to supply a way of running a competition."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from commish.competitions.timetable import Timetable
    from commish.engine.context import Context
    from commish.engine.view import View
    from commish.model.matches import Result
    from commish.model.seasons import Competition, Standing


class Format:
    """It draws rounds, ranks the entrants, and says when it is over and who won.

    Give an instance in the `formats` hook. The first line of its docstring is what people are shown.
    """

    name: ClassVar[str]
    """What `competition new --format` calls it."""
    free_play: ClassVar[bool] = False
    """Any two entrants may meet, with no fixture."""
    needs_winner: ClassVar[bool] = False
    """No match of it may end in a draw."""
    tie_breaks: ClassVar[tuple[str, ...]] = ()
    """Ahead of the league's own."""
    takes: ClassVar[tuple[str, ...]] = ("legs", "rounds", "groups", "playoffs")
    """The options of `competition new` that mean something to it."""

    def draw(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        """Add what can be drawn now: at the start, and at each `competition next`."""

    def admit(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        """Find a place for those who have entered late, if the next draw will not do."""

    def in_table(self, result: Result) -> bool:
        return not result.is_tie

    def bye_points(self, view: View) -> float:
        return view.rules.settings.standings.points.bye

    def rank(
        self, view: View, competition: Competition, table: list[Standing]
    ) -> list[Standing] | None:
        """Another order for a table that is given by points and tie-breaks, or None to keep that."""
        return None

    def is_over(self, view: View, competition: Competition) -> bool:
        """Asked whenever no fixture is open. By default, once its `rounds` are drawn."""
        drawn = view.league.schedule(competition.number, competition.name).rounds
        return not self.free_play and len(drawn) >= competition.rounds

    def winner(self, view: View, competition: Competition, table: list[Standing]) -> str | None:
        """A team's id. By default, the highest that is still in."""
        return next((row.id for row in table if not row.retired), None)
