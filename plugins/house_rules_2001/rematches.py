"""How often, and how soon, two teams may meet again in the regular season."""

from collections.abc import Iterator

from commish import Match, Objection, View, hookimpl, listed
from house_rules_2001.options import Options


@hookimpl
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    options = view.options(Options)
    if not options.rematches or match.stage != "regular":
        return
    pair = {side.team for side in match.sides}
    games = {
        team: [r for r in view.league.results(match.season, team) if r.stage != "friendly"]
        for team in match.teams
    }
    meetings = [r for r in games[match.teams[0]] if r.teams == pair and r.stage == "regular"]
    if len(meetings) >= options.meetings_per_season:
        yield Objection(
            "meetings_limit",
            f"{match} has been settled {len(meetings)} times this season, which is the limit.",
        )
    elif meetings and (
        idle := [team for team in match.teams if games[team][-1].match == meetings[-1].match]
    ):
        yield Objection(
            "twice_running", f"{listed(idle)} must play somebody else before this rematch."
        )


@hookimpl
def check_schedule(view: View, legs: int) -> Iterator[Objection]:
    options = view.options(Options)
    if options.rematches and legs > options.meetings_per_season:
        most = options.meetings_per_season
        yield Objection(
            "meetings_limit", f"Two teams may meet {most} times a season. Pass --legs {most}."
        )
    elif options.rematches and legs > 1 and len(view.league.teams()) < 3:
        yield Objection(
            "twice_running", "Two teams alone cannot have a rematch. Add a third, or pass --legs 1."
        )
