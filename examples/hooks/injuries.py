"""A report can name a Torn Hamstring, which costs a match and a point of movement, and niggles."""

from commish import Plugin, hookimpl
from tabletop_common import Injury

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def injuries() -> Injury:
    # It is on no table, so its roll is never read.
    return Injury(roll=0, name="Torn Hamstring", misses=1, lowers="ma", niggling=True)
