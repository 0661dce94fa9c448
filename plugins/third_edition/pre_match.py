"""Before the match: the gate, the handicap, Special Play cards and niggling injuries."""

from collections.abc import Iterator

from attrs import define, frozen

import tabletop_common as tabletop
from commish import (
    BandRow,
    Context,
    Count,
    Keys,
    Line,
    Match,
    Money,
    Objection,
    Player,
    Report,
    RolledRow,
    Table,
    Team,
    View,
    at,
    caveat,
    count,
    hookimpl,
)
from tabletop_common import FAN_FACTOR
from third_edition.trophies import held_by

FANS_PER_PIP = 1_000
PER_DIE = {"semi-final": 1, "final": 2}


@frozen(kw_only=True)
class Handicap(BandRow):
    cards: Count
    mvps: Count


@frozen(kw_only=True)
class CardDraw(RolledRow):
    cards: Count


HANDICAP = Table("handicap", Handicap, "what the lower-rated team gets, by the gap in rating")
CARD_DRAW = Table("card_draw", CardDraw, "how many Special Play cards a coach takes")


@frozen(kw_only=True)
class GateKeys:
    gate: Money | None = None
    """The gate that the coaches rolled, like 31000."""


@define
class Crowd:
    gate: int = 0


@define
class Billing:
    """What is fixed for one side before the kick-off."""

    rating: int | None = None
    extra_cards: int = 0
    extra_mvps: int = 0
    cards: int | None = None


def _reported_gate(match: Match) -> int | None:
    return match.report.keys(GateKeys).gate if match.report else None


def work_out_gate(ctx: Context, match: Match) -> None:
    """Work out the gate: a die for each point of fan factor."""
    crowd, bonus = match.state(Crowd), PER_DIE.get(match.round, 0)
    if (reported := _reported_gate(match)) is not None:
        crowd.gate = reported
        ctx.say(f"Gate: {crowd.gate:,}, as reported")
        return
    parts = []
    for team in match.teams:
        if dice := team.has(FAN_FACTOR):
            roll = ctx.roll(f"{dice}D6", "gate", team)
            crowd.gate += (roll + bonus * dice) * FANS_PER_PIP
            parts.append(f"{team} {roll.told}" + f", +{bonus} a die" * bool(bonus))
    ctx.say(f"Gate: {crowd.gate:,} from {'; '.join(parts) or 'no fans at all'}")


def work_out_handicap(ctx: Context, match: Match) -> None:
    """Work out the handicap from the two Team Ratings."""
    ratings = {team: ctx.team_rating(team).total for team in match.teams}
    for team, rating in ratings.items():
        match.side(team).state(Billing).rating = rating
    underdog, favourite = sorted(ratings, key=ratings.__getitem__)
    row = ctx.look_up(HANDICAP, ratings[favourite] - ratings[underdog])
    billing = match.side(underdog).state(Billing)
    billing.extra_cards, billing.extra_mvps = row.cards, row.mvps
    extras = [
        count(n, f"extra {what}") for n, what in ((row.cards, "card"), (row.mvps, "MVP")) if n
    ]
    result = f"{underdog} get {' and '.join(extras)}" if extras else "none"
    against = " v ".join(map(str, ratings.values()))
    ctx.say(f"Handicap: ratings {against}, {result}{caveat(row.source)}")


def take_cards(ctx: Context, match: Match) -> None:
    """Take Special Play cards."""
    if match.elsewhere:
        ctx.say("Special Play cards: as drawn at the table")
        return
    for team in match.teams:
        billing, roll = match.side(team).state(Billing), ctx.roll_on(CARD_DRAW, team)
        row = ctx.look_up(CARD_DRAW, roll)
        cups = [trophy.name for trophy in held_by(ctx, team) if trophy.extra_card]
        billing.cards = row.cards + billing.extra_cards + len(cups)
        extras = f", +{billing.extra_cards} handicap" * bool(billing.extra_cards)
        extras += "".join(f", +1 Random Event for the {cup}" for cup in cups)
        working = f"{roll.told} gives {row.cards}{caveat(row.source)}{extras}"
        ctx.say(f"Special Play cards: {working}, so {team} take {billing.cards}")


def roll_niggles(ctx: Context, match: Match) -> None:
    """Roll for niggling injuries: any 1 rules the player out."""
    for team in match.teams:
        for player in ctx.league.lineup(match, team):
            roll_niggles_of(ctx, match, team, player)


def roll_niggles_of(ctx: Context, match: Match, team: Team, player: Player) -> None:
    if not (dice := tabletop.niggles(ctx, player)):
        return
    who = f"Niggling injury, {player} of {team}"
    if match.elsewhere:
        ctx.say(f"{who}: the report says whether he played")
    else:
        rolls = [ctx.roll("D6", "niggle", player) for _ in range(dice)]
        if 1 in rolls:
            match.side(team).bench(player, "niggling injury")
            match.side(team).state(tabletop.Infirmary).niggled[player.id] = sum(
                roll == 1 for roll in rolls
            )
        told = ", ".join(roll.told for roll in rolls)
        ctx.say(f"{who}: {told}, {'he is out' if 1 in rolls else 'he plays'}")


def start_period(ctx: Context, match: Match) -> None:
    """The second half starts with full re-rolls; overtime with what is left."""
    if match.period > 3:
        ctx.refuse("no_more_halves", f"Match {match.id} is in overtime already.")
    if match.period == 3:
        ctx.say("Overtime: the first touchdown wins. [unverified]")
        return
    rerolls = (f"{team} {tabletop.team_rerolls(ctx, match, team).total}" for team in match.teams)
    ctx.say(f"Second half. Re-rolls: {', '.join(rerolls)}")


@hookimpl
def keys() -> Keys:
    return Keys("report", GateKeys)


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    if not match.elsewhere and _reported_gate(match) is not None:
        work_out_gate(ctx, match)


@hookimpl
def check_report(match: Match, report: Report) -> Iterator[Objection]:
    if (gate := _reported_gate(match) or 0) % FANS_PER_PIP:
        message = f"gate = {gate} is not whole thousands. Write it like 31000."
        yield Objection("bad_gate", at(report.where, message))


@hookimpl
def mvps(match: Match, team: Team) -> Line | None:
    extra = match.side(team).state(Billing).extra_mvps
    return Line("handicap", extra) if extra else None


@hookimpl
def match_notes(match: Match) -> str:
    return f"Gate: {match.state(Crowd).gate:,}"


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    billing = match.side(team).state(Billing)
    if billing.rating is not None:
        yield (
            f"Team Rating {billing.rating}"
            + f", with {count(billing.extra_mvps, 'extra MVP')} to come" * bool(billing.extra_mvps)
        )
    if billing.cards is not None:
        yield f"Special Play cards: {billing.cards}, from any decks, one Magic Item at most"
