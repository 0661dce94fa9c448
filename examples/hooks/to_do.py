"""A coach who has no apothecary, and could buy one, is reminded on his home page."""

from commish import Buy, Plugin, Purchase, Team, ToDo, View, hookimpl, may_buy
from tabletop_common import APOTHECARY

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def to_do(view: View, team: Team) -> ToDo | None:
    if team.has(APOTHECARY) or not may_buy(view, Purchase(team, view.item(team, APOTHECARY))):
        return None
    purchase = view.suggestion(Buy(team.name, APOTHECARY))
    return ToDo(f"{team} can afford an apothecary.", {"Buy one": purchase})
