"""Giving up a game: who did, and how soon."""

from typing import Annotated

from attrs import define, frozen

from commish import Between, Context, Keys, Match, Team, TeamReport, hookimpl
from team_manager_cards.calendar import TOURNAMENT
from team_manager_cards.short_decks import force_forfeits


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


def gave_up_early(match: Match, team: Team) -> bool:
    return match.status == "forfeited" or match.side(team).state(GaveUp).early


def walkover(match: Match) -> bool:
    """A game that was given up so soon, or by so many, that nobody's fans or cards count."""
    quitters = [team for team in match.teams if gave_up(match, team)]
    if match.stage == TOURNAMENT:
        return match.status == "forfeited" or len(quitters) == len(match.sides)
    return len(quitters) > 1 or any(gave_up_early(match, team) for team in quitters)


@hookimpl
def keys() -> Keys:
    return Keys("report.team", ForfeitKeys)


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    report.conceded = ctx.confirm("conceded", f"Did {team} forfeit during the game?", team)


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    force_forfeits(ctx, match)
    if match.stage == TOURNAMENT and all(match.report_of(team).conceded for team in match.teams):
        match.needs_winner = False
    for team in match.teams:
        report = match.report_of(team)
        rounds = report.keys(ForfeitKeys).rounds_played
        if rounds is not None and not report.conceded:
            message = "rounds_played goes with `conceded = true`."
            ctx.refuse("bad_value", message, "Set that, or take it out.", report.where)
        if report.conceded and rounds is None:
            prompt = f"How many rounds were finished before {team} forfeited?"
            likely = 1 if report.score else 0
            rounds = ctx.ask_number("rounds played", prompt, range(5), team, default=likely)
        match.side(team).state(GaveUp).early = rounds == 0
