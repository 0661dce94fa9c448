"""How often, and how soon, two teams may meet again in the regular season."""

from collections.abc import Iterator

from commish import Match, Objection, Team, View, count, fixtures, hookimpl, listed
from house_rules_2001.options import Options
from house_rules_2001.teams import same_coach


@hookimpl(codes=["meetings_limit", "twice_running"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    options = view.options(Options)
    friendlies = ["friendly"] if options.friendlies_are_games else []
    if not options.rematches or match.stage not in ("regular", *friendlies):
        return
    if match.stage == "friendly" and view.league.season.phase != "regular":
        return
    pair = {side.team for side in match.sides}
    games = {
        team: [
            r
            for r in view.league.results(match.season, team)
            if friendlies or r.stage != "friendly"
        ]
        for team in match.teams
    }
    theirs = [r for r in games[match.teams[0]] if r.teams == pair]
    meetings = sum(result.stage == "regular" for result in theirs)
    last = next((r for r in reversed(theirs) if r.stage in ("regular", *friendlies)), None)
    idle = [team for team in match.teams if last and games[team][-1].match == last.match]
    over_limit = match.stage == "regular" and meetings >= options.meetings_per_season
    if not (over_limit or idle):
        return
    still_to_play = _still_to_play(view) if options.fixtures_come_first else []
    drawn = match.stage == "regular" and pair in still_to_play
    others = [other for other in still_to_play if other != pair]
    if over_limit and not drawn:
        yield Objection(
            "meetings_limit",
            f"{listed(match.teams)} have met {count(meetings, 'time')} this season, "
            "forfeits included, which is the limit.",
        )
    elif idle and (not drawn or all(any(id in other for other in others) for id in pair)):
        message = f"{listed(idle)} must play somebody else before this rematch."
        yield Objection("twice_running", message)


def _still_to_play(view: View) -> list[set[str]]:
    return [set(fixture.teams) for fixture in fixtures(view) if fixture.open]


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
