"""What a report says of the cards that a team won, and what is left of them."""

from typing import Annotated

from attrs import Factory, define, frozen

from commish import Between, Count, Match, Player, Team, fold

NONE = "none"
POINTS = {"team_upgrades": 3, "stars": 2, "staff_upgrades": 1}
"""What a card that is not kept is worth toward MVPs."""
Number = Annotated[int, Between(1, 99)]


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
    replace_team_upgrade: str = ""
    """A carried card that it gives up for the new one."""
    replace_staff_upgrade: str = ""
    """Likewise."""
    buy_star: str = ""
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


def declines(typed: str) -> bool:
    return fold(typed) in ("", NONE, "no", "n", "false", "nothing")


def card_name(typed: str) -> str:
    """The name of a card to keep, or '' for none. There is no list of cards to check it against."""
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
