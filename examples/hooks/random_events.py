"""A new Random Event, Lost Boots: one player, at random, may not Go For It in this match."""

from commish import Context, Plugin, Team, hookimpl
from jaded_pbbl import Event, at_random, note_for_match

PLUGIN = Plugin(needs=("jaded_pbbl",))


def lost_boots(ctx: Context, team: Team) -> None:
    """One player may not Go For It."""
    player = at_random(ctx, team, ctx.fit_players(team))
    note_for_match(ctx, team, f"{player} is in borrowed boots, and may not Go For It.")


@hookimpl
def random_events() -> Event:
    return Event("Lost Boots", lost_boots, weight=6)
