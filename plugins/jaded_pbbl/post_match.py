"""After the match. The result, EPs and winnings are settled at once; the rest is each club's own."""

from collections.abc import Iterator
from typing import Annotated

from attrs import Factory, define, frozen

import commish
import tabletop_common as tabletop
from commish import (
    Action,
    Between,
    Context,
    Count,
    Keys,
    Line,
    Lines,
    Match,
    Money,
    Player,
    Purchase,
    Team,
    TeamRef,
    View,
    hire,
    hookimpl,
    may_buy,
)
from jaded_pbbl import advancement, contracts, rosters
from jaded_pbbl.charts import TROPHIES
from jaded_pbbl.events.base import roll_events
from jaded_pbbl.inducements import is_big_game
from jaded_pbbl.market import auctions, trades
from jaded_pbbl.market.lots import market_of, match_fee
from jaded_pbbl.market.rookies import OFF_THE_LIST
from jaded_pbbl.options import Options
from jaded_pbbl.pre_match import PreMatchKeys
from jaded_pbbl.quirks.base import (
    disillusion,
    gain_random_quirk,
    holding,
    keep_quirky,
    quirks_of,
    shed,
)
from jaded_pbbl.quirks.on_pitch import Mood
from jaded_pbbl.records import FREEBOOTER, JOURNEYMAN, Club, Outlook, level_earned, stars_of, talent

GOLD_PER_PIP = 10_000


@frozen(kw_only=True)
class ClubKeys:
    bank: Money | None = None
    """What the bank should hold afterwards."""
    keep: list[Annotated[int, Between(1, 99)]] | None = None
    """The shirt numbers of the journeymen that it buys, or [] for none."""
    raise_zombie: bool | None = None
    """Whether its Necromancer raised a victim."""
    rotters: Count | None = None
    """How many of its victims were killed by a player with Nurgle's Rot."""


@define
class Aftermath:
    """What one side's own business needs to know of the match and its report."""

    told: ClubKeys = Factory(ClubKeys)
    fan_factor_change: int | None = None
    winnings_roll: int | None = None
    stalled: list[str] = Factory(list)
    """The Stars whose disputes stalled before the final whistle."""
    hurt_stars: list[str] = Factory(list)
    raisable: list[str] = Factory(list)
    rottable: list[str] = Factory(list)
    events_owed: bool = False


@frozen
class Business:
    """The subject of the 'after_match' sequence: one team, after one match."""

    match: Match
    team: Team

    @property
    def aftermath(self) -> Aftermath:
        return self.match.side(self.team).state(Aftermath)

    def freebooters(self, view: View) -> list[Player]:
        market = market_of(view)
        return [star for star in market.freebooters if market.engaged.get(star.id) == self.team.id]


def allocate_eps(ctx: Context, match: Match) -> None:
    """Allocate MVPs and EPs."""
    for team in match.teams:
        for player, earned in tabletop.allocate_experience(ctx, match, team).items():
            if [line.code for line in earned] not in ([], ["appearing"]):
                tabletop.tell_experience(ctx, player, earned)
        fallen = [p for p in ctx.league.lineup(match, team) if p.left == "dead" and not p.temporary]
        for star in stars_of(team) + fallen:
            for quirk, held in quirks_of(ctx, star):
                quirk.after_match(ctx, match, team, star, held)


def hand_out_business(ctx: Context, match: Match) -> None:
    """Each club is left its own business: the 'after_match' sequence."""
    for star in market_of(ctx).unattached():
        star.misses = max(0, star.misses - 1)  # with no club, any match in the league will serve
    for team in match.teams:
        aftermath, report = match.side(team).state(Aftermath), match.report_of(team)
        aftermath.told = report.keys(ClubKeys)
        aftermath.fan_factor_change = report.keys(tabletop.TeamKeys).fan_factor_change
        aftermath.stalled = [star.id for star in stars_of(team) if talent(star).stalled]
        rolled = team.state(Outlook).rolled or report.keys(PreMatchKeys).events_rolled
        aftermath.events_owed = match.elsewhere and not rolled
        outlook = team.state(Outlook)
        outlook.rolled, outlook.notes, outlook.half_price, outlook.apothecary_spent = (
            False,
            [],
            0,
            False,
        )
        team.state(Club).matches_since_auction += 1
        ctx.follow_up(team, AfterMatch(team.id, match.id))


@define
class AfterMatch(Action):
    """One club's own business after a match."""

    command = "after match"
    cancellable = False
    hidden = True

    team: TeamRef
    match: int

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        ctx.heading(f"After the match: {team}")
        ctx.run("after_match", Business(ctx.league.match(self.match), team))


