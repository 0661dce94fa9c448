"""The free agents, on the web site of a league that plays the miniature game."""

from commish import Panel, View, hookimpl
from house_rules_2001.market import ListMarket


@hookimpl
def site_pages(view: View) -> Panel:
    return Panel("Free agents", ListMarket().show(view).blocks)
