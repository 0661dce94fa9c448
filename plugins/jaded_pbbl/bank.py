"""The bank, and payments that a club cannot refuse."""

from collections.abc import Iterator
from typing import Any

from attrs import define

from commish import (
    Action,
    Context,
    Money,
    Objection,
    Team,
    TeamRef,
    View,
    between_matches,
    hookimpl,
)
from jaded_pbbl.options import Options
from jaded_pbbl.records import Club


def over_the_limit(view: View, team: Team, balance: int) -> Iterator[Objection]:
    if balance > (limit := view.options(Options).bank_limit):
        message = f"The bank of {team} holds {view.money(limit)} at most."
        yield Objection("bank_full", message, fix="Put less in it.")


def objections_to_balance(view: View, team: Team, balance: int) -> list[Objection]:
    return list(over_the_limit(view, team, balance)) if balance > team.state(Club).bank else []


def _transfer(ctx: Context, team: Team, balance: int) -> None:
    club = team.state(Club)
    if balance > club.bank:
        ctx.pay(balance - club.bank, "to the bank", by=team)
    else:
        ctx.pay(club.bank - balance, "from the bank", to=team)
    club.bank = balance
    ctx.say(f"{team}: {ctx.money(balance)} in the bank, {ctx.money(team.treasury)} in the treasury")


def set_bank(ctx: Context, team: Team, balance: int) -> None:
    """The coach's own transfer, by `team bank` or in a report."""
    club = team.state(Club)
    ctx.require(objections_to_balance(ctx, team, balance))
    if balance != club.bank and ctx.options(Options).bank_once:
        if club.banked_after == (games := ctx.league.games_played(team)):
            ctx.refuse(
                "bank_used", f"{team} has used its bank already.", "Wait for its next match."
            )
        club.banked_after = games
    _transfer(ctx, team, balance)


def raise_funds(ctx: Context, team: Team, amount: int) -> None:
    """For a sum that has to be paid, the bank makes up what the treasury lacks, as far as it can."""
    held, short = team.state(Club).bank, amount + team.debt - team.treasury
    if held and amount > team.treasury and not ctx.rules.predate("0.3.0"):
        _transfer(ctx, team, max(0, held - short))


def exact(ctx: Context, amount: int, why: str, by: Team, to: Team | None = None) -> int:
    """Take it from the treasury, then from the bank; the rest is owed. Returns what was paid."""
    if ctx.rules.predate("0.3.0"):
        amount = min(amount, by.treasury)
    raise_funds(ctx, by, amount)
    ctx.pay(amount, why, by=by, to=to, or_owe=True)
    return amount


@define
class Bank(Action):
    """Move money between the treasury and the bank, once between matches."""

    command = "team bank"
    example = '"Brine Rats" 60k'
    for_coach_of = "team"

    team: TeamRef
    balance: Money
    """What the bank should hold: 0 takes everything out."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        set_bank(ctx, team, self.balance)
        return {"bank": self.balance, "treasury": team.treasury}


@hookimpl
def commands() -> type[Action]:
    return Bank
