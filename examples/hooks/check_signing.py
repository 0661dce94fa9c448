"""No star may be on a team's first roster."""

from commish import Objection, Player, hookimpl


@hookimpl(codes=["founding_star"])
def check_signing(player: Player, why: str) -> Objection | None:
    if why == "founding" and "star" in player.tags:
        return Objection("founding_star", f"{player.name} will not join a new team.")
    return None
