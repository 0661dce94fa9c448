"""Playing a card, with `match card` or in a report."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

from attrs import Factory, frozen

from commish import (
    Context,
    Count,
    Keys,
    Match,
    Objection,
    OneOf,
    Refused,
    Rolled,
    Rules,
    Ruling,
    Team,
    TeamReport,
    View,
    caveat,
    find,
    hookimpl,
)
from third_edition.cards import club, injuries, money, players, staff
from third_edition.deck import (
    CARDS,
    Card,
    Choice,
    Details,
    FromKeys,
    Hand,
    Number,
    Play,
    Played,
    after_the_match,
)
from third_edition.pre_match import Billing
from third_edition.signings import FromList

EFFECTS: dict[str, Callable[[Play], None]] = {
    "windfall": money.at_the_winnings,
    "merchandising": money.at_the_winnings,
    "gate_share": money.at_the_winnings,
    "big_match": money.at_the_winnings,
    "steal_winnings": money.at_the_winnings,
    "bankruptcy": money.at_the_winnings,
    "donation": money.donation,
    "strike": money.strike,
    "gain_fans": club.gain_fans,
    "lose_fans": club.lose_fans,
    "fans_afterwards": after_the_match,
    "ban_fans": club.ban_fans,
    "lose_reroll": club.lose_reroll,
    "extra_training": club.extra_training,
    "poach_staff": staff.poach_staff,
    "hit_staff": staff.hit_staff,
    "free_player": club.free_player,
    "special_offer": club.special_offer,
    "peak": players.peak,
    "flu": injuries.flu,
    "practice_injury": injuries.practice_injury,
    "press_gang": injuries.press_gang,
    "jail": players.arrest,
    "inspiration": players.inspiration,
    "helmet": players.helmet,
    "foul": injuries.foul,
    "heal": injuries.heal,
    "patch_up": injuries.heal,
    "secret_way": players.secret_way,
}


CardName = Annotated[str, OneOf(lambda view, _: cards(view))]


@frozen(kw_only=True, eq=False, repr=False)
class ReportedCard(FromList):
    name: CardName
    player: Number | list[Number] = Factory(list)
    roll: Annotated[Count | None, Rolled()] = None
    choice: Choice | None = None


@frozen(kw_only=True)
class CardKeys:
    cards: list[CardName | ReportedCard] = Factory(list)
    """The cards with lasting effects that it played and `match card` was not told of, like
    ["Robbed", { name = "Peaked", player = 3 }]. A card may also have a `roll`, a `choice` and, if
    that is a position on another list, `from`."""


def card_called(view: View, name: str, where: str = "") -> Card:
    try:
        return find(name, view.rows(CARDS), "card", where)
    except Refused as refused:
        [reason] = refused.reasons
        reason.fix = f"{reason.fix} A card that only acts on the pitch needs no recording.".lstrip()
        raise


def play(
    ctx: Context,
    match: Match,
    team: Team,
    card: Card,
    details: Details,
    from_list: str | None,
    where: str = "",
) -> None:
    record = Played(card.name, card.effect, roll=details.roll, choice=details.choice)
    this = Play(ctx, match, team, card, details, record, where, from_list)
    if details.roll is not None and details.roll not in ctx.totals(card.dice):
        this.refuse(f"{card.dice} cannot come to {details.roll}.")
    hand, drawn = match.side(team).state(Hand), match.side(team).state(Billing).cards
    hand.played.append(record)
    ctx.say(f"{team} play {card.name}{caveat(card.source)}")
    if drawn is not None and len(hand.played) > drawn:
        ctx.say(f"That makes {len(hand.played)} cards, though {team} took {drawn}: check it.")
    EFFECTS[card.effect](this)


@hookimpl
def keys() -> list[Keys]:
    return [
        Keys("report.team", CardKeys),
        Keys("match card", Details),
        Keys("match card", FromKeys, gives_way=True),
    ]


@hookimpl
def cards(view: View) -> list[str]:
    return [card.name for card in view.rows(CARDS)]


@hookimpl
def card_played(ctx: Context, match: Match, team: Team, card: str) -> bool:
    play(ctx, match, team, card_called(ctx, card), ctx.keys(Details), ctx.keys(FromKeys).from_list)
    return True


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    reported = []
    for team in match.teams:
        report = match.report_of(team)
        for entry in report.keys(CardKeys).cards:
            one = ReportedCard(name=entry) if isinstance(entry, str) else entry
            numbers = one.player if isinstance(one.player, list) else [one.player]
            details = Details(player=numbers, roll=one.roll, choice=one.choice)
            with ctx.noting():
                card = card_called(ctx, one.name, report.where)
                reported.append((team, card, details, one.from_list, report.where))
    # A healing card answers what the other side did, whichever side the report names first.
    reported.sort(key=lambda entry: entry[1].effect in injuries.HEALING)
    for team, card, details, from_list, where in reported:
        with ctx.noting():
            play(ctx, match, team, card, details, from_list, where)
    staff.recall_the_struck(ctx, match)


def _read_cards(view: View, typed: str) -> list[str]:
    names = (name.strip() for name in typed.split(","))
    return [card_called(view, name).name for name in names if name.lower() not in ("", "none")]


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    prompt = f"Cards with lasting effects that {team} played, not yet recorded? Commas between."
    read = partial(_read_cards, ctx)
    report.extra["cards"] = ctx.ask_text("cards", prompt, read, team, default="none")


@hookimpl
def side_notes(match: Match, team: Team) -> Iterator[str]:
    if hand := match.side(team).state(Hand).played:
        yield f"Cards played: {', '.join(one.card for one in hand)}"


@hookimpl(codes=["bad_table"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    for card in rules.rows(CARDS):
        if card.effect not in EFFECTS:
            message = f'{card.name} has the effect "{card.effect}".'
            fix = f"Choose from: {', '.join(EFFECTS)}."
            yield Objection("bad_table", message, place=rules.table_place(CARDS.name), fix=fix)


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    for card in view.rows(CARDS):
        yield Ruling(card.name, f"A Special Play card. {card.wording}", card.source)
