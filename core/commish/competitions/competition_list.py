"""A season's competitions, and how far each has got."""

from attrs import define

from commish.competitions.endings import dead_level
from commish.competitions.fixtures import open_fixtures
from commish.competitions.schedules import results_in
from commish.competitions.standings import format_of, formats
from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.view import View
from commish.model.seasons import Competition

_LEVEL = "played out, needs a tie-break"


def _with_nothing_to_play(view: View, competition: Competition) -> str:
    format = format_of(view, competition)
    if format.free_play:
        return "free play"
    if competition.playoff_teams or not format.is_over(view, competition):
        return "waiting for its next draw"
    # The league may yet have play-offs, which would part them.
    if competition.name and dead_level(view, competition):
        return _LEVEL
    return "played out"


def progress_of(view: View, competition: Competition) -> str:
    if competition.phase == "over":
        return "over"
    if not (to_play := open_fixtures(view, competition)):
        return _with_nothing_to_play(view, competition)
    round = to_play[0].round
    total = f" of {competition.rounds}" if competition.rounds else ""
    return f"round {round}{total}" if round.isdigit() else round


@define
class ListCompetitions(Query):
    """List a season's competitions, the league itself first, and the formats that there are."""

    command = "competition list"
    shown_to = "anyone"

    season: int | None = None
    """An earlier season."""

    def show(self, view: View) -> Page:
        page, rows, names = Page([]), [], view.league.names
        for one in view.league.competitions(self.season):
            format = one.format or format_of(view, one).name
            page.data.append(
                {"name": str(one), "format": format, "teams": [names[id] for id in one.entrants]}
                | {"phase": one.phase, "played": len(results_in(view, one))}
                | {"champion": names.get(one.champion or ""), "trophy": one.trophy or None}
                | {"prizes": one.prizes}
            )
            champion = Cell.of("team", one.champion, names[one.champion]) if one.champion else ""
            rows.append([str(one), format, len(one.entrants), progress_of(view, one), champion])
        page.blocks.append(Grid(["Competition", "Format", "Teams", "Stage", "Champions"], rows))
        for one in view.league.competitions(self.season)[1:]:
            if progress_of(view, one) == _LEVEL:
                page.next.append(view.suggestion("competition close", name=one.name))
        about = [
            [name, (one.__doc__ or "").partition("\n")[0]]
            for name, one in formats(view.rules).items()
        ]
        page.blocks.append(Grid(["Format", "What it is"], about, "For `competition new`"))
        return page
