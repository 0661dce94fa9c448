"""The commands that connect a league to its chat."""

import os
import sys
from pathlib import Path
from typing import Annotated, get_args

import click
from attrs import Factory, define

from commish import Argument, Flag, Page, count, hookimpl, listed
from commish.display.news import Topic
from commish.errors import refusal
from commish.tasks.session import Session, Task, suggested
from commish_chat.connection import (
    BOOK_FILE,
    SECRET_FILE,
    VARIABLE,
    Connection,
    Hours,
    connection_of,
    save,
)
from commish_chat.service import Service


def _folder(session: Session) -> Path:
    return session.league.folder or session.directory


def _connection(session: Session) -> Connection:
    if connection := connection_of(_folder(session)):
        return connection
    raise refusal("no_chat", "This league has no chat.", "Run `commish chat connect`.")


@define
class Connect(Task):
    """Have results, challenges, auction lots and deadlines posted to the league's chat.

    The address is a Discord webhook URL, or any other that Apprise knows. It is a secret, and is
    kept in chat.secret. Leave it out to be asked, which keeps it out of your shell's history.
    """

    command = "chat connect"
    example = "--only results --only deadlines"

    address: Annotated[str | None, Argument("ADDRESS")] = None
    topics: Annotated[list[Topic], Flag("--only")] = Factory(list)
    """Post only results, challenges, auctions or deadlines. May be repeated."""
    hours: Hours = 48
    """How long before a deadline it is posted."""

    def perform(self, session: Session) -> Page:
        folder = _folder(session)
        if self.address is None and session.asking:
            self.address = click.prompt("The chat's address (it is not shown)", hide_input=True)
        elif self.address is None and not sys.stdin.isatty():
            self.address = sys.stdin.readline()
        address = (self.address or "").strip()
        service, topics = Service(address), self.topics or list(get_args(Topic))
        if not session.dry_run:
            save(folder, Connection(address, topics, self.hours))
            from commish_chat import outbox

            outbox.begin(session.league, folder)
        told = f"{'would' if session.dry_run else 'will'} be posted to {service.name}"
        data = {"service": service.name, "topics": topics}
        return Page(data, [f"From now on, {listed(topics)} {told}."], [suggested(Test)])


@define
class Disconnect(Task):
    """Stop posting, and forget the chat's address."""

    command = "chat disconnect"

    def perform(self, session: Session) -> Page:
        folder = _folder(session)
        if session.dry_run:
            return Page({}, ["That was a dry run. It would forget the address."])
        for name in (SECRET_FILE, BOOK_FILE):
            (folder / name).unlink(missing_ok=True)
        still = f" To stop the posts, unset {VARIABLE} too." if os.environ.get(VARIABLE) else ""
        return Page({}, [f"The address is forgotten.{still}"])


@define
class Test(Task):
    """Post a greeting, to see that the chat can be reached."""

    command = "chat test"

    def perform(self, session: Session) -> Page:
        service = Service(_connection(session).address)
        text = f"Commish will post the news of {session.league.rules.settings.name} here."
        if not (session.dry_run or service.send([text])):
            fix = "Check the address, and run `commish chat connect` again."
            raise refusal("chat_failed", f"{service.name} did not take the message.", fix)
        return Page({"text": text}, [f"{'Would post' if session.dry_run else 'Posted'}: {text}"])


@define
class Status(Task):
    """Show where the news goes, and what is waiting to be posted."""

    command = "chat status"

    def perform(self, session: Session) -> Page:
        from commish_chat import outbox

        connection = _connection(session)
        name = Service(connection.address).name
        texts, failed = outbox.waiting(session.league, _folder(session), connection, session.now)
        lines = [f"Posting {listed(connection.topics)} to {name}."]
        lines += [f"The last try failed, at {failed}."] if failed else []
        lines += ["Waiting:", *texts] if texts else ["Nothing is waiting."]
        data = {"service": name, "topics": connection.topics, "waiting": texts, "failed": failed}
        return Page(data, lines, [suggested(PostNow)] if texts else [])


@define
class PostNow(Task):
    """Post what is waiting, and any deadline that is near. Run it daily, for the reminders."""

    command = "chat post"

    def perform(self, session: Session) -> Page:
        from commish_chat import outbox

        if session.dry_run:
            return Status().perform(session)
        texts = outbox.post_news(
            session.league, _folder(session), _connection(session), session.now
        )
        return Page({"posted": texts}, [*texts, f"{count(len(texts), 'item')} posted."])


@hookimpl
def commands() -> list[type[Task]]:
    return [Connect, Disconnect, Test, Status, PostNow]
