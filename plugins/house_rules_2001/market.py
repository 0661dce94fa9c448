"""Selling players, releasing them, and the free agents list."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import Factory, define

import tabletop_common as tabletop
from commish import (
    Action,
    Context,
    Flag,
    Grid,
    Line,
    Lines,
    Money,
    Objection,
    Page,
    Player,
    PlayerRef,
    Query,
    Ruling,
    Team,
    TeamRef,
    Trade,
    View,
    between_matches,
    count,
    fold,
    hookimpl,
)
from house_rules_2001.options import Options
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


def least_price(view: View, player: Player) -> Lines:
    options, cost = view.options(Options), tabletop.profile_of(view, player).cost
    earned = player.experience * options.price_per_point
    lines = Lines(
        [
            Line("list price", cost),
            Line(f"for {player.experience} {view.rules.terms.experience}", earned),
        ]
    )
    lines.add(Line("rounding", -lines.total % options.price_step))
    harms = tabletop.niggles(view, player) + tabletop.points_lost(view, player)
    lines.add(Line("injuries", -harms * options.injury_discount))
    lines.add(Line("to cover the fee", max(0, options.transaction_fee - lines.total)))
    return Lines([line for line in lines if line.amount])


def _too_cheap(view: View, players: list[Player], price: int) -> Iterator[Objection]:
    prices = [least_price(view, player) for player in players]
    if price < sum(lines.total for lines in prices):
        each = (
            f"For {p.name}: {view.working(lines).removeprefix('+')}."
            for p, lines in zip(players, prices, strict=True)
        )
        yield Objection(
            "price_too_low",
            f"{view.money(price)} is under the least price. {' '.join(each)}",
        )


@define
class Sell(Action):
    """Sell a player to another team. The seller pays the league its fee."""

    command = "market sell"
    example = '"Ashford Anvils" 7 --to "Dunmoor Dredgers" --price 90k'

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
            ctx.say(f"{seller} sell {player} to {buyer} for {ctx.money(price)}.")
            ctx.pay(price, f"sale of {player.name}", by=buyer, to=seller)
            ctx.release(seller, player, "sold")
            ctx.sign(buyer, player, "sold")
        return _joined(ctx, buyer, player, trade) | {"price": price}


def _joined(ctx: Context, team: Team, player: Player, trade: Trade | None = None) -> dict[str, Any]:
    if trade:
        ctx.traded(trade)
    if player in team.players:
        ctx.say(f"{player.name} is #{player.number} for {team}.")
    return {"number": player.number}


@define
class Release(Action):
    """Put a player on the free agents list. His team is paid when somebody signs him."""

    command = "market release"
    example = '"Ashford Anvils" 7'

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
        ctx.league.state(FreeAgents).all.append(agent)
        ctx.say(f"He is free agent {agent.id}, from {ctx.money(least_price(ctx, player).total)}.")
        ctx.suggest(f"market sign TEAM {agent.id}")
        return {"id": agent.id}


@define
class Sign(Action):
    """Sign a free agent. His old team gets the money, less the league's fee."""

    command = "market sign"
    example = '"Dunmoor Dredgers" 2'

    team: TeamRef
    agent: str
    """His number on `commish market list`, or his name."""
    price: Money | None = None
    """The default is his least price."""

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "sales")
        team, agents = ctx.league.team(self.team), ctx.league.state(FreeAgents)
        agent = _agent_called(ctx, self.agent)
        player, old_team = agent.player, ctx.league.team(agent.old_team)
        price = least_price(ctx, player).total if self.price is None else self.price
        agents.all = [other for other in agents.all if other is not agent]
        with ctx.gathering():
            between_matches(ctx, team)
            ctx.require(objections_to_agent(ctx, team, agent, price))
            ctx.say(f"{team} sign {player.name} for {ctx.money(price)}.")
            ctx.pay(price, f"signing {player.name}", by=team)
            ctx.sign(team, player, "free agent")
        share = max(0, price - ctx.options(Options).transaction_fee)
        ctx.pay(share, f"{player.name} signed by {team}, less the fee", to=old_team)
        ctx.say(f"{old_team} get {ctx.money(share)}.")
        return _joined(ctx, team, player) | {"price": price}


