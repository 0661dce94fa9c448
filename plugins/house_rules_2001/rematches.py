"""How often, and how soon, two teams may meet again in the regular season."""

from collections.abc import Iterator

from commish import Match, Objection, Team, View, count, hookimpl, listed
from house_rules_2001.options import Options
from house_rules_2001.teams import same_coach


@hookimpl(codes=["meetings_limit", "twice_running"])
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
            f"{listed(match.teams)} have met {count(len(meetings), 'time')} this season, "
            "forfeits included, which is the limit.",
        )
    elif meetings:
        idle = [team for team in match.teams if games[team][-1].match == meetings[-1].match]
        if idle:
            message = f"{listed(idle)} must play somebody else before this rematch."
            yield Objection("twice_running", message)


# Scripts may look for "same_coach" here, though it is `check_pairing` that raises it.
@hookimpl(codes=["meetings_limit", "twice_running", "same_coach"])
def check_schedule(view: View, legs: int) -> Iterator[Objection]:
    options = view.options(Options)
    if options.rematches and legs > options.meetings_per_season:
        most = options.meetings_per_season
        message = f"Two teams may meet {count(most, 'time')} a season."
        yield Objection("meetings_limit", message, fix=f"Pass --legs {most}.")
    elif options.rematches and legs > 1 and (stuck := _with_one_opponent(view)):
        message = f"{listed(stuck)} would have nobody else to play before a rematch."
        yield Objection("twice_running", message, fix="Add another coach's team, or pass --legs 1.")


def _with_one_opponent(view: View) -> list[Team]:
    teams = view.league.teams()

    def may_meet(team: Team, other: Team) -> bool:
        return other is not team and not any(same_coach(view, [team, other]))

    return [team for team in teams if sum(may_meet(team, other) for other in teams) == 1]
