"""The `market` commands, and the free agents list."""

from typing import Annotated, Any

from attrs import Factory, define

import tabletop_common as tabletop
from commish import (
    Action,
    Cell,
    Context,
    Flag,
    Grid,
    LazyPanel,
    Money,
    Objection,
    OneOf,
    Page,
    Player,
    PlayerRef,
    Query,
    Team,
    TeamRef,
    Trade,
    View,
    between_matches,
    count,
    fold,
    hookimpl,
    kind_of,
)
from house_rules_2001.options import Options
from house_rules_2001.sales import least_price
from house_rules_2001.sections import require


@define
class FreeAgent:
    id: int
    player: Player
    old_team: str

    @property
    def name(self) -> str:
        return self.player.name


@define
class FreeAgents:
    all: list[FreeAgent] = Factory(list)


def free_agents(view: View) -> list[FreeAgent]:
    return view.league.state(FreeAgents).all


@define
class Sell(Action):
    """Sell a player to another team. The seller pays the league its fee."""

    command = "market sell"
    example = '"Ashford Anvils" 7 --to "Dunmoor Dredgers" --price 90k'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """His shirt number."""
    to: Annotated[TeamRef, Flag("--to")]
    """The buyer."""
    price: Money | None = None
    """The default is his least price."""

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "sales")
        seller, buyer = ctx.league.team(self.team), ctx.league.team(self.to)
        if seller is buyer:
            ctx.refuse("bad_teams", "A team cannot sell to itself.")
        player = seller.player(self.number)
        price = least_price(ctx, player).total if self.price is None else self.price
        trade = Trade((seller, buyer), ([player], []), (0, price))
        with ctx.gathering():
            between_matches(ctx, seller)
            between_matches(ctx, buyer)
            ctx.require(ctx.objections_to_trade(trade))
            ctx.trade_agreed(trade)
            ctx.say(f"{seller} sell {player} to {buyer} for {ctx.money(price)}.")
            ctx.pay(price, f"sale of {player.name}", by=buyer, to=seller)
            ctx.release(seller, player, "sold")
            ctx.sign(buyer, player, "sold")
        ctx.traded(trade)
        return _joined(ctx, buyer, player, price)


def _joined(ctx: Context, team: Team, player: Player, price: int) -> dict[str, Any]:
    if player in team.players:
        ctx.say(f"{player.name} is #{player.number} for {team}.")
    return {"number": player.number, "price": price}


@define
class Release(Action):
    """Put a player on the free agents list. His team is paid when somebody signs him."""

    command = "market release"
    example = '"Ashford Anvils" 7'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """His shirt number."""

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "sales")
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        player = team.player(self.number)
        ctx.say(f"{team} release {player}.")
        ctx.release(team, player, "released")
        if tabletop.finds_own_club(ctx, player):
            return {}
        agent = FreeAgent(ctx.next_number("free agent"), player, team.id)
        free_agents(ctx).append(agent)
        ctx.say(f"He is free agent {agent.id}, from {ctx.money(least_price(ctx, player).total)}.")
        ctx.suggest(Sign.command, team=..., agent=str(agent.id))
        return {"id": agent.id}


@define
class Sign(Action):
    """Sign a free agent. His old team gets the money, less the league's fee."""

    command = "market sign"
    example = '"Dunmoor Dredgers" 2'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    agent: Annotated[str, OneOf(lambda view, _: [str(one.id) for one in free_agents(view)])]
    """His number on `commish market list`, or his name."""
    price: Money | None = None
    """The default is his least price."""

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "sales")
        team, agent = ctx.league.team(self.team), _agent_called(ctx, self.agent)
        player, old_team = agent.player, ctx.league.team(agent.old_team)
        price = least_price(ctx, player).total if self.price is None else self.price
        free_agents(ctx).remove(agent)
        with ctx.gathering():
            between_matches(ctx, team)
            ctx.require(objections_to_agent(ctx, team, agent, price))
            ctx.say(f"{team} sign {player.name} for {ctx.money(price)}.")
            ctx.pay(price, f"signing {player.name}", by=team)
            ctx.sign(team, player, "free agent")
        _pay_old_team(ctx, team, player, old_team, price)
        return _joined(ctx, team, player, price)


def _pay_old_team(ctx: Context, team: Team, player: Player, old_team: Team, price: int) -> None:
    share = max(0, price - ctx.options(Options).transaction_fee)
    ctx.pay(share, f"{player.name} signed by {team}, less the fee", to=old_team)
    ctx.say(f"{old_team} get {ctx.money(share)}.")


@hookimpl
def free_agent_signed(ctx: Context, team: Team, player: Player, old_team: Team, price: int) -> None:
    options = ctx.options(Options)
    released = (one.id for one in ctx.league.former_players(old_team) if one.left == "released")
    if options.sales and options.pay_for_released_stars and player.id in released:
        _pay_old_team(ctx, team, player, old_team, price)


def _agent_called(ctx: Context, typed: str) -> FreeAgent:
    agents, number = free_agents(ctx), typed.strip().removeprefix("#")
    found = [one for one in agents if str(one.id) == number]
    found = found or [one for one in agents if fold(one.name) == fold(typed)]
    if len(found) != 1:
        fault = "more than one free agent called" if found else "no free agent"
        fix = "Give his number from `commish market list`."
        ctx.refuse("unknown_free_agent", f"There is {fault} {typed}.", fix)
    return found[0]


def objections_to_agent(view: View, team: Team, agent: FreeAgent, price: int) -> list[Objection]:
    old_team = view.league.team(agent.old_team)
    if old_team is team:
        # It would get its own money back, and so could park players off the roster for the fee.
        message = f"{team} released {agent.name}, so only another team can sign him."
        return [Objection("own_free_agent", message)]
    return view.objections_to_trade(Trade((old_team, team), ([agent.player], []), (0, price)))


@define
class ListMarket(Query):
    """List the free agents."""

    command = "market list"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        data, rows = [], []
        for one in free_agents(view):
            player, club = one.player, view.league.team(one.old_team)
            minimum = least_price(view, player).total
            entry = {
                "id": one.id,
                "name": one.name,
                "list": player.team_list,
                "position": player.position,
                "experience": player.experience,
                "skills": player.skills,
                "injuries": player.injuries,
                "old_team": club.name,
                "minimum": minimum,
            }
            data.append(entry)
            position, price = kind_of(player.team_list, player.position), view.money(minimum)
            record = Cell.several(player.skills + player.injuries, ", ")
            name, seller = Cell.player(player), Cell.team(club)
            rows.append([one.id, name, position, player.experience, record, seller, price])
        if not rows:
            return Page(data, ["There are no free agents."])
        points = view.rules.terms.experience
        columns = ["#", "Name", "Position", points, "Skills and injuries", "Released by", "From"]
        return Page(data, [Grid(columns, rows)], [view.suggestion(Sign.command)])


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [Sell, Release, Sign, ListMarket]


@hookimpl
def season_ended(ctx: Context) -> None:
    if agents := free_agents(ctx):
        ctx.say(f"Carries over: {count(len(agents), 'free agent')}.")


@hookimpl
def site_pages(view: View) -> LazyPanel:
    return LazyPanel("Free agents", lambda: ListMarket().show(view).blocks)


@hookimpl
def command_groups() -> dict[str, str]:
    return {"market": "Sell and release players, and sign free agents."}
