"""Star Player points and Star Player rolls."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal

from attrs import evolve, frozen

import commish
import tabletop_common as tabletop
from commish import (
    Adjustment,
    Advance,
    BandRow,
    Context,
    Count,
    Keys,
    Match,
    OneOf,
    Player,
    Rolled,
    RolledRow,
    Table,
    Team,
    View,
    adjusted_number,
    caveat,
    find,
    hookimpl,
)
from tabletop_common import BIG_GUY, STAR
from third_edition.options import Options

PEAKED = "peaked"
ANY_CATEGORY = ("General", "Agility", "Passing", "Strength")
LOSE = "Lose "
NOTHING = Advance(name="nothing", kind="nothing")


@frozen(kw_only=True)
class Title(BandRow):
    name: str
    rolls: Count


@frozen(kw_only=True)
class Improvement(RolledRow):
    name: str
    raises: Literal["", "ma", "st", "ag", "av"] = ""


TITLES = Table("titles", Title, "titles and Star Player rolls, by SPPs")
STAR_PLAYER_ROLL = Table("star_player_roll", Improvement, "what an improving player gains")


def _advance_names(view: View, _: Team | None) -> Iterator[str]:
    for skill in view.rows(tabletop.SKILLS):
        yield LOSE + skill.name if skill.category == "Negative" else skill.name
    yield from (tabletop.increase_of(stat).name for stat in ("ma", "st", "ag", "av"))


AdvanceName = Annotated[str, OneOf(_advance_names)]


@frozen(kw_only=True)
class SkillKeys:
    skill: Annotated[AdvanceName | tuple[AdvanceName, ...], Rolled()] = ()
    """What he took on a Star Player roll that the coach made himself: "Block", "+1 MA", or a
    list if there were several."""


def title_of(view: View, player: Player) -> Title:
    factor = view.options(Options).big_guy_spp_factor if BIG_GUY in player.tags else 1
    return view.look_up(TITLES, player.experience // factor)


def choices(view: View, player: Player, result: Improvement, double: bool) -> list[Advance]:
    """What one Star Player roll lets him take, the likeliest wish first."""
    profile = tabletop.profile_of(view, player)
    tags: tuple[str, ...] = ("double",) if double else ()
    if result.raises:
        tags += ("increase",)
    if result.raises and tabletop.may_increase(view, player, result.raises):
        found = [tabletop.increase_of(result.raises, *tags)]
    else:
        found = list(tabletop.new_skills(view, player, profile.access, *tags))
    if double:
        own_list = view.rules.team_lists.get(player.team_list)
        categories = ["Physical"] if own_list and "mutants" in own_list.tags else []
        if BIG_GUY in player.tags and "large" in player.tags:
            found += _big_guy_double(view, player, tags)
            found += tabletop.new_skills(view, player, categories, *tags)
        else:
            others = tabletop.new_skills(view, player, [*ANY_CATEGORY, *categories], *tags)
            found += map(_unverified, others)
    distinct: dict[str, Advance] = {}
    for advance in found:
        distinct.setdefault(advance.name, advance)
    return list(distinct.values())


@lru_cache(maxsize=256)
def _unverified(skill: Advance) -> Advance:
    return evolve(skill, source="unverified")


def _big_guy_double(view: View, player: Player, tags: tuple[str, ...]) -> Iterator[Advance]:
    for stat in ("st", "av"):
        if tabletop.may_increase(view, player, stat):
            yield tabletop.increase_of(stat, *tags)
    for skill in view.rows(tabletop.SKILLS):
        if skill.category == "Negative" and skill.name in player.skills:
            yield Advance(name=LOSE + skill.name, kind="loss", category=skill.name, tags=tags)


def _take(ctx: Context, team: Team, player: Player, advance: Advance, how: str = "") -> None:
    if advance.kind == "loss":
        player.skills.remove(advance.category)
    tabletop.apply_advance(ctx, player, advance)
    ctx.say(f"{player} takes: {advance.name}{how}{caveat(advance.source)}")
    commish.record_advance(ctx, team, player, advance)


def take_back_spps(ctx: Context, player: Player, spps: int) -> None:
    """He loses them, and whatever he took on a roll that he owed to them."""
    had = title_of(ctx, player).rolls
    player.experience = max(0, player.experience - spps)
    for _ in range(title_of(ctx, player).rolls, min(had, len(player.advances) - player.granted)):
        name = player.advances.pop()
        ctx.say(f"{player} gives back: {name}")
        raised = [stat for stat in player.stats if tabletop.increase_of(stat).name == name]
        if name in player.skills:
            player.skills.remove(name)
            raised = [s.raises for s in ctx.rows(tabletop.SKILLS) if s.name == name and s.raises]
        elif name.startswith(LOSE):
            player.skills.append(name.removeprefix(LOSE))
        for stat in raised:
            player.stats[stat] = max(player.stats[stat] - 1, 1)


def allocate_spps(ctx: Context, match: Match) -> None:
    """Allocate Star Player points, MVPs included. Each team's rolls follow."""
    for team in match.teams:
        for player, earned in tabletop.allocate_experience(ctx, match, team).items():
            if earned.lines:
                tabletop.tell_experience(ctx, player, earned)
    with ctx.gathering():
        for team in match.teams:
            for line in match.report_of(team).players:
                taken = line.keys(SkillKeys).skill
                for name in filter(None, [taken] if isinstance(taken, str) else taken):
                    with ctx.noting():
                        player = ctx.league.player(team, line.id)
                        _take_as_reported(ctx, team, player, name, line.where)
    for team in match.teams:
        commish.owe_advances(ctx, team)


