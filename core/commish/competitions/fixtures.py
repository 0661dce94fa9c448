"""The round robin and the bracket. Both are worked out from the results, and never ticked off."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from commish.engine.league_state import documents_of
from commish.engine.view import View
from commish.model.matches import PLAYOFF, REGULAR, Result
from commish.model.seasons import Fixture, Schedule, Season
from commish.model.teams import Team

_ROUND_NAMES = {2: "final", 4: "semi-final", 8: "quarter-final"}


def round_robin(teams: Sequence[str], legs: int) -> list[list[list[str]]]:
    """The circle method: one seat stays put and the rest turn. The empty seat is the bye."""
    seats = ["", *teams] if len(teams) % 2 else list(teams)
    first_leg = []
    for turn in range(len(seats) - 1):
        pairs = [[seats[i], seats[-1 - i]] for i in range(len(seats) // 2)]
        if turn % 2:
            pairs[0].reverse()  # or the fixed seat would always be at home
        named = [[team for team in pair if team] for pair in pairs]
        first_leg.append(sorted(named, key=len, reverse=True))
        seats.insert(1, seats.pop())
    return [
        [pair[::-1] if leg % 2 else pair[:] for pair in pairs]
        for leg in range(legs)
        for pairs in first_leg
    ]


def regular(view: View, season: Season, results: Sequence[Result] | None = None) -> list[Fixture]:
    """Each pair's results fill its fixtures in order, whichever side was named first."""
    if not season.legs:
        return []
    among = view.league.results(season.number) if results is None else results
    rounds = enumerate(_rounds(view, season), 1)
    return list(_filled(season, rounds, among))


def _rounds(view: View, season: Season) -> list[list[list[str]]]:
    schedule = documents_of(view.league).peek(f"schedule/{season.number}", Schedule)
    return schedule.rounds if schedule else []


def _filled(
    season: Season, rounds: Iterable[tuple[int, list[list[str]]]], results: Iterable[Result]
) -> Iterator[Fixture]:
    met: dict[frozenset[str], deque[Result]] = defaultdict(deque)
    for result in results:
        if result.stage == REGULAR:
            met[result.teams].append(result)
    closed, retired = season.phase != "regular", set(season.retired)
    for number, pairs in rounds:
        name = str(number)
        # The schedule is shared between transactions, so each fixture gets a copy of its pair.
        for pair in pairs:
            if met and (unused := met.get(frozenset(pair))):
                yield Fixture(name, pair[:], unused.popleft())
            else:
                off = closed or not retired.isdisjoint(pair)
                yield Fixture(name, pair[:], None, off and len(pair) > 1)


def _of_pair(view: View, season: Season, ids: set[str]) -> Iterator[Fixture]:
    """Every match asks for these, so the rest of the schedule is not worked out."""
    if not season.legs or len(ids) != 2:
        return iter(())
    one, other = sorted(ids)
    ways = ([one, other], [other, one])
    rounds = enumerate(_rounds(view, season), 1)
    theirs = ((number, [way]) for number, pairs in rounds for way in ways if way in pairs)
    results = view.league.results(season.number, one)
    return _filled(season, theirs, (r for r in results for side in r.sides if side.team == other))


def byes(view: View, season: Season, results: Sequence[Result]) -> list[str]:
    """A bye counts once the rest of its round is settled."""
    rounds = _rounds(view, season) if season.legs else []
    if all(len(pair) > 1 for pairs in rounds for pair in pairs):
        return []
    found = regular(view, season, results)
    settled = {one.round for one in found if one.result} - {one.round for one in found if one.open}
    return [one.teams[0] for one in found if len(one.teams) == 1 and one.round in settled]


def bracket(view: View, season: Season) -> list[Fixture]:
    """The best seed meets the worst, and the top seeds take the byes."""
    if not season.seeds:
        return []
    places = [0]
    while len(places) < len(season.seeds):
        places = [seed for place in places for seed in (place, 2 * len(places) - 1 - place)]
    alive = [season.seeds[place] if place < len(season.seeds) else None for place in places]
    played = {r.teams: r for r in view.league.results(season.number) if r.stage == PLAYOFF}
    found = []
    while len(alive) > 1:
        name = _ROUND_NAMES.get(len(alive), f"round of {len(alive)}")
        through: list[str | None] = []
        for pair in zip(alive[::2], alive[1::2], strict=True):
            teams = [team for team in pair if team is not None]
            result = played.get(frozenset(teams))
            found.append(Fixture(name, teams, result, not result and season.phase == "over"))
            through.append(teams[0] if len(teams) == 1 else (result and result.winner) or "")
        alive = through
    return found


def fixtures(view: View, season: int | None = None) -> list[Fixture]:
    """A season's schedule and play-offs; by default, this season's."""
    which = view.league.season if season is None else view.league.season_of(season)
    return regular(view, which) + bracket(view, which)


def open_fixtures(view: View) -> Iterator[Fixture]:
    """This season's, in order. No more of the schedule is worked out than is asked for."""
    season = view.league.season
    if season.phase != "regular":
        return (tie for tie in bracket(view, season) if tie.open)
    if not season.legs:
        return iter(())
    drawn = _filled(season, enumerate(_rounds(view, season), 1), view.league.results(season.number))
    return (fixture for fixture in drawn if fixture.open)


def open_fixture(view: View, teams: Sequence[Team]) -> Fixture | None:
    """The next fixture that these teams have to play against each other."""
    season, ids = view.league.season, {team.id for team in teams}
    among = _of_pair(view, season, ids) if season.phase == "regular" else bracket(view, season)
    return next((fixture for fixture in among if set(fixture.teams) == ids and fixture.open), None)


def in_playoffs(view: View, team: Team) -> bool:
    ties = bracket(view, view.league.season)
    return any(
        team.id in t.teams and len(t.teams) > 1 and not (t.result or t.dropped) for t in ties
    )
