"""The tournaments' trophies."""

import tabletop_common as tabletop
from commish import Context, Season, Team, View, hookimpl
from jaded_pbbl.charts import TROPHIES


@hookimpl
def trophies(view: View) -> list[str]:
    return [trophy.name for trophy in view.rows(TROPHIES)]


@hookimpl
def trophy_names(view: View) -> list[str]:
    return trophies(view)


@hookimpl
def crowned(ctx: Context, season: Season, champion: Team) -> None:
    tabletop.hand_over(ctx, season.trophy, champion)
