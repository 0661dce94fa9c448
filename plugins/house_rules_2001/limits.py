"""Limits on characteristics, and on who can be Stunty."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Advance, Match, Objection, Player, Team, View, hookimpl
from house_rules_2001.options import Options


@hookimpl
def characteristic_limits(view: View, player: Player, stat: str) -> range | None:
    options = view.options(Options)
    start = tabletop.profile_of(view, player).stats[stat]
    most = min(start + options.max_increase, options.max_characteristic)
    return range(options.min_characteristic, most + 1) if options.characteristics else None


def _too_strong(view: View, player: Player) -> bool:
    options = view.options(Options)
    return options.skills and player.stats["st"] > options.stunty_up_to


@hookimpl
def check_advance(view: View, player: Player, advance: Advance) -> Iterator[Objection]:
    if advance.name == "Stunty" and _too_strong(view, player):
        most = view.options(Options).stunty_up_to
        yield Objection("too_strong_for_stunty", f"Stunty is for ST {most} or less.")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    for player in view.league.lineup(match, team):
        if "Stunty" in player.skills and _too_strong(view, player):
            yield f"{player} is too strong to use Stunty."
