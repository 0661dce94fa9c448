"""Starting cash, second teams, retiring, and keeping a coach's teams apart."""

from collections.abc import Iterator

from commish import Lines, Match, Objection, Team, Trade, View, count, fold, hookimpl
from house_rules_2001.options import Options


def _big_guys(view: View, team: Team) -> bool:
    return "big guys" in view.rules.team_list(team.team_list).tags


def one_coach(team: Team, other: Team) -> bool:
    # `adjust` keeps a coach's name as it was typed.
    return fold(team.coach) == fold(other.coach)


def same_coach(
    view: View, teams: list[Team], to: str = "meet", fix: str = ""
) -> Iterator[Objection]:
    if view.options(Options).teams and len(teams) == 2 and one_coach(*teams):
        message = f"{teams[0].coach} coaches both teams, so they may not {to}."
        yield Objection("same_coach", message, fix=fix)


@hookimpl
def starting_cash(view: View, lines: Lines, team: Team) -> None:
    if view.options(Options).teams and _big_guys(view, team):
        lines.change("starting_cash", view.options(Options).big_guy_starting_cash)


@hookimpl(codes=["too_many_teams", "second_team"])
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    options = view.options(Options)
    if not options.teams:
        return
    others = [one for one in view.league.teams() if one_coach(one, team) and one is not team]
    if len(others) >= options.teams_per_coach:
        most = count(options.teams_per_coach, "active team")
        yield Objection("too_many_teams", f"{team.coach} may have {most} at most.")
        return
    for other in others:
        needs = options.second_team_rating
        if _big_guys(view, other):
            needs = options.second_team_rating_big_guys
        if (rating := view.team_rating(other).total) < needs:
            rule = f"{team.coach} may add a team once {other} is rated {needs}."
            yield Objection("second_team", f"{rule} It is on {rating}.")


@hookimpl(codes=["too_soon_to_retire", "retirement_limit"])
def check_retirement(view: View, team: Team) -> Iterator[Objection]:
    options, season = view.options(Options), view.league.season
    if not options.teams:
        return
    fit = len(view.fit_players(team))
    played = sum(not result.forfeited for result in view.league.results(team=team))
    if fit >= options.retire_below_players and played < options.retire_after_matches:
        yield Objection(
            "too_soon_to_retire",
            f"A team may retire after {count(options.retire_after_matches, 'match', 'matches')}, "
            f"or with fewer than {options.retire_below_players} fit players. "
            f"{team} has played {played}, and has {fit} fit.",
        )
    retired = sum(one_coach(view.league.team(id), team) for id in season.retired)
    if retired >= options.retirements_per_season:
        most = count(options.retirements_per_season, "team")
        message = f"{team.coach} may retire {most} a season, and no more until the next."
        yield Objection("retirement_limit", message)


@hookimpl(codes=["same_coach"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    # If the bracket throws them together, one of them has to give way.
    if match.stage == "play-off":
        if match.status != "forfeited":
            fix = "Record a `commish match forfeit` for the one that gives way."
            yield from same_coach(view, match.teams, fix=fix)
    elif match.stage != "tournament":
        yield from same_coach(view, match.teams)


@hookimpl(codes=["same_coach"])
def check_pairing(view: View, team: Team, opponent: Team) -> Iterator[Objection]:
    return same_coach(view, [team, opponent])


@hookimpl(codes=["same_coach"])
def check_trade(view: View, trade: Trade) -> Iterator[Objection]:
    return same_coach(view, list(trade.teams), "deal with each other")
