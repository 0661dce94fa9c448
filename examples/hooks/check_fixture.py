"""A team may play one league game a day. Knockouts, friendlies and forfeits are exempt."""

from collections.abc import Iterator

from commish import Match, Objection, View, hookimpl


@hookimpl(codes=["one_a_day"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    if match.stage != "regular" or match.status == "forfeited":
        return
    for team in match.teams:
        games = (one for one in view.league.results(team=team) if not one.forfeited)
        if any(one.stage == "regular" and one.played == match.played for one in games):
            yield Objection("one_a_day", f"{team} has played on {match.played} already.")
