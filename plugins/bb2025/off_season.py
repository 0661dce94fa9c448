"""Between seasons: rest and recovery."""

from attrs import define

import tabletop_common as tabletop
from bb2025.options import Options
from bb2025.rosters import RETIRED, room_for
from bb2025.skills import plain
from commish import Adjustment, Context, Player, Team, adjusted_number, hookimpl


@define
class Service:
    seasons: int = 0
    """How many he has seen to their end."""


def _recovers(ctx: Context, team: Team, player: Player, what: str, bonus: int) -> bool:
    roll, needed = ctx.roll("D6", "recovery", player), ctx.options(Options).recover_on
    helped, verdict = f" +{bonus}" if bonus else "", "goes" if roll + bonus >= needed else "stays"
    ctx.say(f"{player} of {team}, on {needed}+: {roll.told}{helped}, {what} {verdict}")
    return roll + bonus >= needed


def _heal(ctx: Context, player: Player, injury: tabletop.Injury) -> None:
    stats = dict(player.stats)
    tabletop.heal(ctx, player, injury.name)
    if (
        injury.lowers in stats
        and stats[injury.lowers] == ctx.rules.characteristic(injury.lowers).best
    ):
        player.stats = stats  # an advancement has made up for it already


def _recover(ctx: Context, team: Team, player: Player) -> None:
    player.misses, player.out_for = 0, ""
    bonus = min(1, team.has(tabletop.APOTHECARY))
    for injury in tabletop.injuries_of(ctx, player):
        may_heal = injury.niggling or (injury.lowers and RETIRED in player.tags)
        if may_heal and _recovers(ctx, team, player, injury.name, bonus):
            _heal(ctx, player, injury)
    born_with = tabletop.profile_of(ctx, player).skills
    for trait in [one for one in player.skills if plain(one) == "Hatred" and one not in born_with]:
        if _recovers(ctx, team, player, trait, 0):
            player.skills.remove(trait)


def _come_back(ctx: Context, team: Team, player: Player) -> None:
    player.tags.remove(RETIRED)
    others = [other for other in team.players if other is not player]
    limits = (
        [] if ctx.options(Options).retired_keep_position else room_for(ctx, team, player, others)
    )
    if any(objection.code != "roster_full" for objection in limits):
        ctx.say(f"The place of {player} of {team} has been filled, so he retires for good.")
        ctx.release(team, player, "retired")
    else:
        ctx.say(f"{player} of {team} is back from his retirement.")


@hookimpl
def season_ended(ctx: Context) -> None:
    if recovery := ctx.options(Options).recovery:
        ctx.say("Then the players rest: nobody has a match left to miss.")
    for team in ctx.league.teams():
        for player in list(team.players):
            player.state(Service).seasons += 1
            if recovery:
                _recover(ctx, team, player)
            if RETIRED in player.tags:
                _come_back(ctx, team, player)


def _adjust(ctx: Context, _: Team, player: Player, typed: str) -> str:
    service = player.state(Service)
    old, service.seasons = service.seasons, adjusted_number(service.seasons, typed, high=99)
    return f"{old} to {service.seasons}"


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment(
        "seasons",
        "player",
        "the seasons that he has finished, for his fee in a redraft",
        _adjust,
        lambda v, t, player: player.state(Service).seasons or None,
    )
