"""What this folder gives every league."""

from collections.abc import Iterator

from commish.engine.actions import Action, Adjustment, Query
from commish.engine.context import Context
from commish.engine.steps import Step
from commish.engine.view import View
from commish.errors import Objection
from commish.hooks.markers import hookimpl
from commish.model.catalogue import Item, Purchase
from commish.model.lines import Line
from commish.model.measures import Figures
from commish.model.teams import Player, Team
from commish.teams import adoption, founding
from commish.teams.adjust import Adjust
from commish.teams.adjustments import ADJUSTMENTS
from commish.teams.adoption import AdoptTeams
from commish.teams.advancement import Improve
from commish.teams.coach_commands import AddCoach, ListCoaches, MergeCoaches, RenameCoach, ShowCoach
from commish.teams.figures import player_figures, team_figures
from commish.teams.founding import AddTeams, NewTeam
from commish.teams.pages import ExplainTeam, ListTeams, ShowPrices, ShowTeam
from commish.teams.purchases import Buy, Dismiss, Fire, Hire


@hookimpl
def commands() -> Iterator[type[Action] | type[Query]]:
    yield from (NewTeam, AddTeams, AdoptTeams, ShowTeam, ListTeams, ExplainTeam, ShowPrices)
    yield from (Hire, Fire, Buy, Dismiss, Improve, Adjust)
    yield from (ListCoaches, ShowCoach, AddCoach, RenameCoach, MergeCoaches)


@hookimpl
def steps() -> tuple[Step, ...]:
    return (*founding.STEPS, *adoption.STEPS)


@hookimpl
def adjustments() -> tuple[Adjustment, ...]:
    return ADJUSTMENTS


@hookimpl(codes=["list_price"])
def price(purchase: Purchase) -> Line:
    return Line("list price", purchase.what.cost, source=purchase.what.source)


@hookimpl(codes=["item_limit"])
def check_purchase(purchase: Purchase) -> Iterator[Objection]:
    team, item, match = purchase.team, purchase.what, purchase.match
    if isinstance(item, Item) and item.limit is not None:
        held = match.has(team, item.key) if match else team.has(item.key)
        if held + purchase.count > item.limit:
            limit = f"at most {item.limit}" if item.limit else "none"
            yield Objection("item_limit", f"{item.name}: {team} may have {limit}.")


@hookimpl(codes=["fit"])
def fieldable(view: View, team: Team) -> Line:
    return Line("fit", len(view.fit_players(team)))


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    amount = player.cost * ctx.rules.settings.teams.refund_percent // 100
    if why == "fired" and amount and not player.temporary:
        ctx.pay(amount, f"refund for {player.name}", to=team)
        ctx.say(f"Refund for {player}: {ctx.money(amount)}")


@hookimpl
def team_notes(view: View, team: Team) -> str | None:
    return f"Owes {view.money(team.debt)}, which its income pays first." if team.debt else None


@hookimpl
def side_notes(view: View, team: Team) -> str | None:
    return f"Owes {view.money(team.debt)}" if team.debt else None


@hookimpl
def figures(view: View) -> Iterator[Figures]:
    for team in view.league.teams(retired=True):
        yield team_figures(view, team)
        for player in (*team.players, *view.league.former_players(team)):
            yield player_figures(view, team, player)
