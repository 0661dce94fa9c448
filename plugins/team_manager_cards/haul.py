"""The cards that a team won in a game: what its report says, and what is left of them."""

from collections.abc import Iterator
from typing import Annotated

from attrs import Factory, define, evolve, frozen

from commish import (
    Between,
    Context,
    Count,
    Keys,
    Match,
    Objection,
    OneOf,
    Player,
    Refused,
    Team,
    TeamReport,
    View,
    find,
    fold,
    hookimpl,
)
from team_manager_cards.locker import NONE, UPGRADES, Locker, declines
from team_manager_cards.pre_game import Wallet
from team_manager_cards.rosters import free_stars, objections_to_star
from team_manager_cards.team_lists import star_cards

POINTS = {"team_upgrades": 3, "stars": 2, "staff_upgrades": 1}
"""What a card that is not kept is worth toward MVPs."""
Number = Annotated[int, Between(1, 99)]


def _stars_for_sale(view: View, team: Team | None) -> list[str]:
    cards = free_stars(view, team) if team else star_cards(view)
    return [NONE, *(card.name for card in cards if card.race)]


def _carried(kind: str) -> OneOf:
    return OneOf(lambda _, team: list(team.state(Locker).upgrades(kind)) if team else [])


_TEAM_UPGRADES, _STAFF_UPGRADES = map(_carried, UPGRADES)


@frozen(kw_only=True)
class CardKeys:
    team_upgrades: Count = 0
    """How many it won during the game. Leave out those carried in or induced."""
    staff_upgrades: Count = 0
    """Likewise."""
    stars: Count = 0
    """Star Players won, likewise, whatever their race."""
    keep_team_upgrade: str = ""
    """The name of the one that it keeps, or "none". Left out, the manager is asked."""
    keep_staff_upgrade: str = ""
    """Likewise."""
    replace_team_upgrade: Annotated[str, _TEAM_UPGRADES] = ""
    """A carried card that it gives up for the new one."""
    replace_staff_upgrade: Annotated[str, _STAFF_UPGRADES] = ""
    """Likewise."""
    buy_star: Annotated[str, OneOf(_stars_for_sale)] = ""
    """The name of the star that it buys, or "none"."""
    cut: Number | None = None
    """Who makes room for the star, on a full roster."""
    mvps: list[Number] = Factory(list)
    """Who takes each MVP, in order, like [3, 3, 7]."""
    contract: Annotated[int, Between(2, 5)] | None = None
    """For the winner of the Far Albion Tournament: the fans on his Contract."""


@define
class Haul:
    """One side's report, and the cards still in its pools."""

    told: CardKeys = Factory(CardKeys)
    pools: dict[str, int] = Factory(dict)
    shirts: dict[str, int] = Factory(dict)
    """Each player's number at the end of the game, by id."""

    def meant_by(self, number: int | None, among: list[Player]) -> list[Player]:
        """Whom the report means by a number: never a newcomer who has since taken the shirt."""
        return [player for player in among if number and self.shirts.get(player.id) == number]


def haul_of(match: Match, team: Team) -> Haul:
    return match.side(team).state(Haul)


def card_name(typed: str) -> str:
    """The name of a card to keep, or '' for none. Not every card's name is known, so any will do."""
    if declines(typed):
        return ""
    if fold(typed) in ("yes", "y", "true") or not any(letter.isalpha() for letter in typed):
        raise ValueError(f'"{typed}" will not do. Give the name on the card, or {NONE}.')
    return " ".join(typed.split())[:80]


@frozen
class Business:
    """The subject of the 'after_game' sequence: one team, after one game."""

    match: Match
    team: Team

    @property
    def haul(self) -> Haul:
        return haul_of(self.match, self.team)


def cards_gained(match: Match, team: Team) -> dict[str, int]:
    told, wallet = match.report_of(team).keys(CardKeys), match.side(team).state(Wallet)
    return {kind: getattr(told, kind) + wallet.kept(kind) for kind in POINTS}


@hookimpl
def keys() -> Keys:
    return Keys("report.team", CardKeys, blanks=("team_upgrades", "staff_upgrades", "stars"))


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    for kind in POINTS:
        prompt = f"How many {kind.replace('_', ' ')} did {team} win, apart from any induced?"
        report.extra[kind] = ctx.ask_number(kind, prompt, range(100), team)


def _faults(view: View, match: Match, team: Team, told: CardKeys) -> Iterator[tuple[str, str]]:
    """Each cause, with its fix."""
    gained = cards_gained(match, team)
    for kind in UPGRADES:
        try:
            keeps = bool(card_name(getattr(told, f"keep_{kind}_upgrade")))
        except ValueError as fault:
            yield f"keep_{kind}_upgrade: {fault}", ""
            continue
        if keeps and not gained[f"{kind}_upgrades"]:
            yield f"it keeps a {kind} upgrade, but won none.", f"Set {kind}_upgrades."
        out, carried = getattr(told, f"replace_{kind}_upgrade"), team.state(Locker).upgrades(kind)
        if out and not (keeps and fold(out) in map(fold, carried)):
            names = ", ".join(carried) or "none carried"
            yield f"replace_{kind}_upgrade needs a card to keep, and one of: {names}.", ""
    if not declines(told.buy_star):
        card = find(told.buy_star, star_cards(view), "star")
        if not gained["stars"]:
            yield f"it buys {card.name}, but won no star.", "Set stars."
        if not card.race:
            yield f"{card.name} cannot be bought.", ""
        yield from ((one.cause, one.fix) for one in objections_to_star(view, team, card))
    for number in filter(None, (*told.mvps, told.cut)):
        team.player(number)


@hookimpl(codes=["bad_cards", "not_on_list", "star_taken"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        report = match.report_of(team)
        try:
            for cause, fix in _faults(view, match, team, report.keys(CardKeys)):
                yield Objection("bad_cards", cause, place=report.where, fix=fix)
        except Refused as refused:
            yield from (evolve(one, place=report.where, plugin="") for one in refused.reasons)
