"""A stand-in coach saves his apothecary for players who have some experience."""

from collections.abc import Callable, Sequence

from commish import Player, Team, View, hookimpl


def worth_treating(view: View, team: Team, player: Player, options: Sequence[bool]) -> bool:
    usual = options[0]
    return usual and player.experience > 0


@hookimpl
def coach_answers() -> dict[str, Callable[..., bool]]:
    return {"use apothecary": worth_treating}