def _agent_called(ctx: Context, typed: str) -> FreeAgent:
    agents, number = ctx.league.state(FreeAgents).all, typed.strip().removeprefix("#")
    found = [one for one in agents if str(one.id) == number]
    found = found or [one for one in agents if fold(one.name) == fold(typed)]
    if len(found) != 1:
        fault = "more than one free agent called" if found else "no free agent"
        ctx.refuse(
            "unknown_free_agent",
            f"There is {fault} {typed}. Give his number from `commish market list`.",
        )
    return found[0]


def objections_to_agent(view: View, team: Team, agent: FreeAgent, price: int) -> list[Objection]:
    old_team = view.league.team(agent.old_team)
    if old_team is team:
        # It would get its own money back, and so could park players off the roster for the fee.
        message = f"{team} released {agent.name}, so only another team can sign him."
        return [Objection("own_free_agent", message)]
    if old_team.retired is not None:
        return list(_too_cheap(view, [agent.player], price))
    return view.objections_to_trade(Trade((old_team, team), ([agent.player], []), (0, price)))


@define
class ListMarket(Query):
    """List the free agents."""

    command = "market list"

    def show(self, view: View) -> Page:
        data: list[dict[str, Any]] = [
            {
                "id": one.id,
                "name": one.name,
                "list": one.player.team_list,
                "position": one.player.position,
            }
            | {
                "experience": one.player.experience,
                "skills": one.player.skills,
                "injuries": one.player.injuries,
            }
            | {
                "old_team": view.league.names[one.old_team],
                "minimum": least_price(view, one.player).total,
            }
            for one in view.league.state(FreeAgents).all
        ]
        rows = [
            [
                a["id"],
                a["name"],
                f"{a['list']} {a['position']}",
                a["experience"],
                ", ".join(a["skills"] + a["injuries"]),
                a["old_team"],
                view.money(a["minimum"]),
            ]
            for a in data
        ]
        columns = [
            "#",
            "Name",
            "Position",
            view.rules.terms.experience,
            "Skills and injuries",
            "Released by",
            "From",
        ]
        return Page(
            data,
            [Grid(columns, rows) if rows else "There are no free agents."],
            ["market sign TEAM NUMBER"] * bool(rows),
        )


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [Sell, Release, Sign, ListMarket]


@hookimpl
def check_trade(view: View, trade: Trade) -> Iterator[Objection]:
    if not view.options(Options).sales:
        return
    if all(trade.players):
        yield Objection("no_swaps", "Players may be sold, but not swapped. Make it two sales.")
    elif not trade.loan:
        for players, got, paid in zip(trade.players, trade.cash[::-1], trade.cash, strict=True):
            yield from _too_cheap(view, players, got - paid) if players else ()


@hookimpl
def traded(ctx: Context, trade: Trade) -> None:
    options = ctx.options(Options)
    for seller, players in zip(trade.teams, trade.players, strict=True):
        if players and options.sales and not trade.loan:
            fee = min(len(players) * options.transaction_fee, seller.treasury)
            ctx.pay(fee, "transaction fee", by=seller)
            ctx.say(f"{seller} pay the league {ctx.money(fee)}.")


@hookimpl
def season_ended(ctx: Context) -> None:
    if agents := ctx.league.state(FreeAgents).all:
        ctx.say(f"Carries over: {count(len(agents), 'free agent')}.")


@hookimpl
def reference(view: View) -> list[Ruling]:
    options, money = view.options(Options), view.money
    text = (
        f"The least price is list cost and {money(options.price_per_point)} a point, rounded up, less "
        f"{money(options.injury_discount)} for each lasting injury. "
        f"The seller pays {money(options.transaction_fee)}. No swaps."
    )
    return [Ruling("Selling players", text)] * options.sales
