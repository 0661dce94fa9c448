"""A team must have played two games this season to take a place in the play-offs."""

from collections.abc import Iterator

from commish import Objection, Team, View, hookimpl, quoted


@hookimpl(codes=["too_few_games"])
def check_playoffs(view: View, seeds: list[Team]) -> Iterator[Objection]:
    for team in seeds:
        if view.league.games_played(team, view.league.season) < 2:
            fix = f"Pass --without {quoted(team.name)}."
            yield Objection("too_few_games", f"{team} have not played two games.", fix=fix)
