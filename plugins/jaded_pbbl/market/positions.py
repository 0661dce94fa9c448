"""The position tables, and changing position."""

from attrs import evolve

import tabletop_common as tabletop
from commish import Context, Player, Position, Team, View, caveat, find
from jaded_pbbl.charts import POSITIONS
from jaded_pbbl.draws import MOST_ROLLS
from jaded_pbbl.market import departures
from jaded_pbbl.market.lots import CHOOSE
from jaded_pbbl.market.moves import RETRAINED, ROOM, bars_to
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.gaining import gain_quirk, keep_quirky, weaken
from jaded_pbbl.quirks.quirk import known_quirks, quirks_of
from jaded_pbbl.records import clubs_of, is_lineman, on_the_books, place_of, set_aside, talent
from tabletop_common import BIG_GUY

SECRET_WEAPON = "secret weapon"


def ordinary(position: Position) -> bool:
    return BIG_GUY not in position.tags and SECRET_WEAPON not in position.tags


def is_kicker(position: Position) -> bool:
    return position.name == "Kicker" or "kicker" in position.tags


def potential_penalty(position: Position) -> int:
    if "hopeless" in position.tags:
        return 2
    return int(is_lineman(position) or not ordinary(position) or "makeweight" in position.tags)


def roll_position(
    ctx: Context, team_list: str, about: Player | Team
) -> tuple[Position | None, str]:
    """None is Choose. With it comes the roll in words."""
    on_list = ctx.rules.team_list(team_list).positions
    row = next((row for row in ctx.rows(POSITIONS) if row.name == team_list), None)
    faces = row.faces if row else (*(p.name for p in on_list if ordinary(p)), CHOOSE)
    kickers = [position.name for position in on_list if is_kicker(position)]
    faces = tuple(face for face in faces if face not in kickers) or (CHOOSE,)
    roll = ctx.roll(f"D{len(faces)}", "position", about)
    name, where = faces[roll - 1], ctx.rules.table_place(POSITIONS.name)
    position = None if name == CHOOSE else find(name, on_list, "position", where)
    outsized = position and {"Loner", "Secret Weapon"} & set(position.skills)
    if outsized and not ctx.options(Options).big_guy_rookies:
        position = max(on_list, key=lambda one: one.limit)
    return position, roll.told + (caveat(row.source) if row else "")


def within_species(view: View, player: Player) -> list[Position]:
    """The other ordinary positions that he could retrain to, the dearest first."""
    own, team_list = tabletop.profile_of(view, player), view.rules.team_lists.get(player.team_list)
    on_list = team_list.positions if team_list else ()
    kin = [position for position in on_list if getattr(position, "species", "") == own.species]
    return sorted((p for p in kin if p.name != own.name and ordinary(p)), key=lambda p: -p.cost)


def roll_retraining(ctx: Context, player: Player) -> list[Position]:
    """What one roll on his list's table would let him become, which may be nothing."""
    rolled, told = roll_position(ctx, player.team_list, player)
    ctx.say(f"Position for {player.name}: {told}, {rolled.name if rolled else CHOOSE}")
    return [position for position in within_species(ctx, player) if rolled in (None, position)]


def new_calling(ctx: Context, player: Player) -> list[Position]:
    """Roll until it is a position that he could take."""
    if not within_species(ctx, player):
        return []
    for _ in range(MOST_ROLLS):
        if wishes := roll_retraining(ctx, player):
            return wishes
    return within_species(ctx, player)


def _bars_to_retraining(view: View, team: Team, player: Player, new: Position) -> set[str]:
    """The codes of his clubs' objections. No sacking here makes room at a club that lent him."""
    if player not in team.players or player.temporary:
        return set()
    retrained = evolve(player)
    _take_up(retrained, tabletop.profile_of(view, player), new)
    with set_aside(team, player):
        if view.rules.predate("0.3.0"):
            full = tabletop.room_for(view, team, retrained, on_the_books(view, team))
            return {objection.code for objection in full} - {"roster_full"}
        here, *at_home = (
            bars_to(view, club, retrained, RETRAINED) - {"roster_full"}
            for club in clubs_of(view, team, player)
        )
    return here | ({"on_loan"} if any(at_home) else set())


def offer_retraining(ctx: Context, team: Team, player: Player, wishes: list[Position]) -> bool:
    """The coach may move him to one of these, if he has room or makes it."""

    def bars(position: Position) -> set[str]:
        return _bars_to_retraining(ctx, team, player, position)

    wishes = [position for position in wishes if bars(position) <= ROOM]
    better = [p for p in wishes if p.cost >= tabletop.profile_of(ctx, player).cost and not bars(p)]
    options = [*better, None, *(position for position in wishes if position not in better)]
    prompt = f"Retrain {player} ({player.position}) as what?"
    position = ctx.ask("retrain", prompt, options, team, player)
    if position is None:
        return False
    if bars(position):
        place = place_of(ctx, team, position.rookie())
        if not departures.sack_for(ctx, team, place, player):
            return False
        if bars(position) and not ctx.rules.predate("0.3.0"):
            return False
    _change_position(ctx, team, player, position)
    return True


def _take_up(player: Player, old: Position, new: Position) -> None:
    earned = [*player.advances, *talent(player).had_anyway]
    kept = [skill for skill in player.skills if skill not in old.skills or skill in earned]
    player.skills = list(dict.fromkeys([*new.skills, *kept]))
    player.stats = {
        key: max(1, new.stats[key] + now - old.stats[key]) for key, now in player.stats.items()
    }
    player.tags = [tag for tag in player.tags if tag not in old.tags] + list(new.tags)
    player.position, player.cost = new.name, new.cost


def _change_position(ctx: Context, team: Team, player: Player, new: Position) -> None:
    old, record = tabletop.profile_of(ctx, player), talent(player)
    given = [name for name in old.skills if name not in record.had_anyway]
    had = player.skills + [
        name for quirk, held in quirks_of(ctx, player) for name in quirk.abilities[: held.level]
    ]
    _take_up(player, old, new)
    ctx.say(f"{player.name} retrains, from {old.name} to {new.name}")
    if ctx.rules.predate("0.3.0"):
        had = []
    else:
        most = ctx.options(Options).max_characteristic
        player.stats = {key: min(most, value) for key, value in player.stats.items()}
    record.had_anyway = [
        name for name in new.skills if name in had and name not in (*given, *player.advances)
    ]
    if record.star:
        for quirk, held in quirks_of(ctx, player):
            lost = sum(name in given and name not in new.skills for name in quirk.abilities)
            weaken(player, held, lost)
        fresh = [name for name in new.skills if name not in (*old.skills, *had)]
        for quirk in known_quirks(ctx.rules).values():
            player.skills = [skill for skill in player.skills if skill not in quirk.abilities]
            if any(name in fresh for name in quirk.abilities):
                gain_quirk(ctx, team, player, quirk.name)
        keep_quirky(ctx, team, player)
