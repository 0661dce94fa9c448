"""Commish's own tasks."""

from collections.abc import Iterator

from commish.hooks.markers import hookimpl
from commish.tasks.completion import ShowCompletion
from commish.tasks.corrections import Amend, Undo, Void
from commish.tasks.journal import ShowLog, Verify
from commish.tasks.leagues import Init, ListRules
from commish.tasks.pending import Answer, CancelPending, ListPending
from commish.tasks.reports import Finish, WriteReport
from commish.tasks.scaffold import NewPlugin
from commish.tasks.schedule import ShowSchedule
from commish.tasks.session import Task
from commish.tasks.sheets import EnterResults
from commish.tasks.teams import EnterTeams
from commish.tasks.transfer import Backup, Export, Import


@hookimpl
def commands() -> Iterator[type[Task]]:
    yield from (Init, ListRules, NewPlugin, Export, Import, EnterTeams, ShowSchedule, Finish)
    yield from (ListPending, CancelPending, Answer, ShowLog, Undo, Amend, Void, Verify)
    yield from (WriteReport, Backup, EnterResults, ShowCompletion)
