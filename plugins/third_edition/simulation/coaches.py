"""What a coach who cannot be asked does with his money."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Action, Hire, Line, Match, Position, Purchase, Team, View, hookimpl, may_buy
from tabletop_common import APOTHECARY, REROLLS, model_in_force, sack_cripple, shop, specialists
from third_edition.options import Options
from third_edition.rosters import MASTER_CHEF, WIZARD, magician

RAINY_DAY = 300_000  # past this, he fills the bench


def _hire(view: View, team: Team, among: list[Position], budget: int) -> Action | None:
    """The dearest that the budget and the rules allow."""
    for position in sorted(among, key=lambda position: -position.cost):
        if position.cost <= budget and may_buy(view, Purchase(team, position)):
            return Hire(team.id, position.name)
    return None


def _vacancies(view: View, team: Team) -> list[Position]:
    """The specialists that it has room for."""
    filled = [player.position for player in team.players if player.team_list == team.team_list]
    return [p for p in specialists(view, team) if filled.count(p.name) < p.limit]


def _luxury(view: View, team: Team, room: bool) -> Action | None:
    if move := shop(view, team, REROLLS, 5):
        return move
    if team.treasury < view.options(Options).wizard_price:
        return None
    stars = view.rules.team_list(tabletop.STAR_LIST).positions if room else ()
    willing = [star for star in stars if team.team_list in getattr(star, "plays_for", ())]
    move = shop(view, team, magician(view, team), 1)
    return move or _hire(view, team, willing, team.treasury)


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if view.league.match_of(team):
        return None
    lineman, cash = tabletop.lineman(view, team), team.treasury
    if cash < min(lineman.cost, view.options(Options).apothecary_price):
        return None
    fewest, most = tabletop.roster_limits(view, team)
    room = len(team.players) < most
    short = fewest - sum(not player.misses for player in team.players)
    if short <= 1 and (move := shop(view, team, APOTHECARY, 1)):
        return move
    vacancies = _vacancies(view, team) if room else []
    if short > 0 and room:
        # Every gap gets a lineman before any gets better.
        budget = cash - (short - 1) * lineman.cost
        return _hire(view, team, vacancies, budget) or _hire(view, team, [lineman], cash)
    if move := sack_cripple(view, team, team.players, cash):
        return move
    if vacancies and len(team.players) < fewest + 3:
        if cash < max(position.cost for position in vacancies):
            return None  # he saves up
        if move := _hire(view, team, vacancies, cash):
            return move
    if room and len(team.players) < fewest + 2:
        return _hire(view, team, [lineman], cash)
    move = _hire(view, team, vacancies, cash) or _luxury(view, team, room)
    return move or (_hire(view, team, [lineman], cash - RAINY_DAY) if room else None)


@hookimpl(codes=["extras"])
def strength(view: View, match: Match, team: Team) -> Line | None:
    if not (number := match.has(team, WIZARD) + match.has(team, MASTER_CHEF)):
        return None
    share = model_in_force(view.rules).extras
    return Line("magic", round(number * view.options(Options).wizard_price * share), "extras")


@hookimpl
def assumptions() -> Iterator[str]:
    yield (
        "A coach fills gaps in his eleven and buys an apothecary; then he saves for missing "
        "specialists, keeps two reserves, and spends what is left on re-rolls, a wizard, stars and a "
        "full bench. He replaces a player with two lasting injuries and few skills."
    )
    yield "Nobody hires freebooters or plays Special Play cards, so the handicap's cards help nobody."
