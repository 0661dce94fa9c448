"""The club owns two pitches, and `rules check` says when a round no longer fits on them."""

from commish import View, hookimpl

PITCHES = 2


@hookimpl
def rules_notes(view: View) -> str | None:
    games = len(view.league.teams()) // 2
    return f"A round has {games} games, and we own {PITCHES} pitches." if games > PITCHES else None
