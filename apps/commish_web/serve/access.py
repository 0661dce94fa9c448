"""Who may sign in. Every credential is long and random, and only its hash is kept."""

import hashlib
import secrets
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from time import time
from typing import Literal

from attrs import frozen

from commish import Coach, League, Refused, View
from commish.teams.coach_commands import AddCoach
from commish_web.serve.store import Store

COMMISSIONER = "commissioner"
"""In place of a coach's id."""
USUAL_ADDRESS = "http://127.0.0.1:8000"
INVITATION, OWN_LINK, JOINING = timedelta(days=7), timedelta(minutes=15), timedelta(days=30)
DEVICE = timedelta(days=400)  # no browser keeps a cookie for longer

Kind = Literal["link", "device", "token", "join"]


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def coach_known_as(view: View, id: str) -> Coach | None:
    with suppress(Refused):
        return view.league.coach(id)
    return None


@frozen
class Access:
    store: Store

    def issue(self, kind: Kind, who: str, lasts: timedelta | None = None) -> str:
        secret, expires = secrets.token_urlsafe(24), lasts and time() + lasts.total_seconds()
        self.store.change("DELETE FROM credentials WHERE expires < ?", time())
        self.store.change(
            "INSERT INTO credentials VALUES (?, ?, ?, ?)", _hash(secret), kind, who, expires
        )
        return secret

    def link(self, who: str, lasts: timedelta = INVITATION) -> str:
        return f"{self.address}/in/{self.issue('link', who, lasts)}"

    def join_link(self) -> str:
        """There is one at a time."""
        self.close_joining()
        return f"{self.address}/join/{self.issue('join', '', JOINING)}"

    def close_joining(self) -> None:
        self.store.change("DELETE FROM credentials WHERE kind = 'join'")

    def holder(self, kind: Kind, secret: str) -> str | None:
        sql = (
            "SELECT who FROM credentials WHERE hash = ? AND kind = ? AND NOT ifnull(expires < ?, 0)"
        )
        who: str | None = self.store.value(sql, _hash(secret), kind, time())
        return who

    def spend(self, secret: str) -> bool:
        """Of two who try at once, only one is told yes."""
        return bool(self.store.change("DELETE FROM credentials WHERE hash = ?", _hash(secret)))

    def held(self, view: View) -> Counter[tuple[str, str]]:
        """How many there are, by holder and kind."""
        sql = "SELECT who, kind FROM credentials WHERE NOT ifnull(expires < ?, 0)"
        rows = self.store.rows(sql, time())
        now_called = {who: _present_id(view, who) for who in {who for who, _ in rows}}
        return Counter((now_called[who], kind) for who, kind in rows)

    def revoke(self, view: View, who: str) -> int:
        """His links, devices and tokens, with those of any coach who was merged into him."""
        ids = [id for (id,) in self.store.rows("SELECT DISTINCT who FROM credentials")]
        self.appoint(who, False)
        return sum(
            self.store.change("DELETE FROM credentials WHERE who = ?", id)
            for id in ids
            if _present_id(view, id) == who
        )

    def add_coach(self, league: League, name: str, newcomer: bool = False) -> tuple[str, str]:
        """An id comes from a name, so he must not inherit the devices of one who had it before."""
        added = league.do(AddCoach(name, newcomer)).data
        with league.view() as view:
            self.revoke(view, added["id"])
        return added["id"], added["name"]

    def appoint(self, who: str, deputy: bool) -> None:
        add, remove = "REPLACE INTO deputies VALUES (?)", "DELETE FROM deputies WHERE who = ?"
        self.store.change(add if deputy else remove, who)

    def is_deputy(self, who: str) -> bool:
        return bool(self.store.value("SELECT 1 FROM deputies WHERE who = ?", who))

    @property
    def address(self) -> str:
        """Where the league was last served."""
        return self.store.value("SELECT value FROM settings WHERE key = 'address'") or USUAL_ADDRESS

    def move_to(self, address: str) -> None:
        self.store.change("REPLACE INTO settings VALUES ('address', ?)", address)

    def cookie_key(self) -> str:
        """It signs cookies. It cannot sign anybody in, for a cookie must also hold a credential."""
        self.store.change("INSERT OR IGNORE INTO settings VALUES ('key', ?)", secrets.token_hex(32))
        return str(self.store.value("SELECT value FROM settings WHERE key = 'key'"))


def _present_id(view: View, who: str) -> str:
    coach = coach_known_as(view, who) if who and who != COMMISSIONER else None
    return coach.id if coach else who
