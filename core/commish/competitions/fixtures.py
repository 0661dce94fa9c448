"""A competition's fixtures: its rounds, and then its bracket."""

from collections.abc import Sequence

from commish.competitions.bracket import bracket_of
from commish.competitions.schedules import drawn
from commish.engine.view import View
from commish.model.seasons import Competition, Fixture
from commish.model.teams import Team


def fixtures_of(view: View, competition: Competition) -> list[Fixture]:
    return drawn(view, competition) + bracket_of(view, competition).ties


def fixtures(
    view: View, season: int | None = None, competition: str | None = None
) -> list[Fixture]:
    """A competition's rounds and knockout; by default, the league's own in this season."""
    return fixtures_of(view, view.league.competition(competition, season))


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


def pairing(view: View, fixture: Fixture) -> str:
    names = [view.league.names.get(id, "?") for id in fixture.teams]
    return " v ".join(names) if len(names) > 1 else f"{names[0]}: bye"


def round_name(round: str) -> str:
    return f"Round {round}" if round.isdigit() else round.capitalize()


def is_overdue(view: View, fixture: Fixture) -> bool:
    """It can be played until the end of the day on which it is due."""
    return fixture.open and fixture.due is not None and fixture.due < view.now.date()
