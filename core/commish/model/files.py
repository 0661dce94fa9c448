"""Team files and match reports. The core reads a few keys; the rest belong to plugins."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from attrs import Factory, define, frozen

from commish.model.errors import Refused
from commish.model.fields import Between, Count, fields_of
from commish.model.state import per_class
from commish.model.strict import structure
from commish.model.teams import HIGHEST_NUMBER
from commish.model.words import fold, nearest

K = TypeVar("K")
ShirtNumber = Annotated[int, Between(1, HIGHEST_NUMBER)]


@frozen
class Place:
    whereabouts: str
    keys: tuple[str, ...]
    """Those that the core reads there."""


PLACES = {
    "report": Place(
        "at the top of the file, above the first [[teams]]",
        ("teams", "match", "played", "winner", "friendly"),
    ),
    "report.team": Place("under a team's score", ("name", "score", "conceded", "players")),
    "report.player": Place("with a player's number", ("number", "absent")),
    "team": Place(
        "at the top of the file, above the first [[players]]",
        ("name", "coach", "list", "players", "buy"),
    ),
    "team.player": Place("under a [[players]]", ("position", "name", "number", "count", "from")),
}


def read_keys(extra: Mapping[str, Any], cls: type[K], where: str) -> K:
    names, shared, read = _keys_of(cls)
    if names.isdisjoint(extra):
        return shared or cls()
    own = extra if names.issuperset(extra) else {k: extra[k] for k in extra if k in names}
    if shared:
        try:
            found: K = read(**own)
            return found
        except (Refused, TypeError):
            pass  # a list is no key to remember it by, and a refusal must name the place
    return structure(own, cls, where)


@per_class
def _keys_of(cls: type) -> tuple[frozenset[str], Any, Callable[..., Any]]:
    """A class's keys; its blank, if it is a plain value that all can share; and a reader of it."""
    try:
        shared = cls() if len({cls(), cls()}) == 1 else None
    except TypeError:
        shared = None

    # Each rule reads a report's lines afresh, and most lines say the same few things.
    @lru_cache(maxsize=512, typed=True)
    def read(**own: object) -> Any:
        return structure(own, cls, "")

    return frozenset(field.name for field in fields_of(cls)), shared, read


@define(kw_only=True)
class Section:
    """A part of a file to which plugins add keys."""

    extra: dict[str, Any] = Factory(dict)
    where: str = ""
    """The file and the place in it, for messages."""

    def keys(self, cls: type[K]) -> K:
        """The keys that a plugin declared for this place, typed."""
        return read_keys(self.extra, cls, self.where)


@define
class PlayerReport(Section):
    number: ShirtNumber
    absent: bool = False
    id: str = ""
    """Filled in by the engine."""


@define
class TeamReport(Section):
    name: str
    score: Count
    conceded: bool = False
    players: list[PlayerReport] = Factory(list)
    id: str = ""
    """Filled in by the engine."""

    def line(self, number: int) -> PlayerReport:
        """A player's line, added if he has none."""
        for line in self.players:
            if line.number == number:
                return line
        self.players.append(PlayerReport(number, where=f"{self.where}, #{number}"))
        return self.players[-1]


@define
class Report(Section):
    teams: list[TeamReport]
    match: int | None = None
    played: date | None = None
    winner: str | None = None
    friendly: bool = False

    @classmethod
    def parse(cls, data: Mapping[str, Any], where: str = "the report") -> "Report":
        """A report from the keys of its file."""
        top = _split(data, where, "report")
        for team in _split_each(top, "teams", "name", "{}", "report.team"):
            _split_each(team, "players", "number", "#{}", "report.player")
        return _structure(top, cls, where)


@define
class Recruit(Section):
    """One `[[players]]` entry of a team file."""

    position: str
    name: str | None = None
    number: ShirtNumber | None = None
    count: ShirtNumber = 1
    from_list: str | None = None


@define
class TeamFile(Section):
    name: str
    coach: str
    team_list: str
    players: list[Recruit] = Factory(list)
    buy: dict[str, Count] = Factory(dict)

    @classmethod
    def parse(
        cls, data: Mapping[str, Any], where: str = "the team file", places: Sequence[str] = ()
    ) -> "TeamFile":
        """A team from the keys of its file. `places` says where each player's entry is."""
        top = _split(data, where, "team")
        entries = _split_each(top, "players", "position", "{}", "team.player")
        for entry, place in zip(entries, places, strict=False):
            entry["where"] = place
        return _structure(top, cls, where, bool(places))


_FIELD_OF_KEY = {"list": "team_list", "from": "from_list"}


def _split(data: Mapping[str, Any], where: str, place: str) -> dict[str, Any]:
    own = PLACES[place].keys
    # "Name" is "name", unless both are there: then it is left to be refused as unknown.
    spelling = {fold(key): key for key in own if key not in data}
    data = {spelling.pop(fold(str(key)), key): value for key, value in data.items()}
    section = {_FIELD_OF_KEY.get(key, key): data[key] for key in own if key in data}
    extra = {key: value for key, value in data.items() if key not in own}
    return section | {"extra": extra, "where": where}


def _split_each(
    parent: dict[str, Any], key: str, title: str, pattern: str, place: str
) -> list[dict[str, Any]]:
    entries = parent.get(key)
    if not isinstance(entries, list):
        return []
    parent[key] = [
        _split(entry, f"{parent['where']}, {pattern.format(entry.get(title, '?'))}", place)
        if isinstance(entry, Mapping)
        else entry
        for entry in entries
    ]
    return [entry for entry in parent[key] if isinstance(entry, dict)]


def _structure(top: dict[str, Any], cls: type[K], where: str, places: bool = False) -> K:
    try:
        return structure(top, cls, where)
    except Refused as refused:
        for reason in refused.reasons:
            for key, field in _FIELD_OF_KEY.items():
                reason.message = reason.message.replace(f", {field}:", f", {key}:")
            for number, entry in enumerate(top.get("players", ()) if places else (), 1):
                listed_as = rf"^{re.escape(where)}, players no\. {number}\b( \(.*?\))?"
                if found := re.match(listed_as, reason.message):
                    reason.message = entry["where"] + reason.message[found.end() :]
            if reason.code == "missing_key":
                missing = reason.message.rpartition(":")[0].rpartition(", ")[2]
                if typo := nearest(missing, _stray_keys(top)):
                    reason.message += f' Is "{typo}" a slip for it?'
        raise


def _stray_keys(section: Any) -> list[str]:
    if not isinstance(section, dict):
        return []
    inner = [section.get("teams"), section.get("players")]
    below = [k for part in inner if isinstance(part, list) for s in part for k in _stray_keys(s)]
    return [*section["extra"], *below]
