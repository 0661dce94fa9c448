"""The web site: what plugins add to the pages and sheets that `publish` writes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.display.pages import Grid
    from commish.display.site import LazyPanel, Panel, ProxyCard
    from commish.engine.view import View
    from commish.model.teams import Player, Team


@hookspec(combine="collected")
def site_columns(view: View, team: Team, player: Player) -> Some[dict[str, str]]:
    """A player's cells in extra roster columns, by heading.

    A column that is empty for the whole team is left out.
    """


@hookspec(combine="collected")
def site_panels(view: View, team: Team) -> Some[Panel]:
    """Boxes on a team's page and at the foot of its printed roster."""


@hookspec(combine="collected")
def site_pages(view: View) -> Some[Panel | LazyPanel]:
    """Whole pages, each with a place in the site's menu."""


@hookspec(combine="collected")
def site_cards(view: View, team: Team) -> Some[ProxyCard]:
    """Cards for a team to print."""


@hookspec(combine="last wins")
def site_table(view: View, name: str) -> Grid | None:
    """One of the rules' tables as the rulebook shows it, if its rows as stored would not be clear."""


@hookspec(combine="collected")
def site_overruled_options(view: View) -> Some[str]:
    """The options of earlier rule sets that this one sets aside, so the rulebook omits their values."""
