"""The commissioner's list of Free Agents and Freebooters."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define

from commish import (
    Action,
    Cell,
    Context,
    Grid,
    OneOf,
    Page,
    Player,
    Query,
    Team,
    View,
    hookimpl,
    kind_of,
)
from jaded_pbbl.market import auctions, departures, lots
from jaded_pbbl.market.bidding import award, standing_bid
from jaded_pbbl.market.lots import Lot, market_of
from jaded_pbbl.quirks.quirk import quirk_cells, quirk_titles
from jaded_pbbl.records import talent


def _last_club(view: View, star: Player) -> Team:
    return view.league.team(talent(star).last_club or talent(star).first_club)


def _without_a_club(view: View) -> Iterator[tuple[Player, Lot | None, int, str]]:
    """Each Star with his lot, if he is a Free Agent, his price and how he stands."""
    market = market_of(view)
    for lot in market.free_agents:
        if lot.star:
            yield lot.star, lot, lot.minimum, standing_bid(view, lot)
    for star in market.freebooters:
        status = "busy" if star.id in market.engaged else "available"
        fee = lots.match_fee(view, _last_club(view, star), star)
        yield star, None, fee, "injured" if star.misses else status


@define
class ListAgents(Query):
    """List the Free Agents with their bids, and the Freebooters with their fees."""

    command = "agents list"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        data, rows = [], []
        for star, lot, price, status in _without_a_club(view):
            quirks = quirk_titles(view, star)
            entry = {
                "name": star.name,
                "list": star.team_list,
                "position": star.position,
                "experience": star.experience,
                "stats": star.stats,
                "skills": star.skills,
                "quirks": quirks,
                "kind": "Free Agent" if lot else "Freebooter",
                "id": lot.id if lot else None,
                "price": price,
                "status": status,
            }
            data.append(entry)
            kind = f"Free Agent, lot {lot.id}" if lot else "Freebooter"
            who = Cell.several([Cell.player(star), kind_of(star.team_list, star.position)], ", ")
            profile = Cell.several(map(str, star.stats.values()), " ")
            skills = Cell.several(star.skills + quirk_cells(view, star), ", ")
            rows.append([kind, who, profile, skills, star.experience, view.money(price), status])
        grid = Grid(["", "Star", "Profile", "Skills and Quirks", "EPs", "Price", "Now"], rows)
        return Page(data, [grid if rows else "No Star is without a club."])


@define
class BidForAgent(auctions.Bid):
    """Bid for a Free Agent."""

    command = "agents bid"
    example = '7 "Brine Rats" 170k'


def _agents(view: View, _: Team | None) -> list[str]:
    market = market_of(view)
    return [str(lot.id) for lot in market.free_agents] + [star.name for star in market.freebooters]


@define
class _AboutAnAgent(Action):
    who: Annotated[str, OneOf(_agents)]
    """His lot number or name."""


@define
class CloseAgent(_AboutAnAgent):
    """End the bidding for a Free Agent."""

    command = "agents close"
    example = "7"

    def run(self, ctx: Context) -> None:
        star, market = lots.unattached_called(ctx, self.who), market_of(ctx)
        lot = next((lot for lot in market.free_agents if lot.star is star), None)
        if lot is None or not lot.bids:
            fix = "See `agents switch` and `agents retire`."
            ctx.refuse("no_bid", f"Nobody has bid for {star.name}.", fix, waivable=False)
        market.free_agents.remove(lot)
        award(ctx, lot)


def _withdraw(ctx: Context, who: str) -> tuple[Player, bool]:
    """Take a Star off the list, saying whether he was a Freebooter."""
    star, market = lots.unattached_called(ctx, who), market_of(ctx)
    if star.id in market.engaged:
        message = f"The last match of {star.name} is still being settled."
        ctx.refuse("busy", message, "See `commish pending`.", waivable=False)
    freebooter = star in market.freebooters
    market.freebooters = [other for other in market.freebooters if other is not star]
    market.free_agents = [lot for lot in market.free_agents if lot.star is not star]
    return star, freebooter


@define
class SwitchAgent(_AboutAnAgent):
    """Make an unwanted Free Agent a Freebooter, or an unwanted Freebooter a Free Agent."""

    command = "agents switch"
    example = '"Harald Haraldsson"'

    def run(self, ctx: Context) -> None:
        star, freebooter = _withdraw(ctx, self.who)
        if freebooter:
            lots.offer_free_agent(ctx, _last_club(ctx, star), star, barred=False)
        else:
            lots.become_freebooter(ctx, _last_club(ctx, star), star)


@define
class RetireAgent(_AboutAnAgent):
    """Have a Free Agent or Freebooter whom nobody wants leave the league."""

    command = "agents retire"
    example = '"Harald Haraldsson"'

    def run(self, ctx: Context) -> None:
        star, _ = _withdraw(ctx, self.who)
        ctx.say(f"{star.name} leaves the league.")
        departures.gone_for_good(ctx, _last_club(ctx, star), star.id)


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [ListAgents, BidForAgent, CloseAgent, SwitchAgent, RetireAgent]