def improve(ctx: Context, business: Business) -> None:
    """Improvement rolls, for the club's players and the Freebooters that it hired."""
    commish.take_advances(ctx, business.team)
    for star in business.freebooters(ctx):
        while level_earned(ctx, star) > talent(star).level:
            advancement.next_level(ctx, business.team, star)


def react(ctx: Context, business: Business) -> None:
    """A Star who was a casualty gains a Quirk, and a concession may leave Stars Disillusioned."""
    team = business.team
    for star in stars_of(team) + business.freebooters(ctx):
        if star.id in business.aftermath.hurt_stars and (
            star in team.players or FREEBOOTER in star.tags
        ):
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


def reroll_winnings(ctx: Context, business: Business) -> None:
    """The winner may roll his winnings die again, and must keep the new roll."""
    team, old = business.team, business.aftermath.winnings_roll
    if old is None or old == 6 or business.match.winner is not team:
        return
    if ctx.confirm(
        "reroll winnings", f"Your winnings die was {old}. Roll it again?", team, default=old <= 3
    ):
        roll = ctx.roll("D6", "winnings", team)
        change = max(
            (roll - old) * GOLD_PER_PIP * (1 + is_big_game(ctx, business.match)), -team.treasury
        )
        ctx.pay(
            abs(change),
            "winnings re-rolled",
            to=team if change > 0 else None,
            by=None if change > 0 else team,
        )
        ctx.say(
            f"Winnings re-rolled: {roll.told} in place of {old}, {ctx.money(change, signed=True)}"
        )


def settle_down(ctx: Context, business: Business) -> None:
    """After a win, a Freebooter offers on a 6 to stay, for one more match fee."""
    team, market = business.team, market_of(ctx)
    for star in business.freebooters(ctx):
        del market.engaged[star.id]
        if business.match.winner is not team:
            continue
        roll, fee = ctx.roll("D6", "settling down", star), match_fee(ctx, team, star)
        ctx.say(
            f"{star.name} offers to stay on a 6: {roll.told}"
            + f", for {ctx.money(fee)}" * (roll == 6)
        )
        if (
            roll < 6
            or fee > team.treasury
            or not ctx.confirm("settle", f"Sign {star.name} for {ctx.money(fee)}?", team, star)
        ):
            continue
        if contracts.make_room(ctx, team, star, "settled") and fee <= team.treasury:
            ctx.pay(fee, f"{star.name} settles down", by=team)
            market.freebooters.remove(star)
            star.tags.remove(FREEBOOTER)
            if held := holding(star, "Loner"):
                shed(ctx, star, held)
            keep_quirky(ctx, team, star)
            ctx.say(f"{star.name} signs for {team}.")
            ctx.sign(team, star, "settled")


def resume_disputes(ctx: Context, business: Business) -> None:
    """Stalled Contract Disputes are rolled again."""
    for star in stars_of(business.team):
        talent(star).disputed = False
        if (
            star.id in business.aftermath.stalled
            and talent(star).stalled
            and star in business.team.players
        ):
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
        total = Lines(
            [Line("roll", roll, told=roll.told), *tabletop.fan_factor_modifiers(ctx, match, team)]
        )
        change = int(total.total > now) if match.winner is team else -int(total.total < now)
        tabletop.change_fan_factor(
            ctx, team, change, f"Fan Factor roll: {ctx.working(total, money=False)}"
        )


def use_bank(ctx: Context, business: Business) -> None:
    """Money moves to or from the bank, if the report asks. `team bank` does it later."""
    team, wanted = business.team, business.aftermath.told.bank
    if wanted is not None:
        limit = min(ctx.options(Options).bank_limit, team.state(Club).bank + team.treasury)
        rosters.set_bank(ctx, team, min(wanted, limit))


def _recruit_the_dead(ctx: Context, team: Team, position: str, names: list[str]) -> None:
    for name in names:
        purchase = Purchase(team, ctx.position(team, position))
        if may_buy(ctx, purchase, price=0):
            hire(ctx, purchase, price=0, name=name)
        else:
            ctx.say(f"{team} have no room for {name} as a {position}.")


def take_recruits(ctx: Context, business: Business) -> None:
    """The dead are raised or rot, journeymen may be kept, and auction wins are signed."""
    team, aftermath, told = business.team, business.aftermath, business.aftermath.told
    offered = [position.name for position in tabletop.list_of(ctx, team).positions]
    if aftermath.raisable and told.raise_zombie is not False and "Zombie" in offered:
        options: list[str | None] = [*aftermath.raisable, None]
        name = (
            options[0]
            if told.raise_zombie
            else ctx.ask("zombie", "Whom does the Necromancer raise?", options, team)
        )
        _recruit_the_dead(ctx, team, "Zombie", [name] if name else [])
    if aftermath.rottable and "Rotter" in offered:
        most = len(aftermath.rottable)
        prompt = f"How many of {', '.join(aftermath.rottable)} did a player with Nurgle's Rot kill?"
        number = (
            ctx.ask_number("rotters", prompt, range(most + 1), team, default=most)
            if told.rotters is None
            else told.rotters
        )
        _recruit_the_dead(ctx, team, "Rotter", aftermath.rottable[:number])
    for player in ctx.league.lineup(business.match, team):
        if JOURNEYMAN in player.tags and player.left == "end of hire":
            _offer_journeyman(ctx, team, player, told.keep)
    auctions.sign_wins(ctx, team)
    commish.take_advances(ctx, team)


