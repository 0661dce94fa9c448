"""A competition's fixtures: its rounds, and then its bracket."""

from collections.abc import Sequence
from itertools import chain

from commish.competitions.bracket import bracket_of
from commish.competitions.schedules import drawn
from commish.engine.view import View
from commish.hooks import display
from commish.model.matches import COMPETITION, PLAYOFF, REGULAR, Match, Result
from commish.model.seasons import Competition, Fixture
from commish.model.teams import Team


def fixtures_of(view: View, competition: Competition) -> list[Fixture]:
    return drawn(view, competition) + bracket_of(view, competition).ties


def fixtures(
    view: View, season: int | None = None, competition: str | None = None
) -> list[Fixture]:
    """A competition's rounds and knockout; by default, the league's own in this season."""
    return fixtures_of(view, view.league.competition(competition, season))


def fixture_of(view: View, match: Match | Result) -> Fixture | None:
    """The fixture that a match fills, with its `due` date and its home team first. A friendly has
    none, and nor has a game of free play."""
    ids = [side.team for side in match.sides]
    if match.stage not in (REGULAR, PLAYOFF, COMPETITION) or len(ids) != 2:
        return None
    competition = view.league.competition(match.competition, match.season)
    among = bracket_of(view, competition).ties if match.is_tie else drawn(view, competition, ids)
    number = match.match if isinstance(match, Result) else match.id
    filled = (one for one in among if one.result and one.result.match == number)
    under_way = (
        one for one in among if one.open and one.round == match.round and {*one.teams} == {*ids}
    )
    return next(chain(filled, under_way), None)


def open_fixtures(view: View, competition: Competition | None = None) -> list[Fixture]:
    """In order; by default, the league's own."""
    which = competition or view.league.season
    among = drawn(view, which) if which.phase == "regular" else bracket_of(view, which).ties
    return [fixture for fixture in among if fixture.open]


def open_between(view: View, teams: Sequence[Team], competition: Competition) -> list[Fixture]:
    ids = [team.id for team in teams]
    if len(set(ids)) != 2 or len(ids) != 2:
        return []
    if competition.phase == "regular":
        return [fixture for fixture in drawn(view, competition, ids) if fixture.open]
    return [tie for tie in open_fixtures(view, competition) if set(tie.teams) == set(ids)]


def open_fixture(
    view: View, teams: Sequence[Team], competition: Competition | None = None
) -> Fixture | None:
    """The next fixture that these teams have to play against each other."""
    return next(iter(open_between(view, teams, competition or view.league.season)), None)


def notes_of(view: View, fixture: Fixture) -> str:
    return "; ".join(view.call(display.fixture_notes, fixture)) if fixture.open else ""


def pairing(view: View, fixture: Fixture) -> str:
    names = [view.league.names.get(id, "?") for id in fixture.teams]
    return " v ".join(names) if len(names) > 1 else f"{names[0]}: bye"


def round_name(round: str) -> str:
    return f"Round {round}" if round.isdigit() else round.capitalize()


def is_overdue(view: View, fixture: Fixture) -> bool:
    """It can be played until the end of the day on which it is due."""
    return fixture.open and fixture.due is not None and fixture.due < view.now.date()
