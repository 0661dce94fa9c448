"""What came of each form that was sent, so that sending it again only shows the same."""

import json
from collections.abc import Iterable
from time import time

from attrs import Factory, asdict, define, frozen

from commish_web.serve.store import Store

_KEPT_FOR = 30 * 24 * 3600  # seconds


@define
class Receipt:
    title: str
    story: list[tuple[str, bool]] = Factory(list)
    """Each line, and whether it is a heading."""
    shown: str = ""
    """HTML to go before the story."""
    next: list[tuple[str, str]] = Factory(list)
    jobs: list[int] = Factory(list)
    """The `order` of each action that it left waiting."""
    match: int | None = None
    headline: str = ""
    """For others who were waiting on it."""


@frozen
class Receipts:
    store: Store

    def claim(self, key: str, who: str) -> bool:
        """False if it has been sent before."""
        sql = "INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, NULL)"
        return bool(self.store.change(sql, key, who, time()))

    def release(self, key: str) -> None:
        self.store.change("DELETE FROM receipts WHERE key = ?", key)

    def keep(self, key: str, receipt: Receipt, ended: int | None, others: Iterable[str]) -> None:
        """If it has `ended` a waiting action, the others who were waiting will be told."""
        with self.store.together():
            body = json.dumps(asdict(receipt))
            self.store.change("UPDATE receipts SET body = ? WHERE key = ?", body, key)
            for who in others if ended else ():
                self.store.change("REPLACE INTO endings VALUES (?, ?, ?, 0)", ended, who, key)

    def clear_old(self) -> None:
        self.store.change("DELETE FROM receipts WHERE made < ?", time() - _KEPT_FOR)
        self.store.change("DELETE FROM endings WHERE receipt NOT IN (SELECT key FROM receipts)")

    def open(self, key: str, who: str) -> Receipt | None:
        """One with no title was cut short, as when the server was stopped."""
        sql = """SELECT body FROM receipts WHERE key = ?1
                 AND (who = ?2 OR ?1 IN (SELECT receipt FROM endings WHERE who = ?2))"""
        for (body,) in self.store.rows(sql, key, who):
            sql = "UPDATE endings SET seen = 1 WHERE who = ? AND receipt = ? AND NOT seen"
            self.store.change(sql, who, key)
            return Receipt(**json.loads(body)) if body else Receipt("")
        return None

    def ending(self, job: int, who: str) -> str | None:
        sql = "SELECT receipt FROM endings WHERE job = ? AND who = ?"
        key: str | None = self.store.value(sql, job, who)
        return key

    def unseen(self, who: str) -> dict[str, Receipt]:
        sql = """SELECT key, body FROM endings JOIN receipts ON receipt = key
                 WHERE endings.who = ? AND NOT seen ORDER BY made DESC LIMIT 5"""
        return {key: Receipt(**json.loads(body)) for key, body in self.store.rows(sql, who)}
