"""What the pages share: the address of everything in the league. Nothing is read until asked for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from itertools import count
from typing import Any, cast

from attrs import evolve

from commish import (
    Cell,
    Competition,
    Fixture,
    Grid,
    LazyPanel,
    Match,
    Panel,
    Player,
    Result,
    Ruling,
    Season,
    Side,
    Team,
    View,
    fold,
)
from commish.competitions.awards import leader_boards
from commish.competitions.fixture_list import score_of
from commish.competitions.fixtures import is_overdue, notes_of
from commish.formats.words import heading
from commish.hooks import site as hooks
from commish.journal.history import journal_of
from commish.model.matches import Showing
from commish.rulebook.reference import reference
from commish_web.parts import Crest, Link, Series, Tag
from commish_web.queries import public_queries

# Steps this long visit all 24 hues before any repeats, and neighbours are far apart.
_HUE_STEP = 105
RULINGS = "rulebook-rulings.html"


class SiteMap:
    def __init__(self, view: View) -> None:
        self.view = view
        self.journal = journal_of(view)
        self._players: dict[str, Link] = {}
        self._games: dict[str, dict[str, list[tuple[Match, Side]]]] = {}

    # Addresses

    @cached_property
    def teams(self) -> dict[str, Link]:
        """By id, the retired included."""
        names = self.view.league.names
        return {
            id: Link(name, href, _crest(name, place))
            for place, ((id, name), href) in enumerate(
                zip(names.items(), file_names("team", names.values()), strict=True)
            )
        }

    @cached_property
    def coaches(self) -> dict[str, Link]:
        coaches = self.view.league.coaches()
        hrefs = file_names("coach", (one.name for one in coaches))
        return {one.id: Link(one.name, href) for one, href in zip(coaches, hrefs, strict=True)}

    @cached_property
    def seasons(self) -> list[Season]:
        """The newest first."""
        league = self.view.league
        return [league.season_of(n) for n in range(league.season.number, 0, -1)]

    @cached_property
    def competitions(self) -> dict[Competition, Link]:
        links: dict[Competition, Link] = {}
        for season in self.seasons:
            named = season.competitions
            hrefs = file_names(f"competition-{season.number}", (one.name for one in named))
            links |= {one: Link(one.name, href) for one, href in zip(named, hrefs, strict=True)}
        return links

    @cached_property
    def added(self) -> dict[str, Panel | LazyPanel]:
        """The plugins' pages, by their files' names."""
        panels = cast(list[Panel | LazyPanel], self.view.call(hooks.site_pages))
        titles = {fold(one.title) for one in panels}
        panels += (one for one in public_queries(self.view) if fold(one.title) not in titles)
        return dict(zip(file_names("more", (one.title for one in panels)), panels, strict=True))

    @cached_property
    def match_ids(self) -> set[int]:
        return {int(key.removeprefix("match/")) for key in self.journal.keys("match/")}

    @cached_property
    def clubs(self) -> dict[str, list[str]]:
        """By player id, the teams that have him on their books. One who has moved is on several."""
        found = defaultdict(list)
        for team in self.view.league.teams(retired=True):
            former = (key.rpartition("/")[2] for key in self.journal.keys(f"former/{team.id}/"))
            for id in dict.fromkeys([*former, *(player.id for player in team.players)]):
                found[id].append(team.id)
        return dict(found)

    def team(self, id: str) -> Link:
        return self.teams[id]

    @staticmethod
    def calendar(id: str) -> str:
        """By the team's id, so that a subscription outlasts a change of name."""
        return f"fixtures-{id}.ics"

    def player(self, id: str, name: str = "") -> Link | str:
        if id in self.clubs and id not in self._players:
            self._players[id] = player_link(self.record(id)[1])
        return self._players.get(id, name)

    def match(self, id: int | None, text: str = "") -> Link | str:
        return match_link(id, text) if id and id in self.match_ids else text or str(id or "")

    def rule(self, topic: str, text: str = "") -> Link | str:
        if fold(topic) not in self.rulings:
            return text or topic
        return Link(text or topic, f"{RULINGS}#{self.anchors[fold(topic)]}")

    # Facts

    @cached_property
    def boards(self) -> dict[str, str]:
        return leader_boards(self.view)

    @cached_property
    def rulings(self) -> dict[str, list[tuple[str, Ruling]]]:
        """By folded topic, with whose each is. What has been overruled is left out."""
        found: dict[str, list[tuple[str, Ruling]]] = {}
        for owner, ruling in reference(self.view):
            held = found.setdefault(fold(ruling.topic), [])
            if not held or held[0][0] == owner:
                held.append((owner, ruling))
        return dict(sorted(found.items()))

    @cached_property
    def anchors(self) -> dict[str, str]:
        names = file_names("rule", (held[0][1].topic for held in self.rulings.values()))
        return dict(zip(self.rulings, (name.removesuffix(".html") for name in names), strict=True))

    def record(self, id: str) -> tuple[Team, Player]:
        """A player as he is now: of his records with several teams, the fullest is the latest."""
        league = self.view.league
        records = [(team, league.player(team, id)) for team in map(league.team, self.clubs[id])]
        return max(reversed(records), key=_fullness)

    def games(self, player: str) -> list[tuple[Match, Side]]:
        """Oldest first."""
        games = [game for team in self.clubs[player] for game in self._games_for(team)[player]]
        return sorted(games, key=lambda game: (game[0].played, game[0].id))

    def _games_for(self, team: str) -> dict[str, list[tuple[Match, Side]]]:
        if team not in self._games:
            league, games = self.view.league, defaultdict(list)
            for match in (league.match(r.match) for r in league.results(team=team)):
                side = match.side(league.team(team))
                for id in side.lineup if match.status == "played" else ():
                    games[id].append((match, side))
            self._games[team] = games
        return self._games[team]

    def tally(self, what: str) -> str:
        return self.boards.get(what, heading(what))

    def opponents(self, match: Match | Result, team: str) -> list[Link]:
        return [self.team(side.team) for side in match.sides if side.team != team]

    # Scoreboards

    def card(self, match: Match | Result) -> dict[str, Any]:
        """A match as a small scoreboard."""
        if isinstance(match, Match) and match.status not in ("played", "forfeited"):
            mark = Tag("Under way", "note") if match.status == "started" else Tag("Cancelled")
            return {
                "link": [match_link(match.id, stage_of(match)), mark],
                "date": day(match),
                "note": "",
                "marks": [mark],
                "sides": [(self.team(side.team), "", False) for side in match.sides],
            }
        result = Result.of(match) if isinstance(match, Match) else match
        score = score_of(self.view, result, [side.team for side in result.sides])
        note, marks = score if result.forfeited else score.partition(", ")[2], self.marks(result)
        return {
            "link": [match_link(result.match, stage_of(result)), *marks],
            "date": day(result),
            "note": note[:1].upper() + note[1:],
            "marks": marks,
            "sides": [
                (
                    self.team(side.team),
                    "" if result.forfeited else side.score,
                    side.outcome == "win",
                )
                for side in result.sides
            ],
        }

    def marks(self, result: Result) -> list[Tag]:
        conceded = any(side.outcome == "concession" for side in result.sides)
        marks = {"Conceded": conceded, "Amended": self.journal.is_amended(result.match)}
        return [Tag(text, "note") for text, holds in marks.items() if holds]

    def fixture_card(self, fixture: Fixture) -> dict[str, Any]:
        """A fixture that has no result."""
        sides = [(self.team(id) if id else "To be decided", "", False) for id in fixture.teams]
        to_play = len(sides) > 1 and not fixture.dropped
        status: str | Tag = "To be played" if to_play else "Bye" if len(sides) == 1 else "Dropped"
        status = Tag("Overdue", "loss") if is_overdue(self.view, fixture) else status
        due = f"Due {date_of(fixture.due)}" if fixture.due and to_play else ""
        note = notes_of(self.view, fixture)
        return {"link": status, "date": due, "note": note, "marks": [], "sides": sides}

    # Cells

    def linked(self, block: Any) -> Any:
        """A grid with a link for each cell that stands for something. Other blocks are unchanged."""
        if not isinstance(block, Grid):
            return block
        return evolve(block, rows=[list(map(self.link_for, row)) for row in block.rows])

    def link_for(self, cell: object) -> object:
        if isinstance(cell, Team):
            cell = Cell.team(cell)
        if not isinstance(cell, Cell):
            # A plugin may give a team as its bare name.
            return self._named.get(cell, cell) if type(cell) is str else cell
        link: object
        match cell.kind:
            case "team" if cell.value in self.teams:
                link = self.team(cell.value)
            case "player" if cell.value in self.clubs:
                link = self.player(cell.value)
            case "match":
                return self.match(cell.value, cell)
            case "coach":
                return self.coaches.get(cell.value, cell)
            case "rule":
                return self.rule(cell.value, cell)
            case "several" if any(isinstance(part, Cell) for part in cell.value):
                parts = [self.link_for(p) if isinstance(p, Cell) else p for p in cell.value]
                if all(getattr(part, "crest", None) for part in parts):
                    return parts  # their crests part them
                return Series(parts) if parts != cell.value else cell
            case _:
                return cell
        return [link, f"({cell.mark})"] if cell.mark else link

    @cached_property
    def _named(self) -> dict[str, Link]:
        return {link.text: link for link in self.teams.values()}

    def glossary(self, cells: Iterable[object]) -> Grid:
        """What the rules that are named among these cells mean."""
        topics = sorted({fold(topic) for topic in _topics(cells)})
        found = [ruling for topic in topics for _, ruling in self.rulings.get(topic, ())]
        rows = [[self.rule(ruling.topic), ruling.text] for ruling in found]
        return Grid(["Rule", "Meaning"], rows, "What they mean")


