"""A new team's first three games are warm-ups: no lasting injuries, a chosen MVP, D3 winnings."""

from commish import Context, Line, Lines, Player, Plugin, Step, Team, hookimpl
from tabletop_common import Casualty

PLUGIN = Plugin(needs=("tabletop_common",))


def warming_up(ctx: Context, team: Team) -> bool:
    return ctx.league.games_played(team) < 3


def walk_it_off(ctx: Context, casualty: Casualty) -> None:
    """Nobody is hurt for long in a warm-up."""
    if casualty.injuries and warming_up(ctx, casualty.team):
        casualty.spare(ctx, "it is only a warm-up")


@hookimpl
def steps() -> Step:
    return Step("casualty", "warm_up", walk_it_off, after="injury")


@hookimpl
def choose_mvp(ctx: Context, team: Team, candidates: list[Player]) -> Player | None:
    return ctx.ask("mvp", "Who is your MVP?", candidates, team) if warming_up(ctx, team) else None


@hookimpl(codes=["warm_up"])
def winnings(ctx: Context, lines: Lines, team: Team) -> Line | None:
    if not warming_up(ctx, team):
        return None
    lines.clear()
    return Line("warm-up", ctx.roll("D3", "warm-up winnings", team) * 10_000)
