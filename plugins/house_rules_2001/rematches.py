"""How often, and how soon, two teams may meet again in the regular season."""

from collections.abc import Iterator

from commish import Match, Objection, Team, View, count, fixtures, hookimpl, listed
from house_rules_2001.options import Options
from house_rules_2001.teams import same_coach


@hookimpl(codes=["meetings_limit", "twice_running"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    """Each competition has its own count of meetings. Twice running is twice running in any of them."""
    options = view.options(Options)
    stages = ["regular", "competition", *["friendly"] * options.friendlies_are_games]
    if not options.rematches or match.stage not in stages or match.is_tie:
        return
    friendly = match.stage == "friendly"
    if friendly and view.league.season.phase != "regular":
        return
    pair = {side.team for side in match.sides}
    games = {
        team: [
            result
            for result in view.league.results(match.season, team)
            if options.friendlies_are_games or result.stage != "friendly"
        ]
        for team in match.teams
    }
    theirs = [r for r in games[match.teams[0]] if r.teams == pair and r.stage in stages]
    meetings = sum((r.stage, r.competition) == (match.stage, match.competition) for r in theirs)
    idle = [team for team in match.teams if theirs and games[team][-1].match == theirs[-1].match]
    over_limit = not friendly and meetings >= options.meetings_per_season
    if not (over_limit or idle):
        return
    drawn = options.fixtures_come_first and bool(match.round)
    if over_limit and not drawn:
        yield Objection(
            "meetings_limit",
            f"{listed(match.teams)} have met {count(meetings, 'time')} this season, "
            "forfeits included, which is the limit.",
        )
    elif idle and (not drawn or pair <= _with_others_to_play(view, match)):
        message = f"{listed(idle)} must play somebody else before this rematch."
        yield Objection("twice_running", message)


def _with_others_to_play(view: View, match: Match) -> set[str]:
    pair = {side.team for side in match.sides}
    each = (one for one in fixtures(view, competition=match.competition) if one.open)
    return {id for one in each if set(one.teams) != pair for id in one.teams}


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
