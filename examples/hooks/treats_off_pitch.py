"""In Jaded, the apothecary attends training too, and may treat a player who is hurt there."""

from commish import Plugin, hookimpl

PLUGIN = Plugin(needs=("jaded_pbbl",))


@hookimpl
def treats_off_pitch() -> bool:
    return True
