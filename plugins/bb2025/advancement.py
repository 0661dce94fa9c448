"""Spending SPPs: on a random skill, a chosen one or a characteristic."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from attrs import define, frozen

import tabletop_common as tabletop
from bb2025.lists import StatName
from bb2025.options import Options
from bb2025.progress import Level, next_level, objections_to_advancing, spend, stat_of, unspent
from bb2025.skills import SKILLS, TRAIT, Skill, access, may_learn, objections_to_skill, skill_table
from bb2025.values import worth_of
from commish import (
    Action,
    Advance,
    Context,
    Objection,
    OneOf,
    Player,
    PlayerRef,
    RolledRow,
    Table,
    Team,
    TeamRef,
    View,
    allowed_advances,
    between_matches,
    find_in,
    hookimpl,
    listed,
    record_advance,
)


@frozen(kw_only=True)
class CharacteristicRoll(RolledRow):
    choices: tuple[StatName, ...]


CHARACTERISTIC_ROLL = Table("characteristic_roll", CharacteristicRoll, "what a player may improve")
A_CHARACTERISTIC = Advance(name="characteristic", kind="characteristic")


def _at_random(category: str) -> Advance:
    return Advance(name=f"random {category}", kind="random", category=category)


def _open_skills(view: View, team: Team, player: Player, column: str) -> Iterator[Advance]:
    profile, table = tabletop.profile_of(view, player), skill_table(view.rules)
    categories = profile.access if column == "primary" else profile.doubles
    lacking = tabletop.new_skills(view, player, categories, column)
    # The elite skills are worth more. Kept together, they are one group of a menu.
    for one in sorted(lacking, key=lambda one: not table[one.name].elite):
        if may_learn(view, player, one.name):
            yield from allowed_advances(view, team, player, [one])


def _by_dice(view: View, team: Team, player: Player) -> Iterator[tuple[Skill, Advance]]:
    """The skills that he could roll."""
    for one in _open_skills(view, team, player, "primary"):
        if (skill := skill_table(view.rules)[one.name]).half and skill.place:
            yield skill, one


def _open_stats(view: View, team: Team, player: Player, stats: list[str]) -> list[Advance]:
    options, able = view.options(Options), []
    for stat in stats:
        advance = tabletop.increase_of(stat)
        first = stat not in player.stats and options.first_pa is not None
        has_room = first or tabletop.may_increase(view, player, stat)
        if has_room and player.advances.count(advance.name) < options.max_increase:
            able.append(advance)
    return allowed_advances(view, team, player, able)


def cost_of(level: Level, way: Advance) -> int:
    cost: int = getattr(level, way.tags[0] if way.kind == "skill" else way.kind)
    return cost


def spps_on_offer(ctx: Context, player: Player) -> int:
    """His unspent SPPs or, in a correction, as many as he had at the time.

    What his coach chose is then still on the menu, and is objected to as `too_few_spps`.
    """
    spps = unspent(player)
    return max(spps, ctx.as_drawn("unspent", spps, player)) if ctx.watched else spps


def ways(view: View, team: Team, player: Player, spps: int) -> Iterator[Advance]:
    """All that he could buy with so many SPPs, with a chosen primary skill first.

    They come one at a time, since most who ask only want to know if there is any.
    """
    level = next_level(view, player)
    cheapest = min(level.random, level.primary, level.secondary, level.characteristic)
    if spps < cheapest or any(objections_to_advancing(view, team, player)):
        return
    skills = partial(_open_skills, view, team, player)
    if spps >= level.primary:
        yield from skills("primary")
    if spps >= level.secondary:
        yield from skills("secondary")
    # Whatever he rolls, there has to be something to take.
    for category in tabletop.profile_of(view, player).access if spps >= level.random else ():
        if any(skill.category == category for skill, _ in _by_dice(view, team, player)):
            yield _at_random(category)
    if spps >= level.characteristic and (
        any(skills("primary")) or (spps >= level.secondary and any(skills("secondary")))
    ):
        yield A_CHARACTERISTIC


def _worth(view: View, player: Player, advance: Advance) -> str:
    kind = f"{advance.tags[0]}, " if advance.tags else ""
    return kind + view.money(worth_of(view, player, advance.name), signed=True)


def _terms(view: View, player: Player, way: Advance) -> str:
    cost = f"{cost_of(next_level(view, player), way)} SPPs"
    if way.kind == "skill":
        worth = view.money(worth_of(view, player, way.name), signed=True)
        return f"{way.tags[0]} skill, {cost}, value {worth}"
    return f"random primary skill, {cost}" if way.kind == "random" else cost


def _this_advancement(player: Player) -> str:
    """What its dice are keyed on, so that coming to it by another command gives no new ones."""
    return f"{player.id}/{len(player.advances)}"


def _roll_skill(ctx: Context, team: Team, player: Player, category: str) -> Advance:
    rollable = _by_dice(ctx, team, player)
    possible = {(s.half, s.place): one for s, one in rollable if s.category == category}
    if not possible:
        message = f"{player} has no {category} skill left to roll."
        ctx.refuse("nothing_to_take", message, "Choose another category.", waivable=False)
    rolled: list[Advance] = []
    tries = 0
    while len(rolled) < 2:
        tries += 1
        roll = ctx.roll("D66", "random skill", player, once=f"{_this_advancement(player)}/{tries}")
        first, second = divmod(roll, 10)
        found = possible.get((1 if first <= 3 else 2, second))
        result = found.name if found else "which he has or may not take"
        ctx.say(f"Random {category} skill for {player}: {roll.told}, {result}")
        rolled += [found] if found else []
    prompt = f"Which does {player} keep?"
    choices = list(dict.fromkeys(rolled))
    return ctx.ask("skill kept", prompt, choices, team, player, partial(_worth, ctx, player))


def _roll_characteristic(ctx: Context, team: Team, player: Player) -> Advance:
    roll = ctx.roll_on(CHARACTERISTIC_ROLL, player, once=_this_advancement(player))
    rolled = ctx.look_up(CHARACTERISTIC_ROLL, roll).choices
    ctx.say(f"Characteristic for {player}: {roll.told}, {listed(rolled, 'or')}")
    choices = _open_stats(ctx, team, player, [name.lower() for name in rolled])
    for column in ("primary", "secondary"):
        choices += _open_skills(ctx, team, player, column)
    if not choices:
        ctx.refuse("nothing_to_take", f"{player} can take none of that.", waivable=False)
    prompt = f"What does {player} take? A skill costs the same."
    return ctx.ask("improvement", prompt, choices, team, player, partial(_worth, ctx, player))


def take(ctx: Context, team: Team, player: Player, way: Advance) -> Advance:
    level, options = next_level(ctx, player), ctx.options(Options)
    cost = cost_of(level, way)
    if cost > unspent(player):
        message = f"{player} has {unspent(player)} SPPs to spend, and that costs {cost}."
        ctx.refuse("too_few_spps", message, "Save up, or choose something cheaper.")
    if way.kind == "random":
        way = _roll_skill(ctx, team, player, way.category)
    elif way.kind == "characteristic":
        way = _roll_characteristic(ctx, team, player)
    spend(ctx, team, player, cost)
    if (stat := stat_of(way.name)) and stat not in player.stats and options.first_pa:
        player.stats[stat] = options.first_pa
    else:
        tabletop.apply_advance(ctx, player, way)
    left = f"has {unspent(player)} left"
    ctx.say(
        f"{player}, {level.name}, takes {way.name} ({_worth(ctx, player, way)}) for {cost} SPPs, and {left}."
    )
    record_advance(ctx, team, player, way)
    return way


def _mark_columns(ctx: Context, player: Player, found: list[Advance]) -> None:
    """A terminal has no room for the details of a long list."""
    spans = []
    for column in ("primary", "secondary"):
        if names := [way.name for way in found if column in way.tags]:
            spans.append(f"{column} from {names[0]} to {names[-1]}")
    if len(spans) > 1:
        ctx.aside(f"The skills listed for {player} are {listed(spans)}.")


def offer(ctx: Context, team: Team, player: Player, spps: int, may_save: bool) -> Advance | None:
    choices: list[Advance | None] = [None] if may_save else []
    choices += (found := list(ways(ctx, team, player, spps)))
    _mark_columns(ctx, player, found)
    verb = "may spend" if may_save else "has to spend some of"
    prompt = f"{player} ({player.position}) {verb} his {unspent(player)} SPPs. On what?"
    level = next_level(ctx, player)
    prompt += f" (random {level.random}, primary {level.primary}, secondary {level.secondary}, "
    prompt += f"characteristic {level.characteristic})"
    way = ctx.ask("advancement", prompt, choices, team, player, partial(_terms, ctx, player))
    return take(ctx, team, player, way) if way else None


def _skill_names(view: View, _: object) -> list[str]:
    return [skill.name for skill in view.rows(SKILLS) if skill.category != TRAIT]


def _categories(view: View, _: object) -> list[str]:
    return list(dict.fromkeys(one.category for one in view.rows(SKILLS) if one.category != TRAIT))


@define
class SpendSpps(Action):
    """Spend a player's SPPs on an advancement. With no option, it offers all that he can afford."""

    command = "team advance"
    example = '"Ashford Anvils" 7 --skill Block'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """His shirt number."""
    skill: Annotated[str, OneOf(_skill_names)] | None = None
    """A primary or secondary skill of your choice."""
    random: Annotated[str, OneOf(_categories)] | None = None
    """A primary category, in which he rolls twice and keeps one."""
    characteristic: bool = False
    """Roll for a characteristic."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        player = team.player(self.number)
        asked = list(self._asked(ctx, team, player))
        if len(asked) > 1:
            ctx.refuse("bad_request", "Give one of --skill, --random and --characteristic.")
        ctx.require(list(objections_to_advancing(ctx, team, player)))
        spps = spps_on_offer(ctx, player)
        if not (asked or any(ways(ctx, team, player, spps))):
            message = f"{player} has {unspent(player)} SPPs to spend, and they buy him nothing."
            ctx.refuse("too_few_spps", message, "Save up.", waivable=False)
        taken = (
            take(ctx, team, player, asked[0])
            if asked
            else offer(ctx, team, player, spps, may_save=True)
        )
        if not taken:
            ctx.say(f"{player} saves his SPPs.")
        ctx.suggest("team show", team=team.name)
        return {"number": player.number, "took": taken and taken.name, "unspent": unspent(player)}

    def _asked(self, ctx: Context, team: Team, player: Player) -> Iterator[Advance]:
        if self.skill is not None:
            skill = find_in(self.skill, skill_table(ctx.rules), "skill")
            column = access(ctx, player, skill) or "secondary"
            way = Advance(name=skill.name, category=skill.category, tags=(column,))
            ctx.require(list(objections_to_skill(ctx, player, skill, player.skills)))
            ctx.require(ctx.objections_to_advance(team, player, way))
            yield way
        if self.random is not None:
            names = {name: name for name in _categories(ctx, None)}
            initials = {name[0]: name for name in names} if len(self.random) == 1 else {}
            category = find_in(self.random, names | initials, "category")
            if category not in (primary := tabletop.profile_of(ctx, player).access):
                message = f"A random skill is a primary one, and {category} is not, for {player}."
                fix = f"Choose {listed(primary, 'or')}." if primary else "He has no primary skills."
                ctx.require([Objection("skill_not_open", message, fix=fix, waivable=False)])
            yield _at_random(category)
        if self.characteristic:
            yield A_CHARACTERISTIC


@hookimpl
def commands() -> type[Action]:
    return SpendSpps


@define
class Grants:
    taken: int = 0


def _granted_skills(view: View, team: Team, player: Player) -> list[Advance]:
    """What he could take for nothing, if he has been granted an advancement."""
    if not player.granted or player.granted <= player.state(Grants).taken:
        return []
    if any(objections_to_advancing(view, team, player)):
        return []
    return list(_open_skills(view, team, player, "primary"))


def _take_grant(ctx: Context, team: Team, player: Player, skills: list[Advance]) -> None:
    prompt = f"{player} ({player.position}) has been granted a primary skill. Which?"
    skill = ctx.ask("skill", prompt, skills, team, player, partial(_worth, ctx, player))
    player.state(Grants).taken += 1
    tabletop.apply_advance(ctx, player, skill)
    ctx.say(f"{player} takes {skill.name} ({_worth(ctx, player, skill)}) for no SPPs.")
    record_advance(ctx, team, player, skill)


@hookimpl
def advance_due(view: View, team: Team, player: Player) -> bool:
    """He may save until he could pay for a characteristic."""
    if player.left or player.temporary:
        return False
    if player.granted and _granted_skills(view, team, player):
        return True
    if not player.experience:
        return False
    rich = unspent(player) >= next_level(view, player).characteristic
    return rich and any(ways(view, team, player, unspent(player)))


@hookimpl
def advance(ctx: Context, team: Team, player: Player) -> bool:
    if skills := _granted_skills(ctx, team, player):
        _take_grant(ctx, team, player, skills)
        return True
    return offer(ctx, team, player, unspent(player), may_save=False) is not None
