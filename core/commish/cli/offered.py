"""The commands that the command line offers: the league's, and the tasks of Commish and its apps."""

from functools import cache

from commish.builtin import BUILTIN
from commish.engine.rules import Rules, composition_of
from commish.errors import CORE
from commish.hooks import setup
from commish.loading.commands import Command
from commish.loading.finder import installed, load_entry_point
from commish.loading.registry import Registry
from commish.tasks.session import Task


@cache
def _own() -> list[type[Command]]:
    apps = map(load_entry_point, installed("commish.apps").values())
    declared = Registry([BUILTIN, *apps]).hook(setup.commands).attributed(None)
    return [cls for _, cls in declared]


def offered(rules: Rules | None) -> dict[str, type[Command]]:
    found = {cls.command: cls for cls in _own() if not issubclass(cls, Task)}
    theirs = set()
    if rules:
        with composition_of(rules).blaming():
            found = {name: cls for name, (_, cls) in rules.commands.items()}
        strangers = {plugin.name for plugin in rules.plugins if not plugin.bundled}
        theirs = {name for name, (plugin, _) in rules.commands.items() if plugin in strangers}
    for task in (cls for cls in _own() if issubclass(cls, Task)):
        found[f"{CORE} {task.command}" if task.command in theirs else task.command] = task
    return {name: cls for name, cls in found.items() if not cls.hidden}
