"""After the match: fan factor, departures, purchases and the new Team Rating."""

from collections.abc import Iterator
from typing import Annotated, Literal

from attrs import Factory, frozen

import tabletop_common as tabletop
from commish import (
    Context,
    Count,
    Keys,
    Line,
    Lines,
    Match,
    OneOf,
    Purchase,
    RolledRow,
    Row,
    Table,
    Team,
    View,
    buy,
    caveat,
    dismiss_hires,
    hire,
    hookimpl,
)
from third_edition.options import Options
from third_edition.signings import PositionName, Signing, position_called, signing


@frozen(kw_only=True)
class FanFactorRoll(RolledRow):
    change: int


@frozen(kw_only=True)
class Modifier(Row):
    event: Literal["won", "lost", "touchdowns", "casualties", "semi-final", "final"]
    modifier: int
    at_least: Count = 1


FAN_FACTOR_ROLL = Table("fan_factor", FanFactorRoll, "how fan factor moves after a match")
FAN_FACTOR_MODIFIERS = Table("fan_factor_modifiers", Modifier, "what is added to that roll")


ItemName = Annotated[str, OneOf(lambda view, team: view.items(team) if team else [])]


@frozen(kw_only=True)
class PurchaseKeys:
    hire: list[PositionName | Signing] = Factory(list)
    """Players hired straight after the match, like ["Blitzer", { position = "Catcher", from =
    "Human" }]. Each may also have a `name` and a `number`."""
    buy: dict[ItemName, Count] = Factory(dict)
    """Anything else bought then, like { rerolls = 1 }."""


def roll_fan_factor(ctx: Context, match: Match) -> None:
    """Roll on the Fan Factor table."""
    for team in match.teams:
        reported = match.report_of(team).keys(tabletop.TeamKeys).fan_factor_change
        if terms := tabletop.concession_of(ctx, match, team):
            change, why = -terms.fan_factor, f"Conceded{caveat(terms.source)}"
        elif reported is not None:
            change, why = reported, "As reported"
            _doubt(ctx, match, team, reported)
        else:
            roll = ctx.roll_on(FAN_FACTOR_ROLL, team)
            modifiers = tabletop.fan_factor_modifiers(ctx, match, team)
            total = Lines([Line("roll", roll, told=roll.told), *modifiers])
            row = ctx.look_up(FAN_FACTOR_ROLL, total.total)
            change = row.change
            why = f"Fan factor roll: {ctx.working(total, money=False)}{caveat(row.source)}"
        tabletop.change_fan_factor(ctx, team, change, why)


def _doubt(ctx: Context, match: Match, team: Team, change: int) -> None:
    """Only a warning, since a report need not give all that modified the roll."""
    bonus = tabletop.fan_factor_modifiers(ctx, match, team).total
    dice = ctx.rules.loaded(FAN_FACTOR_ROLL).dice
    rolls = ctx.totals(dice.name) if dice else ()
    if all(ctx.look_up(FAN_FACTOR_ROLL, roll + bonus).change != change for roll in rolls):
        ctx.say(f"No fan factor roll at {bonus:+} gives {team} a change of {change}: check it.")


def see_off_leavers(ctx: Context, match: Match) -> None:
    """Freebooters go, and the best players may desert a team that conceded."""
    dismiss_hires(ctx, match)
    for team in match.teams:
        terms = tabletop.concession_of(ctx, match, team)
        if not (terms and terms.desertions):
            continue
        for player in list(team.players):
            if player.experience >= ctx.options(Options).deserters_from:
                roll = ctx.roll("D6", "desertion", player)
                verdict = f"walks out on {team}" if roll <= 3 else "stays"
                ctx.say(f"After the concession: {roll.told}, {player} {verdict} [unverified]")
                if roll <= 3:
                    ctx.release(team, player, "deserted")


def make_purchases(ctx: Context, match: Match) -> None:
    """Make the purchases that the report lists. Others can wait until the next match."""
    with ctx.gathering():
        for team in match.teams:
            report = match.report_of(team)
            wanted, where = report.keys(PurchaseKeys), report.where
            for one in map(signing, wanted.hire):
                with ctx.noting():
                    position = position_called(ctx, team, one.position, one.from_list, where)
                    purchase = Purchase(team, position)
                    hire(ctx, purchase, name=one.name, number=one.number, where=where)
            for name, number in wanted.buy.items():
                with ctx.noting():
                    if number:
                        buy(ctx, Purchase(team, ctx.item(team, name, where), number), where=where)
    for team in match.teams if ctx.watched else ():
        fit = len(ctx.fit_players(team))
        ctx.say(f"Purchases: {team} have {ctx.money(team.treasury)} to spend and {fit} fit players")
        if fit < tabletop.roster_limits(ctx, team)[0]:
            ctx.suggest("team prices", team=team.name)


def work_out_rating(ctx: Context, match: Match) -> None:
    """Work out each team's new Team Rating."""
    for team in match.teams:
        tell_rating(ctx, team)


def tell_rating(ctx: Context, team: Team) -> None:
    if ctx.watched:
        working = ctx.working(ctx.team_rating(team), money=False).removeprefix("+")
        ctx.say(f"Team Rating: {working} for {team}")


@hookimpl
def keys() -> Keys:
    return Keys("report.team", PurchaseKeys)


@hookimpl
def concession_terms() -> tabletop.Concession:
    return tabletop.Concession(source="unverified")


@hookimpl(codes=["won", "lost", "touchdowns", "casualties", "semi_final", "final"])
def fan_factor_modifier(view: View, match: Match, team: Team) -> Iterator[Line]:
    side = match.side(team)
    happened = {
        "won": match.winner is team,
        "lost": match.winner is match.opponent(team),
        "touchdowns": side.score,
        "casualties": side.tallies.get("casualties", 0),
        match.round: True,
    }
    for row in view.rows(FAN_FACTOR_MODIFIERS):
        if happened.get(row.event, 0) >= row.at_least:
            yield Line(row.event, row.modifier, source=row.source)
