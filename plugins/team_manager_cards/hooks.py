"""Hooks for plugins that add to the card game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish import hookspec

if TYPE_CHECKING:
    from commish import Rules
    from team_manager_cards.simulation.game_model import GameModel


@hookspec(combine="last wins", simulation=True)
def game_model(rules: Rules) -> GameModel | None:
    """The numbers behind imagined games, in place of the usual ones."""
