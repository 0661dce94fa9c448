"""Figures from the past, read back from the journal."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState, documents_of
from commish.engine.view import View
from commish.journal.journal import Journal
from commish.model.journal import Entry
from commish.model.state import Plain, from_plain

T = TypeVar("T")


def journal_of(view: View) -> Journal:
    journal = documents_of(view.league).store
    assert isinstance(journal, Journal)
    return journal


class History:
    """Any document as it stood after any entry. It reads only the changes that it has to."""

    def __init__(self, view: View) -> None:
        self._view, self._journal = view, journal_of(view)
        standing = self._journal.standing_ids()
        self._times = {id: time for id, _, time in standing}
        self._ids = list(self._times)
        self._last_of = {match: id for id, match, _ in standing}
        self._stored = set(self._journal.keys(""))
        self._touched: dict[int, frozenset[str]] = {}
        # The documents of a whole journal would not fit in a small server.
        self._written = lru_cache(maxsize=16)(self._read)

    def _read(self, entry: int) -> dict[str, Plain | None]:
        return {change.document: change.after for change in self._journal.changes(entry)}

    def _wrote(self, entry: int, key: str) -> bool:
        if entry not in self._touched:
            self._touched[entry] = frozenset(self._written(entry))
        return key in self._touched[entry]

    def document(self, key: str, after: int) -> Plain | None:
        earlier = self._ids[: bisect_right(self._ids, after)] if key in self._stored else []
        entry = next((id for id in reversed(earlier) if self._wrote(id, key)), None)
        return None if entry is None else self._written(entry)[key]

    def team_values(self, team: str) -> list[int]:
        """Its value when founded and after each game, under the rules now in force."""
        founded = next(id for id in self._ids if self._wrote(id, f"team/{team}"))
        games = (r.match for r in self._view.league.results(team=team) if not r.forfeited)
        # Results that were imported together share an entry, which names no match.
        entries = (self._last_of[one] for one in games if one in self._last_of)
        return [self._value(team, id) for id in (founded, *entries)]

    def _value(self, team: str, entry: int) -> int:
        league = LeagueState(_Past(self._journal, self, entry), self._view.league.name)
        then = View(self._view.rules, league, datetime.fromisoformat(self._times[entry]))
        return then.team_value(league.team(team)).total


class _Past(Documents):
    """The documents as they once stood."""

    def __init__(self, journal: Journal, history: History, entry: int) -> None:
        super().__init__(journal)
        self._history, self._entry = history, entry

    def get(self, key: str, cls: type[T]) -> T | None:
        if key not in self.open and (plain := self._history.document(key, self._entry)) is not None:
            self.open[key] = from_plain(plain, cls)
        held: T | None = self.open.get(key)
        return held

    peek = get

    def keys(self, prefix: str) -> list[str]:
        stored = self.store.keys(prefix)
        return [key for key in stored if self._history.document(key, self._entry) is not None]


def harm_done(view: View, entries: Iterable[Entry]) -> dict[str, str]:
    """By player id: 'dead', the injuries that these entries left him, or why he has to miss games."""
    before: dict[str, Plain] = {}
    after: dict[str, Plain] = {}
    for entry in entries:
        for change in journal_of(view).changes(entry.id):
            for player in _players_in(change.document, change.before):
                before.setdefault(player["id"], player)
            after |= {player["id"]: player for player in _players_in(change.document, change.after)}
        before = after | before  # one who has just joined may bring old injuries with him
    return {id: harm for id, now in after.items() if (harm := _harm(before[id], now))}


def _players_in(key: str, document: Plain | None) -> list[Plain]:
    if document and key.startswith("former/"):
        return [document]
    return document.get("players", []) if document and key.startswith("team/") else []


def _harm(then: Plain, now: Plain) -> str:
    if now.get("left") == "dead":
        return "dead"
    if new := now.get("injuries", [])[len(then.get("injuries", [])) :]:
        return ", ".join(new)
    return now.get("out_for") or "ruled out" if now.get("misses", 0) > then.get("misses", 0) else ""
