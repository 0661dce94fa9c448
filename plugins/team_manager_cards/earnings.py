"""What a manager earns for his fans, or from a forfeit."""

from collections.abc import Iterator

from attrs import evolve

from commish import (
    Context,
    Line,
    Match,
    Ruling,
    Side,
    Team,
    View,
    count,
    hookimpl,
    work_out_winnings,
)
from team_manager_cards.calendar import TOURNAMENT, Absentees
from team_manager_cards.forfeits import gave_up, gave_up_early, walkover
from team_manager_cards.options import Options
from team_manager_cards.rosters import shortfall


def _serve_missed_games(team: Team) -> None:
    # Otherwise a team too hurt to start a game could never get well.
    for player in team.players:
        player.misses = max(0, player.misses - 1)


def _collect(ctx: Context, match: Match, team: Team, why: str) -> None:
    earned = work_out_winnings(ctx, match, team)
    working = ctx.working(earned).removeprefix("+") if earned.lines else "nothing"
    if len(earned.lines) == 1:
        working = working.removesuffix(f" = {ctx.money(earned.total)}")
    ctx.say(f"Earnings of {team}: {working}")
    ctx.pay(max(0, earned.total), why, to=team)
    if match.side(team).outcome == "forfeit":
        _serve_missed_games(team)
        for line in shortfall(ctx, team):
            ctx.say(line)


def _as_forfeited(ctx: Context, match: Match, absent: list[Team]) -> Match:
    """The game as it is to the absent: one that they forfeited, as if too few had come to play."""
    sides = [*match.sides, *(Side(team=team.id, outcome="forfeit") for team in absent)]
    forfeited = evolve(match, sides=sides, status="forfeited")
    forfeited.find_team = ctx.league.team
    return forfeited


def collect_earnings(ctx: Context, match: Match) -> None:
    """Each manager collects for his fans, or what a forfeit pays."""
    for team in match.teams:
        _collect(ctx, match, team, f"earnings from match {match.id}")
    absent = [ctx.league.team(id) for id in match.state(Absentees).teams]
    for team in absent:
        why = f"absent from match {match.id}"
        if ctx.rules.predate("0.3.0"):  # no other plugin had a say in an absentee's pay
            ctx.pay(ctx.options(Options).forfeit_pay, why, to=team)
            _serve_missed_games(team)
        else:
            _collect(ctx, _as_forfeited(ctx, match, absent), team, why)


@hookimpl
def reference(view: View) -> Ruling:
    options, money = view.options(Options), view.money
    return Ruling(
        "Winnings",
        f"A manager earns {money(options.cash_per_fan)} for each fan that he wins in a game. "
        f"One who forfeits gets {money(options.forfeit_pay)}. Outside a tournament his opponent "
        f"gets {money(options.early_forfeit_prize)} for a walkover, when fans pay nothing, and "
        f"{money(options.late_forfeit_prize)} on top of his fans for a later forfeit.",
    )


@hookimpl(codes=["forfeit", "win", "fans"])
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    options, fans = ctx.options(Options), match.side(team).score
    if gave_up(match, team):
        yield Line("for forfeiting", options.forfeit_pay, "forfeit")
    elif match.stage != TOURNAMENT and any(gave_up(match, other) for other in match.teams):
        prize = options.early_forfeit_prize if walkover(match) else options.late_forfeit_prize
        yield Line("for the opponent's forfeit", prize, "win")
    if not walkover(match) and not (gave_up(match, team) and gave_up_early(match, team)):
        yield Line(f"for {count(fans, 'fan')}", fans * options.cash_per_fan, "fans")