def _take_as_reported(ctx: Context, team: Team, player: Player, name: str, where: str) -> None:
    if not commish.advance_due(ctx, team, player):
        message = f"{player} is not due a Star Player roll on {player.experience} SPPs."
        fix = "Take `skill` out; or, if an MVP earned it, name him in the team's `mvp`."
        ctx.refuse("skill_not_earned", message, fix, where)
    # The plainest roll that could have given it is the one that other plugins hear of.
    rolls = [(result, double) for double in (False, True) for result in ctx.rows(STAR_PLAYER_ROLL)]
    by_the_book = [advance for roll in rolls for advance in choices(ctx, player, *roll)]
    possible: dict[str, Advance] = {}
    for advance in (*commish.allowed_advances(ctx, team, player, by_the_book), *by_the_book):
        possible.setdefault(advance.name, advance)
    taken = find(name, possible.values(), "open improvement", where)
    ctx.require(ctx.objections_to_advance(team, player, taken), where)
    _take(ctx, team, player, taken, ", as reported")


@hookimpl
def keys() -> Keys:
    return Keys("report.player", SkillKeys)


@hookimpl
def earns_experience(player: Player) -> bool | None:
    return False if PEAKED in player.tags else None


@hookimpl
def may_be_mvp(view: View, team: Team, player: Player) -> bool:
    return view.options(Options).anyone_can_be_mvp or tabletop.gains_experience(view, team, player)


@hookimpl
def advance_due(view: View, player: Player) -> bool:
    if player.left or player.temporary or STAR in player.tags:
        return False
    return title_of(view, player).rolls + player.granted > len(player.advances)


@hookimpl
def advance(ctx: Context, team: Team, player: Player) -> bool:
    title, roll = title_of(ctx, player), ctx.roll_on(STAR_PLAYER_ROLL, player, doubles=True)
    result = ctx.look_up(STAR_PLAYER_ROLL, roll)
    double = ", a double" if roll.double else ""
    ctx.say(
        f"{player}, {title.name}{caveat(title.source)} on {player.experience} SPPs. Star Player "
        f"roll: {roll.told}, {result.name}{double}{caveat(result.source)}"
    )
    by_the_book = choices(ctx, player, result, roll.double)
    offered = commish.allowed_advances(ctx, team, player, by_the_book) or [NOTHING]
    prompt = f"{player} ({player.position}) rolled {roll.told}. What does he take?"
    _take(ctx, team, player, ctx.ask("skill", prompt, offered, team, player))
    return True


def _adjust_rolls(ctx: Context, team: Team, player: Player, typed: str) -> str:
    old, new = len(player.advances), adjusted_number(len(player.advances), typed, high=99)
    player.advances = player.advances[:new] + ["adjusted" for _ in range(old, new)]
    return f"{old} to {new}"


def tag_adjustment(key: str, tag: str, about: str) -> Adjustment:
    def apply(ctx: Context, team: Team, player: Player, typed: str) -> None:
        if typed.lower() not in ("yes", "no"):
            ctx.refuse("bad_value", f"Write {key}=yes or {key}=no.")
        player.tags = [one for one in player.tags if one != tag]
        if typed.lower() == "yes":
            player.tags.append(tag)

    return Adjustment(key, "player", about, apply, lambda v, t, player: tag in player.tags or None)


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    # A team file has no need of `rolls`: it lists the advances themselves.
    yield Adjustment(
        "rolls", "player", "Star Player rolls already taken", _adjust_rolls, lambda v, t, p: None
    )
    yield tag_adjustment("peaked", PEAKED, "whether he gains no more SPPs")


@hookimpl
def player_notes(view: View, player: Player) -> Iterator[str]:
    title = title_of(view, player)
    if title.rolls:
        yield title.name + caveat(title.source)
    yield from (tag for tag in (STAR, PEAKED) if tag in player.tags)
