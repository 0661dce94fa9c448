"""Characteristics and skills."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from commish import Advance, Player, Rules, View
from tabletop_common import hooks
from tabletop_common.lists import SKILLS, profile_of
from tabletop_common.options import TabletopOptions

# What a coach who cannot be asked is taken to want, best first.
_FAVOURITES = ("Block", "Dodge", "Guard", "Mighty Blow", "Tackle", "Sure Hands", "Side Step")


def within_limits(view: View, player: Player, stat: str, value: int) -> bool:
    limits = view.call(hooks.characteristic_limits, player, stat)
    return limits is None or (
        value < limits.stop if value > player.stats[stat] else value >= limits.start
    )


def _can_rise(view: View, player: Player, stat: str) -> bool:
    if stat not in player.stats:
        return False
    kind, now = view.rules.characteristic(stat), player.stats[stat]
    best = view.options(TabletopOptions).max_characteristic if kind.best is None else kind.best
    return kind.gain(now, best) > 0 and within_limits(view, player, stat, now + kind.step)


def _gained(view: View, player: Player, stat: str) -> int:
    start = profile_of(view, player).stats.get(stat, player.stats[stat])
    return view.rules.characteristic(stat).gain(start, player.stats[stat])


def may_increase(view: View, player: Player, stat: str) -> bool:
    """The cap is on the net value, so a point lost to injury can be won back."""
    most = view.options(TabletopOptions).max_increase
    return _can_rise(view, player, stat) and _gained(view, player, stat) < most


def increase(view: View, player: Player, stat: str) -> bool:
    """Make it a point better, unless the characteristic is at the game's best."""
    if not _can_rise(view, player, stat):
        return False
    player.stats[stat] += view.rules.characteristic(stat).step
    return True


def decrease(view: View, player: Player, stat: str) -> bool:
    """Make it a point worse, unless it can fall no further."""
    if stat not in player.stats:
        return False
    options, kind = view.options(TabletopOptions), view.rules.characteristic(stat)
    now, worst = (
        player.stats[stat],
        options.min_characteristic if kind.worst is None else kind.worst,
    )
    if kind.gain(worst, now) <= 0 or -_gained(view, player, stat) >= options.max_decrease:
        return False
    if not within_limits(view, player, stat, now - kind.step):
        return False
    player.stats[stat] -= kind.step
    return True


def increase_of(stat: str, *tags: str) -> Advance:
    return Advance(name=f"+1 {stat.upper()}", kind="increase", category=stat, tags=tags)


def new_skills(
    view: View, player: Player, categories: Collection[str], *tags: str
) -> Iterator[Advance]:
    """The skills of these categories that he lacks, the usual favourites first."""
    for advance in _skill_advances(view.rules, tags):
        if advance.category in categories and advance.name not in player.skills:
            yield advance


@lru_cache(maxsize=32)
def _skill_advances(rules: Rules, tags: tuple[str, ...]) -> list[Advance]:
    rank = {name: place for place, name in enumerate(_FAVOURITES)}
    return [
        Advance(name=skill.name, category=skill.category, tags=tags, source=skill.source)
        for skill in sorted(rules.rows(SKILLS), key=lambda skill: rank.get(skill.name, len(rank)))
    ]


def apply_advance(view: View, player: Player, advance: Advance) -> None:
    if advance.kind == "increase":
        increase(view, player, advance.category)
    elif advance.kind == "skill":
        player.skills.append(advance.name)
        for skill in view.rows(SKILLS):
            if skill.name == advance.name and skill.raises:
                increase(view, player, skill.raises)
