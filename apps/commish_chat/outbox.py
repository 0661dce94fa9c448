"""Posting whatever has not been posted. Only what has been is stored, so no news can be lost."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from attrs import frozen

from commish import League, News, View
from commish.errors import refusal
from commish_chat.connection import BOOK_FILE, Connection
from commish_chat.news import RESULT, all_news, result_key
from commish_chat.service import Service

_MOST_RESULTS = 20
_BEGUN, _FAILED = "begun", "failed"
Book = dict[str, tuple[str, str]]
"""The state and the text of all that was posted, by key."""


@frozen
class Post:
    text: str
    settles: list[News]


@contextmanager
def _book(folder: Path) -> Iterator[tuple[sqlite3.Connection, Book]]:
    """Its lock keeps two posters from saying the same thing."""
    try:
        with closing(sqlite3.connect(folder / BOOK_FILE, timeout=30)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("CREATE TABLE IF NOT EXISTS posted (key TEXT PRIMARY KEY, state, text)")
            yield (
                db,
                {key: (state, text) for key, state, text in db.execute("SELECT * FROM posted")},
            )
    except sqlite3.Error as error:
        fix = "Try again. If it lasts, delete the file: it only notes what has been posted."
        raise refusal("bad_file", f"cannot be used ({error}).", fix, folder / BOOK_FILE) from None


def _note(db: sqlite3.Connection, key: str, state: str = "", text: str = "") -> None:
    db.execute("REPLACE INTO posted VALUES (?, ?, ?)", (key, state, text))


def begin(league: League, folder: Path, but: int | None = None) -> None:
    """The results so far are no news, but for the match `but`."""
    with _book(folder) as (db, book), league.view() as view:
        if _BEGUN not in book:
            fresh = {result_key(one) for one in view.league.results() if one.match == but}
            for one in all_news(view):
                if one.topic == "results" and one.key not in fresh:
                    _note(db, one.key, one.state, one.text)
            _note(db, _BEGUN)


def waiting(
    league: League, folder: Path, connection: Connection, now: datetime | None = None
) -> tuple[list[str], str | None]:
    """What is still to be posted, and when the service last failed if it has not worked since."""
    with _book(folder) as (_, book), league.view(now) as view:
        posts = _unposted(view, connection, book) if _BEGUN in book else []
        return [one.text for one in posts], book.get(_FAILED, (None,))[0]


def post_news(
    league: League, folder: Path, connection: Connection, now: datetime | None = None
) -> list[str]:
    """Returns what was posted. If the service fails, the rest waits for the next time."""
    begin(league, folder, but=next((entry.match for entry in league.log(last=1)), None))
    service, posted = None, list[str]()
    while True:
        with _book(folder) as (db, book):
            with league.view(now) as view:
                posts, moment = _unposted(view, connection, book), view.now
            if not posts:
                return posted
            service = service or Service(connection.address)
            posts = posts[: service.fitting([one.text for one in posts])]
            if not service.send([one.text for one in posts]):
                _note(db, _FAILED, f"{moment:%Y-%m-%d %H:%M}")
                break
            db.execute("DELETE FROM posted WHERE key = ?", (_FAILED,))
            for news in (news for one in posts for news in one.settles):
                _note(db, news.key, news.state, news.text)
            posted += [one.text for one in posts]
    fix = "Nothing is lost: it will be tried again. Check the address with `commish chat test`."
    raise refusal("chat_failed", f"{service.name} did not take the message.", fix)


def _unposted(view: View, connection: Connection, book: Book) -> list[Post]:
    current = {one.key: one for one in all_news(view)}
    soon, posts = view.now + timedelta(hours=connection.hours), []
    for key, one in current.items():
        state, text = book.get(key, (None, ""))
        if state == one.state or (one.over and state is None):
            continue
        if one.due is None or view.now < one.due <= soon:
            corrected = key.startswith(f"{RESULT}/") and text
            posts.append(Post(f"Corrected. {one.text}" if corrected else one.text, [one]))
    for key, (_, text) in book.items():
        if key.startswith(f"{RESULT}/{view.league.season.number}/") and text and key not in current:
            posts.append(Post(f"Taken back. {text}", [News(key, "results", "")]))
    posts = [one for one in posts if one.settles[0].topic in connection.topics]
    results = [one for one in posts if one.settles[0].topic == "results"]
    if len(results) <= _MOST_RESULTS:
        return posts
    together = [news for one in results for news in one.settles]
    summary = Post(f"{len(results)} results have been entered or changed.", together)
    return [summary, *(one for one in posts if one.settles[0].topic != "results")]
