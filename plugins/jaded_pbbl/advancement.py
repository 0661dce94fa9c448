"""Pro ranks, and the birth and growth of Stars."""

from collections.abc import Iterator

from attrs import define, evolve

import commish
import tabletop_common as tabletop
from commish import Advance, Context, Line, Objection, Player, Team, View, caveat, hookimpl
from jaded_pbbl import charts, hooks
from jaded_pbbl.draws import happens_on, modified
from jaded_pbbl.market import positions
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.gaining import abilities_become_quirks, gain_random_quirk
from jaded_pbbl.records import (
    FREEBOOTER,
    club_mates,
    is_lineman,
    is_rookie,
    level_earned,
    rank_earned,
    stars_of,
    talent,
)

DOUBLE_ON = 5


def _skills(view: View, team: Team, player: Player, double: bool) -> list[Advance]:
    profile = tabletop.profile_of(view, player)
    if double:
        found = tabletop.new_skills(view, player, profile.access + profile.doubles, "double")
    else:
        found = tabletop.new_skills(view, player, profile.access)
    return commish.allowed_advances(view, team, player, list(found))


def take(ctx: Context, team: Team, player: Player, advance: Advance | None) -> None:
    if advance is None:
        ctx.say(f"There is nothing left for {player.name} to learn")
        return
    normal = advance.category in tabletop.profile_of(ctx, player).access
    kind = "normal" if normal else "double"
    talent(player).gains.append(advance.category if advance.kind == "increase" else kind)
    tabletop.apply_advance(ctx, player, advance)
    ctx.say(f"{player} takes: {advance.name}")
    commish.record_advance(ctx, team, player, advance)


def _choose(ctx: Context, team: Team, player: Player, offered: list[Advance]) -> None:
    prompt = f"What does {player} ({player.position}) take?"
    take(ctx, team, player, ctx.ask("skill", prompt, offered, team, player) if offered else None)


def star_check(
    ctx: Context, team: Team, player: Player, needed: int, bonus: int = 0, mark: str = ""
) -> bool:
    """If he passes, a Star is born."""
    roll = ctx.roll("2D6", "star check", player)
    parts = {
        "Star Potential": talent(player).potential,
        "no Stars": int(not stars_of(team)),
        "bonus": bonus,
    }
    total = modified(roll, *(Line(why, amount) for why, amount in parts.items() if amount))
    passed = total.total >= needed
    verdict = "a Star is born!" if passed else "no"
    working = ctx.working(total, money=False)
    ctx.say(f"Star check for {player}, needing {needed}{mark}: {working}, {verdict}")
    if passed:
        _birth(ctx, team, player, total.total - needed)
    return passed


def _birth(ctx: Context, team: Team, player: Player, margin: int) -> None:
    retrainable = is_rookie(player) and is_lineman(tabletop.profile_of(ctx, player))
    if retrainable and positions.within_species(ctx, player):
        wishes = positions.roll_retraining(ctx, player)
        positions.offer_retraining(ctx, team, player, wishes)
    star = talent(player)
    star.star, star.level = True, level_earned(ctx, player)
    if moved := abilities_become_quirks(ctx, player):
        ctx.say(f"Now counted as Quirks: {', '.join(moved)}")
    roll = ctx.roll_on(charts.NEW_STAR_ADVANCES, player)
    row = ctx.look_up(charts.NEW_STAR_ADVANCES, roll + margin)
    ctx.say(f"Advances: {roll.told}, +{margin} margin gives {row.advances}{caveat(row.source)}")
    for _ in range(row.advances):
        _star_advance(ctx, team, player)
    _quirk(ctx, team, player)
    ctx.call(hooks.star_born, team, player)


def _quirk(ctx: Context, team: Team, player: Player) -> None:
    # An earlier one may have sent him packing.
    if player in team.players or FREEBOOTER in player.tags:
        gain_random_quirk(ctx, team, player)


