"""Who and what a team may have, and its Team Rating."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import (
    Context,
    Item,
    Line,
    Lines,
    Objection,
    Player,
    Purchase,
    Team,
    Terms,
    View,
    hookimpl,
    may_buy,
)
from tabletop_common import NECROMANCER, STAR
from third_edition.options import Options

WIZARD, ALCHEMIST, MASTER_CHEF = "wizard", "alchemist", "master_chef"
ROSTER_CODES = ["not_on_list", "position_limit", "roster_full", "star_limit", "star_unwilling"]


def magician(view: View, team: Team) -> str:
    """The key of the wizard, or of whoever takes his place on this team's list."""
    tags = tabletop.list_of(view, team).tags
    others = (NECROMANCER, ALCHEMIST, MASTER_CHEF)
    return next((key for key in others if key.replace("_", " ") in tags), WIZARD)


@hookimpl(codes=["starting_cash"])
def starting_cash(view: View, lines: Lines, team: Team) -> None:
    if "big guys" in tabletop.list_of(view, team).tags:
        lines.change("starting_cash", view.options(Options).big_guy_starting_cash)


@hookimpl
def items(view: View, team: Team) -> Iterator[Item]:
    price, own = view.options(Options).wizard_price, magician(view, team)
    yield Item(key=WIZARD, name="Wizard", cost=price, limit=int(own == WIZARD))
    if own == ALCHEMIST:
        yield Item(key=own, name="Alchemist", cost=price, limit=1, source="unverified")
    elif own == MASTER_CHEF:
        yield Item(key=own, name="Master chef", cost=price, limit=1, aliases=("chef",))


def objections_to_joining(
    view: View, team: Team, player: Player, others: list[Player]
) -> Iterator[Objection]:
    yield from tabletop.on_own_list(view, team, player)
    yield from tabletop.room_for(view, team, player, others)
    most = view.options(Options).max_stars
    if STAR in player.tags and sum(STAR in other.tags for other in others) >= most:
        yield Objection("star_limit", f"{team} may have {most} star players at most. [unverified]")


@hookimpl(codes=ROSTER_CODES)
def check_signing(view: View, team: Team, player: Player) -> Iterator[Objection]:
    return objections_to_joining(view, team, player, team.players)


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    if why == "fired" and ctx.keys(tabletop.FireKeys).as_coach:
        if not may_buy(ctx, Purchase(team, ctx.item(team, tabletop.ASSISTANT_COACHES)), price=0):
            message = f"{team} may not take on another assistant coach."
            ctx.refuse("item_limit", message, "Leave out --as-coach.")
        tabletop.keep_as_coach(ctx, team, player)


@hookimpl(codes=["players", "treasury"])
def team_value(view: View, team: Team) -> Iterator[Line]:
    yield from tabletop.worth_of_players(view, team, team.players)
    yield from tabletop.worth_of_assets(view, team, with_hired=True)
    yield Line("treasury", team.treasury)


@hookimpl(codes=["worth", "experience"])
def team_rating(view: View, team: Team) -> Iterator[Line]:
    options = view.options(Options)
    worth, each = view.team_value(team).total, options.gold_per_rating_point
    yield Line(f"for a worth of {view.money(worth)}", worth // each, "worth")
    spps = sum(player.experience for player in team.players)
    yield Line(f"for {spps} SPPs", spps // options.spps_per_rating_point, "experience")


@hookimpl
def terms() -> Terms:
    return Terms(score="touchdowns", experience="SPPs", value="Worth", rating="Team Rating")
