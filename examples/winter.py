"""From December to February, the weather is rolled on the league's own winter table."""

from typing import Any

from commish import Context, Match, Plugin, Step, Table, hookimpl
from tabletop_common import WEATHER, roll_weather

WINTER = Table("winter", WEATHER.row, "the weather from December to February")
ROWS = [
    {"roll": "1-3", "name": "Frost", "effect": "Going For It fails on a 1 or a 2."},
    {"roll": "4-6", "name": "Fog", "effect": "Only quick passes can be thrown."},
]
PLUGIN = Plugin(needs=("tabletop_common",), table_edits={"winter": {"dice": "D6", "rows": ROWS}})


def weather(ctx: Context, match: Match) -> None:
    """Roll for the weather: in winter, on the winter table."""
    roll_weather(ctx, match, WINTER if match.played.month in (12, 1, 2) else None)


@hookimpl
def tables() -> Table[Any]:
    return WINTER


@hookimpl
def steps() -> Step:
    return Step("pre_match", "weather", weather, replace=True)
