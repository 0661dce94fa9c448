"""Expensive mistakes: a full treasury is at risk after every match."""

from typing import Annotated

from attrs import frozen

from bb2025.business import Business
from commish import (
    BandRow,
    Between,
    Context,
    Row,
    Table,
    Team,
    caveat,
    find,
)


@frozen(kw_only=True)
class Risk(BandRow):
    results: tuple[str, ...]


@frozen(kw_only=True)
class Mistake(Row):
    name: str
    unit: Annotated[int, Between(1, 1_000_000, money=True)]
    lose_dice: str = ""
    keep_dice: str = ""
    keep_percent: Annotated[int, Between(0, 100)] = 100


EXPENSIVE_MISTAKES = Table("expensive_mistakes", Risk, "what a full treasury risks")
MISTAKES = Table("mistakes", Mistake, "what each kind of expensive mistake costs")


def _left_after(ctx: Context, team: Team, mistake: Mistake) -> tuple[int, str]:
    if dice := mistake.lose_dice or mistake.keep_dice:
        roll = ctx.roll(dice, "cost of the mistake", team)
        gold = roll * mistake.unit
        return team.treasury - gold if mistake.lose_dice else gold, f", {roll.told}"
    share = team.treasury * mistake.keep_percent // 100
    return share - share % mistake.unit, ""


def roll_mistakes(ctx: Context, business: Business) -> None:
    """With 100,000 or more in its treasury, it rolls for an expensive mistake."""
    team = business.team
    risk = ctx.look_up(EXPENSIVE_MISTAKES, team.treasury)
    if not risk.results:
        return
    roll = ctx.roll("D6", "expensive mistake", team)
    lead = f"Expensive mistakes, with {ctx.money(team.treasury)}: {roll.told}{caveat(risk.source)}"
    if roll > len(risk.results):
        ctx.say(f"{lead}, none")
        return
    mistake = find(risk.results[roll - 1], ctx.rows(MISTAKES), "mistake")
    left, told = _left_after(ctx, team, mistake)
    lost = team.treasury - min(max(left, 0), team.treasury)
    ctx.say(f"{lead}, {mistake.name}{told}: {team} lose {ctx.money(lost)}")
    ctx.pay(lost, f"expensive mistake ({mistake.name})", by=team)
