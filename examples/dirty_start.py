"""A first skill must be Dirty Player, for one with General access who rolls nothing special."""

from commish import Advance, Objection, Player, Plugin, View, hookimpl
from tabletop_common import profile_of

PLUGIN = Plugin(needs=("tabletop_common",))
SKILL = "Dirty Player"


@hookimpl(codes=["dirty_start"])
def check_advance(view: View, player: Player, advance: Advance) -> Objection | None:
    lucky = "double" in advance.tags or "increase" in advance.tags
    bound = "General" in profile_of(view, player).access and SKILL not in player.skills
    if bound and not (player.advances or lucky) and advance.name != SKILL:
        return Objection("dirty_start", f"{player} must start with {SKILL}.")
    return None
