"""The coaches vote for a Fair Play trophy, and the commissioner hands it over with `adjust`."""

from commish import Plugin, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def trophy_names() -> list[str]:
    return ["Fair Play"]
