"""What a coach who cannot be asked says to the offers that `--auto` would turn down."""

from collections.abc import Callable, Sequence
from typing import Any

import tabletop_common as tabletop
from commish import Player, Position, Team, View, hookimpl
from jaded_pbbl.market.lots import Lot
from jaded_pbbl.records import own_players, talent
from jaded_pbbl.simulation.stand_ins import SQUAD, ceiling, merit


def _starting_rookie(view: View, team: Team, _: None, offers: Sequence[Position | None]) -> object:
    return offers[1]


def _first_refusal(view: View, team: Team, _: None, lots: Sequence[Lot | None]) -> Lot | None:
    own = own_players(team)
    gains = {lot: ceiling(view, team, lot, own) - lot.minimum for lot in lots if lot}
    best = max(gains, key=lambda lot: gains[lot])
    return best if gains[best] > 0 and len(own) < SQUAD else None


def _keep_journeyman(view: View, team: Team, player: Player, _: object) -> bool:
    """Only one who did more than turn up is better than a new Lineman."""
    return player.experience > 2 and len(own_players(team)) < tabletop.roster_limits(view, team)[0]


def _settle(view: View, team: Team, star: Player, _: object) -> bool:
    return merit(view, star) > 0 and len(own_players(team)) < tabletop.roster_limits(view, team)[1]


def _patient(view: View, team: Team, _: None, stars: Sequence[Player | None]) -> Player | None:
    """A cure may bring a new Quirk, so it is for a Star who has little to lose."""
    quirky = (star for star in stars if star and len(talent(star).quirks) > 1)
    return next((star for star in quirky if merit(view, star) < len(star.advances)), None)


def _cheap_reroll(view: View, team: Team, *_: object) -> bool:
    return team.has(tabletop.REROLLS) < 5


@hookimpl
def coach_answers() -> dict[str, Callable[..., Any]]:
    return {
        "starting rookie": _starting_rookie,
        "first refusal": _first_refusal,
        "keep journeyman": _keep_journeyman,
        "settle": _settle,
        "patient": _patient,
        "buy reroll": _cheap_reroll,
    }


@hookimpl
def assumptions() -> str:
    return (
        "A coach takes his starting Rookies, a half-price re-roll, a good Freebooter who offers to "
        "settle and, when short, a journeyman who has earned EPs. He sends the head-doctor a Star "
        "with several Quirks that do him harm. Other questions get their default answers."
    )
