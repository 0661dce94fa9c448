"""How often, and how soon, two managers may meet in a Regular Season Game."""

from collections.abc import Iterator

from commish import (
    Match,
    Objection,
    Result,
    Team,
    View,
    count,
    fixtures,
    hookimpl,
    objections_to_meeting,
)
from team_manager_cards.calendar import TOURNAMENT, Calendar
from team_manager_cards.options import Options


def _since_tournament(view: View, pair: set[str]) -> list[Result]:
    """The games of either team since either was in a Tournament Game, or absent from one."""
    season, games = view.league.season, list[Result]()
    absent = season.state(Calendar).absent
    for result in view.league.results(season):
        if pair & result.teams.union(absent.get(str(result.match), ())):
            games = [] if result.stage == TOURNAMENT else [*games, result]
    return games


def _last_met(team: Team, pair: set[str], games: list[Result]) -> bool:
    """Whether it has played nobody else since the pair's last Regular Season Game."""
    for game in reversed(games):
        if game.teams == pair and game.stage == "regular":
            return True
        if game.teams != pair and team.id in game.teams:
            return False
    return False


def _both_have_others_to_play(view: View, pair: set[str]) -> bool:
    others = (one.teams for one in fixtures(view) if one.open and set(one.teams) != pair)
    return pair <= {id for teams in others for id in teams}


class _OtherRules(View):
    """A view in which this rule keeps quiet, to hear what the others say."""


def _said_already(view: View, match: Match) -> bool:
    """Another plugin may have the same rule. It is then told once, and one waiver is enough."""
    team, opponent = match.teams
    others = objections_to_meeting(_OtherRules(view.rules, view.league, view.now), team, opponent)
    return any(one.code == "twice_running" for one in others)


@hookimpl(codes=["rematch_limit", "rematch_too_soon"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    if match.stage != "regular" or len(match.sides) != 2 or isinstance(view, _OtherRules):
        return
    options, pair = view.options(Options), {side.team for side in match.sides}
    # The limits give way as far as it takes for a drawn season to be finished. For that, a
    # friendly is a game in between: an overlay may count it so, and the two would lock.
    drawn = bool(view.league.season.legs and match.round)
    games = [game for game in _since_tournament(view, pair) if drawn or game.stage != "friendly"]
    most = options.games_between_tournaments
    if not drawn and sum(g.teams == pair and not g.competition for g in games) >= most:
        message = f"{match} has been played {count(most, 'time')} since the last tournament."
        yield Objection("rematch_limit", message)
        return
    idle = [team for team in match.teams if _last_met(team, pair, games)]
    too_soon = len(idle) >= (1 if options.both_play_between else 2)
    if not too_soon or len(view.league.teams()) <= 2:
        return
    if drawn and not _both_have_others_to_play(view, pair):
        return
    if len(idle) == 2:
        fix = "One must play somebody else first."
        yield Objection("rematch_too_soon", f"{match} was their last game.", fix=fix)
    elif not _said_already(view, match):
        fix = f"{idle[0]} must play somebody else first."
        yield Objection("rematch_too_soon", f"{match} was the last game of {idle[0]}.", fix=fix)
