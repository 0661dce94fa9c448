"""What a match leaves each club to see to, in its own time."""

from collections.abc import Iterator
from typing import Annotated

from attrs import Factory, define, frozen

import tabletop_common as tabletop
from commish import (
    Action,
    Between,
    Context,
    Count,
    Keys,
    Match,
    Money,
    Objection,
    Player,
    Team,
    View,
    hookimpl,
)
from jaded_pbbl.bank import objections_to_balance
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.pre_match import PreMatchKeys
from jaded_pbbl.records import Club, FollowUp, Outlook, stars_of, talent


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


def _impossible_fans(view: View, match: Match, team: Team) -> Iterator[Objection]:
    if tabletop.concession_of(view, match, team):  # which has no roll to report
        return
    if match.winner is None:
        allowed, rule = 0, "after a draw, Fan Factor does not move."
    elif match.winner is team:
        allowed, rule = 1, "a winner's Fan Factor cannot fall."
    else:
        allowed, rule = -1, "a loser's Fan Factor cannot rise."
    if match.report_of(team).keys(tabletop.TeamKeys).fan_factor_change not in (None, 0, allowed):
        yield Objection("impossible_fan_factor", rule, fix="Correct `fan_factor_change`.")


def check_club_keys(ctx: Context, match: Match) -> None:
    """A report's Fan Factor change must fit the result, and its bank the limit."""
    with ctx.gathering():
        for team in match.teams:
            report = match.report_of(team)
            ctx.require(_impossible_fans(ctx, match, team), report.where)
            balance = report.keys(ClubKeys).bank or 0
            ctx.require(objections_to_balance(ctx, team, balance), report.where)


def hand_out_business(ctx: Context, match: Match) -> None:
    """Each club is left its own business: the 'after_match' sequence."""
    for star in market_of(ctx).unattached():
        star.misses = max(0, star.misses - 1)  # with no club, any match in the league will serve
    for team in match.teams:
        aftermath, report = match.side(team).state(Aftermath), match.report_of(team)
        # Again, as the report's casualties may since have made a concession an ordinary loss.
        ctx.require(_impossible_fans(ctx, match, team), report.where)
        aftermath.told = report.keys(ClubKeys)
        aftermath.fan_factor_change = report.keys(tabletop.TeamKeys).fan_factor_change
        aftermath.stalled = [star.id for star in stars_of(team) if talent(star).stalled]
        rolled = team.state(Outlook).rolled or report.keys(PreMatchKeys).events_rolled
        aftermath.events_owed = match.elsewhere and not rolled
        outlook = team.state(Outlook)
        outlook.rolled = outlook.apothecary_spent = False
        outlook.notes, outlook.half_price = [], 0
        team.state(Club).matches_since_auction += 1
        ctx.follow_up(team, AfterMatch(team.id, match.id))


@define
class AfterMatch(FollowUp):
    """One club's own business after a match."""

    command = "after match"

    match: int

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        ctx.heading(f"After the match: {team}")
        ctx.run("after_match", Business(ctx.league.match(self.match), team))


@hookimpl
def keys() -> Keys:
    return Keys("report.team", ClubKeys)


@hookimpl
def injured(match: Match, casualty: tabletop.Casualty) -> None:
    victim, opponent = casualty.player, match.opponent(casualty.team)
    if talent(victim).star:
        match.side(casualty.team).state(Aftermath).hurt_stars.append(victim.id)
    slain = any(injury.dead for injury in casualty.injuries) and tabletop.STAR not in victim.tags
    # One who played on may be killed twice, and leaves one body.
    usable = victim.stats["st"] <= 4 and not {"Regeneration", "Stunty"} & set(victim.skills)
    if slain and usable and not victim.left:
        theirs = match.side(opponent).state(Aftermath)
        if match.has(opponent, tabletop.NECROMANCER):
            theirs.raisable.append(victim.name)
        infectious = any("Nurgle's Rot" in one.skills for one in opponent.players)
        if infectious and "Decay" not in victim.skills:
            theirs.rottable.append(victim.name)


@hookimpl
def commands() -> type[Action]:
    return AfterMatch
