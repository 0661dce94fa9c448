"""What a team can own besides players, and its Team Value."""

from collections.abc import Iterator

from commish import Item, Line, Player, Team, Terms, View, hookimpl
from team_manager_cards.locker import Locker
from team_manager_cards.options import Options
from team_manager_cards.team_lists import card_of

WIZARD, DOK, REROLLS = "wizard", "dok", "rerolls"
CASH_PER_POINT = 10


@hookimpl
def terms() -> Terms:
    return Terms(money="${:,}", score="fans", experience="MVPs", value="Team Value")


@hookimpl(codes=["starting_cash"])
def starting_cash(view: View) -> Line:
    return Line("starting cash", view.options(Options).starting_cash)


@hookimpl
def items(view: View) -> Iterator[Item]:
    options = view.options(Options)
    for key, name, cost, limit, aliases in (
        (WIZARD, "Wizard", options.wizard_price, options.max_wizards, ("Team Wizard",)),
        (DOK, "Dok", options.dok_price, options.max_doks, ("Team Dok", "apothecary")),
        (REROLLS, "Reroll", options.reroll_price, options.max_rerolls, ("Team Reroll",)),
    ):
        yield Item(key=key, name=name, cost=cost, limit=limit, aliases=aliases)


@hookimpl(codes=["list_price", "advances"])
def player_value(view: View, player: Player) -> Iterator[Line]:
    card = card_of(view, player)
    yield Line(card.tier or "list price", card.value, "list_price")
    if level := len(player.advances):
        yield Line(f"Level {level}", level * view.options(Options).level_value, "advances")


@hookimpl(codes=["players", "team_upgrades", "staff_upgrades", "treasury"])
def team_value(view: View, team: Team) -> Iterator[Line]:
    options, locker = view.options(Options), team.state(Locker)
    for player in team.players:
        yield Line(str(player), view.player_value(team, player).total, "players")
    for key, item in view.items(team).items():
        if team.has(key):
            yield Line(f"{item.name} x{team.has(key)}", team.has(key) * item.cost, key)
    for name in locker.team_upgrades:
        yield Line(name, options.team_upgrade_value, "team_upgrades")
    for name in locker.staff_upgrades:
        yield Line(name, options.staff_upgrade_value, "staff_upgrades")
    yield Line("treasury", team.treasury)


@hookimpl(codes=["worth"])
def team_rating(view: View, team: Team) -> Line:
    value = view.team_value(team).total
    return Line(f"for a Team Value of {view.money(value)}", value // CASH_PER_POINT, "worth")
