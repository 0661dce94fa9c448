"""Allied players from other races, at a cost in fans and re-rolls."""

from commish import Plugin, __version__
from mixed_race.options import Options

PLUGIN = Plugin(
    version=__version__,
    needs=("tabletop_common",),
    options=Options,
    parts=("allies", "signings", "allegiance", "fans", "rerolls"),
    simulation_parts=("simulation.allies",),
)
