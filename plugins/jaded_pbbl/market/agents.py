"""The commissioner's list of Free Agents and Freebooters."""

from typing import Annotated, Any

from attrs import define

from commish import Action, Argument, Context, Grid, Page, Player, Query, Team, View
from jaded_pbbl import contracts
from jaded_pbbl.market import auctions, lots
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.quirks.base import quirks_of
from jaded_pbbl.records import talent

Who = Annotated[str, Argument("WHO")]


def _last_club(view: View, star: Player) -> Team:
    return view.league.team(talent(star).last_club or talent(star).first_club)


@define
class ListAgents(Query):
    """List the Free Agents with their bids, and the Freebooters with their fees."""

    command = "agents list"

    def show(self, view: View) -> Page:
        market = market_of(view)

        def row(star: Player, kind: str, id: int | None, price: int, status: str) -> dict[str, Any]:
            quirks = [quirk.title(held) for quirk, held in quirks_of(view, star)]
            about = {
                "name": star.name,
                "list": star.team_list,
                "position": star.position,
                "experience": star.experience,
            }
            about |= {"stats": star.stats, "skills": star.skills, "quirks": quirks}
            return about | {"kind": kind, "id": id, "price": price, "status": status}

        data = [
            row(lot.star, "Free Agent", lot.id, lot.minimum, auctions.standing_bid(view, lot))
            for lot in market.free_agents
            if lot.star
        ]
        for star in market.freebooters:
            status = (
                "injured" if star.misses else "busy" if star.id in market.engaged else "available"
            )
            data.append(
                row(
                    star,
                    "Freebooter",
                    None,
                    lots.match_fee(view, _last_club(view, star), star),
                    status,
                )
            )
        rows = [
            [
                one["kind"] + (f", lot {one['id']}" if one["id"] else ""),
                f"{one['name']}, {one['list']} {one['position']}",
                " ".join(map(str, one["stats"].values())),
                ", ".join(one["skills"] + one["quirks"]),
                one["experience"],
                view.money(one["price"]),
                one["status"],
            ]
            for one in data
        ]
        grid = Grid(["", "Star", "Profile", "Skills and Quirks", "EPs", "Price", "Now"], rows)
        return Page(data, [grid if rows else "No Star is without a club."])


@define
class BidForAgent(auctions.Bid):
    """Bid for a Free Agent."""

    command = "agents bid"
    example = '7 "Brine Rats" 170k'


@define
class CloseAgent(Action):
    """End the bidding for a Free Agent."""

    command = "agents close"
    example = "7"

    who: Who
    """His lot number or name."""

    def run(self, ctx: Context) -> None:
        star, market = lots.unattached_called(ctx, self.who), market_of(ctx)
        lot = next((lot for lot in market.free_agents if lot.star is star), None)
        if lot is None or not lot.bids:
            ctx.refuse(
                "no_bid",
                f"Nobody has bid for {star.name}. See `agents switch` and `agents retire`.",
            )
        market.free_agents.remove(lot)
        auctions.award(ctx, lot)


def _withdraw(ctx: Context, who: str) -> tuple[Player, bool]:
    """Take a Star off the list, saying whether he was a Freebooter."""
    star, market = lots.unattached_called(ctx, who), market_of(ctx)
    if star.id in market.engaged:
        ctx.refuse(
            "busy", f"The last match of {star.name} is still being settled. See `commish pending`."
        )
    freebooter = star in market.freebooters
    market.freebooters = [other for other in market.freebooters if other is not star]
    market.free_agents = [lot for lot in market.free_agents if lot.star is not star]
    return star, freebooter


@define
class SwitchAgent(Action):
    """Make an unwanted Free Agent a Freebooter, or an unwanted Freebooter a Free Agent."""

    command = "agents switch"
    example = '"Harald Haraldsson"'

    who: Who
    """His lot number or name."""

    def run(self, ctx: Context) -> None:
        star, freebooter = _withdraw(ctx, self.who)
        if freebooter:
            lots.offer_free_agent(ctx, _last_club(ctx, star), star, barred=False)
        else:
            lots.become_freebooter(ctx, _last_club(ctx, star), star)


@define
class RetireAgent(Action):
    """Have a Free Agent or Freebooter whom nobody wants leave the league."""

    command = "agents retire"
    example = '"Harald Haraldsson"'

    who: Who
    """His lot number or name."""

    def run(self, ctx: Context) -> None:
        star, _ = _withdraw(ctx, self.who)
        ctx.say(f"{star.name} leaves the league.")
        contracts.gone_for_good(ctx, _last_club(ctx, star), star.id)
