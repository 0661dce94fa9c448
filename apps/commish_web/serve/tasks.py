"""The commands that start the server, and say who may sign in to it."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import click
from attrs import define

from commish import Between, League, Page, Refused, count, fold
from commish.formats.words import nearest
from commish.tasks.session import Session, Task, suggested, wrong_usage
from commish_web.serve.access import COMMISSIONER, INVITATION, Access
from commish_web.serve.store import Store

if TYPE_CHECKING:
    from commish_web.serve.host import Host


@define
class Serve(Task):
    """Serve the league's pages, where coaches run their teams and play their matches.

    It prints a link that signs you in as the commissioner, and runs until you press Ctrl-C.
    """

    command = "serve"
    example = "--host 0.0.0.0"

    host: str = "127.0.0.1"
    """Where to listen. 0.0.0.0 lets in the phones on the same Wi-Fi."""
    port: Annotated[int, Between(0, 65535)] = 8000
    """0 takes any that is free."""
    url: str | None = None
    """The address that people use, if a proxy stands in front, like https://league.example.org."""

    def perform(self, session: Session) -> Page:
        from commish_web.serve.running import serve  # which brings Flask

        _refuse_dry_run(session)
        name = session.league.rules.settings.name

        def ready(host: "Host") -> None:
            url, link = host.access.address, host.access.link(COMMISSIONER)
            told = (
                f"{name} is at {url}\n"
                f"Sign in as the commissioner, once, with this link: {link}\n"
                "Invite your coaches from there, under People. Ctrl-C stops the server."
            )
            data = {"status": "done", "data": {"url": url, "link": link}}
            click.echo(json.dumps(data) if session.json else told, sys.__stdout__)

        serve(session.directory, self.host, self.port, self.url, ready)
        raise click.exceptions.Exit


@define
class _AboutSomebody(Task):
    name: str
    """A coach, or "commissioner"."""

    @contextmanager
    def access(self, session: Session) -> Iterator[Access]:
        _refuse_dry_run(session)
        with closing(Store(session.league.folder or session.directory)) as store:
            yield Access(store)

    def somebody(self, league: League) -> tuple[str, str]:
        """His id and his name."""
        try:
            with league.view() as view:
                coach = view.league.coach(self.name)
        except Refused:
            if fold(self.name) == COMMISSIONER:
                return COMMISSIONER, "the commissioner"
            raise
        return coach.id, coach.name


@define
class Invite(_AboutSomebody):
    """Make a link that signs a coach in on one device. A name that is new becomes a coach."""

    command = "coach invite"
    example = "Ann"

    def perform(self, session: Session) -> Page:
        league, added = session.league, []
        with self.access(session) as access:
            try:
                id, name = self.somebody(league)
            except Refused as refused:
                with league.view() as view:
                    if nearest(self.name, [one.name for one in view.league.coaches()]):
                        refused.reasons[0].fix += " For a new coach, `commish coach add` first."
                        raise
                id, name = access.add_coach(league, self.name)
                added = [f"{name} is a new coach."]
            link = access.link(id)
        told = f"This signs {name} in, once, within {INVITATION.days} days:"
        blocks = [*added, told, link, *([_qr_code(link)] if session.asking else [])]
        return Page({"id": id, "name": name, "link": link}, blocks, [suggested(Serve)])


@define
class IssueToken(_AboutSomebody):
    """Make a token with which a script can act for a coach, or for the commissioner."""

    command = "coach token"
    example = "Ann"

    def perform(self, session: Session) -> Page:
        id, name = self.somebody(session.league)
        with self.access(session) as access:
            token = access.issue("token", id)
        told = f"This acts for {name} until it is revoked. It cannot be shown again:"
        return Page({"id": id, "name": name, "token": token}, [told, token])


@define
class Revoke(_AboutSomebody):
    """Sign a coach out everywhere, and end his links, his tokens and any time as deputy."""

    command = "coach revoke"
    example = "Ann"

    def perform(self, session: Session) -> Page:
        id, name = self.somebody(session.league)
        with self.access(session) as access, session.league.view() as view:
            ended = access.revoke(view, id)
        told = f"Revoked for {name}: {count(ended, 'link, device or token', 'links, devices and tokens')}."
        return Page({"id": id, "name": name, "revoked": ended}, [told])


def _refuse_dry_run(session: Session) -> None:
    if session.dry_run:
        raise wrong_usage("This command has no dry run. Leave out --dry-run.")


def _qr_code(link: str) -> str:
    import segno

    segno.make_qr(link).terminal(drawn := io.StringIO(), compact=True)
    return drawn.getvalue()
