"""The roster: its size, who may be hired, signed as a star or cut, and who is benched."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from attrs import Factory, define

from commish import (
    Action,
    Argument,
    Context,
    Item,
    Objection,
    Player,
    PlayerRef,
    Position,
    Purchase,
    Team,
    TeamRef,
    View,
    between_matches,
    count,
    hookimpl,
    listed,
    may_buy,
)
from team_manager_cards.decks import deck_of
from team_manager_cards.locker import Locker, carried_cards
from team_manager_cards.options import Options
from team_manager_cards.team_lists import STAR, STAR_LIST, Card, card_of, star_cards


def owner_of(view: View, star: str) -> Team | None:
    for team in view.league.teams():
        if any(p.position == star and p.team_list == STAR_LIST for p in team.players):
            return team
    return None


def _objections_to_race(team: Team, card: Card) -> Iterator[Objection]:
    if card.race not in ("", team.team_list):
        mark = " [unverified]" if card.source == "unverified" else ""
        message = f"{card.name} belongs to the {card.race}{mark}, not the {team.team_list}."
        yield Objection("not_on_list", message)


def _objections_to_owner(view: View, card: Card) -> Iterator[Objection]:
    if owner := owner_of(view, card.name):
        yield Objection("star_taken", f"{card.name} plays for {owner}.")


def objections_to_star(view: View, team: Team, card: Card) -> Iterator[Objection]:
    yield from _objections_to_race(team, card)
    yield from _objections_to_owner(view, card)


def free_stars(view: View, team: Team) -> list[Card]:
    """Those who have no team, and are of this one's race or of none."""
    willing = (card for card in star_cards(view) if card.race in ("", team.team_list))
    return [card for card in willing if not owner_of(view, card.name)]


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
        if forced_hires(view, team):
            duty = "must hire before their next game"
        else:
            duty = "cannot afford another. They must hire as soon as they can"
        yield (
            f"{team} have {len(team.players)} of the {options.min_players} players needed, and "
            f"{duty}, and may buy nothing else first. "
            f"A game takes {count(options.players_to_start, 'fit player')}."
        )


@hookimpl(codes=["players_first", "star_after_game"])
def check_purchase(view: View, purchase: Purchase) -> Iterator[Objection]:
    team, what, least = purchase.team, purchase.what, view.options(Options).min_players
    if isinstance(what, Position) and STAR in what.tags:
        message = (
            f"{what.name} can be bought only after a game "
            "that he was won in: see `buy_star` in the report."
        )
        yield Objection("star_after_game", message)
    if isinstance(what, Item) and not purchase.founding and len(team.players) < least:
        message = f"{team} must get back to {least} players before buying anything else."
        yield Objection("players_first", message)


def objections_to_place(
    view: View, team: Team, player: Player, others: Sequence[Player]
) -> Iterator[Objection]:
    """Why he could not be on a team beside these others. Who owns a star is asked apart."""
    card, most = card_of(view, player), view.options(Options).max_players
    if len(others) >= most:
        yield Objection("roster_full", f"{team} may have {most} players at most.")
    if STAR in player.tags:
        yield from _objections_to_race(team, card)
    elif player.team_list != team.team_list:
        yield Objection("not_on_list", f"{team} hires from the {team.team_list} roster alone.")
    elif sum(other.position == card.name for other in others) >= card.limit:
        yield Objection("position_limit", f"{team} may have {card.limit} {card.name} at most.")


@hookimpl(codes=["not_on_list", "position_limit", "roster_full", "star_taken"])
def check_signing(view: View, team: Team, player: Player) -> Iterator[Objection]:
    yield from objections_to_place(view, team, player, team.players)
    if STAR in player.tags:
        yield from _objections_to_owner(view, card_of(view, player))


@hookimpl(codes=["roster_minimum"])
def check_release(view: View, team: Team, why: str) -> Iterator[Objection]:
    options, size = view.options(Options), len(team.players)
    least = options.min_players
    # Where the least is also the most, a cut is the only way to make room.
    if why in ("fired", "released", "sold") and size <= least and size < options.max_players:
        message = f"{team} may not cut its roster below {least}."
        yield Objection("roster_minimum", message, fix="Hire first.")


def objections_to_team_list(view: View, team: Team) -> Iterator[Objection]:
    if not view.options(Options).one_team_each:
        return
    for other in view.league.teams():
        if other is not team and other.team_list == team.team_list:
            message = f"{other} has the {team.team_list}."
            yield Objection("race_taken", message, fix="Choose another race.")


@hookimpl(codes=["race_taken", "too_few_players"])
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    options, size = view.options(Options), len(team.players)
    if size < options.min_players:
        message = f"{team} has {size} players and needs {options.min_players}."
        yield Objection("too_few_players", message, fix="Add more.")
    yield from objections_to_team_list(view, team)


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    yield from carried_cards(team)
    yield from shortfall(view, team)
    if waiting := team.state(Locker).mvps:
        yield f"MVPs waiting for a taker: {waiting}"
    fit = view.fit_players(team)
    deck = deck_of(view, team, fit)
    if bench := [player for player in fit if player not in deck]:
        yield f"Bench: {listed(bench)}"


@define
class SetBench(Action):
    """Say who starts on the bench. With no numbers, the least valuable players do."""

    command = "team bench"
    example = '"Brine Rats" 3 4'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    numbers: Annotated[list[PlayerRef], Argument("NUMBER")] = Factory(list)

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        least, size = ctx.options(Options).min_players, len(team.players)
        named = {team.player(one).id for one in self.numbers}
        if size - len(named) < least:
            ctx.refuse("deck_size", f"A deck has {least} players, and {team} have {size} in all.")
        team.state(Locker).bench = sorted(named)
        deck = deck_of(ctx, team, ctx.fit_players(team))
        ctx.say(f"The deck of {team}: {listed(deck)}")
        return {"deck": [player.number for player in deck]}
