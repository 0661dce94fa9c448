"""A one-file plugin as written for release 0.1.0. It is never brought up to date."""

from typing import Annotated

from attrs import Factory, define, frozen

from commish import (
    Action,
    Adjustment,
    Argument,
    Count,
    Flag,
    Grid,
    Keys,
    Line,
    Money,
    Objection,
    Page,
    Plugin,
    Query,
    Step,
    TeamRef,
    adjusted_number,
    hookimpl,
    quoted,
)


@frozen
class Options:
    takings: Money = 3_000
    """What each barrel brings in at a match."""
    most_barrels: int = 5


PLUGIN = Plugin(version="1.0", options=Options, uses=("tabletop_common",))


@define
class Cellar:
    barrels: int = 0
    toasts: list[str] = Factory(list)


@frozen
class ReportKeys:
    rounds_bought: Count = 0


@frozen
class TeamKeys:
    barrels: Count = 0


@frozen
class StartKeys:
    happy_hour: bool = False


@define
class Stock(Action):
    """Buy barrels."""

    command = "tavern stock"

    team: TeamRef
    barrels: int
    price: Annotated[Money, Flag("--each")] = 1_000

    def run(self, ctx):
        team = ctx.league.team(self.team)
        cellar = team.state(Cellar)
        cellar.barrels += self.barrels
        if cellar.barrels > ctx.options(Options).most_barrels:
            ctx.require([Objection("cellar_full", "The cellar is full.")], where=team.name)
        ctx.pay(self.barrels * self.price, "barrels", by=team)
        ctx.say(f"{team} lay in {self.barrels}.")
        ctx.suggest(f"tavern list {quoted(team.name)}")
        ctx.suggest("ask the landlord")
        return {"barrels": cellar.barrels}


@define
class Toast(Action):
    """Drink to a win."""

    command = "tavern toast"
    hidden = True

    team: TeamRef

    def run(self, ctx):
        team = ctx.league.team(self.team)
        team.state(Cellar).toasts.append(ctx.ask("toast", "To whom?", ["Fans", "Referee"], team))


@define
class Cellars(Query):
    """List the cellars."""

    command = "tavern list"

    name: Annotated[str | None, Argument("TEAM")] = None

    def show(self, view):
        teams = [view.league.team(self.name)] if self.name else view.league.teams()
        cellars = {team.name: team.state(Cellar) for team in teams}
        rows = [[name, str(one.barrels), "; ".join(one.toasts)] for name, one in cellars.items()]
        grid = Grid(["Team", "Barrels", "Toasts"], rows, "Cellars")
        return Page(rows, ["Mind the step.", grid], ["tavern stock TEAM 1"])


@hookimpl
def commands():
    return [Stock, Toast, Cellars]


@hookimpl()
def keys():
    yield Keys("report.team", ReportKeys, ("rounds_bought",))
    yield Keys("team", TeamKeys)
    yield Keys("match start", StartKeys)


@hookimpl
def adjustments():
    def apply(ctx, team, player, typed):
        team.state(Cellar).barrels = adjusted_number(team.state(Cellar).barrels, typed)

    return Adjustment("casks", "team", "Barrels in the cellar.", apply)


@hookimpl(specname="winnings")
def bar_takings(ctx, team):
    return Line("bar", team.state(Cellar).barrels * ctx.options(Options).takings)


@hookimpl(specname="winnings")
def rounds_bought(lines, team=None, match=None, each=500):
    """The hook fills in the defaulted arguments that it has, and leaves the others."""
    rounds = match.report_of(team).keys(ReportKeys).rounds_bought
    return Line("rounds", lines.amount("bar") + rounds * each, "rounds")


@hookimpl
def check_purchase(purchase):
    if purchase.count > 20:
        return Objection(code="barred", message="That many are barred.")


@hookimpl
def check_retirement(team):
    return Objection("tab_open", f"{team} have not paid.")


@hookimpl
def waive(objection, team):
    if objection.code == "tab_open" and objection.message.startswith("A have not"):
        return True


@hookimpl
def arrange_match(ctx):
    if ctx.action.command == "match start" and ctx.keys(StartKeys).happy_hour:
        ctx.say("It is happy hour.")


@hookimpl
def rerolls(team):
    return Line("courage", 1) if team.state(Cellar).barrels else None


@hookimpl
def team_notes(team):
    return f"Barrels: {team.state(Cellar).barrels}"


def first_delivery(ctx, founding):
    """A team file may bring barrels."""
    founding.team.state(Cellar).barrels = founding.roster.keys(TeamKeys).barrels


def last_orders(ctx, match):
    """The winners owe a toast."""
    if match.winner:
        ctx.follow_up(match.winner, Toast(match.winner.id))


@hookimpl
def steps():
    yield Step("new_team", "first_delivery", first_delivery)
    yield Step("post_match", "last_orders", last_orders, after="winnings")
