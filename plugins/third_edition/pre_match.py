"""Before a kick-off: the handicap, Special Play cards, niggling injuries and re-rolls."""

from collections.abc import Iterator

from attrs import define, frozen

import tabletop_common as tabletop
from commish import (
    BandRow,
    Context,
    Count,
    Line,
    Match,
    Player,
    RolledRow,
    Table,
    Team,
    View,
    caveat,
    count,
    hookimpl,
)
from third_edition.trophies import held_by


@frozen(kw_only=True)
class Handicap(BandRow):
    cards: Count
    mvps: Count


@frozen(kw_only=True)
class CardDraw(RolledRow):
    cards: Count


HANDICAP = Table("handicap", Handicap, "what the lower-rated team gets, by the gap in rating")
CARD_DRAW = Table("card_draw", CardDraw, "how many Special Play cards a coach takes")


@define
class Billing:
    """What is fixed for one side before the kick-off."""

    rating: int | None = None
    extra_cards: int = 0
    extra_mvps: int = 0
    cards: int | None = None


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
        extras = f", +{billing.extra_cards} handicap" if billing.extra_cards else ""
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
        if flared := sum(roll == 1 for roll in rolls):
            match.side(team).bench(player, "niggling injury")
            match.side(team).state(tabletop.Infirmary).niggled[player.id] = flared
        told = ", ".join(roll.told for roll in rolls)
        ctx.say(f"{who}: {told}, {'he is out' if flared else 'he plays'}")


def start_period(ctx: Context, match: Match) -> None:
    """The second half starts with full re-rolls; overtime with what is left."""
    if match.period > 3:
        ctx.refuse("no_more_halves", f"Match {match.id} is in overtime already.", waivable=False)
    if match.period == 3:
        ctx.say("Overtime: the first touchdown wins. [unverified]")
        return
    rerolls = (f"{team} {tabletop.team_rerolls(ctx, match, team).total}" for team in match.teams)
    ctx.say(f"Second half. Re-rolls: {', '.join(rerolls)}")


@hookimpl(codes=["handicap"])
def mvps(match: Match, team: Team) -> Line | None:
    extra = match.side(team).state(Billing).extra_mvps
    return Line("handicap", extra) if extra else None


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    billing = match.side(team).state(Billing)
    if billing.rating is not None:
        extra = f", with {count(billing.extra_mvps, 'extra MVP')} to come"
        yield f"Team Rating {billing.rating}{extra if billing.extra_mvps else ''}"
    if billing.cards is not None:
        yield f"Special Play cards: {billing.cards}, from any decks, one Magic Item at most"
