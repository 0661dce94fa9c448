"""What every page shares: the league, read once, and the address of everything in it."""

import re
import unicodedata
from collections import defaultdict
from datetime import date
from itertools import count
from typing import Any

from attrs import evolve

from commish import Cell, Entry, Grid, Match, Player, Result, Side, Team, View
from commish.competitions.awards import leader_boards
from commish.competitions.fixture_list import score_of
from commish.formats.words import heading
from commish_web.parts import Crest, Link, Tag

# Hues this far apart never repeat, and neighbours differ the most.
_GOLDEN_ANGLE = 137.5


class SiteMap:
    def __init__(self, view: View, entries: list[Entry]) -> None:
        self.view = view
        self.entries = entries
        self.teams = view.league.teams(retired=True)
        self.seasons = [view.league.season_of(n) for n in range(view.league.season.number, 0, -1)]
        """The newest first."""
        self.matches = {match.id: match for match in view.league.matches()}
        self.settled = sorted(
            (m for m in self.matches.values() if m.status in ("played", "forfeited")),
            key=lambda match: (match.played, match.id),
        )
        self.boards = leader_boards(view)
        self._taken: set[str] = set()
        self._links = {team.id: self._link(team, n) for n, team in enumerate(self.teams)}
        self.coaches = {
            one.id: Link(one.name, self.claim("coach", one.name)) for one in view.league.coaches()
        }
        self.competitions = {
            one: Link(one.name, self.claim(f"competition-{season.number}", one.name))
            for season in self.seasons
            for one in season.competitions
        }
        self._named = {link.text: link for link in self._links.values()}
        self.former = {team.id: view.league.former_players(team) for team in self.teams}
        self.games: dict[str, list[tuple[Match, Side]]] = defaultdict(list)
        for match in (match for match in self.settled if match.status == "played"):
            for side in match.sides:
                for id in side.lineup:
                    self.games[id].append((match, side))
        # A player who has moved is on several teams' books. The fullest record is the latest.
        records = [(t, p) for t in self.teams for p in (*self.former[t.id], *t.players)]
        records.sort(key=lambda r: (r[1] in r[0].players, r[1].left == "dead", _career(r[1])))
        self.players = {player.id: (team, player) for team, player in records}

    def claim(self, kind: str, name: str) -> str:
        """A file name that is safe on any host, and that nothing else has."""
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        stem = "-".join([kind, *re.findall(r"[a-z0-9]+", plain)])[:60]
        names = (f"{stem}.html" if n == 1 else f"{stem}-{n}.html" for n in count(1))
        free = next(name for name in names if name not in self._taken)
        self._taken.add(free)
        return free

    def _link(self, team: Team, place: int) -> Link:
        initials = "".join(word[0] for word in re.findall(r"\w+", team.name)[:2]).upper()
        crest = Crest(initials, int(210 + place * _GOLDEN_ANGLE) % 360)
        return Link(team.name, self.claim("team", team.name), crest)

    def team(self, id: str) -> Link:
        return self._links[id]

    def calendar(self, id: str) -> str:
        """By the team's id, so that a subscription outlasts a change of name."""
        return f"fixtures-{id}.ics"

    def player(self, id: str, name: str = "") -> Link | str:
        if id not in self.players:
            return name
        return Link(self.players[id][1].name, f"player-{id}.html")

    def match(self, id: int | None, text: str = "") -> Link | str:
        if id not in self.matches:
            return text or str(id or "")
        return Link(text or str(id), f"match-{id}.html")

    def tally(self, what: str) -> str:
        return self.boards.get(what, heading(what))

    def score(self, match: Match) -> str:
        if match.status not in ("played", "forfeited"):
            return "under way" if match.status == "started" else match.status
        return score_of(self.view, Result.of(match), [side.team for side in match.sides])

    def card(self, match: Match) -> dict[str, Any]:
        """A match as a small scoreboard."""
        score, played = self.score(match), match.status == "played"
        return {
            "link": self.match(match.id, stage_of(match)),
            "date": day(match),
            "note": score.partition(", ")[2] if played else score,
            "sides": [
                (self.team(s.team), s.score if played else "", s.outcome == "win")
                for s in match.sides
            ],
        }

    def matches_of(self, team: str, season: int | None = None) -> list[tuple[Match, Side]]:
        among = (match for match in self.settled if season in (None, match.season))
        return [(match, side) for match in among for side in match.sides if side.team == team]

    def opponents(self, match: Match, side: Side) -> list[Link]:
        return [self.team(other.team) for other in match.sides if other is not side]

    def linked(self, block: str | Grid) -> str | Grid:
        """With a link for each cell that stands for a team, a player or a match."""
        if isinstance(block, str):
            return block
        return evolve(block, rows=[list(map(self._link_for, row)) for row in block.rows])

    def _link_for(self, cell: object) -> object:
        if isinstance(cell, Team):
            cell = Cell.team(cell)
        if isinstance(cell, Cell):
            mark = [f"({cell.mark})"] if cell.mark else []
            if cell.kind == "team":
                return [self.team(cell.value), *mark]
            if cell.kind == "player" and cell.value in self.players:
                return [self.player(cell.value), *mark]
            if cell.kind == "match":
                return self.match(cell.value, cell)
            if cell.kind == "coach":
                return self.coaches[cell.value]
            if cell.kind == "several" and all(getattr(p, "kind", "") == "team" for p in cell.value):
                return [self.team(part.value) for part in cell.value]
        # A plugin may give a team as its bare name.
        return self._named.get(cell, cell) if type(cell) is str else cell


def _career(player: Player) -> int:
    return sum(player.career.values())


def date_of(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def day(match: Match) -> str:
    return date_of(match.played)


def stage_of(match: Match) -> str:
    name = f"round {match.round}" if match.round.isdigit() else match.round
    if match.competition:
        return f"{match.competition}, {name}" if name else match.competition
    name = name or ("league match" if match.stage == "regular" else match.stage)
    return name[0].upper() + name[1:]


def verdict(side: Side) -> Tag:
    return {"win": Tag("W", "win"), "draw": Tag("D")}.get(side.outcome or "", Tag("L", "loss"))
