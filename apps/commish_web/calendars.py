"""A team's fixtures, as a feed for a calendar."""

from collections.abc import Iterator
from datetime import UTC, date, timedelta

from commish import Fixture, Team, View
from commish.competitions.fixture_list import score_of
from commish.competitions.fixtures import fixtures_of, pairing, round_name


def team_calendar(view: View, team: Team) -> str:
    """This season's, in iCalendar form: each for the whole of the day that it is due, or was played."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Commish//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{team} ({view.league.name})")
    for day, fixture in _dated(view, team):
        result, event = fixture.result, Event()
        score = f", {score_of(view, result, fixture.teams)}" if result else ""
        about = (view.league.name, fixture.competition, round_name(fixture.round))
        when = "" if result else " To be played by the end of this day."
        # The id stays when a fixture moves, so a calendar moves its event too.
        event.add("uid", f"{fixture.id}.{team.id}@commish")
        event.add("dtstamp", view.now.astimezone(UTC))
        event.add("dtstart", day)
        event.add("dtend", day + timedelta(days=1))
        event.add("summary", pairing(view, fixture) + score)
        event.add("description", f"{', '.join(filter(None, about))}.{when}")
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return str(calendar.to_ical().decode())


def _dated(view: View, team: Team) -> Iterator[tuple[date, Fixture]]:
    for competition in view.league.competitions():
        for one in fixtures_of(view, competition):
            day = one.result.played if one.result else one.due
            if day and team.id in one.teams and len(one.teams) > 1 and not one.dropped:
                yield day, one
