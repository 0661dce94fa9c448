"""What a team owns besides its players, and its Team Value."""

from collections.abc import Iterator

from attrs import Factory, define

from commish import (
    Adjustment,
    Context,
    Item,
    Line,
    Objection,
    Player,
    Team,
    Terms,
    View,
    adjusted_number,
    count,
    fold,
    hookimpl,
)
from team_manager_cards.options import Options
from team_manager_cards.team_lists import card_of

UPGRADES = ("team", "staff")
NONE = "none"
WIZARD, DOK, REROLLS = "wizard", "dok", "rerolls"
CASH_PER_POINT = 10


@define
class Locker:
    """What a team keeps from game to game, apart from its players and Team Improvements."""

    team_upgrades: list[str] = Factory(list)
    staff_upgrades: list[str] = Factory(list)
    extra_team_upgrades: int = 0
    mvps: int = 0
    """Those that nobody could take."""
    bench: list[str] = Factory(list)
    invaded: str = ""
    """The occasion of the last game in which a Pitch Invasion did it lasting harm."""

    def upgrades(self, kind: str) -> list[str]:
        return self.team_upgrades if kind == "team" else self.staff_upgrades


def most_upgrades(view: View, team: Team, kind: str) -> int:
    options = view.options(Options)
    if kind == "staff":
        return options.max_staff_upgrades
    return options.max_team_upgrades + team.state(Locker).extra_team_upgrades


def objections_to_upgrades(view: View, team: Team, kind: str) -> Iterator[Objection]:
    carried, most = len(team.state(Locker).upgrades(kind)), most_upgrades(view, team, kind)
    if carried > most:
        cards = count(most, f"{kind.capitalize()} Upgrade")
        message = f"{team} may carry {cards} at most, not {carried}."
        yield Objection("upgrade_limit", message, fix=f"Name fewer {kind}_upgrades.")


def carried_cards(team: Team) -> Iterator[str]:
    for kind in UPGRADES:
        if names := team.state(Locker).upgrades(kind):
            yield f"{kind.capitalize()} Upgrades: {', '.join(names)}"


def declines(typed: str) -> bool:
    return fold(typed) in ("", NONE, "no", "n", "false", "nothing")


def _adjustment(field: str, about: str, kind: str = "") -> Adjustment:
    """For a field of the locker: a number, or a list of cards. It bears on the `kind` of upgrade."""

    def apply(ctx: Context, team: Team, _: None, typed: str) -> str:
        locker = team.state(Locker)
        if isinstance(old := getattr(locker, field), int):
            setattr(locker, field, new := adjusted_number(old, typed))
            told = f"{old} to {new}"
        else:
            names = [" ".join(name.split()) for name in typed.split(",") if not declines(name)]
            setattr(locker, field, names)
            told = ", ".join(names) or "none"
        if kind:
            ctx.require(objections_to_upgrades(ctx, team, kind))
        return told

    return Adjustment(
        field, "team", about, apply, lambda v, team, p: getattr(team.state(Locker), field) or None
    )


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    # A team file's keys are set in this order, and the extra place must be there for its card.
    yield _adjustment("extra_team_upgrades", "how many more Team Upgrades it may carry", "team")
    for kind in UPGRADES:
        about = "the cards that it carries, with commas between"
        yield _adjustment(f"{kind}_upgrades", about, kind)
    yield _adjustment("mvps", "MVPs waiting for a taker")


@hookimpl
def terms() -> Terms:
    return Terms(money="${:,}", score="fans", experience="MVPs", value="Team Value")


@hookimpl(codes=["starting_cash"])
def starting_cash(view: View) -> Line:
    return Line("starting cash", view.options(Options).starting_cash)


@hookimpl
def items(view: View) -> Iterator[Item]:
    options = view.options(Options)
    dismissable = not options.permanent_improvements
    for key, name, cost, limit, aliases in (
        (WIZARD, "Wizard", options.wizard_price, options.max_wizards, ("Team Wizard",)),
        (DOK, "Dok", options.dok_price, options.max_doks, ("Team Dok", "apothecary")),
        (REROLLS, "Reroll", options.reroll_price, options.max_rerolls, ("Team Reroll",)),
    ):
        yield Item(
            key=key, name=name, cost=cost, limit=limit, dismissable=dismissable, aliases=aliases
        )


@hookimpl(codes=["list_price", "advances"])
def player_value(view: View, player: Player) -> Iterator[Line]:
    card = card_of(view, player)
    yield Line(card.tier or "list price", card.value, "list_price")
    # A star's printed skills, entered from a team file, are no levels.
    has_levels = not card.tier or view.rules.predate("0.3.0")
    if has_levels and (level := len(player.advances)):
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
