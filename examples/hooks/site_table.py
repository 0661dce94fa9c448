"""For new coaches, the site's rulebook gives the odds of each kind of weather on the 2D6."""

from collections import Counter

from commish import Grid, Plugin, View, hookimpl
from tabletop_common import WEATHER

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def site_table(view: View, name: str) -> Grid | None:
    if name != WEATHER.name:
        return None
    rolls = (one + other for one in range(1, 7) for other in range(1, 7))
    ways = Counter(view.look_up(WEATHER, roll).name for roll in rolls)
    rows = [[row.roll, row.name, f"{ways[row.name]} in 36"] for row in view.rows(WEATHER)]
    return Grid(["Roll", "Weather", "Odds"], rows)
