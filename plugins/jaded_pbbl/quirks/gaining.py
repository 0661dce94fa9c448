"""How a Quirk is gained and lost."""

from commish import Context, Player, Rules, Team, View, find, hookimpl
from jaded_pbbl import hooks
from jaded_pbbl.charts import QUIRKS
from jaded_pbbl.draws import draw, weights_of
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.quirk import (
    DISILLUSIONED,
    Quirk,
    holding,
    known_quirks,
    quirk_called,
    quirks_of,
)
from jaded_pbbl.records import Held, talent

_MOST_ROLLS = 200


def opposed_to(view: View, player: Player, name: str) -> list[tuple[Quirk, Held]]:
    """Those of his Quirks that cannot be held together with this one."""
    quirk = quirk_called(view, name)
    return [
        (q, held)
        for q, held in quirks_of(view, player)
        if q.name in quirk.opposites or quirk.name in q.opposites
    ]


def gain_quirk(ctx: Context, team: Team, player: Player, name: str) -> None:
    """Give a Star a Quirk, by the rules for opposites and multiples."""
    quirk = quirk_called(ctx, name)
    if opposed := opposed_to(ctx, player, name):
        roll = ctx.roll("D6", "opposites", player)
        against = " and ".join(old.title(held) for old, held in opposed)
        verdict = f", {player.name} stays as he is" if roll % 2 else ""
        ctx.say(f"{quirk.name} against {against}: {roll.told}{verdict}")
        if roll % 2:
            return
        # While any of them has a level to spare, they are only worn down.
        stubborn = [held for _, held in opposed if held.level > 1]
        for held in stubborn or [held for _, held in opposed]:
            shed(ctx, player, held)
        if stubborn:
            return
    if had := holding(player, quirk.name):
        quirk.gained_again(ctx, team, player, had)
    else:
        add_quirk(ctx, team, player, quirk)


def add_quirk(ctx: Context, team: Team, player: Player, quirk: Quirk) -> None:
    held = Held(quirk.name)
    talent(player).quirks.append(held)
    ctx.say(f"{player.name} gains {quirk.name}: {quirk.describe(1)}")
    quirk.gained(ctx, team, player, held)


def gain_random_quirk(ctx: Context, team: Team, player: Player) -> None:
    weights = weights_of(ctx, QUIRKS, known_quirks(ctx.rules).values())
    ctx.call(hooks.weigh_quirks, weights, player)
    for _ in range(_MOST_ROLLS):
        name, told = draw(ctx, QUIRKS, weights, player)
        quirk = quirk_called(ctx, name)
        takes = quirk.open_to(ctx, team, player)
        ctx.say(f"Quirk for {player.name}: {told}" + ("" if takes else "; roll again"))
        if takes:
            gain_quirk(ctx, team, player, quirk.name)
            return


def weaken(player: Player, held: Held, by: int = 1) -> None:
    held.level = max(0, held.level - by)
    talent(player).quirks = [one for one in talent(player).quirks if one.level]


def lose_quirk(ctx: Context, team: Team, player: Player, held: Held, whole: bool = False) -> None:
    """Take off one level, or all of them. A Star is never left without a Quirk."""
    shed(ctx, player, held, whole)
    keep_quirky(ctx, team, player)


def shed(ctx: Context, player: Player, held: Held, whole: bool = False) -> None:
    """As `lose_quirk`, for a rule that is not finished with him: it then calls `keep_quirky`."""
    quirk = next(quirk for quirk, one in quirks_of(ctx, player) if one is held)
    was = quirk.title(held)
    weaken(player, held, held.level if whole else 1)
    change = f"drops to {quirk.title(held)}" if held.level else f"loses {was}"
    ctx.say(f"{player.name} {change}")


def keep_quirky(ctx: Context, team: Team, player: Player) -> None:
    if not talent(player).quirks:
        gain_random_quirk(ctx, team, player)


def disillusion(ctx: Context, team: Team, player: Player) -> None:
    """Nothing happens to a Star who has no club to be tired of."""
    if player in team.players and not player.temporary:
        gain_quirk(ctx, team, player, DISILLUSIONED)


def cheer_up(ctx: Context, team: Team, player: Player) -> None:
    if held := holding(player, DISILLUSIONED):
        lose_quirk(ctx, team, player, held)


def abilities_become_quirks(view: View, player: Player) -> list[str]:
    """Move a Star's troublesome Extraordinary Abilities from his skills to his Quirks."""
    moved = []
    for quirk in known_quirks(view.rules).values():
        had = [level for level, name in enumerate(quirk.abilities, 1) if name in player.skills]
        if had:
            player.skills = [name for name in player.skills if name not in quirk.abilities]
            if not (held := holding(player, quirk.name)):
                talent(player).quirks.append(held := Held(quirk.name))
            held.level = max(held.level, *had)
            moved.append(quirk.title(held))
    return moved


@hookimpl
def weigh_quirks(view: View, weights: dict[str, int], player: Player) -> None:
    for team_list, own in view.options(Options).race_quirks.items():
        if view.rules.team_list(team_list).name == player.team_list:
            weights |= {quirk_called(view, name).name: weight for name, weight in own.items()}


@hookimpl
def check_rules(rules: Rules) -> None:
    names = [(rules.table_place(QUIRKS.name), row.name) for row in rules.rows(QUIRKS)]
    for team_list, own in rules.options(Options).race_quirks.items():
        rules.team_list(team_list, "league.toml, race_quirks")
        names += [("league.toml, race_quirks", name) for name in own]
    for where, name in names:
        find(name, known_quirks(rules).values(), "Quirk", where)
