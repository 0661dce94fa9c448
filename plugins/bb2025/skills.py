"""Skills and traits: who may learn which."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from attrs import frozen

import tabletop_common as tabletop
from bb2025.lists import ROLES, STARS, TEAM_LISTS
from commish import (
    Adjustment,
    Between,
    Context,
    Objection,
    Player,
    Refused,
    Rules,
    Table,
    Team,
    View,
    adjusted_list,
    hookimpl,
    listed,
)

TRAIT, LONER = "Trait", "Loner (4+)"


@frozen(kw_only=True)
class Skill(tabletop.Skill):
    half: Annotated[int, Between(1, 2)] | None = None
    place: Annotated[int, Between(1, 6)] | None = None
    elite: bool = False
    requires: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()


SKILLS = Table("skills", Skill, "the skills and traits, by category")


@lru_cache(maxsize=4)
def skill_table(rules: Rules) -> dict[str, Skill]:
    return {skill.name: skill for skill in rules.rows(SKILLS)}


def plain(name: str) -> str:
    """'Loner', for 'Loner (4+)'."""
    return name.partition(" (")[0]


def is_trait(view: View, name: str) -> bool:
    skill = skill_table(view.rules).get(plain(name))
    return skill is not None and skill.category == TRAIT


def access(view: View, player: Player, skill: Skill) -> Literal["primary", "secondary"] | None:
    profile = tabletop.profile_of(view, player)
    if skill.category in profile.access:
        return "primary"
    return "secondary" if skill.category in profile.doubles else None


def objections_to_skill(
    view: View, player: Player, skill: Skill, has: Sequence[str]
) -> Iterator[Objection]:
    """Why a player with these skills could not learn one more."""
    table, held = skill_table(view.rules), [plain(name) for name in has]
    if not access(view, player, skill):
        profile = tabletop.profile_of(view, player)
        message = f"{skill.name} ({skill.category}) is not open to the position {player.position}."
        fix = f"Its categories are {listed([*profile.access, *profile.doubles]) or 'none'}."
        yield Objection("skill_not_open", message, fix=fix)
    elif skill.name in held:
        yield Objection("has_skill", f"{player} has {skill.name} already.", fix="Choose another.")
    elif skill.requires and not set(skill.requires).intersection(held):
        message = f"{skill.name} is for a player with {listed(skill.requires, 'or')}."
        yield Objection("skill_barred", message, fix="Choose another.")
    for name in held:
        if name in skill.excludes or (name in table and skill.name in table[name].excludes):
            message = f"{player} has {name}, which does not go with {skill.name}."
            yield Objection("skill_barred", message, fix="Choose another.")


def may_learn(view: View, player: Player, name: str) -> bool:
    skill = skill_table(view.rules)[name]
    return not any(objections_to_skill(view, player, skill, player.skills))


@lru_cache(maxsize=4)
def hateable(rules: Rules) -> list[str]:
    """Every keyword but the roles."""
    positions = (position for row in rules.rows(TEAM_LISTS) for position in row.positions)
    found = {word for one in (*positions, *rules.rows(STARS)) for word in one.keywords}
    return sorted(found.difference(ROLES))


def _refuse_characteristics(ctx: Context, typed: str) -> None:
    """Other programs list "+1 AG" or "+AG" among a player's skills."""
    for word in typed.split(","):
        stat = re.sub(r"[\s\d+-]", "", word).lower()
        if stat in ctx.rules.characteristics:
            message = f'"{word.strip()}" is a characteristic, not a skill.'
            fix = f"Take it out, and give the {stat.upper()} that he has now as `{stat}`."
            raise Refused([Objection("unknown_skill", message, fix=fix)])


def _adjust(ctx: Context, _: Team, player: Player, typed: str) -> str:
    """Value goes by advancements, so a skill that is set by hand has to be one."""
    _refuse_characteristics(ctx, typed)
    known = [*skill_table(ctx.rules), *skills(ctx.rules)]
    old, player.skills = player.skills, adjusted_list(player.skills, typed, known, "skill")
    for name in (Counter(old) - Counter(player.skills)).elements():
        if name in player.advances:
            player.advances.remove(name)
    starting = tabletop.profile_of(ctx, player).skills
    for name in (Counter(player.skills) - Counter(old)).elements():
        if not (is_trait(ctx, name) or name in starting or name in player.advances):
            player.advances.append(name)
    return " to ".join(", ".join(names) or "none" for names in (old, player.skills))


def _held(view: View, _: Team, player: Player) -> list[str] | None:
    lost = Counter(tabletop.profile_of(view, player).skills) - Counter(player.skills)
    return [*player.skills, *(f"-{name}" for name in lost.elements())] or None


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment("skills", "player", "his skills, which count as advancements", _adjust, _held)


@hookimpl
def skills(rules: Rules) -> list[str]:
    """The traits that take a keyword or a number, in each of their forms."""
    positions = (position for row in rules.rows(TEAM_LISTS) for position in row.positions)
    printed = {name for position in positions for name in position.skills if "(" in name}
    return sorted({*printed, LONER, *(f"Hatred ({word})" for word in hateable(rules))})
