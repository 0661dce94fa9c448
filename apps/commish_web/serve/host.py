"""The league that is being served, and what has been worked out from it as it stands."""

import logging
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, RLock
from time import time
from typing import Any, TypeVar, cast

from attrs import Factory, define

from commish import League, Refused, Rules
from commish.engine.rules import composition_of
from commish.loading.settings import SETTINGS_FILE
from commish_web.serve.access import Access
from commish_web.serve.store import Store

T = TypeVar("T")
_MOST_KEPT = 300


@define
class Moment:
    """The league between two changes. A deadline can pass, so it lasts a minute at most."""

    league: League
    stamp: str
    minute: int
    _kept: dict[Hashable, Any] = Factory(dict)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        kept = self._kept
        if key not in kept:
            if len(kept) >= _MOST_KEPT:
                kept = self._kept = {}
            kept[key] = make()
        found: T = kept[key]
        return found


class Host:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read, self._opening = self._edition(), Lock()
        self._moment = Moment(self._open(), "", 0)
        self._for_rules: dict[object, tuple[Rules | None, Any]] = {}
        self.store = Store(folder)
        self.access = Access(self.store)
        self.writing = RLock()
        """Writers queue here, where none can time out."""
        self.changed = Event()
        """It is set whenever something has been entered."""
        self.fault: Refused | None = None
        """What is wrong with league.toml. Until it is mended, the league can only be read."""

    def moment(self) -> Moment:
        with self._opening:
            if (edition := self._edition()) != self._read:
                self._read = edition
                try:
                    self._moment, self.fault = Moment(self._open(), "", 0), None
                except Refused as refused:
                    self.fault = refused
            last = self._moment
            now = last.league.stamp(), int(time() // 60)
            if now != (last.stamp, last.minute):
                self._moment = Moment(last.league, *now)
            return self._moment

    def for_rules(self, make: Callable[[Rules], T], rules: Rules) -> T:
        """Something that is the same until league.toml changes."""
        made_for, found = self._for_rules.get(make, (None, None))
        if made_for is not rules:
            self._for_rules[make] = rules, (found := make(rules))
        return cast(T, found)

    def log(self, refused: Refused) -> None:
        """A coach is not shown a fault's details, so they go where the commissioner will look."""
        logging.getLogger("commish").error("%s", refused)

    def _open(self) -> League:
        league = League.open(self.folder)
        composition_of(league.rules).check()
        return league

    def _edition(self) -> bytes:
        with suppress(OSError):
            return (self.folder / SETTINGS_FILE).read_bytes()
        return b""
