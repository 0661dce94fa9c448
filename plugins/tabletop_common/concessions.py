"""Conceding: when it is free, and what it costs when it is not."""

from collections.abc import Iterator

from attrs import frozen

from commish import (
    Context,
    Match,
    Objection,
    Report,
    Source,
    Team,
    TeamReport,
    View,
    caveat,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.fans import change_fan_factor
from tabletop_common.options import TabletopOptions
from tabletop_common.reports import TeamKeys


@frozen(kw_only=True)
class Concession:
    """The team always loses its winnings and its MVPs, and fan factor with no roll."""

    fan_factor: int = 1
    winnings_to_opponent: bool = True
    mvps_to_opponent: bool = True
    desertions: bool = True
    """Whether the base's rule for players who walk out applies."""
    source: Source = "printed"


def concession_of(view: View, match: Match, team: Team) -> Concession | None:
    """None unless the team conceded and must pay for it."""
    if match.side(team).outcome != "concession":
        return None
    return view.call(hooks.concession_terms, match, team) or Concession()


def gives_up_free(view: View, able_players: int) -> bool:
    verdict = view.call(hooks.concedes_free, able_players)
    if verdict is None:
        return able_players < view.options(TabletopOptions).players_to_play_on
    return verdict


def penalise_forfeit(ctx: Context, team: Team, fan_factor: int = 1) -> None:
    """Have a team pay for a game that it did not play."""
    change_fan_factor(ctx, team, -fan_factor, "Forfeit")
    ctx.call(hooks.forfeit_penalised, team)


def judge_concession(ctx: Context, match: Match) -> None:
    for team in match.teams:
        side, able = match.side(team), match.report_of(team).keys(TeamKeys).able_players
        able = len(side.lineup) if able is None else able
        if side.outcome == "concession" and gives_up_free(ctx, able):
            side.outcome = "loss"
            ctx.say(f"{team} could field only {able}, so conceding is an ordinary loss.")
        elif terms := concession_of(ctx, match, team):
            ctx.say(f"{team} concede, and lose their winnings and MVPs.{caveat(terms.source)}")


@hookimpl(codes=["bad_value", "both_conceded"])
def check_report(match: Match, report: Report) -> Iterator[Objection]:
    if all(part.conceded for part in report.teams):
        fix = "If no game took place, use `match forfeit --both`."
        yield Objection("both_conceded", "only one team can concede.", place=report.where, fix=fix)
    for team in match.teams:
        part, available = match.report_of(team), len(match.side(team).lineup)
        if (part.keys(TeamKeys).able_players or 0) > available:
            message = f"able_players is more than the {available} that it had."
            yield Objection("bad_value", message, place=part.where, fix="Correct it.")


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if match.report and any(part.conceded for part in match.report.teams):
        return
    if ctx.confirm("conceded", f"Did {team} concede the match?", team):
        available = len(match.side(team).lineup)
        prompt = f"How many players could {team} still field?"
        able = ctx.ask_number("able players", prompt, range(available + 1), team, default=available)
        report.conceded, report.extra["able_players"] = True, able
