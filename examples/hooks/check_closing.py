"""The table stays open until every team has played a game."""

from collections.abc import Iterator

from commish import Objection, View, hookimpl, standings


@hookimpl(codes=["yet_to_play"])
def check_closing(view: View) -> Iterator[Objection]:
    for row in standings(view):
        if not row.played and not row.retired:
            fix = "Find them a game, or retire them."
            yield Objection("yet_to_play", f"{row.team} have yet to play.", fix=fix)
