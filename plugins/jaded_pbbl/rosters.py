"""What can be bought off the list, the bank, trophies, and team value."""

from collections.abc import Iterator
from typing import Any

from attrs import define

import tabletop_common as tabletop
from commish import (
    Action,
    Context,
    Item,
    Line,
    Money,
    Objection,
    Position,
    Purchase,
    Season,
    Team,
    TeamRef,
    View,
    between_matches,
    hookimpl,
)
from jaded_pbbl.charts import TROPHIES
from jaded_pbbl.options import Options
from jaded_pbbl.records import Club, Outlook, foreigners, is_lineman

GOLD_PER_POINT = 10_000


def set_bank(ctx: Context, team: Team, balance: int) -> None:
    club, limit = team.state(Club), ctx.options(Options).bank_limit
    if balance > max(limit, club.bank):
        ctx.refuse("bank_full", f"The bank holds {ctx.money(limit)} at most.")
    if balance > club.bank:
        ctx.pay(balance - club.bank, "to the bank", by=team)
    else:
        ctx.pay(club.bank - balance, "from the bank", to=team)
    club.bank = balance
    ctx.say(f"{team}: {ctx.money(balance)} in the bank, {ctx.money(team.treasury)} in the treasury")


@define
class Bank(Action):
    """Move money between the treasury and the bank, where it is outside the team's value."""

    command = "team bank"
    example = '"Brine Rats" 60k'

    team: TeamRef
    balance: Money
    """What the bank should hold: 0 takes everything out."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        set_bank(ctx, team, self.balance)
        return {"bank": self.balance, "treasury": team.treasury}


@hookimpl(codes=["freebooters_only", "auction_only"])
def check_purchase(purchase: Purchase) -> Iterator[Objection]:
    what, team = purchase.what, purchase.team
    if isinstance(what, Position):
        if tabletop.STAR in what.tags:
            yield Objection("freebooters_only", f"{what.name} can only be induced, match by match.")
        elif what.team_list != team.team_list or not (purchase.founding or is_lineman(what)):
            message = f"A {what.team_list} {what.name} has to be won at auction, or got from another team."
            yield Objection("auction_only", message)


@hookimpl(codes=["foreigners"])
def price(view: View, purchase: Purchase) -> Line | None:
    each = view.options(Options).foreigner_reroll_surcharge
    if each and isinstance(purchase.what, Item) and purchase.what.key == tabletop.REROLLS:
        return Line("foreigners", each * len(foreigners(view, purchase.team)))
    return None


@hookimpl(codes=["players", "journeymen", "trophy", "treasury"])
def team_value(view: View, team: Team) -> Iterator[Line]:
    options = view.options(Options)
    fit = [player for player in view.fit_players(team) if not player.temporary]
    yield from tabletop.worth_of_players(view, team, fit)
    if (short := options.journeymen_up_to - len(fit)) > 0:
        yield Line(f"journeymen x{short}", short * tabletop.lineman(view, team).cost, "journeymen")
    yield from tabletop.worth_of_assets(view, team)
    for trophy in tabletop.trophies_of(view, team):
        yield Line(f"{trophy} re-roll", tabletop.list_of(view, team).reroll_cost, "trophy")
    yield Line("treasury", team.treasury, source="unverified")


@hookimpl(codes=["worth"])
def team_rating(view: View, team: Team) -> Line:
    value = view.team_value(team).total
    return Line(f"for a value of {view.money(value)}", value // GOLD_PER_POINT, "worth")


@hookimpl
def trophies(view: View) -> list[str]:
    return [trophy.name for trophy in view.rows(TROPHIES)]


@hookimpl
def trophy_names(view: View) -> list[str]:
    return trophies(view)


@hookimpl
def crowned(ctx: Context, season: Season, champion: Team) -> None:
    tabletop.hand_over(ctx, season.trophy, champion)


@hookimpl(codes=["trophy"])
def rerolls(view: View, team: Team) -> list[Line]:
    return [Line(trophy, 1, "trophy") for trophy in tabletop.trophies_of(view, team)]


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    club, outlook = team.state(Club), team.state(Outlook)
    yield f"Bank {view.money(club.bank)}"
    if club.specialists:
        yield f"Specialist coaches: {', '.join(club.specialists)}"
    if club.pre_contracts:
        yield "Has a Pre-contract Agreement for the next auction."
    if club.banned:
        yield "Banned from the next auction."
    yield from (f"Next match: {note}" for note in outlook.notes)


@hookimpl
def commands() -> type[Action]:
    return Bank