def _topics(cells: Iterable[object]) -> Iterator[str]:
    for cell in cells:
        if isinstance(cell, Cell) and cell.kind == "rule":
            yield cell.value
        elif isinstance(cell, Cell) and cell.kind == "several":
            yield from _topics(cell.value)


def file_names(kind: str, names: Iterable[str]) -> list[str]:
    """For each, one that is safe on any host and that none of the others has."""
    taken: dict[str, None] = {}
    for name in names:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        stem = "-".join([kind, *re.findall(r"[a-z0-9]+", plain)])[:60]
        tries = (f"{stem}.html" if n == 1 else f"{stem}-{n}.html" for n in count(1))
        taken[next(one for one in tries if one not in taken)] = None
    return list(taken)


def _crest(name: str, place: int) -> Crest:
    initials = "".join(word[0] for word in re.findall(r"\w+", name)[:2]).upper()
    return Crest(initials, (210 + place * _HUE_STEP) % 360)


def _fullness(record: tuple[Team, Player]) -> tuple[bool, bool, int]:
    team, player = record
    return player in team.players, player.left == "dead", sum(player.career.values())


def player_link(player: Player) -> Link:
    return Link(player.name, f"player-{player.id}.html")


def match_link(id: int, text: str = "") -> Link:
    return Link(text or str(id), f"match-{id}.html")


def date_of(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def day(match: Match | Result) -> str:
    return date_of(match.played)


def stage_of(match: Match | Result) -> str:
    name = f"round {match.round}" if match.round.isdigit() else match.round
    if match.competition:
        return f"{match.competition}, {name}" if name else match.competition
    name = name or ("league match" if match.stage == "regular" else match.stage)
    return name[0].upper() + name[1:]


def verdict(side: Side | Showing) -> Tag:
    return {"win": Tag("W", "win"), "draw": Tag("D")}.get(side.outcome or "", Tag("L", "loss"))
