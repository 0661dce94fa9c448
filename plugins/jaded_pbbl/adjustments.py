"""Jaded's records as they are set by hand, with `adjust` or in a team file."""

from collections.abc import Callable, Iterator
from typing import Any

import tabletop_common as tabletop
from commish import (
    Adjustment,
    Context,
    Founding,
    Player,
    Table,
    Team,
    View,
    adjusted_list,
    adjusted_number,
    hookimpl,
)
from jaded_pbbl import charts
from jaded_pbbl.quirks.gaining import abilities_become_quirks
from jaded_pbbl.quirks.quirk import known_quirks, quirk_titles
from jaded_pbbl.records import Club, Held, level_earned, rank_earned, talent


def _quirks_held(view: View, team: Team, player: Player) -> list[str] | None:
    star = talent(player)
    return [held.name for held in star.quirks for _ in range(held.level)] if star.star else None


def _adjust_quirks(ctx: Context, team: Team, player: Player, typed: str) -> str:
    star = talent(player)
    now = _quirks_held(ctx, team, player) or []
    names = adjusted_list(now, typed, known_quirks(ctx.rules), "Quirk")
    if not star.star:
        star.star, star.level = True, level_earned(ctx, player)
    kept = {held.name: held for held in star.quirks}
    star.quirks = [kept.get(name) or Held(name) for name in dict.fromkeys(names)]
    for held in star.quirks:
        held.level = names.count(held.name)
    abilities_become_quirks(ctx, player)
    return ", ".join(quirk_titles(ctx, player)) or "none"


def _adjuster(field: str, low: int, high: int | Table[Any]) -> Callable[..., str]:
    def apply(ctx: Context, team: Team, player: Player | None, typed: str) -> str:
        record = talent(player) if player else team.state(Club)
        if field == "level" and not (player and talent(player).star):
            ctx.refuse(
                "not_a_star",
                "Only a Star has a level.",
                "`quirks=NAME` makes him one.",
                waivable=False,
            )
        old = getattr(record, field)
        top = high if isinstance(high, int) else len(ctx.rows(high)) - 1
        setattr(record, field, adjusted_number(old, typed, low, top))
        return f"{old} to {getattr(record, field)}"

    return apply


def _adjust_gains(ctx: Context, team: Team, player: Player, typed: str) -> str:
    kinds = ("normal", "double", *player.stats)
    talent(player).gains = adjusted_list(talent(player).gains, typed, kinds, "kind of advance")
    return ", ".join(talent(player).gains) or "none"


def settle_records(ctx: Context, founding: Founding) -> None:
    """What the file leaves out is worked out: ranks from EPs, and values from advances."""
    categories = {skill.name: skill.category for skill in ctx.rows(tabletop.SKILLS)}
    for player, entry in founding.entries.items():
        record, access = talent(player), tabletop.profile_of(ctx, player).access
        record.first_club = founding.team.id
        if "rank" not in entry.extra:
            record.rank = rank_earned(ctx, player)
        if "gains" in entry.extra:
            continue
        for name in player.advances:
            if (stat := name.removeprefix("+1 ").lower()) in player.stats:
                record.gains.append(stat)
            else:
                record.gains.append("normal" if categories.get(name) in access else "double")


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    yield Adjustment(
        "bank",
        "team",
        "money in the bank",
        _adjuster("bank", 0, 10**9),
        lambda v, team, p: team.state(Club).bank or None,
        money=True,
    )
    yield Adjustment(
        "potential",
        "player",
        "Star Potential",
        _adjuster("potential", -9, 9),
        lambda v, t, player: talent(player).potential or None,
    )
    yield Adjustment(
        "rank",
        "player",
        "Pro ranks already resolved",
        _adjuster("rank", 0, charts.PRO_RANKS),
        lambda v, t, player: talent(player).rank,
    )
    # A file's keys are set in this order, and only a Star has a level.
    yield Adjustment(
        "quirks",
        "player",
        "his Quirks, once for each level; it makes him a Star",
        _adjust_quirks,
        _quirks_held,
    )
    yield Adjustment(
        "level",
        "player",
        "Star levels already resolved",
        _adjuster("level", 0, charts.STAR_LEVELS),
        lambda v, t, player: talent(player).level if talent(player).star else None,
    )
    yield Adjustment(
        "gains",
        "player",
        "what each advance adds to his value: normal, double or a characteristic",
        _adjust_gains,
        lambda v, t, player: (
            talent(player).gains if player.advances or talent(player).gains else None
        ),
    )
