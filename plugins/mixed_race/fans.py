"""What the fans make of allies."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from attrs import define

import tabletop_common as tabletop
from commish import Context, Objection, Player, Ruling, Team, View, hookimpl
from mixed_race.allegiance import RAN_OFF, take_side
from mixed_race.allies import Welcome, is_ally, rows_for, squad_of
from mixed_race.options import Options


@define
class FirstFans:
    lost: int = 0
    """The fan factor that the team's founding allies cost it."""


@define
class Disapproval:
    points: int = 0
    """The fan factor that allies have cost the league's teams in a season. No rule reads it."""


def weight(view: View, allies: list[Player]) -> int:
    stunty = Fraction(1, view.options(Options).stunties_per_ally)
    return ceil(sum(stunty if "Stunty" in ally.skills else Fraction(1) for ally in allies))


@hookimpl
def signed(ctx: Context, team: Team, player: Player, why: str) -> None:
    if why == "loan ended" or player not in team.players or not is_ally(ctx, team, player):
        return
    options = ctx.options(Options)
    if tabletop.plays_for_anyone(ctx, player) and not ctx.rules.predate("0.3.0"):
        player.state(Welcome).for_anyone = True
    allies = [p for p in squad_of(ctx, team) if is_ally(ctx, team, p) and not p.temporary]
    before = weight(ctx, [ally for ally in allies if ally is not player])
    costs = weight(ctx, allies) > max(before, options.free_allies)
    if not player.temporary and not any(row.fans_do_not_mind for row in rows_for(ctx, team)):
        if tabletop.fans_of(ctx, team) > 1:
            if costs:
                tabletop.change_fan_factor(ctx, team, -1, f"{player.name} is one ally too many")
                ctx.league.season.state(Disapproval).points += 1
                if why == "founding":
                    team.state(FirstFans).lost += 1
        elif costs or options.always_roll_at_one:
            roll = ctx.roll("D6", "hate mail", player)
            verdict = "sticks it out" if roll >= options.stays_on else "runs off with his fee"
            ctx.say(f"Hate mail: {roll.told}, {player.name} {verdict}")
            if roll < options.stays_on:
                ctx.release(team, player, RAN_OFF)
                return
    take_side(ctx, team, player)


@hookimpl(codes=["starting_fan_factor"])
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    """The base sees only what is left, so it would let a team buy the lost points back."""
    most = view.options(tabletop.TabletopOptions).max_starting_fan_factor
    left, edition = tabletop.fans_of(view, team), tabletop.edition_of(view.rules)
    if left <= most < (bought := left + team.state(FirstFans).lost):
        yield Objection(
            "starting_fan_factor",
            f"A new team may buy {edition.some_fans} of {most} at most, before its allies cost "
            f"it any, and {team} buys {bought}.",
            fix=f"Lower {edition.fans} under `buy`.",
        )


@hookimpl
def reference(view: View) -> Ruling:
    options, fans = view.options(Options), tabletop.edition_of(view.rules).fans_name
    return Ruling(
        "Allies",
        f"A position's limit is divided by {options.limit_divisor}, "
        f"rounding up. Past {options.free_allies}, each "
        f"ally costs a point of {fans}; "
        f"{options.stunties_per_ally} Stunty ones count as one. At {fans} 1 "
        f"he stays only on {options.stays_on}+. Each half, each ally may cost a re-roll.",
    )
