"""A team's own business after a match, in the printed order. It holds only that team."""

from collections.abc import Callable
from typing import Annotated, Any

from attrs import Factory, define, fields_dict, frozen

import tabletop_common as tabletop
from bb2025.journeymen import LinemanName, Shirt
from bb2025.options import Options
from bb2025.pre_match import is_friendly
from bb2025.rosters import Window
from bb2025.values import current_value_of
from commish import (
    Action,
    Context,
    Count,
    Keys,
    Match,
    OneOf,
    Team,
    TeamRef,
    hookimpl,
    owe_advances,
)

PositionName = Annotated[
    str, OneOf(lambda view, team: [one.name for one in view.positions(team)] if team else [])
]
ItemName = Annotated[str, OneOf(lambda view, team: view.items(team) if team else [])]


@frozen(kw_only=True)
class Signing:
    position: PositionName
    number: Shirt | None = None
    name: str | None = None


@frozen(kw_only=True)
class Orders:
    hire: tuple[PositionName | Signing, ...] = ()
    """Players hired after the match, like ["Orc Blitzer", { position = "Troll", name = "Grub",
    number = 9 }]. With this or any of the next six keys, the coach is asked none of them."""
    fire: tuple[Shirt, ...] = ()
    """The shirt numbers of those who are then fired."""
    retire: tuple[Shirt, ...] = ()
    """And of those who retire for the season, with a Lasting Injury."""
    buy: dict[ItemName, Count] = Factory(dict)
    """Staff and re-rolls, like { rerolls = 1 }."""
    dismiss: dict[ItemName, Count] = Factory(dict)
    """Staff who are let go."""
    sign: tuple[Shirt, ...] | None = None
    """The shirt numbers of the journeymen, and the risen dead, who are signed."""
    risen: LinemanName | None = None
    """The kind of lineman that a risen opponent is signed as, where the list has two."""


@define
class Business:
    """The subject of the 'after_match' sequence."""

    team: Team
    match: Match
    orders: Orders = Factory(Orders)
    reported: bool = False
    """The report gave the orders, and this is a part of `match finish`."""
    where: str = ""
    declined: bool = False
    """The coach was asked once, and has no business."""

    def asks(self, ctx: Context, label: str) -> bool:
        settled = self.reported or self.declined
        return ctx.options(Options).ask_after_match and not settled and ctx.worth_asking(label)

    def choose(
        self,
        ctx: Context,
        label: str,
        prompt: str,
        options: list[Any],
        detail: Callable[[Any], str],
    ) -> Any:
        """One of these, or by default none."""
        return ctx.ask(label, prompt, [None, *options], self.team, detail=detail)


def work_out_value(ctx: Context, business: Business) -> None:
    """Its new Team Value and Current Team Value are worked out."""
    team = business.team
    if ctx.watched:
        value, current = ctx.team_value(team).total, current_value_of(ctx, team).total
        figures = f"Team Value {ctx.money(value)}, Current Team Value {ctx.money(current)}"
        ctx.say(f"{team}: treasury {ctx.money(team.treasury)}, {figures}")


def _attend_to(ctx: Context, business: Business) -> None:
    window = business.team.state(Window)
    ctx.heading(f"After the match: {business.team}")
    window.open = True
    ctx.run("after_match", business)
    window.open = False
    owe_advances(ctx, business.team)


@define
class AfterMatch(Action):
    """A team's advancements, hiring and firing, and its roll for expensive mistakes."""

    command = "team after-match"
    hidden = True
    cancellable = False

    team: TeamRef
    briefly: bool = False
    """Ask first whether there is any."""

    def run(self, ctx: Context) -> None:
        assert ctx.match is not None  # a follow-up is filed under the match of its cause
        business = Business(team := ctx.league.team(self.team), ctx.match)
        if self.briefly and business.asks(ctx, "any business"):
            prompt = f"Do {team} spend SPPs, hire, fire or buy now? They have {ctx.money(team.treasury)}."
            business.declined = not ctx.confirm("any business", prompt, team)
        _attend_to(ctx, business)


def hand_out_business(ctx: Context, match: Match) -> None:
    """Each team goes through 'after_match': now if the report has its orders, or else by itself."""
    for team in match.teams:
        part = match.report_of(team)
        orders = part.keys(Orders)
        given = [part.extra[key] for key in fields_dict(Orders) if key in part.extra]
        # A coach who confirms the other's report is not shown empty orders, so he gave none.
        reported = any(given) if ctx.actor and not ctx.actor.runs(team) else bool(given)
        if is_friendly(match) and reported:
            message = "a friendly has no hiring and firing after it."
            ctx.refuse("friendly_business", message, "Take those keys out.", part.where)
        if reported:
            _attend_to(ctx, Business(team, match, orders, reported=True, where=part.where))
        elif not is_friendly(match):
            ctx.follow_up(team, AfterMatch(team.id, tabletop.in_a_line(ctx)))


@hookimpl
def commands() -> type[Action]:
    return AfterMatch


@hookimpl
def keys() -> Keys:
    return Keys("report.team", Orders)