def _star_advance(ctx: Context, team: Team, player: Player) -> None:
    if len(player.advances) >= ctx.options(Options).max_advances:
        ctx.say(f"{player.name} has all the advances that he can take")
        _quirk(ctx, team, player)
        return
    gives = ctx.table(charts.STAR_ADVANCE, player, title="Advance").gives
    if gives == "two and a quirk":
        _star_advance(ctx, team, player)
        _star_advance(ctx, team, player)
        _quirk(ctx, team, player)
        return
    raises = ctx.table(charts.CHARACTERISTIC, player).raises if gives == "increase" else ()
    roll = ctx.roll("D6", "double skill", player)
    ctx.say(
        f"Skill categories: {roll.told}, {'double ones too' if roll >= DOUBLE_ON else 'normal ones'}"
    )
    skills = _skills(ctx, team, player, roll >= DOUBLE_ON)
    if gives == "random skill" and skills:
        categories = list(dict.fromkeys(skill.category for skill in skills))
        prompt = f"{player} gains a random skill. Of which category?"
        category = ctx.ask("category", prompt, categories, team, player)
        skills = [skill for skill in skills if skill.category == category]
        take(ctx, team, player, ctx.pick("random skill", skills, player))
        return
    most = ctx.options(Options).max_increase
    increases = [
        tabletop.increase_of(stat)
        for stat in raises
        if talent(player).gains.count(stat) < most and tabletop.may_increase(ctx, player, stat)
    ]
    if raises:
        skills = [evolve(skill, tags=(*skill.tags, "increase")) for skill in skills]
    _choose(ctx, team, player, commish.allowed_advances(ctx, team, player, increases) + skills)


def next_rank(ctx: Context, team: Team, player: Player, bonus: int = 0) -> None:
    rank = ctx.rows(charts.PRO_RANKS)[talent(player).rank + 1]
    ctx.say(f"{player} reaches {rank.name} on {player.experience} EPs")
    if star_check(ctx, team, player, rank.check, bonus, caveat(rank.source)):
        return
    talent(player).rank += 1
    if rank.skill:
        _pro_skill(ctx, team, player)


def _pro_skill(ctx: Context, team: Team, player: Player) -> None:
    roll = ctx.roll("2D6", "pro skill", player, doubles=True)
    ctx.say(f"A new skill: {roll.told}{', a double' if roll.double else ''}")
    _choose(ctx, team, player, _skills(ctx, team, player, roll.double))


def next_level(ctx: Context, team: Team, player: Player) -> None:
    talent(player).level += 1
    level = ctx.rows(charts.STAR_LEVELS)[talent(player).level]
    ctx.say(f"{player} reaches Level {talent(player).level}, {level.name}{caveat(level.source)}")
    _star_advance(ctx, team, player)
    if happens_on(ctx, level.quirk_on, "new quirk", player, "A new Quirk"):
        _quirk(ctx, team, player)


@define
class Grants:
    taken: int = 0


def _has_grant(player: Player) -> bool:
    return player.granted > 0 and player.granted > player.state(Grants).taken


def _take_grant(ctx: Context, team: Team, player: Player) -> None:
    """It brings no rank or level, and so no Star check."""
    player.state(Grants).taken += 1
    ctx.say(f"{player} has been granted an advance")
    if talent(player).star:
        _star_advance(ctx, team, player)
    else:
        _pro_skill(ctx, team, player)


@hookimpl
def advance_due(view: View, player: Player) -> bool:
    if player.temporary or tabletop.STAR in player.tags:
        return False
    if _has_grant(player):
        return True
    record = talent(player)
    if record.star:
        return level_earned(view, player) > record.level
    return rank_earned(view, player) > record.rank


@hookimpl
def advance(ctx: Context, team: Team, player: Player) -> bool:
    if _has_grant(player):
        _take_grant(ctx, team, player)
    elif talent(player).star:
        next_level(ctx, team, player)
    else:
        next_rank(ctx, team, player)
    return True


@hookimpl(codes=["pros_only", "too_junior_to_lead", "one_leader"])
def check_advance(view: View, team: Team, player: Player, advance: Advance) -> Iterator[Objection]:
    if talent(player).star:
        if advance.name == "Pro":
            yield Objection("pros_only", "A Star cannot learn Pro.")
    elif advance.name == "Leader":
        if not view.rows(charts.PRO_RANKS)[talent(player).rank].may_lead:
            yield Objection("too_junior_to_lead", "Only a Senior or Veteran Pro can learn Leader.")
        for club, mates in club_mates(view, team, player).items():
            if any("Leader" in other.skills for other in mates):
                yield Objection("one_leader", f"{club} has a Leader already.")


@hookimpl(codes=["advances"])
def player_value(view: View, player: Player) -> Iterator[Line]:
    if not player.advances:
        return
    options = view.options(Options)
    values = {"normal": options.skill_value, "double": options.double_skill_value}
    values |= options.increase_values
    for name, gain in zip(player.advances, talent(player).gains, strict=False):
        yield Line(name, values.get(gain, 0), "advances")
