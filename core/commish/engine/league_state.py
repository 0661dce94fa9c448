"""The league as rules see it: `view.league`."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from itertools import count
from typing import Any, TypeVar

from attrs import evolve

from commish.engine.documents import Documents
from commish.errors import refusal
from commish.formats.words import find, find_in, fold
from commish.model.coaches import Coach, CoachBook
from commish.model.journal import Payment
from commish.model.matches import Match, Result
from commish.model.seasons import LEAGUE, Competition, Index, Schedule, Season
from commish.model.state import opened, state_key
from commish.model.teams import Player, Team

S = TypeVar("S")
COACHES = "coaches"


def _number(season: Season | int | None) -> int | None:
    if season is None or isinstance(season, int):
        return season
    if isinstance(season, Season):
        return season.number
    raise TypeError(f"a season is given as a Season or its number, not as {season!r}")


def schedule_key(season: int, competition: str) -> str:
    return f"schedule/{season}/{fold(competition)}" if competition else f"schedule/{season}"


def free_coach_id(book: CoachBook, name: str) -> str:
    """The name may once have been another's, who has kept the id that it gave him."""
    taken = {*book.merged, *(coach.id for coach in book.coaches)}
    digests = (blake2b(f"{fold(name)}|{n}".encode(), digest_size=6) for n in count())
    return next(id for digest in digests if (id := f"c{digest.hexdigest()}") not in taken)


