"""Winnings, and what a result does to Dedicated Fans."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

import tabletop_common as tabletop
from bb2025.options import Options
from bb2025.pre_match import attendance, is_friendly
from commish import Between, Context, Keys, Line, Lines, Match, Rolled, Team, TeamReport, hookimpl


@frozen(kw_only=True)
class ResultKeys:
    stalled: bool = False
    """true if any of its players stalled."""
    dedicated_fans_change: Annotated[int | None, Between(-3, 1), Rolled()] = None
    """What came of the coach's own roll for Dedicated Fans."""


def pay_winnings(ctx: Context, match: Match) -> None:
    """Each team's winnings are worked out and paid. A friendly has none."""
    if not is_friendly(match):
        tabletop.pay_winnings(ctx, match)


def pay_walkover(ctx: Context, match: Match) -> None:
    """A team whose opponent forfeits wins a D6 of gold."""
    if winner := match.winner:
        roll = ctx.roll("D6", "winnings", winner)
        gold = roll * ctx.options(Options).winnings_unit
        ctx.say(f"Winnings: {roll.told} = {ctx.money(gold)} for {winner}")
        ctx.pay(gold, f"winnings against {match.opponent(winner)}", to=winner)


def _rolled_change(ctx: Context, match: Match, team: Team) -> tuple[int, str]:
    roll, fans = ctx.roll("D6", "dedicated fans", team), tabletop.fans_of(ctx, team)
    modifiers = tabletop.fan_factor_modifiers(ctx, match, team)
    total = Lines([Line("roll", roll, told=roll.told), *modifiers])
    told = ctx.working(total, money=False) if modifiers.lines else roll.told
    if match.winner is team:
        return int(total.total >= fans), f"Won, {told}"
    return -int(total.total < fans), f"Lost, {told}"


def _change(ctx: Context, match: Match, team: Team) -> tuple[int, str]:
    part, terms = match.report_of(team), tabletop.concession_of(ctx, match, team)
    reported = part.keys(ResultKeys).dedicated_fans_change
    if terms and not terms.fan_factor_dice:
        return -terms.fan_factor, "Conceded"
    if reported is not None:
        possible = [0] if not match.winner else [0, 1] if match.winner is team else [0, -1]
        if terms:  # 0 is for a team that had none to lose
            possible = [0, *(-lost for lost in ctx.totals(terms.fan_factor_dice))]
        if reported not in possible:
            message = f"this result cannot change its Dedicated Fans by {reported:+}."
            ctx.refuse("bad_fans_change", message, "Correct it, or take it out.", part.where)
        return reported, "As reported"
    if terms:
        roll = ctx.roll(terms.fan_factor_dice, "dedicated fans", team)
        return -roll, f"Conceded, {roll.told}"
    return _rolled_change(ctx, match, team) if match.winner else (0, "A draw")


def update_fans(ctx: Context, match: Match) -> None:
    """The winner may gain Dedicated Fans, and the loser may lose some."""
    for team in () if is_friendly(match) else match.teams:
        tabletop.change_fan_factor(ctx, team, *_change(ctx, match, team))


@hookimpl(codes=["reported", "attendance", "touchdowns", "no_stalling"])
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    part, unit = match.report_of(team), ctx.options(Options).winnings_unit
    if tabletop.concession_of(ctx, match, team):
        return
    if (reported := part.keys(tabletop.TeamKeys).winnings) is not None:
        yield Line("as reported", reported, "reported")
        return
    terms, fans = tabletop.concession_of(ctx, match, match.opponent(team)), attendance(match)
    takes_all = terms is not None and terms.winnings_to_opponent
    if takes_all:
        yield Line(f"for all of an attendance of {fans}", fans * unit, "attendance")
    else:
        yield Line(f"for half of an attendance of {fans}", fans * unit // 2, "attendance")
    if score := match.side(team).score:
        yield Line("touchdowns", score * unit)
    if not (takes_all or part.keys(ResultKeys).stalled):
        yield Line("no stalling", unit)


@hookimpl
def keys() -> Keys:
    return Keys("report.team", ResultKeys, blanks=("stalled",))


@hookimpl
def shorthand() -> tabletop.Word:
    return tabletop.Word("stalled", ("stalled", "stall"), value=True, of="team")


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if tabletop.in_a_line(ctx):
        return
    if not is_friendly(match) and ctx.confirm("stalled", f"Did anyone of {team} stall?", team):
        report.extra["stalled"] = True
