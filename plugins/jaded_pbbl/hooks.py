"""Hooks for plugins that add to Jaded."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish import hookspec

if TYPE_CHECKING:
    from collections.abc import Iterable

    from commish import Context, Player, Rules, Team, View
    from jaded_pbbl.events.event import Event
    from jaded_pbbl.quirks.quirk import Quirk


@hookspec(combine="collected")
def quirks(rules: Rules) -> Iterable[Quirk] | Quirk | None:
    """Every Quirk. A later one replaces one of its name. Give a new one a `weight`."""


@hookspec(combine="collected")
def random_events(rules: Rules) -> Iterable[Event] | Event | None:
    """Every Random Event. A later one replaces one of its name."""


@hookspec(combine="told")
def weigh_quirks(view: View, weights: dict[str, int], player: Player) -> None:
    """Before a Quirk is rolled: change each one's chances. The table's add up to 216."""


@hookspec(combine="told")
def weigh_events(view: View, weights: dict[str, int], team: Team) -> None:
    """Before a team's events are rolled: change each one's chances, likewise."""


@hookspec(combine="told")
def star_born(ctx: Context, team: Team, player: Player) -> None:
    """After a new Star has taken his advances and his first Quirk."""
