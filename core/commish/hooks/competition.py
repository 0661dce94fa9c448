"""Competition: formats, draws, tables, play-offs and the turn of the season."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.competitions.timetable import Timetable
    from commish.engine.actions import TieBreak
    from commish.engine.competition_format import Format
    from commish.engine.context import Context
    from commish.engine.rules import Rules
    from commish.engine.view import View
    from commish.errors import Objection
    from commish.model.lines import Line, Lines
    from commish.model.matches import Match, Result, Showing
    from commish.model.seasons import Competition, Season, Standing
    from commish.model.teams import Team


@hookspec(combine="summed")
def league_points(view: View, lines: Lines, result: Result, side: Showing) -> Some[Line]:
    """A team's points for one result, whenever the table of its competition is made.

    The first line is the league's own `[standings]` figure, coded by the outcome.
    """


@hookspec(combine="told")
def revise_standing(view: View, standing: Standing) -> None:
    """Change a row of the league's table after it is added up and before it is ranked."""


@hookspec(combine="told")
def rework_table(view: View, competition: Competition, table: list[Standing]) -> None:
    """Read or change any competition's whole table, once it is ranked.

    Set the order with `table.sort`. Otherwise it is ranked again, by the figures as you leave them.
    """


@hookspec(combine="collected")
def formats(rules: Rules) -> Some[Format]:
    """Ways to run a competition, for `competition new --format`."""


@hookspec(combine="told")
def shape_draw(ctx: Context, competition: Competition, timetable: Timetable) -> None:
    """After any draw or redraw of rounds, before it is kept: reorder, pin or postpone."""


@hookspec(combine="last wins")
def division_for(view: View, competition: Competition, team: Team) -> str | None:
    """The division or group that a team is to be drawn in, whichever it is in now."""


@hookspec(combine="collected")
def tie_breaks(rules: Rules) -> Some[TieBreak]:
    """Ways to rank teams that `[standings]` can name."""


@hookspec(combine="collected")
def trophies(view: View) -> Some[str]:
    """What `season playoffs` can be played for; the first is the default."""


@hookspec(combine="objections")
def check_schedule(view: View, legs: int) -> Some[Objection]:
    """Before a round robin is drawn."""


@hookspec(combine="objections")
def check_pairing(view: View, team: Team, opponent: Team) -> Some[Objection]:
    """For each pair in a draw of rounds, in any format: one with an objection is left out."""


@hookspec(combine="objections")
def check_seed(view: View, team: Team) -> Some[Objection]:
    """Why a team may have no place in the league's play-offs. The next one moves up."""


@hookspec(combine="objections")
def check_playoffs(view: View, seeds: list[Team]) -> Some[Objection]:
    """Before the league's play-offs are drawn. An objection stops them all, and the stand-ins
    then hold none. To pass over one team, see `check_seed`."""


@hookspec(combine="objections")
def check_closing(view: View) -> Some[Objection]:
    """Before the table is closed, by `season playoffs` or by `season next`."""


@hookspec(combine="told")
def crowned(ctx: Context, season: Season, champion: Team, final: Match) -> None:
    """After the league's final. If nobody was left to play that, `final` is the last tie played.

    A season without play-offs has no final: to hear of every champion, use `competition_won`.
    """


@hookspec(combine="told")
def competition_won(ctx: Context, competition: Competition, champion: Team) -> None:
    """When any competition has its champion, the league included, with or without a final."""


@hookspec(combine="told")
def third_unopposed(ctx: Context, competition: Competition, team: Team) -> None:
    """When a beaten semi-finalist takes third place without a match, having nobody left to play."""


@hookspec(combine="last wins")
def carries_over(view: View) -> str | None:
    """What teams take into a new season, if not all that they have: "their players and fans"."""


@hookspec(combine="told")
def season_started(ctx: Context, season: Season) -> None:
    """In `season next`, once the new season is open. The first season has no such moment."""


@hookspec(combine="told")
def season_ended(ctx: Context, season: Season) -> None:
    """In `season next`, before the new season opens: expire things, and say so."""
