"""One request: who is making it, and the league as it is for him."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from attrs import define
from flask import abort, g

from commish import Coach, League, Query, Team, View, Waiting
from commish.engine import permissions
from commish.errors import refusal
from commish.loading.commands import Command
from commish.tasks.session import Session, Task
from commish_web.serve.access import COMMISSIONER, coach_known_as
from commish_web.serve.host import Host, Moment

T = TypeVar("T")


@define
class WebSession(Session):
    in_person: bool = False

    @property
    def asking(self) -> bool:
        return self.in_person


class Visit:
    def __init__(self, host: Host) -> None:
        self.host, self.moment = host, host.moment()
        self.who: str | None = None
        """A coach's id, or `COMMISSIONER`. None for a visitor."""
        self.coach: Coach | None = None
        self.is_deputy = False
        self.in_charge = False
        """He has the commissioner's rights just now."""

    def sign(self, who: str | None, as_deputy: bool) -> None:
        if who == COMMISSIONER:
            self.who, self.in_charge = who, True
        elif who and (coach := self.seen(("coach", who), lambda view: coach_known_as(view, who))):
            self.who, self.coach = coach.id, coach
            # Under both ids, so that a merge of coaches makes nobody a deputy.
            self.is_deputy = all(map(self.host.access.is_deputy, {who, coach.id}))
            self.in_charge = self.is_deputy and as_deputy

    @property
    def name(self) -> str:
        return self.coach.name if self.coach else "Commissioner" if self.who else ""

    @property
    def bound(self) -> Coach | None:
        """The coach, unless he is acting as a deputy."""
        return None if self.in_charge else self.coach

    @cached_property
    def league(self) -> League:
        league = self.moment.league
        return league.as_coach(self.coach.id, deputy=self.in_charge) if self.coach else league

    def session(self, in_person: bool = False) -> WebSession:
        coach = self.bound.id if self.bound else None
        return WebSession(self.host.folder, coach=coach, league=self.league, in_person=in_person)

    def seen(self, key: Hashable, look: Callable[[View], T]) -> T:
        """Something that is the same for everybody until the league changes."""
        return self.moment.kept(key, lambda: _looking(self.moment, look))

    @property
    def pending(self) -> list[Waiting]:
        key = ("pending", self.who, self.in_charge)
        return self.moment.kept(key, self.league.pending) if self.who else []

    @property
    def asked(self) -> list[Waiting]:
        """What waits for him, and for nobody else."""
        key = ("asked", self.who, self.in_charge)
        return self.seen(
            key, lambda view: [job for job in self.pending if self.is_asked(view, job)]
        )

    def is_asked(self, view: View, job: Waiting) -> bool:
        if job.question is None:
            return bool(job.problem) and self.in_charge
        if self.coach and permissions.is_for(view, self.coach, job.question):
            return True
        return self.in_charge and job.question.coach is None

    def teams(self, view: View) -> list[Team]:
        return permissions.teams_of(view, self.coach) if self.coach else []

    def runs(self, team: Team) -> bool:
        return self.in_charge or bool(self.coach and self.coach.runs(team))

    def may_try(self, view: View, cls: type[Command]) -> bool:
        """Whether there is any way in which he could run it."""
        if self.in_charge:
            return True
        if self.coach is None:
            return issubclass(cls, Query) and cls.shown_to == "anyone"
        if issubclass(cls, Task):
            return cls.for_coaches
        return permissions.on_menu(view, self.coach, cls)

    def must_sign_in(self) -> str:
        return self.who or abort(401)

    def must_be_in_charge(self, what: str) -> None:
        self.must_sign_in()
        if not self.in_charge:
            raise permissions.not_allowed(what)

    def must_be_commissioner(self, what: str) -> None:
        """Some things are not for a deputy."""
        if self.must_sign_in() != COMMISSIONER:
            raise permissions.not_allowed(what)

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.must_sign_in()
        if fault := self.host.fault:
            if self.in_charge:
                raise fault
            message = "The league's rules are being changed, so nothing can be entered just now."
            raise refusal("rules_unsound", message, "Try again soon, or tell the commissioner.")
        with self.host.writing:
            yield


def _looking(moment: Moment, look: Callable[[View], T]) -> T:
    with moment.league.view() as view:
        return look(view)


def current() -> Visit:
    visit: Visit = g.visit
    return visit
