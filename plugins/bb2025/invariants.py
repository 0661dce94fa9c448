"""What is always true of a team, however it came by its players: by adoption, too."""

from collections.abc import Iterator

import tabletop_common as tabletop
from bb2025 import captains, rosters
from bb2025.hirelings import objections_to_hireling
from bb2025.lists import CHARACTERISTICS, DEDICATED_FANS
from bb2025.options import Options
from bb2025.progress import ADVANCEMENTS, Progress, level_at, stat_of
from bb2025.skills import access, is_trait, objections_to_skill, plain, skill_table
from commish import (
    Context,
    Founding,
    Objection,
    Player,
    Recruit,
    Refused,
    Team,
    View,
    fold,
    hookimpl,
)

CODES = ["too_many_advancements", "skill_not_open", "skill_barred", "has_skill"]


def _start(view: View, player: Player, stat: str) -> int:
    """For a player who had no PA, it is one worse than his first."""
    first = view.options(Options).first_pa or player.stats[stat]
    return tabletop.profile_of(view, player).stats.get(stat, first + 1)


def _beyond_limits(view: View, player: Player) -> Iterator[Objection]:
    most = view.options(Options).max_increase
    for stat, kind in view.rules.characteristics.items():
        name = stat.upper()
        if (times := player.advances.count(f"+1 {name}")) > most:
            message = f"{player} has improved {name} {times} times, and {most} is the most."
            yield Objection("characteristic_limit", message, fix="Correct it.")
        elif stat not in player.stats:
            if times:
                message = f"{player} has no {name} to improve."
                yield Objection("characteristic_limit", message, fix="Correct `advances`.")
        elif (now := player.stats[stat]) != (start := _start(view, player, stat)):
            low, high = sorted((kind.best or now, kind.worst or now))
            has = f"{player} has {name} {kind.written(now)}"
            if not low <= now <= high:
                message = f"{has}, outside {kind.written(kind.worst)} to {kind.written(kind.best)}."
                yield Objection("characteristic_limit", message, fix="Correct it.")
            elif kind.gain(start, now) > times:
                message, fix = (
                    f"{has}, with no advancement for it.",
                    f'Add "+1 {name}" to `advances`.',
                )
                yield Objection("characteristic_limit", message, fix=fix)


def faults_of(view: View, player: Player) -> Iterator[Objection]:
    """Whatever he has that no advancement could have given him."""
    if view.position_of(player) is None:
        return  # the league has removed his position, and he is taken as he stands
    if (taken := len(player.advances)) > (most := len(view.rows(ADVANCEMENTS))):
        message = f"{player} has {taken} advancements, and {most} is the most."
        yield Objection("too_many_advancements", message, fix="Correct it.")
    for name in player.advances:
        if skill := skill_table(view.rules).get(plain(name)):
            others = list(player.skills)
            if name in others:
                others.remove(name)
            yield from objections_to_skill(view, player, skill, others)
    yield from _beyond_limits(view, player)


def _least_spent(view: View, player: Player) -> int:
    """What his advancements cost if he chose each."""
    spent = 0
    for taken, name in enumerate(player.advances):
        skill = skill_table(view.rules).get(name)
        column = (skill and access(view, player, skill)) or "primary"
        spent += getattr(level_at(view, taken), "characteristic" if stat_of(name) else column)
    return spent


def _square_advances(ctx: Context, player: Player, stated: set[str]) -> None:
    """A file may give his skills and figures, or his advancements, or both."""
    if "advances" not in stated:
        free = [captains.PRO] if captains.CAPTAIN in player.tags else []
        player.advances = [n for n in player.advances if n not in free and plain(n) != "Hatred"]
        return
    known = {fold(name): name for name in skill_table(ctx.rules)}
    for row in ctx.rows(CHARACTERISTICS):
        known |= dict.fromkeys(map(fold, (f"+{row.name}", f"+1 {row.name}")), f"+1 {row.name}")
    for name in (name for name in player.advances if fold(name) not in known):
        fix = 'Write a skill, or a characteristic like "+1 MA".'
        ctx.refuse("unknown_advancement", f'"{name}" is no advancement.', fix)
    player.advances = [known[fold(name)] for name in player.advances]
    for name in player.advances:
        stat, first = stat_of(name), ctx.options(Options).first_pa
        if not stat and name not in player.skills:
            player.skills.append(name)
        elif stat in player.stats and stat not in stated:
            player.stats[stat] += ctx.rules.characteristic(stat).step
        elif stat and stat not in player.stats and first:
            player.stats[stat] = first


def _square_spps(ctx: Context, team: Team, player: Player, stated: set[str]) -> None:
    progress, cost = player.state(Progress), _least_spent(ctx, player)
    if "unspent" not in stated:
        progress.spent = min(earned := player.experience, cost)
        if 0 < earned < cost:
            ctx.say(
                f"Warning: {player} of {team} has earned {earned} SPPs in all, and choosing his "
                f"advancements costs {cost}, so he has none to spend. If {earned} is what he has "
                f"left, give it as `unspent`, in the file or with `adjust`."
            )
    elif "experience" not in stated:
        progress.spent, player.experience = cost, player.experience + cost


def _adopt(ctx: Context, team: Team, player: Player, recruit: Recruit) -> Iterator[Objection]:
    _square_advances(ctx, player, set(recruit.extra))
    _square_spps(ctx, team, player, set(recruit.extra))
    yield from faults_of(ctx, player)
    starting = tabletop.profile_of(ctx, player).skills
    for name in player.skills:
        gained = name not in (*starting, *player.advances) and plain(name) != "Hatred"
        if (
            gained
            and not is_trait(ctx, name)
            and (name, captains.CAPTAIN in player.tags) != (captains.PRO, True)
        ):
            message = f"{player} has {name}, which is not among his `advances`."
            yield Objection("skill_not_learnt", message, fix="Add it, or leave `advances` out.")
    if captains.CAPTAIN in player.tags:
        yield from captains.objections_to_captain(ctx, team, player)


def check_past(ctx: Context, founding: Founding) -> None:
    """What each player has gained is checked, and his unspent SPPs are worked out if not stated."""
    team = founding.team
    fewest = ctx.options(Options).min_dedicated_fans
    team.assets[DEDICATED_FANS] = max(fewest, team.has(DEDICATED_FANS))
    for player, recruit in founding.entries.items():
        try:
            found = list(_adopt(ctx, team, player, recruit))
        except Refused as refused:
            found = refused.reasons
        ctx.require(found, recruit.where)


@hookimpl(codes=[*rosters.CODES, *captains.CODES, *CODES, "characteristic_limit", "item_limit"])
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    signed, match = rosters.signed_players(team), view.league.match_of(team)
    for place, player in enumerate(signed):
        yield from rosters.objections_to_joining(view, team, player, signed[:place])
        for fault in faults_of(view, player):
            yield Objection(fault.code, f"{team}: {fault.cause}", fix=fault.fix)
        if captains.CAPTAIN in player.tags:
            yield from captains.objections_to_captain(view, team, player)
    for player in (player for player in team.players if player.temporary):
        if match:
            yield from objections_to_hireling(view, match, team, player)
    for key, item in view.items(team).items():
        if item.limit is not None and team.has(key) > item.limit:
            message = f"{item.name}: {team} has {team.has(key)}, and may have {item.limit} at most."
            yield Objection("item_limit", message)
    if team.has(DEDICATED_FANS) < (fewest := view.options(Options).min_dedicated_fans):
        yield Objection("item_limit", f"{team} has fewer Dedicated Fans than {fewest}.")
