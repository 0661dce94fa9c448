"""Winnings, and the winner's second roll for them."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Line, Lines, Match, Ruling, Team, View, hookimpl
from jaded_pbbl.bank import exact
from jaded_pbbl.club_business import Aftermath, Business
from jaded_pbbl.offers import is_big_game
from jaded_pbbl.records import Mood

GOLD_PER_PIP = 10_000


@hookimpl(codes=["roll", "fame", "win", "big_game"])
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    if (reported := match.report_of(team).keys(tabletop.TeamKeys).winnings) is not None:
        yield Line("as reported", reported, "roll", "as reported")
        return
    roll, fame = ctx.roll("D6", "winnings", team), match.side(team).state(Mood).fame
    match.side(team).state(Aftermath).winnings_roll = int(roll)
    earned = [Line("roll", roll * GOLD_PER_PIP, told=roll.told)]
    if fame:
        earned.append(Line("FAME", fame * GOLD_PER_PIP, told=f"+{fame} FAME"))
    if match.winner is team:
        earned.append(Line("win", GOLD_PER_PIP, told="+1 win"))
    yield from earned
    if is_big_game(ctx, match):
        yield Line("big game", Lines(earned).total, told=f"doubled for the {match.round}")


@hookimpl
def reference(view: View) -> Ruling:
    return Ruling(
        "Winnings",
        f"{view.money(GOLD_PER_PIP)} a point: a D6, the team's FAME, and 1 for a win. A big game "
        "doubles it all. The winner may roll his die again, and then keeps the new roll.",
    )


def reroll_winnings(ctx: Context, business: Business) -> None:
    """The winner may roll his winnings die again, and must keep the new roll."""
    team, old = business.team, business.aftermath.winnings_roll
    if old is None or old == 6 or business.match.winner is not team:
        return
    prompt = f"Your winnings die was {old}. Roll it again?"
    if not ctx.confirm("reroll winnings", prompt, team, default=old <= 3):
        return
    roll = ctx.roll("D6", "winnings", team)
    pip = 2 * GOLD_PER_PIP if is_big_game(ctx, business.match) else GOLD_PER_PIP
    change = (roll - old) * pip
    if change > 0:
        ctx.pay(change, "winnings re-rolled", to=team)
    else:
        change = -exact(ctx, -change, "winnings re-rolled", by=team)
    ctx.say(f"Winnings re-rolled: {roll.told} in place of {old}, {ctx.money(change, signed=True)}")
