"""What this folder gives every league."""

from commish.engine.actions import Action, Query
from commish.hooks.markers import hookimpl
from commish.rulebook.fields_page import ShowFields
from commish.rulebook.hooks_page import ShowHooks
from commish.rulebook.pages import CheckRules, ShowSequences, ShowTable
from commish.rulebook.reference import LookUp, Note


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [CheckRules, ShowSequences, ShowHooks, ShowFields, ShowTable, LookUp, Note]
