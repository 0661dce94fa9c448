"""Starting cash, second teams, retiring, and keeping a coach's teams apart."""

from collections.abc import Iterator

from commish import (
    Context,
    Founding,
    Lines,
    Match,
    Objection,
    Step,
    Team,
    Trade,
    View,
    count,
    hookimpl,
)
from house_rules_2001.options import Options


def _big_guys(view: View, team: Team) -> bool:
    return "big guys" in view.rules.team_list(team.team_list).tags


def same_coach(
    view: View, teams: list[Team], to: str = "meet", fix: str = ""
) -> Iterator[Objection]:
    if view.options(Options).teams and len(teams) == 2 and teams[0].shares_coach(teams[1]):
        message = f"{teams[0].coach} coaches both teams, so they may not {to}."
        yield Objection("same_coach", message, fix=fix)


@hookimpl
def starting_cash(view: View, lines: Lines, team: Team) -> None:
    if view.options(Options).teams and _big_guys(view, team):
        lines.change("starting_cash", view.options(Options).big_guy_starting_cash)


def _other_teams(view: View, team: Team) -> list[Team]:
    if not view.options(Options).teams:
        return []
    return [one for one in view.league.teams() if one.shares_coach(team) and one is not team]


def _too_many_teams(view: View, team: Team) -> list[Objection]:
    most = view.options(Options).teams_per_coach
    if len(_other_teams(view, team)) < most:
        return []
    return [
        Objection("too_many_teams", f"{team.coach} may have {count(most, 'active team')} at most.")
    ]


@hookimpl(codes=["too_many_teams", "second_team"])
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    options = view.options(Options)
    if too_many := _too_many_teams(view, team):
        yield from too_many
        return
    for other in _other_teams(view, team):
        needs = options.second_team_rating
        if _big_guys(view, other):
            needs = options.second_team_rating_big_guys
        if (rating := view.team_rating(other).total) < needs:
            rule = f"{team.coach} may add a team once {other} is rated {needs}."
            yield Objection("second_team", f"{rule} It is on {rating}.")


def count_teams(ctx: Context, founding: Founding) -> None:
    """A team with a past is one of its coach's teams like any other."""
    ctx.require(_too_many_teams(ctx, founding.team), founding.roster.where)


@hookimpl
def steps() -> Step:
    return Step("existing_team", "teams_per_coach", count_teams, gives_way=True)


@hookimpl(codes=["too_many_teams", "same_coach"])
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    yield from _too_many_teams(view, team)
    for other in _other_teams(view, team):
        for what in _passed(view, other, team):
            message = f"{what} went from {other} to {team}, and {team.coach} coaches both."
            yield Objection("same_coach", message)


def _passed(view: View, giver: Team, taker: Team) -> Iterator[str]:
    """Players who came by way of no third team, and sums that both ledgers have."""
    left = {
        team: {player.id for player in view.league.former_players(team)}
        for team in view.league.teams(retired=True)
    }
    for player in taker.players:
        if not player.temporary and [team for team in left if player.id in left[team]] == [giver]:
            yield player.name
    paid = {(one.why, -one.amount) for one in view.league.ledger(giver) if one.amount < 0}
    for payment in view.league.ledger(taker):
        # The commissioner's own adjustments are no deal.
        if (payment.why, payment.amount) in paid and payment.plugin != "commish":
            yield view.money(payment.amount)


def able_players(view: View, team: Team) -> int:
    everyone = view.options(Options).journeymen_count
    return view.fieldable(team) if everyone else len(view.fit_players(team))


def free_to_retire(view: View, team: Team) -> bool:
    over = view.league.season.phase == "over"
    return view.options(Options).always_a_way_out and (over or not view.can_start(team))


@hookimpl(codes=["too_soon_to_retire", "retirement_limit"])
def check_retirement(view: View, team: Team) -> Iterator[Objection]:
    options, season = view.options(Options), view.league.season
    if not options.teams or free_to_retire(view, team):
        return
    fit = able_players(view, team)
    played = sum(not result.forfeited for result in view.league.results(team=team))
    if fit >= options.retire_below_players and played < options.retire_after_matches:
        yield Objection(
            "too_soon_to_retire",
            f"A team may retire after {count(options.retire_after_matches, 'match', 'matches')}, "
            f"or if it can field fewer than {options.retire_below_players} players. "
            f"{team} has played {played}, and can field {fit}.",
        )
    retired = sum(team.shares_coach(view.league.team(id)) for id in season.retired)
    if retired >= options.retirements_per_season:
        most = count(options.retirements_per_season, "team")
        message = f"{team.coach} may retire {most} a season, and no more until the next."
        yield Objection("retirement_limit", message)


def thrown_together(view: View, match: Match) -> bool:
    """Whether a draw has paired one coach's teams, so that one of them has to give way."""
    drawn = match.is_tie or (match.stage in ("regular", "competition") and bool(match.round))
    return drawn and any(same_coach(view, match.teams))


@hookimpl(codes=["same_coach"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    if thrown_together(view, match):
        if match.status != "forfeited":
            fix = "He names the one that gives way: record a `commish match forfeit` for it."
            yield from same_coach(view, match.teams, fix=fix)
    elif match.stage != "tournament":
        yield from same_coach(view, match.teams)


@hookimpl(codes=["same_coach"])
def check_pairing(view: View, team: Team, opponent: Team) -> Iterator[Objection]:
    return same_coach(view, [team, opponent])


@hookimpl(codes=["same_coach"])
def check_trade(view: View, trade: Trade) -> Iterator[Objection]:
    return same_coach(view, list(trade.teams), "deal with each other")
