"""The rosters, the deck and the bench, Team Improvements and Team Value."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from attrs import Factory, define, frozen

from commish import (
    Action,
    Adjustment,
    Argument,
    Context,
    Item,
    Line,
    Objection,
    Player,
    PlayerRef,
    Position,
    Purchase,
    Rules,
    Team,
    TeamList,
    TeamRef,
    Terms,
    View,
    adjusted_number,
    between_matches,
    count,
    find,
    hire,
    hookimpl,
    listed,
    may_buy,
)
from team_manager_cards import charts
from team_manager_cards.haul import declines
from team_manager_cards.options import Options

STAR_LIST, STAR = "Star Players", "star"
POWER = "star_power"
WIZARD, DOK, REROLLS = "wizard", "dok", "rerolls"
CASH_PER_POINT = 10


@frozen(kw_only=True)
class Card(Position):
    start: int = 0
    normal: str = ""
    other: str = ""
    race: str = ""
    tier: str = ""
    value: int = 0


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


def card_of(view: View, player: Player) -> Card:
    found = view.position_of(player)
    if isinstance(found, Card):
        return found
    return Card(
        name=player.position,
        team_list=player.team_list,
        cost=player.cost,
        limit=0,
        value=player.cost,
    )


def star_cards(view: View) -> list[Card]:
    return [card for card in view.rules.team_list(STAR_LIST).positions if isinstance(card, Card)]


def owner_of(view: View, star: str) -> Team | None:
    return next(
        (
            t
            for t in view.league.teams()
            for p in t.players
            if (p.team_list, p.position) == (STAR_LIST, star)
        ),
        None,
    )


def fit_players(view: View, team: Team) -> list[Player]:
    return [player for player in team.players if not view.absence(team, player)]


def deck_of(view: View, team: Team, fit: list[Player]) -> list[Player]:
    """The most valuable of those whom the manager has not benched, and then of those he has."""
    bench = team.state(Locker).bench
    best = sorted(
        fit, key=lambda player: (player.id in bench, -view.player_value(team, player).total)
    )
    return sorted(best[: view.options(Options).min_players], key=lambda player: player.number)


def forced_hires(view: View, team: Team) -> list[Position]:
    """The players of whom a short team must buy one, the cheapest first."""
    if len(team.players) >= view.options(Options).min_players:
        return []
    positions = view.rules.team_list(team.team_list).positions
    return sorted((p for p in positions if may_buy(view, Purchase(team, p))), key=lambda p: p.cost)


def shortfall(view: View, team: Team) -> Iterator[str]:
    """What it means for a team to be under the least roster, if it is."""
    options = view.options(Options)
    if len(team.players) < options.min_players:
        duty = (
            "must hire before their next game"
            if forced_hires(view, team)
            else "cannot afford another. They must hire as soon as they can"
        )
        yield (
            f"{team} have {len(team.players)} of the {options.min_players} players needed, and "
            f"{duty}, and may buy nothing else first. "
            f"A game takes {count(options.players_to_start, 'fit player')}."
        )


def fill_roster(ctx: Context, team: Team) -> None:
    while offers := forced_hires(ctx, team):
        prices = "; ".join(f"{one.name} {ctx.money(one.cost)}" for one in offers)
        prompt = (
            f"{team} have {count(len(team.players), 'player')}, and must buy one. Which? ({prices})"
        )
        hire(ctx, Purchase(team, ctx.ask("forced hire", prompt, offers, team)))
    for line in shortfall(ctx, team):
        ctx.say(line)


def sign_star(
    ctx: Context, team: Team, card: Card, price: int, why: str, cut: Sequence[Player] = ()
) -> Player:
    """On a full roster somebody must be cut for him."""
    if len(team.players) >= ctx.options(Options).max_players:
        cheapest = sorted(
            team.players, key=lambda p: (STAR in p.tags, ctx.player_value(team, p).total)
        )
        leaver = ctx.ask("cut", f"Who is cut to make room for {card.name}?", cut or cheapest, team)
        ctx.say(f"{team} cut {leaver}")
        ctx.release(team, leaver, "fired")
    star = ctx.recruit(card, about=team)
    ctx.pay(price, card.name, by=team)
    ctx.sign(team, star, why)
    ctx.say(f"{team} sign {star} for {ctx.money(price)}")
    return star


@define
class SetBench(Action):
    """Say who starts on the bench. With no numbers, the least valuable players do."""

    command = "team bench"
    example = '"Brine Rats" 3 4'

    team: TeamRef
    numbers: Annotated[list[PlayerRef], Argument("NUMBER")] = Factory(list)

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        size, named = (
            ctx.options(Options).min_players,
            {team.player(one).id for one in self.numbers},
        )
        if len(team.players) - len(named) < size:
            ctx.refuse(
                "deck_size",
                f"A deck has {size} players, and {team} have {len(team.players)} in all.",
            )
        team.state(Locker).bench = sorted(named)
        deck = deck_of(ctx, team, fit_players(ctx, team))
        ctx.say(f"The deck of {team}: {listed(deck)}")
        return {"deck": [player.number for player in deck]}


@hookimpl
def terms() -> Terms:
    return Terms(money="${:,}", score="fans", experience="MVPs", value="Team Value")


@hookimpl
def team_lists(rules: Rules) -> Iterator[TeamList]:
    for row in rules.rows(charts.TEAM_LISTS):
        cards = tuple(
            Card(
                name=one.name,
                aliases=one.aliases,
                team_list=row.name,
                cost=one.cost,
                value=one.cost,
                limit=one.limit,
                stats={POWER: one.star_power},
                skills=one.skills,
                start=one.start,
                normal=one.normal,
                other=one.other,
            )
            for one in row.positions
        )
        owned = row.expansion is None or row.expansion in rules.options(Options).expansions
        yield TeamList(name=row.name, aliases=row.aliases, positions=cards, playable=owned)
    stars = []
    for star in rules.rows(charts.STARS):
        tier = find(
            star.tier, rules.rows(charts.TIERS), "tier", rules.table_place(charts.STARS.name)
        )
        stats = {} if star.star_power is None else {POWER: star.star_power}
        stars.append(
            Card(
                name=star.name,
                aliases=star.aliases,
                team_list=STAR_LIST,
                cost=tier.cost,
                value=tier.value,
                limit=1,
                stats=stats,
                tags=(STAR,),
                individual=True,
                race=star.race,
                tier=tier.name,
                source=star.source,
            )
        )
    yield TeamList(name=STAR_LIST, positions=tuple(stars), playable=False)


@hookimpl
def hirable(view: View) -> list[Card]:
    return star_cards(view)


@hookimpl
def starting_cash(view: View) -> Line:
    return Line("starting cash", view.options(Options).starting_cash)


@hookimpl
def items(view: View) -> Iterator[Item]:
    o = view.options(Options)
    yield Item(
        key=WIZARD,
        name="Wizard",
        cost=o.wizard_price,
        limit=o.max_wizards,
        aliases=("Team Wizard",),
    )
    yield Item(
        key=DOK, name="Dok", cost=o.dok_price, limit=o.max_doks, aliases=("Team Dok", "apothecary")
    )
    yield Item(
        key=REROLLS,
        name="Reroll",
        cost=o.reroll_price,
        limit=o.max_rerolls,
        aliases=("Team Reroll",),
    )


@hookimpl
def check_purchase(view: View, purchase: Purchase) -> Iterator[Objection]:
    team, what, least = purchase.team, purchase.what, view.options(Options).min_players
    if isinstance(what, Position) and STAR in what.tags:
        message = (
            f"{what.name} can be bought only after a game "
            "that he was won in: see `buy_star` in the report."
        )
        yield Objection("star_after_game", message)
    if isinstance(what, Item) and not purchase.founding and len(team.players) < least:
        yield Objection(
            "players_first", f"{team} must get back to {least} players before buying anything else."
        )


@hookimpl
def check_signing(view: View, team: Team, player: Player) -> Iterator[Objection]:
    card, most = card_of(view, player), view.options(Options).max_players
    if len(team.players) >= most:
        yield Objection("roster_full", f"{team} may have {most} players at most.")
    if STAR in player.tags:
        yield from objections_to_star(view, team, card)
    elif player.team_list != team.team_list:
        yield Objection("not_on_list", f"{team} hires from the {team.team_list} roster alone.")
    elif sum(other.position == card.name for other in team.players) >= card.limit:
        yield Objection("position_limit", f"{team} may have {card.limit} {card.name} at most.")


def objections_to_star(view: View, team: Team, card: Card) -> Iterator[Objection]:
    if card.race not in ("", team.team_list):
        mark = " [unverified]" * (card.source == "unverified")
        yield Objection(
            "not_on_list",
            f"{card.name} belongs to the {card.race}{mark}, not the {team.team_list}.",
        )
    if owner := owner_of(view, card.name):
        yield Objection("star_taken", f"{card.name} plays for {owner}.")


@hookimpl
def check_release(view: View, team: Team, why: str) -> Iterator[Objection]:
    options, size = view.options(Options), len(team.players)
    least = options.min_players
    # Where the least is also the most, a cut is the only way to make room.
    if why in ("fired", "released", "sold") and size <= least and size < options.max_players:
        yield Objection(
            "roster_minimum", f"{team} may not cut its roster below {least}. Hire first."
        )


@hookimpl
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    options = view.options(Options)
    if len(team.players) < options.min_players:
        message = (
            f"{team} has {len(team.players)} players and needs {options.min_players}. Add more."
        )
        yield Objection("too_few_players", message)
    for other in view.league.teams() if options.one_team_each else ():
        if other is not team and other.team_list == team.team_list:
            yield Objection("race_taken", f"{other} has the {team.team_list}. Choose another race.")


@hookimpl
def player_value(view: View, player: Player) -> Iterator[Line]:
    card = card_of(view, player)
    yield Line(card.tier or "list price", card.value, "list_price")
    if player.advances:
        yield Line(
            f"Level {len(player.advances)}",
            len(player.advances) * view.options(Options).level_value,
            "advances",
        )


@hookimpl
def team_value(view: View, team: Team) -> Iterator[Line]:
    options, locker = view.options(Options), team.state(Locker)
    yield from (
        Line(str(player), view.player_value(team, player).total, "players")
        for player in team.players
    )
    for key, item in view.items(team).items():
        if team.has(key):
            yield Line(f"{item.name} x{team.has(key)}", team.has(key) * item.cost, key)
    yield from (
        Line(name, options.team_upgrade_value, "team_upgrades") for name in locker.team_upgrades
    )
    yield from (
        Line(name, options.staff_upgrade_value, "staff_upgrades") for name in locker.staff_upgrades
    )
    yield Line("treasury", team.treasury)


@hookimpl
def team_rating(view: View, team: Team) -> Line:
    value = view.team_value(team).total
    return Line(f"for a Team Value of {view.money(value)}", value // CASH_PER_POINT, "worth")


def carried_cards(team: Team) -> Iterator[str]:
    locker = team.state(Locker)
    for kind, names in (("Team", locker.team_upgrades), ("Staff", locker.staff_upgrades)):
        if names:
            yield f"{kind} Upgrades: {', '.join(names)}"


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    yield from carried_cards(team)
    yield from shortfall(view, team)
    if waiting := team.state(Locker).mvps:
        yield f"MVPs waiting for a taker: {waiting}"
    fit = fit_players(view, team)
    deck = deck_of(view, team, fit)
    if bench := [player for player in fit if player not in deck]:
        yield f"Bench: {listed(bench)}"


def _upgrades(field: str) -> Adjustment:
    def apply(ctx: Context, team: Team, _: None, typed: str) -> str:
        names = [" ".join(name.split()) for name in typed.split(",") if not declines(name)]
        setattr(team.state(Locker), field, names)
        return ", ".join(names) or "none"

    return Adjustment(
        field,
        "team",
        "the cards that it carries, with commas between",
        apply,
        lambda v, team, p: getattr(team.state(Locker), field) or None,
    )


def _tally(field: str, about: str) -> Adjustment:
    def apply(ctx: Context, team: Team, _: None, typed: str) -> str:
        old = getattr(team.state(Locker), field)
        setattr(team.state(Locker), field, new := adjusted_number(old, typed))
        return f"{old} to {new}"

    return Adjustment(
        field, "team", about, apply, lambda v, team, p: getattr(team.state(Locker), field) or None
    )


@hookimpl
def adjustments() -> list[Adjustment]:
    return [
        _upgrades("team_upgrades"),
        _upgrades("staff_upgrades"),
        _tally("extra_team_upgrades", "how many more Team Upgrades it may carry"),
        _tally("mvps", "MVPs waiting for a taker"),
    ]
