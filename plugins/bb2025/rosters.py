"""Who and what a team may have for good, and when it may change that."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import define

import tabletop_common as tabletop
from bb2025.captains import LET_GO
from bb2025.lists import DEDICATED_FANS, Profile, list_of
from bb2025.options import Options
from commish import (
    Context,
    Founding,
    Item,
    Objection,
    Player,
    Purchase,
    Rules,
    Team,
    View,
    hookimpl,
    listed,
)

RETIRED, ONE_MATCH = "temporarily retired", "one match"
CODES = ["star_for_one_match", "not_on_list", "roster_full", "position_limit", "big_guy_limit"]


@define
class Window:
    open: bool = False
    """The team is in its after-match sequence. It is never so when an action ends."""


def signed_players(team: Team) -> list[Player]:
    return [player for player in team.players if not player.temporary]


def _in_group(view: View, team: Team, player: Player) -> bool:
    if tabletop.BIG_GUY not in player.tags:
        return False
    own = player.team_list == team.team_list
    position = view.position_of(player) if own else tabletop.home_position(view, team, player)
    return isinstance(position, Profile) and position.group


def room_for(view: View, team: Team, player: Player, others: list[Player]) -> Iterator[Objection]:
    """The limits of the roster, of his position and of its Big Guys, counting `others`."""
    most = tabletop.roster_limits(view, team)[1]
    if len(others) >= most:
        yield Objection("roster_full", f"{team} may have {most} players at most.")
    if not view.options(Options).retired_keep_position:
        others = [] if RETIRED in player.tags else [p for p in others if RETIRED not in p.tags]
    for objection in tabletop.room_for(view, team, player, others):
        if objection.code != "roster_full":
            yield objection
    on = list_of(view, team)
    if on.group_limit is None or not _in_group(view, team, player):
        return
    if sum(_in_group(view, team, other) for other in others) >= on.group_limit:
        group = listed((p.name for p in on.positions if isinstance(p, Profile) and p.group), "and")
        yield Objection("big_guy_limit", f"{team} may have {on.group_limit} of {group} in all.")


def objections_to_joining(
    view: View, team: Team, player: Player, others: list[Player]
) -> Iterator[Objection]:
    if tabletop.STAR in player.tags:
        message = f"{player.name} is a star, and plays for one match at a time."
        yield Objection("star_for_one_match", message, fix="Induce him at `match start`.")
    else:
        yield from tabletop.on_own_list(view, team, player)
        yield from room_for(view, team, player, others)


def too_insignificant(players: list[Player]) -> bool:
    return 2 * sum("Insignificant" in player.skills for player in players) > len(players)


def _too_late(view: View, team: Team) -> Iterator[Objection]:
    if not (view.options(Options).hire_between_matches or team.state(Window).open):
        message = "In this league a team hires and buys only straight after a match."
        yield Objection("hire_after_match", message, fix="Wait until its next is finished.")


def give_fans(ctx: Context, founding: Founding) -> None:
    """A new team has its first Dedicated Fans for nothing."""
    founding.team.gain(DEDICATED_FANS, ctx.options(Options).min_dedicated_fans)


@hookimpl(codes=[*CODES, "hire_after_match"])
def check_signing(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    if why != ONE_MATCH:
        yield from objections_to_joining(view, team, player, signed_players(team))
    if why in ("sold", "free agent"):
        yield from _too_late(view, team)


@hookimpl(codes=["hire_after_match"])
def check_purchase(view: View, purchase: Purchase) -> Iterator[Objection]:
    if not (purchase.founding or purchase.match):
        yield from _too_late(view, purchase.team)


@hookimpl(codes=["too_few_fit"])
def check_release(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    if why not in LET_GO or view.absence(team, player):
        return
    fewest = tabletop.roster_limits(view, team)[0]
    if sum(not one.temporary for one in view.fit_players(team)) <= fewest:
        message = f"Without {player}, {team} would have fewer than {fewest} fit players."
        yield Objection("too_few_fit", message, fix="Hire another first.")


@hookimpl(codes=["too_insignificant"])
def check_roster(team: Team) -> Iterator[Objection]:
    if too_insignificant(team.players):
        message = f"More than half of the players of {team} are Insignificant."
        yield Objection("too_insignificant", message, fix="Draft fewer of them, or more others.")


@lru_cache(maxsize=64)
def _items(rules: Rules, reroll_cost: int) -> tuple[Item, ...]:
    options = rules.options(Options)
    return (
        Item(
            key=tabletop.REROLLS,
            name="Re-roll",
            cost=reroll_cost,
            limit=options.max_rerolls,
            dismissable=False,
            aliases=("team re-roll",),
        ),
        Item(
            key=DEDICATED_FANS,
            name="Dedicated Fans",
            cost=options.dedicated_fans_price,
            limit=options.max_dedicated_fans,
            dismissable=False,
            aliases=("df", "fans", "dedicated fan"),
        ),
        Item(
            key=tabletop.ASSISTANT_COACHES,
            name="Assistant coach",
            cost=options.assistant_coach_price,
            limit=options.max_assistant_coaches,
            aliases=("coach", "assistant"),
        ),
        Item(
            key=tabletop.CHEERLEADERS,
            name="Cheerleader",
            cost=options.cheerleader_price,
            limit=options.max_cheerleaders,
        ),
    )


@hookimpl
def items(view: View, team: Team) -> tuple[Item, ...]:
    return _items(view.rules, tabletop.list_of(view, team).reroll_cost)
