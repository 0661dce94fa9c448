"""What a manager earns for his fans, or from a forfeit."""

from collections.abc import Iterator

from commish import Context, Line, Match, Team, count, hookimpl, work_out_winnings
from team_manager_cards.calendar import TOURNAMENT, Absentees
from team_manager_cards.forfeits import gave_up, gave_up_early, walkover
from team_manager_cards.options import Options


def _serve_missed_games(team: Team) -> None:
    # Otherwise a team too hurt to start a game could never get well.
    for player in team.players:
        player.misses = max(0, player.misses - 1)


def collect_earnings(ctx: Context, match: Match) -> None:
    """Each manager collects for his fans, or what a forfeit pays."""
    for team in match.teams:
        earned = work_out_winnings(ctx, match, team)
        working = ctx.working(earned).removeprefix("+") if earned.lines else "nothing"
        if len(earned.lines) == 1:
            working = working.removesuffix(f" = {ctx.money(earned.total)}")
        ctx.say(f"Earnings of {team}: {working}")
        ctx.pay(max(0, earned.total), f"earnings from match {match.id}", to=team)
        if match.side(team).outcome == "forfeit":
            _serve_missed_games(team)
    for team in map(ctx.league.team, match.state(Absentees).teams):
        pay = ctx.options(Options).forfeit_pay
        ctx.say(f"Earnings of {team}: {ctx.money(pay)} for being absent")
        ctx.pay(pay, f"absent from match {match.id}", to=team)
        _serve_missed_games(team)


@hookimpl(codes=["forfeit", "win", "fans"])
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    options, fans = ctx.options(Options), match.side(team).score
    if gave_up(match, team):
        yield Line("for forfeiting", options.forfeit_pay, "forfeit")
    elif match.stage != TOURNAMENT and gave_up(match, match.opponent(team)):
        prize = options.early_forfeit_prize if walkover(match) else options.late_forfeit_prize
        yield Line("for the opponent's forfeit", prize, "win")
    if not walkover(match) and not (gave_up(match, team) and gave_up_early(match, team)):
        yield Line(f"for {count(fans, 'fan')}", fans * options.cash_per_fan, "fans")
