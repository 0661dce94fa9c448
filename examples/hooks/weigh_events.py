"""No team goes bankrupt in its first five games."""

from commish import Plugin, Team, View, hookimpl

PLUGIN = Plugin(needs=("jaded_pbbl",))


@hookimpl
def weigh_events(view: View, weights: dict[str, int], team: Team) -> None:
    if view.league.games_played(team) < 5:
        weights.pop("Bankruptcy", None)
