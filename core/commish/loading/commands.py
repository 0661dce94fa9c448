"""The commands in force, by name."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

import attrs

from commish.errors import Objection, Refused
from commish.loading.plugins import Loaded


class Command:
    """A subclass is an attrs class: its fields are the command's arguments and options.

    A field without a default is an argument. The class's docstring and the docstring under each
    field are the help. A field `extra: dict[str, Any]` lets plugins add options with `Keys`.
    """

    command: ClassVar[str]
    """Its name on the command line and in the journal, such as 'team hire'."""
    example: ClassVar[str] = ""
    """Arguments to show after the name in its help."""
    hidden: ClassVar[bool] = False
    """Nobody can give it, at the terminal or on the web: it is only ever a follow-up."""
    in_person: ClassVar[Mapping[str, object]] = {}
    """Other defaults for its fields, for when somebody is at a terminal to answer."""


Commands = dict[str, tuple[str, type[Command]]]
"""Each with its plugin."""


def name_commands(declared: Iterable[tuple[Loaded, type[Command]]]) -> Commands:
    """Where Commish has gained a name that a league's plugin had taken, the plugin keeps it.

    The newcomer then goes by its own plugin's name and its own, as `commish backup` would.
    """
    declared = list(declared)
    taken = {cls.command for plugin, cls in declared if not plugin.bundled}
    found: Commands = {}
    for plugin, cls in declared:
        name = cls.command
        if plugin.bundled and name in taken:
            name = f"{plugin.name} {name}"
        if name in found:
            message = f'{plugin.name} and {found[name][0]} both have "{name}".'
            raise Refused([Objection("plugin_error", message, plugin.name, fix="Rename one.")])
        found[name] = (plugin.name, cls)
    return found


def takes_extra(cls: type) -> bool:
    return "extra" in attrs.fields_dict(cls)