class LeagueState:
    def __init__(self, documents: Documents, name: str) -> None:
        self.name = name
        self._documents = documents
        self._index = documents.get_or_blank("index", Index)
        self._states: dict[type, Any] = {}

    @property
    def names(self) -> dict[str, str]:
        """Every team's name by its id, retired teams included."""
        return self._index.names

    def team(self, which: str, where: str = "") -> Team:
        """The team with this name or id."""
        team: Team | None = self._documents.open.get(f"team/{which}")
        if team is not None:
            return team
        if which not in self.names:
            which = find_in(which, {name: id for id, name in self.names.items()}, "team", where)
        team = self._documents.get(f"team/{which}", Team)
        assert team is not None
        return team

    def teams(self, retired: bool = False) -> list[Team]:
        """The active teams in the order that they joined, with the retired ones if asked."""
        return [team for team in map(self.team, self.names) if retired or team.retired is None]

    def coaches(self) -> list[Coach]:
        """All who have had a team. An id stays when its coach is renamed."""
        book = self._documents.peek(COACHES, CoachBook) or CoachBook()
        found = {fold(coach.name): evolve(coach) for coach in book.coaches}
        for id in self.names:
            team = self._documents.peek(f"team/{id}", Team)  # far quicker than loading each
            if team and (name := fold(team.coach)) not in found:
                found[name] = Coach(free_coach_id(book, name), team.coach)
        return list(found.values())

    def coach(self, which: Team | str, where: str = "") -> Coach:
        """A team's; or the one with this name or id."""
        coaches, typed = self.coaches(), which.coach if isinstance(which, Team) else which
        id = (self._documents.peek(COACHES, CoachBook) or CoachBook()).merged.get(typed, typed)
        by_id = next((coach for coach in coaches if coach.id == id), None)
        return by_id or find(typed, coaches, "coach", where)

    def former_players(self, team: Team) -> list[Player]:
        found = (
            self._documents.get(key, Player) for key in self._documents.keys(f"former/{team.id}/")
        )
        back = {player.id for player in team.players}
        return [player for player in found if player and player.id not in back]

    def player(self, team: Team, id: str) -> Player:
        """A team's player by id, even if he has since left it."""
        for player in team.players:
            if player.id == id:
                return player
        return self._documents.get(f"former/{team.id}/{id}", Player) or team.player(id)

    def lineup(self, match: Match, team: Team) -> list[Player]:
        """Who was available to a team in a match, the dead included."""
        current = {player.id: player for player in team.players}
        return [current.get(id) or self.player(team, id) for id in match.side(team).lineup]

    @property
    def season(self) -> Season:
        held: Season | None = self._documents.open.get(f"season/{self._index.season}")
        return held or self.season_of(self._index.season)

    def season_of(self, season: Season | int) -> Season:
        number = _number(season) or 0
        if not 1 <= number <= self._index.season:
            fix = f"The league is in season {self._index.season}."
            raise refusal("unknown_season", f"There is no season {number}.", fix)
        key = f"season/{number}"
        return self._documents.get(key, Season) or self._documents.add(key, Season(number=number))

    def competitions(self, season: Season | int | None = None) -> list[Competition]:
        """A season's, by default this one's. The first is the league itself."""
        which = self.season if season is None else self.season_of(season)
        return [which, *which.competitions]

    def competition(
        self, name: str | None = None, season: Season | int | None = None, where: str = ""
    ) -> Competition:
        """With no name, the league itself."""
        league, *others = self.competitions(season)
        if not name:
            return league
        named = {LEAGUE: league} | {one.name: one for one in others}
        if fold(name) == fold(self.name) and fold(name) not in map(fold, named):
            return league
        return find_in(name, named, "competition", where)

    def schedule(self, season: int, competition: str = "") -> Schedule:
        return self._documents.get_or_blank(schedule_key(season, competition), Schedule)

    def match(self, id: int) -> Match:
        match = self._documents.get(f"match/{id}", Match)
        if match is None:
            raise refusal("unknown_match", f"There is no match {id}.", "See `commish match list`.")
        match.find_team = self.team
        return match

    def matches(self, season: Season | int | None = None) -> list[Match]:
        """Whole matches, which is slow: `results` will often do."""
        ids = sorted(int(key.partition("/")[2]) for key in self._documents.keys("match/"))
        return [match for match in map(self.match, ids) if _number(season) in (None, match.season)]

    def started_matches(self) -> list[Match]:
        return [self.match(id) for id in sorted(set(self._index.started.values()))]

    def match_of(self, team: Team) -> Match | None:
        """The started match that a team is in."""
        id = self._index.started.get(team.id)
        return None if id is None else self.match(id)

    def results(
        self, season: Season | int | None = None, team: Team | str | None = None
    ) -> list[Result]:
        """Settled matches in the order entered; of every season unless one is named."""
        season = _number(season)
        id = self.team(team).id if isinstance(team, str) else team.id if team else None
        return self._documents.store.results(season, id) + [
            result
            for result in self._documents.results
            if season in (None, result.season) and (id is None or id in result.teams)
        ]

    def games_played(self, team: Team, season: Season | int | None = None) -> int:
        """Forfeits apart. A match counts once its post-match sequence is over."""
        return sum(not result.forfeited for result in self.results(season, team))

    def leaders(
        self, what: str, season: Season | int | None = None, competition: str | None = None
    ) -> list[tuple[Team, Player, int]]:
        """Everyone with any of a tally such as 'touchdowns', the most first. Leavers are included,
        and so are friendlies, but not the match in hand until it is settled.

        A player who has moved has one total, under the last team that he played for. With a
        `competition`, only its matches count; "" is all that are outside the named ones.
        """
        totals: Counter[str] = Counter()
        last_team = {}
        results = (r for r in self.results(season) if competition in (None, r.competition))
        for id in sorted(result.match for result in results):
            for side in self.match(id).sides:
                for player, appearance in side.lineup.items():
                    last_team[player] = self.team(side.team)
                    if number := appearance.tallies.get(what):
                        totals[player] += number
        return [
            (last_team[id], self.player(last_team[id], id), n) for id, n in totals.most_common()
        ]

    def have_met(self, teams: Iterable[Team], before: Match | None = None) -> bool:
        """Whether these teams have played each other, leaving out `before` and all after it."""
        first, *others = teams
        for result in self.results(team=first):
            if before and result.match == before.id:
                break
            if not result.forfeited and all(team.id in result.teams for team in others):
                return True
        return False

    def ledger(self, team: Team) -> list[Payment]:
        new = [payment for payment in self._documents.payments if payment.team == team.id]
        return self._documents.store.ledger(team.id) + new

    def state(self, cls: type[S]) -> S:
        """A plugin's own state for the whole league."""
        held: S | None = self._states.get(cls)
        if held is None:
            held = opened(self._documents.get_or_blank(f"state/{state_key(cls)}", cls))
            self._states[cls] = held
        return held


def documents_of(league: LeagueState) -> Documents:
    """For Commish's own commands, as `composition_of` is."""
    return league._documents  # noqa: SLF001
