"""Re-rolls and staff: what a team may buy besides players."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from commish import (
    Context,
    Founding,
    Item,
    Keys,
    Line,
    Lines,
    Match,
    Player,
    Purchase,
    Rules,
    Step,
    Team,
    View,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.editions import FAN_FACTOR, Edition, edition_of
from tabletop_common.lists import TabletopList, list_of
from tabletop_common.options import TabletopOptions

REROLLS, APOTHECARY, NECROMANCER = "rerolls", "apothecary", "necromancer"
ASSISTANT_COACHES, CHEERLEADERS = "assistant_coaches", "cheerleaders"


def staff_saved(ctx: Context, match: Match, team: Team, item: str) -> bool:
    return bool(ctx.call(hooks.save_staff, match, team, item))


def team_rerolls(view: View, match: Match, team: Team) -> Lines:
    return view.call(hooks.rerolls, match, team)


def appoint_necromancer(ctx: Context, founding: Founding) -> None:
    """A team that is led by a Necromancer has him for free."""
    if NECROMANCER in list_of(ctx, founding.team).tags:
        founding.team.assets[NECROMANCER] = 1


@frozen(kw_only=True)
class FireKeys:
    as_coach: bool = False
    """Keep him on as an assistant coach, at no cost."""


def keep_as_coach(ctx: Context, team: Team, player: Player) -> None:
    team.gain(ASSISTANT_COACHES)
    ctx.say(f"{player.name} stays on as an assistant coach.")


@hookimpl
def keys(rules: Rules) -> Keys | None:
    return Keys("team fire", FireKeys) if edition_of(rules).classic_pitch else None


@hookimpl
def items(view: View, team: Team) -> tuple[Item, ...]:
    return _items_by_list(view.rules)[list_of(view, team).name]


@lru_cache(maxsize=4)
def _items_by_list(rules: Rules) -> dict[str, tuple[Item, ...]]:
    options, lists = rules.options(TabletopOptions), rules.team_lists.values()
    return {
        one.name: tuple(_items(options, edition_of(rules), one))
        for one in lists
        if isinstance(one, TabletopList)
    }


def _items(options: TabletopOptions, edition: Edition, team_list: TabletopList) -> Iterator[Item]:
    yield Item(
        key=REROLLS,
        name="Re-roll",
        cost=team_list.reroll_cost,
        limit=options.max_rerolls,
        aliases=("team re-roll",),
        source=team_list.source,
    )
    yield Item(
        key=edition.fans,
        name=edition.fans_title,
        cost=options.fan_factor_price,
        dismissable=False,
        aliases=("ff",) if edition.fans == FAN_FACTOR else (),
    )
    yield Item(
        key=ASSISTANT_COACHES,
        name="Assistant coach",
        cost=options.assistant_coach_price,
        aliases=("coach", "assistant"),
    )
    yield Item(key=CHEERLEADERS, name="Cheerleader", cost=options.cheerleader_price)
    yield Item(
        key=APOTHECARY,
        name="Apothecary",
        cost=options.apothecary_price,
        limit=int(team_list.apothecary),
    )
    if NECROMANCER in team_list.tags:
        yield Item(key=NECROMANCER, name="Necromancer", cost=0, limit=1, dismissable=False)


@hookimpl(codes=["later_reroll"])
def price(view: View, lines: Lines, purchase: Purchase) -> Line | None:
    if isinstance(purchase.what, Item) and purchase.what.key == REROLLS and not purchase.founding:
        extra = view.options(TabletopOptions).later_reroll_percent - 100
        return Line("after founding", lines.total * extra // 100, "later_reroll")
    return None


@hookimpl(codes=["rerolls"])
def rerolls(match: Match, team: Team) -> Line:
    return Line("owned", match.has(team, REROLLS), REROLLS, f"{match.has(team, REROLLS)} owned")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    lines = team_rerolls(view, match, team)
    if [line.code for line in lines] != [REROLLS]:
        yield f"Re-rolls each half: {view.working(lines, money=False)}"


@hookimpl
def steps() -> Iterator[Step]:
    yield Step("new_team", "necromancer", appoint_necromancer, after="purchases")
    yield Step("existing_team", "necromancer", appoint_necromancer, before="figures")
