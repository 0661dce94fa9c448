"""A real league's present state, without its seed or its past, to be played on in memory."""

import json
from datetime import datetime
from typing import Self

from attrs import evolve, frozen

from commish.engine.chance import Defaults
from commish.engine.league_state import documents_of
from commish.engine.rules import Rules, composition_of
from commish.engine.runner import Runner
from commish.errors import Refused
from commish.journal.database import MemoryDatabase
from commish.journal.entries import entry_for
from commish.journal.journal import Journal
from commish.league import League
from commish.model.journal import DISPUTE, FINISH, Change, Payment, Waiting
from commish.model.matches import Result


def _stands(job: Waiting) -> bool:
    """An offer may never be taken up, but a match that has been reported was played."""
    disputed = job.question is not None and job.question.label == DISPUTE
    return job.holds or (job.action == FINISH and not disputed)


@frozen(kw_only=True)
class Snapshot:
    now: datetime
    season: int
    documents: dict[str, str]
    """As JSON, so that no two copies share anything that a rule may change."""
    payments: list[Payment]
    results: list[Result]
    waiting: list[Waiting]

    @classmethod
    def of(cls, league: League, now: datetime | None = None) -> Self:
        with league.view(now) as view:
            journal = documents_of(view.league).store
            assert isinstance(journal, Journal)
            return cls._read(journal, max([view.now, *(one.time for one in journal.latest(1))]))

    @classmethod
    def _read(cls, journal: Journal, now: datetime) -> Self:
        state = journal.league()
        return cls(
            now=now,
            season=state.season.number,
            documents={key: json.dumps(plain) for key, plain in journal.documents()},
            payments=[payment for team in state.names for payment in journal.ledger(team)],
            results=journal.results(),
            # They go ahead with nobody's consent to wait for.
            waiting=[
                evolve(job, actor=None, story=[]) for job in journal.waiting() if _stands(job)
            ],
        )

    def database(self, rules: Rules, seed: str) -> MemoryDatabase:
        """A journal whose one entry brings in the whole state."""
        database = MemoryDatabase(seed)
        job = Waiting(id=0, order=0, action="snapshot", request={}, time=self.now)
        changes = [Change(key, None, json.loads(text)) for key, text in self.documents.items()]
        payments = [evolve(payment) for payment in self.payments]  # `append` renumbers them
        with database.transaction(write=True) as journal:
            entry = entry_for(1, job, self.season, [], None)
            journal.append(entry, rules, changes, payments, self.results)
            for job in self.waiting:
                number = journal.next_waiting()
                journal.save_waiting(evolve(job, id=number, order=number))
        return database

    def settled(self, rules: Rules, seed: str, defaults: Defaults) -> Self:
        """With all that waits done by default, or else dropped. Answers already given stand."""
        if not self.waiting:
            return self
        transaction = self.database(rules, seed).transaction(write=True)
        with composition_of(rules).blaming(), transaction as journal:
            while waiting := journal.waiting():
                try:
                    Runner(journal, rules, seed, True, None, defaults).resume(waiting[0], None)
                except Refused as refused:
                    if "plugin_error" in refused.codes:
                        raise
                journal.drop_waiting(waiting[0].order)
            return self._read(journal, self.now)
