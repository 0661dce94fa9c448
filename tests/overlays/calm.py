"""Every Random Event is the harmless one, so that other rules can be tested alone."""

from commish import Plugin, hookimpl

PLUGIN = Plugin(needs=("jaded_pbbl",))


@hookimpl
def weigh_events(weights):
    weights.clear()
    weights["Under Investigation"] = 1
