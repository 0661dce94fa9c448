"""Events that can befall a Rookie or a Pro."""

from commish import Context, Player, Team, hookimpl
from jaded_pbbl import advancement, casualties, charts
from jaded_pbbl.contracts import demand_bonus
from jaded_pbbl.events.event import Event, at_random, best_of, event_roll, noticed_stars
from jaded_pbbl.market import departures
from jaded_pbbl.market.rookies import first_rank_at
from jaded_pbbl.options import Options
from jaded_pbbl.records import is_rookie, own_players, talent


def _pros(team: Team) -> list[Player]:
    return [p for p in own_players(team) if talent(p).rank and not talent(p).star]


def _brightest_rookie(ctx: Context, team: Team) -> Player:
    rookies = [player for player in own_players(team) if is_rookie(player)]
    return best_of(ctx, team, rookies, lambda rookie: talent(rookie).potential)


def hidden_talent(ctx: Context, team: Team) -> None:
    """A random Pro takes a Star check, needing 10."""
    advancement.star_check(ctx, team, at_random(ctx, team, _pros(team)), needed=10)


def injury_in_training(ctx: Context, team: Team) -> None:
    """A Pro or Star takes a Casualty roll that cannot kill him, and misses this match at least."""
    at_risk = _pros(team) + noticed_stars(ctx, team)
    rookies_too = ctx.options(Options).rookies_hurt_in_training
    among = [p for p in own_players(team) if p in at_risk or (rookies_too and is_rookie(p))]
    player = at_random(ctx, team, among)
    casualties.hurt_off_the_pitch(ctx, team, player, in_training=True)


def over_hyped(ctx: Context, team: Team) -> None:
    """The most promising Rookie loses 2 Star Potential, stopping at -1."""
    rookie = _brightest_rookie(ctx, team)
    old = talent(rookie).potential
    talent(rookie).potential = max(old - 2, min(old, -1))
    ctx.say(f"The Star Potential of {rookie} goes from {old:+} to {talent(rookie).potential:+}")


def contemplate_retirement(
    ctx: Context, team: Team, player: Player, bonus: int, resolved: bool = False
) -> None:
    if resolved:
        ctx.say(f"{player} knows that it is time")
    else:
        roll = event_roll(ctx, player)
        second_thoughts = ", and thinks again" if roll <= 2 else ""
        ctx.say(f"{player} thinks of retiring: {roll.told}{second_thoughts}")
        if roll <= 2 or (roll <= 4 and demand_bonus(ctx, team, player, bonus, "To play on")):
            return
    departures.retire(ctx, team, player)


def veteran_pro(ctx: Context, team: Team) -> None:
    """The senior Veteran Pro stays on 1-2, stays for D6 x 5,000 on 3-4, and retires on 5-6."""
    veterans = [p for p in _pros(team) if talent(p).rank == len(ctx.rows(charts.PRO_RANKS)) - 1]
    contemplate_retirement(ctx, team, best_of(ctx, team, veterans, lambda p: p.experience), 5_000)


def wunderkind(ctx: Context, team: Team) -> None:
    """The most promising Rookie goes up to 6 EPs, and takes his Star check at +2."""
    rookie = _brightest_rookie(ctx, team)
    rookie.experience = max(rookie.experience, first_rank_at(ctx))
    advancement.next_rank(ctx, team, rookie, bonus=2)


@hookimpl
def random_events() -> list[Event]:
    return [
        Event("Hidden Talent", hidden_talent),
        Event("Injury in Training", injury_in_training),
        Event("Over-hyped Talent", over_hyped),
        Event("Veteran Pro Contemplates Retirement", veteran_pro),
        Event("Wunderkind!", wunderkind),
    ]
