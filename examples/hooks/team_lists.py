"""A coach who wants a hard season may found a team of Peasants, at 30,000 each."""

from commish import Plugin, hookimpl
from tabletop_common import Profile, TabletopList

PLUGIN = Plugin(needs=("third_edition",))


@hookimpl
def team_lists() -> TabletopList:
    stats = {"ma": 6, "st": 3, "ag": 2, "av": 7}
    peasant = Profile(
        name="Peasant", team_list="Village", cost=30_000, limit=16, stats=stats, access=("General",)
    )
    return TabletopList(name="Village", positions=(peasant,), reroll_cost=70_000)
