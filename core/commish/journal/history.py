"""Figures from the past, read back from the journal."""

from collections.abc import Sequence
from typing import TypeVar

from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState, documents_of
from commish.engine.view import View
from commish.journal.journal import Journal
from commish.model.journal import Entry
from commish.model.state import Plain, from_plain

T = TypeVar("T")


class _Past(Documents):
    """The documents as they once stood."""

    def __init__(self, journal: Journal, documents: dict[str, Plain | None]) -> None:
        super().__init__(journal)
        self._documents = documents

    def get(self, key: str, cls: type[T]) -> T | None:
        if key not in self.open and (plain := self._documents.get(key)) is not None:
            self.open[key] = from_plain(plain, cls)
        held: T | None = self.open.get(key)
        return held

    peek = get

    def keys(self, prefix: str) -> list[str]:
        held = self._documents.items()
        return sorted(key for key, plain in held if plain is not None and key.startswith(prefix))


def team_values(view: View, entries: Sequence[Entry]) -> dict[str, list[int]]:
    """By team id: its value when founded and after each game, under the rules now in force."""
    journal = documents_of(view.league).store
    assert isinstance(journal, Journal)
    games = {r.match: r.teams for r in view.league.results() if not r.forfeited}
    documents: dict[str, Plain | None] = {}
    values: dict[str, dict[int | None, int]] = {}
    for entry in (entry for entry in entries if entry.stands):
        documents |= {change.document: change.after for change in journal.changes(entry.id)}
        then = View(
            view.rules, LeagueState(_Past(journal, documents), view.league.name), entry.time
        )
        for id in then.league.names.keys() - values.keys():
            values[id] = {None: then.team_value(then.league.team(id)).total}
        for id in games.get(entry.match or 0, ()):
            values[id][entry.match] = then.team_value(then.league.team(id)).total
    return {id: list(by_match.values()) for id, by_match in values.items()}
