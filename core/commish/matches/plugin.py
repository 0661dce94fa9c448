"""What this folder gives every league."""

from collections.abc import Iterator

from commish.competitions import fixtures
from commish.competitions.seasons import pairing
from commish.engine.actions import Action, Query
from commish.engine.context import Context
from commish.engine.view import View
from commish.errors import Objection
from commish.formats.words import listed
from commish.hooks.markers import hookimpl
from commish.matches.actions import (
    CancelMatch,
    ForfeitMatch,
    HalfTime,
    PlayCard,
    RecordCasualty,
    StartMatch,
)
from commish.matches.finishing import FinishMatch
from commish.matches.pages import ListMatches, ShowMatch
from commish.matches.past_results import ImportResults
from commish.model.matches import PLAYOFF, REGULAR, Match


@hookimpl
def commands() -> Iterator[type[Action] | type[Query]]:
    yield from (StartMatch, HalfTime, RecordCasualty, PlayCard, FinishMatch, CancelMatch)
    yield from (ForfeitMatch, ImportResults, ListMatches, ShowMatch)


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    if match.stage == REGULAR:
        if ctx.league.season.phase != "regular":
            match.stage, match.needs_winner = PLAYOFF, True
        if fixture := fixtures.open_fixture(ctx, match.teams):
            match.round = fixture.round


@hookimpl(codes=["not_in_bracket", "not_scheduled", "season_over"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    season = view.league.season
    friendly = "A friendly (--friendly, or `friendly = true` in a report) stays out of the table."
    if match.stage == PLAYOFF and season.phase == "over":
        yield Objection("season_over", f"The season is over: run `commish season next`. {friendly}")
    elif match.stage == PLAYOFF and not match.round:
        ties = listed(pairing(view, tie) for tie in fixtures.bracket(view, season) if tie.open)
        yield Objection("not_in_bracket", f"{match} is no play-off tie. Open: {ties}. {friendly}")
    elif match.stage == REGULAR and season.legs and not match.round:
        ids = {side.team for side in match.sides}
        theirs = [f for f in fixtures.regular(view, season) if set(f.teams) == ids]
        if len(ids) > 2:
            why = f"{match} is not in the draw, which has only matches of two teams."
        elif settled := [fixture.result.match for fixture in theirs if fixture.result]:
            why = f"{match} is settled already, as match {listed(settled)}. {friendly}"
        else:
            why = f"{match} is not in the draw. To take in a new team, run `commish schedule --redraw`."
        yield Objection("not_scheduled", why)
