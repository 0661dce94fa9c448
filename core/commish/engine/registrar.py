"""The changes to the league's structure that no plugin makes for itself."""

from commish.engine.league_state import LeagueState, documents_of
from commish.model.matches import Match, Result
from commish.model.seasons import Index, Schedule, Season
from commish.model.state import from_plain, to_plain
from commish.model.teams import Player, Team


class Registrar:
    def __init__(self, league: LeagueState) -> None:
        self._league, self._documents = league, documents_of(league)
        self._index = self._documents.get_or_blank("index", Index)

    def enrol(self, team: Team) -> None:
        self._documents.add(f"team/{team.id}", team)
        self._index.names[team.id] = team.name
        self._league.season.teams.append(team.id)

    def tidy_up(self) -> None:
        """Bring the index up to date with any renamed team, and fixtures' numbers with their rounds."""
        names = self._index.names
        for document in self._documents.open.values():
            if type(document) is Team:
                names[document.id] = document.name
            elif type(document) is Schedule:
                document.follow_rounds()

    def archive(self, team: Team, player: Player) -> None:
        self._documents.add(f"former/{team.id}/{player.id}", player)

    def part_from_past(self, player: Player) -> None:
        """A player who moves on must not go on changing the record that his old team keeps."""
        for key, document in self._documents.open.items():
            if document is player:
                self._documents.open[key] = from_plain(to_plain(player), Player)

    def begin(self, match: Match) -> None:
        match.find_team = self._league.team
        self._documents.add(f"match/{match.id}", match)
        self._index.started.update({side.team: match.id for side in match.sides})

    def free(self, match: Match) -> None:
        for side in match.sides:
            self._index.started.pop(side.team, None)

    def record(self, match: Match) -> None:
        self._documents.results.append(Result.of(match))

    def open_season(self) -> Season:
        teams = [team.id for team in self._league.teams()]
        self._index.season += 1
        self._league.season.teams = teams
        return self._league.season

    def count(self, what: str, kept: int | None, above: int) -> int:
        """The next number, unless an entry that runs again is keeping its own."""
        counters = self._index.counters
        number = kept or max(counters.get(what, 0), above) + 1
        counters[what] = max(counters.get(what, 0), number)
        return number
