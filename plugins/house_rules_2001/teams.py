"""Starting cash, second teams, retiring, and keeping a coach's teams apart."""

from collections.abc import Iterator

from commish import Lines, Match, Objection, Team, Trade, View, hookimpl
from house_rules_2001.options import Options


def _big_guys(view: View, team: Team) -> bool:
    return "big guys" in view.rules.team_list(team.team_list).tags


def fit_players(view: View, team: Team) -> int:
    return sum(not view.absence(team, player) for player in team.players)


def same_coach(view: View, teams: list[Team]) -> Iterator[Objection]:
    if view.options(Options).teams and len(teams) == 2 and teams[0].coach == teams[1].coach:
        yield Objection("same_coach", f"{teams[0].coach} coaches both teams.")


@hookimpl
def starting_cash(view: View, lines: Lines, team: Team) -> None:
    if view.options(Options).teams and _big_guys(view, team):
        lines.change("starting_cash", view.options(Options).big_guy_starting_cash)


@hookimpl
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    options = view.options(Options)
    others = [
        other for other in view.league.teams() if other.coach == team.coach and other is not team
    ]
    if not options.teams:
        return
    if len(others) >= options.teams_per_coach:
        yield Objection(
            "too_many_teams",
            f"{team.coach} may have {options.teams_per_coach} active teams at most.",
        )
        return
    for other in others:
        needs = (
            options.second_team_rating_big_guys
            if _big_guys(view, other)
            else options.second_team_rating
        )
        if (rating := view.team_rating(other).total) < needs:
            message = (
                f"{team.coach} may add a team once {other} is rated {needs}. It is on {rating}."
            )
            yield Objection("second_team", message)


@hookimpl
def check_retirement(view: View, team: Team) -> Iterator[Objection]:
    options, season = view.options(Options), view.league.season
    if not options.teams:
        return
    fit, played = (
        fit_players(view, team),
        sum(not result.forfeited for result in view.league.results(team=team)),
    )
    if fit >= options.retire_below_players and played < options.retire_after_matches:
        yield Objection(
            "too_soon_to_retire",
            f"To retire, a team needs {options.retire_after_matches} matches or fewer than "
            f"{options.retire_below_players} fit players. {team} has {played} and {fit}.",
        )
    if (
        sum(view.league.team(id).coach == team.coach for id in season.retired)
        >= options.retirements_per_season
    ):
        message = (
            f"{team.coach} has retired {options.retirements_per_season} teams this season already."
        )
        yield Objection("retirement_limit", message)


@hookimpl
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    # If the bracket throws them together, one of them has to give way.
    if (
        not (match.status == "forfeited" and match.stage == "play-off")
        and match.stage != "tournament"
    ):
        yield from same_coach(view, match.teams)


@hookimpl
def check_pairing(view: View, team: Team, opponent: Team) -> Iterator[Objection]:
    return same_coach(view, [team, opponent])


@hookimpl
def check_trade(view: View, trade: Trade) -> Iterator[Objection]:
    return same_coach(view, list(trade.teams))