def _offer_journeyman(ctx: Context, team: Team, player: Player, keep: list[int] | None) -> None:
    purchase = Purchase(team, tabletop.profile_of(ctx, player))
    price = ctx.price(purchase).total
    if not may_buy(ctx, purchase):
        if keep and player.number in keep:
            ctx.say(f"{team} have no room or no money for {player}.")
        return
    prompt = f"Keep {player}, on {player.experience} EPs, for {ctx.money(price)}?"
    if (
        player.number in keep
        if keep is not None
        else ctx.confirm("keep journeyman", prompt, team, player)
    ):
        ctx.pay(price, f"{player.position}, a journeyman", by=team)
        player.tags.remove(JOURNEYMAN)
        player.skills = [skill for skill in player.skills if skill != "Loner"]
        player.temporary, talent(player).potential = False, OFF_THE_LIST
        ctx.say(f"{team} keep {player} for {ctx.money(price)}.")
        ctx.sign(team, player, "kept")


def return_loans(ctx: Context, business: Business) -> None:
    """Loans that have run their course go home."""
    trades.run_down_loans(ctx, business.team)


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


@hookimpl
def keys() -> Keys:
    return Keys("report.team", ClubKeys)


@hookimpl
def injured(match: Match, casualty: tabletop.Casualty) -> None:
    victim, opponent = casualty.player, match.opponent(casualty.team)
    if talent(victim).star:
        match.side(casualty.team).state(Aftermath).hurt_stars.append(victim.id)
    slain = any(injury.dead for injury in casualty.injuries) and tabletop.STAR not in victim.tags
    if slain and victim.stats["st"] <= 4 and not {"Regeneration", "Stunty"} & set(victim.skills):
        theirs = match.side(opponent).state(Aftermath)
        if match.has(opponent, tabletop.NECROMANCER):
            theirs.raisable.append(victim.name)
        if "Decay" not in victim.skills and any(
            "Nurgle's Rot" in one.skills for one in opponent.players
        ):
            theirs.rottable.append(victim.name)


@hookimpl
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    if (reported := match.report_of(team).keys(tabletop.TeamKeys).winnings) is not None:
        yield Line("as reported", reported, "roll", "as reported")
        return
    roll, fame = ctx.roll("D6", "winnings", team), match.side(team).state(Mood).fame
    match.side(team).state(Aftermath).winnings_roll = int(roll)
    earned = [Line("roll", roll * GOLD_PER_PIP, told=roll.told)]
    earned += [Line("FAME", fame * GOLD_PER_PIP, told=f"+{fame} FAME")] * bool(fame)
    earned += [Line("win", GOLD_PER_PIP, told="+1 win")] * (match.winner is team)
    yield from earned
    if is_big_game(ctx, match):
        yield Line("big game", Lines(earned).total, told=f"doubled for the {match.round}")


@hookimpl
def fan_factor_modifier(team: Team) -> Line | None:
    stars = len(stars_of(team))
    modifier = -1 if not stars else 2 if stars >= 5 else 1 if stars >= 3 else 0
    return Line(f"for {stars or 'no'} Stars", modifier, "stars") if modifier else None


@hookimpl
def trophies(view: View) -> list[str]:
    return [trophy.name for trophy in view.rows(TROPHIES)]


@hookimpl
def trophy_names(view: View) -> list[str]:
    return trophies(view)


@hookimpl
def crowned(ctx: Context, season: commish.Season, champion: Team) -> None:
    tabletop.hand_over(ctx, season.trophy, champion)


@define
class LoseHeart(Action):
    """A club's Stars take a forfeit as they would a concession."""

    command = "star lose heart"
    hidden = True
    cancellable = False

    team: TeamRef
    match: int | None = None
    """It tells two forfeits in one command apart."""

    def run(self, ctx: Context) -> None:
        lose_heart(ctx, ctx.league.team(self.team))


@hookimpl
def forfeit_penalised(ctx: Context, team: Team) -> None:
    if stars_of(team):
        ctx.follow_up(team, LoseHeart(team.id, ctx.match.id if ctx.match else None))
