"""Every second coach fires each Star as soon as he can. Does it pay?"""

from collections.abc import Iterator
from statistics import fmean

from commish import Action, Fire, Measure, Plugin, Team, View, hookimpl, standings
from jaded_pbbl import stars_of

PLUGIN = Plugin(needs=("jaded_pbbl",))


def shuns_stars(view: View, id: str) -> bool:
    return view.league.season.teams.index(id) % 2 == 1


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if shuns_stars(view, team.id) and not view.league.match_of(team):
        for star in stars_of(team):
            if not view.objections_to_release(team, star, "fired"):
                return Fire(team.id, star.id)
    return None


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    table = standings(view)
    for who, shuns in (("keep", False), ("fire", True)):
        rows = [row for row in table if shuns_stars(view, row.id) == shuns]
        teams = [view.league.team(row.id) for row in rows]
        share = fmean((row.won + row.drawn / 2) / row.played for row in rows)
        value = fmean(view.team_value(team).total for team in teams)
        yield Measure(f"Win share of coaches who {who} Stars", share, "share")
        yield Measure(f"Team value of coaches who {who} Stars", value, "money")
