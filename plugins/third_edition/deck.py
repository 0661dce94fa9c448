"""What a Special Play card is, and what is remembered of those played."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NoReturn

from attrs import Factory, define, frozen

import tabletop_common as tabletop
from commish import (
    Between,
    Context,
    Count,
    Flag,
    Match,
    OneOf,
    Player,
    Position,
    Rolled,
    Row,
    Table,
    Team,
    View,
    find_in,
)
from third_edition.casualties import SERIOUS_INJURY
from third_edition.signings import ListName, position_called, position_names

Number = Annotated[int, Between(1, 99)]
ONE_OFF, PERMANENT, CURED = "one-off", "permanent", "cured"


@frozen(kw_only=True)
class Card(Row):
    name: str
    effect: str
    deck: str = ""
    text: str = ""
    """{dice} and {amount} stand for the card's figures."""
    dice: str = "D6"
    amount: Annotated[int, Between(0, 10_000_000)] = 0

    @property
    def wording(self) -> str:
        return self.text.replace("{dice}", self.dice).replace("{amount}", f"{self.amount:,}")


CARDS = Table("cards", Card, "the Special Play cards with lasting or off-pitch effects")


def _choices(view: View, team: Team | None) -> Iterator[str]:
    """Those of every card together."""
    yield from (ONE_OFF, PERMANENT, CURED)
    yield from (injury.name for injury in view.rows(SERIOUS_INJURY))
    yield from position_names(view, team)
    match = view.league.match_of(team) if team else None
    for one in match.teams if match else view.league.teams():
        yield one.name
        yield from (item.name for item in view.items(one).values() if is_staff(item.key))


def is_staff(key: str) -> bool:
    return key not in (tabletop.REROLLS, tabletop.FAN_FACTOR)


Choice = Annotated[str, OneOf(_choices)]


@frozen(kw_only=True)
class Details:
    """What the coaches settled when they played a card. The rest is rolled or asked."""

    player: list[Number] = Factory(list)
    """The shirt number of the player that it falls on. May be repeated."""
    roll: Annotated[Count | None, Rolled()] = None
    """What the card's dice came to."""
    choice: Choice | None = None
    """The card's choice: a staff member, a position, a team or an injury."""


@frozen(kw_only=True)
class FromKeys:
    from_list: Annotated[ListName | None, Flag("--from")] = None
    """The team list that a chosen position is on, if not the team's own."""


@define
class Played:
    card: str
    effect: str
    player: str | None = None
    roll: int | None = None
    choice: str | None = None


@define
class Hand:
    """The cards that one side has played in one match."""

    played: list[Played] = Factory(list)


@define
class Play:
    """A card being played."""

    ctx: Context
    match: Match
    team: Team
    card: Card
    details: Details
    record: Played
    where: str = ""
    from_list: str | None = None

    @property
    def opponent(self) -> Team:
        return self.match.opponent(self.team)

    @property
    def afterwards(self) -> bool:
        """It comes from a report, so the match is over and who played in it is settled."""
        return self.match.report is not None

    def say(self, text: str) -> None:
        self.ctx.say(f"{self.card.name}: {text}")

    def refuse(self, message: str, fix: str = "") -> NoReturn:
        self.ctx.refuse("bad_card", f"{self.card.name}: {message}", fix, self.where)

    def roll(self) -> tuple[int, str]:
        return roll_for(self.ctx, self.team, self.card, self.details.roll)

    def lineup(self, team: Team) -> list[Player]:
        return self.ctx.league.lineup(self.match, team)

    def present(self, team: Team) -> list[Player]:
        """The line-up, less those whom the report marks absent."""
        absent = [line.number for line in self.match.report_of(team).players if line.absent]
        return [player for player in self.lineup(team) if player.number not in absent]

    def named(self, team: Team, among: Sequence[Player]) -> list[Player]:
        """Those whom the coaches said that it fell on."""
        players = [team.player(number, self.where) for number in self.details.player]
        for player in players:
            if player not in among:
                self.refuse(f"it cannot fall on {player} of {team}.")
        return list(dict.fromkeys(players))

    def _settled(self, team: Team, among: Sequence[Player]) -> Player | None:
        if not among:
            self.refuse(f"{team} have nobody for it to fall on.")
        return next(iter(self.named(team, among)), None)

    def chosen(self, team: Team, among: Sequence[Player]) -> Player:
        """The player that the card's holder picks."""
        prompt = f"{self.card.name}: which player of {team}?"
        return self._settled(team, among) or self.ctx.ask("card player", prompt, among, self.team)

    def drawn(self, team: Team, among: Sequence[Player]) -> Player:
        """The player that chance picks."""
        return self._settled(team, among) or self.ctx.pick("card victim", among, team)

    def position(self) -> Position | None:
        """The position that the coach named, if he did."""
        if not self.details.choice:
            return None
        return position_called(self.ctx, self.team, self.details.choice, self.from_list, self.where)

    def choose(self, prompt: str, options: Sequence[str]) -> str:
        if self.details.choice is not None:
            return find_in(self.details.choice, {one: one for one in options}, "choice", self.where)
        return self.ctx.ask("card choice", f"{self.card.name}: {prompt}", options, self.team)


def roll_for(ctx: Context, team: Team, card: Card, reported: int | None) -> tuple[int, str]:
    """The card's dice, unless the coaches rolled them; and how to tell it."""
    if reported is not None:
        return reported, f"{card.dice} {reported}, as reported"
    roll = ctx.roll(card.dice, "card roll", team)
    return int(roll), roll.told


def played(view: View, match: Match, team: Team, effect: str) -> list[tuple[Card, Played]]:
    if not (hand := match.side(team).state(Hand).played):
        return []
    records = [one for one in hand if one.effect == effect]
    return [(card, one) for one in records for card in view.rows(CARDS) if card.name == one.card]


def played_by_either(view: View, match: Match, effect: str) -> Card | None:
    for team in match.teams:
        for card, _ in played(view, match, team, effect):
            return card
    return None


def after_the_match(play: Play) -> None:
    if not play.afterwards:
        play.say("it takes effect after the match")
