"""The steps of a club's own business after a match."""

from attrs import define

import tabletop_common as tabletop
from commish import Action, Context, Line, Team, hookimpl, take_advances
from jaded_pbbl import advancement, contracts
from jaded_pbbl.bank import set_bank
from jaded_pbbl.club_business import Business
from jaded_pbbl.draws import modified
from jaded_pbbl.events.event import roll_events
from jaded_pbbl.market.loans import end_loan
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.gaining import disillusion, gain_random_quirk
from jaded_pbbl.records import FREEBOOTER, Club, FollowUp, level_earned, stars_of, talent


def improve(ctx: Context, business: Business) -> None:
    """Improvement rolls, for the club's players and the Freebooters that it hired."""
    take_advances(ctx, business.team)
    for star in business.freebooters(ctx):
        while level_earned(ctx, star) > talent(star).level:
            advancement.next_level(ctx, business.team, star)


def react(ctx: Context, business: Business) -> None:
    """A Star who was a casualty gains a Quirk, and a concession may leave Stars Disillusioned."""
    team = business.team
    for star in stars_of(team) + business.freebooters(ctx):
        still_here = star in team.players or FREEBOOTER in star.tags
        if still_here and star.id in business.aftermath.hurt_stars:
            ctx.say(f"{star.name} is shaken by his injury")
            gain_random_quirk(ctx, team, star)
    if tabletop.concession_of(ctx, business.match, team):
        lose_heart(ctx, team)


def lose_heart(ctx: Context, team: Team) -> None:
    for star in stars_of(team):
        roll = ctx.roll("D6", "concession", star)
        ctx.say(f"{star} minds the concession on 5+: {roll.told}, +{talent(star).level} level")
        if roll + talent(star).level >= 5:
            disillusion(ctx, team, star)


def resume_disputes(ctx: Context, business: Business) -> None:
    """Stalled Contract Disputes are rolled again."""
    for star in stars_of(business.team):
        talent(star).disputed = False
        stalled = star.id in business.aftermath.stalled and talent(star).stalled
        if stalled and star in business.team.players:
            contracts.dispute(ctx, business.team, star)


def roll_fan_factor(ctx: Context, business: Business) -> None:
    """2D6, modified by the Stars: a winner rises if over his Fan Factor, a loser falls if under."""
    match, team = business.match, business.team
    if terms := tabletop.concession_of(ctx, match, team):
        tabletop.change_fan_factor(ctx, team, -terms.fan_factor, "Conceded")
    elif (reported := business.aftermath.fan_factor_change) is not None:
        tabletop.change_fan_factor(ctx, team, reported, "As reported")
    elif match.winner:
        roll, now = ctx.roll("2D6", "fan factor", team), team.has(tabletop.FAN_FACTOR)
        total = modified(roll, *tabletop.fan_factor_modifiers(ctx, match, team))
        change = 0
        if match.winner is team and total.total > now:
            change = 1
        elif match.winner is not team and total.total < now:
            change = -1
        why = f"Fan Factor roll: {ctx.working(total, money=False)}"
        tabletop.change_fan_factor(ctx, team, change, why)


def use_bank(ctx: Context, business: Business) -> None:
    """Money moves to or from the bank, if the report asks. A coach can also do it later."""
    team, wanted = business.team, business.aftermath.told.bank
    if wanted is not None:
        # The report was written before the winnings were known, so it gets what there is.
        held, most = team.state(Club).bank, ctx.options(Options).bank_limit
        if not ctx.rules.predate("0.3.0"):
            most = max(most, held)
        set_bank(ctx, team, min(wanted, most, held + team.treasury))


def return_loans(ctx: Context, business: Business) -> None:
    """Loans that have run their course go home."""
    for loan in [loan for loan in market_of(ctx).loans if loan.borrower == business.team.id]:
        loan.matches = max(0, loan.matches - 1)
        if not loan.matches:
            end_loan(ctx, loan)


def late_events(ctx: Context, business: Business) -> None:
    """A match played elsewhere has its Random Events now. They bear on the next."""
    if business.aftermath.events_owed:
        roll_events(ctx, business.team)


def tell_value(ctx: Context, business: Business) -> None:
    """The new team value."""
    team = business.team
    if ctx.watched:
        value, treasury = ctx.money(ctx.team_value(team).total), ctx.money(team.treasury)
        ctx.say(f"Team value {value}, with {treasury} in the treasury")


@hookimpl(codes=["stars"])
def fan_factor_modifier(team: Team) -> Line | None:
    stars = len(stars_of(team))
    modifier = -1 if not stars else 2 if stars >= 5 else 1 if stars >= 3 else 0
    return Line(f"for {stars or 'no'} Stars", modifier, "stars") if modifier else None


@define
class LoseHeart(FollowUp):
    """A club's Stars take a forfeit as they would a concession."""

    command = "star lose heart"

    match: int | None = None
    """It tells two forfeits in one command apart."""

    def run(self, ctx: Context) -> None:
        lose_heart(ctx, ctx.league.team(self.team))


@hookimpl
def forfeit_penalised(ctx: Context, team: Team) -> None:
    if stars_of(team):
        ctx.follow_up(team, LoseHeart(team.id, ctx.match.id if ctx.match else None))


@hookimpl
def commands() -> type[Action]:
    return LoseHeart
