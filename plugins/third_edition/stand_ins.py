"""What a coach who cannot be asked does with his money."""

import tabletop_common as tabletop
from commish import Action, Hire, Purchase, Team, View, hookimpl, may_buy


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if view.league.match_of(team):
        return None
    positions = tabletop.list_of(view, team).positions
    affordable = [position for position in positions if may_buy(view, Purchase(team, position))]
    best = max(affordable, key=lambda position: position.cost, default=None)
    signing = Hire(team.id, best.name) if best else None
    fewest = tabletop.roster_limits(view, team)[0]
    if len(tabletop.fit_players(view, team)) < fewest:
        return signing
    return (
        tabletop.shop(view, team, tabletop.APOTHECARY, 1)
        or (signing if len(team.players) < fewest + 2 else None)
        or tabletop.shop(view, team, tabletop.REROLLS, 4)
    )
