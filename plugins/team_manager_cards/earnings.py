"""Earnings, and every kind of forfeit."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define, frozen

from commish import (
    Between,
    Context,
    Keys,
    Line,
    Match,
    Team,
    TeamReport,
    count,
    hookimpl,
    work_out_winnings,
)
from team_manager_cards.haul import CardKeys
from team_manager_cards.injuries import dugout_of
from team_manager_cards.options import Options
from team_manager_cards.tournaments import TOURNAMENT, Absentees


@frozen(kw_only=True)
class ForfeitKeys:
    rounds_played: Annotated[int, Between(0, 4)] | None = None
    """With `conceded = true`: how many rounds were finished first, 0 to 4."""


@define
class GaveUp:
    early: bool = False
    """Before the end of the first round."""


def gave_up(match: Match, team: Team) -> bool:
    return match.side(team).outcome in ("concession", "forfeit")


def _early(match: Match, team: Team) -> bool:
    return match.status == "forfeited" or match.side(team).state(GaveUp).early


def walkover(match: Match) -> bool:
    """A game that was given up so soon, or by so many, that nobody's fans or cards count."""
    quitters = [team for team in match.teams if gave_up(match, team)]
    if match.stage == TOURNAMENT:
        return match.status == "forfeited" or len(quitters) == len(match.sides)
    return len(quitters) > 1 or any(_early(match, team) for team in quitters)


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


@hookimpl
def keys() -> Keys:
    return Keys("report.team", ForfeitKeys)


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    report.conceded = ctx.confirm("conceded", f"Did {team} forfeit during the game?", team)


def _force_forfeits(ctx: Context, match: Match) -> None:
    """A deck that was too small even with every star that it won cannot have finished the game."""
    least = ctx.options(Options).players_to_play_on
    playing = [team for team in match.teams if not match.report_of(team).conceded]
    if len(playing) == 1:  # the game ended when the last of the others forfeited
        return
    for team in playing:
        report, dugout = match.report_of(team), dugout_of(match, team)
        players = dugout.players + report.keys(CardKeys).stars
        if dugout.hurt and players < least:
            ctx.say(
                f"{team} had {count(players, 'player')} left, counting stars induced and won. "
                f"Fewer than {least} is a forfeit."
            )
            report.conceded = True


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    _force_forfeits(ctx, match)
    if match.stage == TOURNAMENT and all(match.report_of(team).conceded for team in match.teams):
        match.needs_winner = False
    for team in match.teams:
        report = match.report_of(team)
        rounds = report.keys(ForfeitKeys).rounds_played
        if rounds is not None and not report.conceded:
            ctx.refuse(
                "bad_value",
                f"{report.where}: rounds_played goes with `conceded = true`. Set that, or take it out.",
            )
        if report.conceded and rounds is None:
            prompt = f"How many rounds were finished before {team} forfeited?"
            rounds = ctx.ask_number(
                "rounds played", prompt, range(5), team, default=int(report.score > 0)
            )
        match.side(team).state(GaveUp).early = rounds == 0


@hookimpl
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    options, fans = ctx.options(Options), match.side(team).score
    if gave_up(match, team):
        yield Line("for forfeiting", options.forfeit_pay, "forfeit")
    elif match.stage != TOURNAMENT and gave_up(match, match.opponent(team)):
        prize = options.early_forfeit_prize if walkover(match) else options.late_forfeit_prize
        yield Line("for the opponent's forfeit", prize, "win")
    if not walkover(match) and not (gave_up(match, team) and _early(match, team)):
        yield Line(f"for {count(fans, 'fan')}", fans * options.cash_per_fan, "fans")
