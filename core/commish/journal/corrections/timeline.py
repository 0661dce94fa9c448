"""The league as it was, entry by entry, before a correction changed it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from commish.engine.past import players_in
from commish.journal.journal import Journal
from commish.model.journal import Change, Draw, Entry
from commish.model.state import Plain


class Timeline:
    def __init__(
        self, journal: Journal, reversal: Sequence[Change], entries: Iterable[Entry]
    ) -> None:
        """`reversal` winds the journal back, and `entries` are those that are to run again."""
        self._journal, self._changes = journal, dict[str, Change]()
        self._latest = {change.document: change.before for change in reversal}
        self._then = {change.document: change.after for change in reversal}
        self._draws, self._drawn = defaultdict[str, list[Draw]](list), Counter[str]()
        for draw in (draw for entry in entries for draw in entry.draws):
            self._draws[draw.key.rpartition("|")[0]].append(draw)

    def in_turn(self, key: str) -> Draw | None:
        kind, _, repeat = key.rpartition("|")
        place = self._drawn[kind] + int(repeat) - 1
        return self._draws[kind][place] if place < len(self._draws[kind]) else None

    def note_drawn(self, new: Entry) -> None:
        self._drawn.update(draw.key.rpartition("|")[0] for draw in new.draws if not new.lapsed)

    def worn(self, team: str) -> dict[str, int]:
        left = (c.after for key, c in self._changes.items() if key.startswith(f"former/{team}/"))
        players = (*filter(None, left), *players_in(self.after(f"team/{team}")).values())
        return {player["id"]: player["number"] for player in players}

    def move_to(self, entry: Entry | None) -> None:
        """None is just after the last, where something may happen that did not at the time."""
        self._then |= {key: change.after for key, change in self._changes.items()}
        changes = self._journal.changes(entry.id) if entry and entry.id else ()
        self._changes = {change.document: change for change in changes}

    def before(self, key: str) -> Plain | None:
        if key not in self._then:
            self._then[key] = self._latest[key] = self.now(key)
        return self._then[key]

    def after(self, key: str) -> Plain | None:
        return self._changes[key].after if key in self._changes else self.before(key)

    def latest(self, key: str) -> Plain | None:
        self.before(key)
        return self._latest[key]

    def now(self, key: str) -> Plain | None:
        return self._journal.document(key)

    def teams(self, entry: Entry) -> list[str]:
        changed = (key.removeprefix("team/") for key in self._changes if key.startswith("team/"))
        return list(dict.fromkeys([*entry.teams, *changed]))

    def poorer(self, entry: Entry) -> dict[str, int]:
        """What each of its teams had at the time, if that is more than it has now."""
        both = {id: (self.before(f"team/{id}"), self.now(f"team/{id}")) for id in self.teams(entry)}
        return {
            id: then["treasury"]
            for id, (then, now) in both.items()
            if then and now and then["treasury"] > now["treasury"]
        }

    def losses(self, old: Entry, new: Entry) -> int:
        """How many of an entry's answers, and of its teams' players, did not come out as they did."""
        given = {(draw.key, draw.value) for draw in old.draws if draw.kind == "answer"}
        lost = len(given - {(draw.key, draw.value) for draw in new.draws})
        for key in (f"team/{id}" for id in self.teams(old)):
            lost += len(players_in(self.after(key)).keys() - players_in(self.now(key)).keys())
        return lost

    def named(self, text: str) -> str:
        """A message with names for the ids of those who are no longer on the books."""
        for key, document in (*self._then.items(), *self._latest.items()):
            if document and key.startswith("team/"):
                text = text.replace(document["id"], document["name"])
            if document and key.startswith(("team/", "former/")):
                for player in document.get("players", [document]):
                    text = text.replace(player["id"], f"#{player['number']} {player['name']}")
        return text
