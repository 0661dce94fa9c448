"""Coaches lose heart, so the stand-in commissioner retires a team at two defeats and no wins."""

from commish import Action, Retire, View, hookimpl, standings


@hookimpl
def commissioner_move(view: View) -> Action | None:
    if view.league.season.phase == "regular":
        for row in standings(view):
            if row.lost >= 2 and not row.won and not row.retired:
                return Retire(row.id)
    return None
