"""Conceding: when it is free, and what it costs when it is not."""

from collections.abc import Iterator

from attrs import frozen

from commish import (
    Context,
    Match,
    Objection,
    Player,
    Report,
    Source,
    Step,
    Team,
    TeamReport,
    View,
    caveat,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.casualties import open_case
from tabletop_common.fans import change_fan_factor
from tabletop_common.options import TabletopOptions
from tabletop_common.reports import TeamKeys, in_a_line


@frozen(kw_only=True)
class Concession:
    """The team always loses its winnings and its MVPs, and fan factor whatever the usual roll."""

    fan_factor: int = 1
    fan_factor_dice: str = ""
    """Dice for how much fan factor it loses, in place of that figure."""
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


def _unhurt(view: View, match: Match, team: Team) -> list[Player]:
    lineup = view.league.lineup(match, team)
    if view.rules.predate("0.3.0"):
        return lineup
    return [player for player in lineup if not open_case(match, team, player)]


def excuse_concession(ctx: Context, match: Match) -> None:
    """Conceding with too few players left is an ordinary loss."""
    for team in match.teams:
        if match.side(team).outcome != "concession":
            continue
        able = match.report_of(team).keys(TeamKeys).able_players
        able = len(_unhurt(ctx, match, team)) if able is None else able
        if gives_up_free(ctx, able):
            match.side(team).outcome = "loss"
            ctx.say(f"{team} could field only {able}, so conceding is an ordinary loss.")


def judge_concession(ctx: Context, match: Match) -> None:
    """A concession is judged, now that it is known who was carried off."""
    excuse_concession(ctx, match)
    for team in match.teams:
        if terms := concession_of(ctx, match, team):
            ctx.say(f"{team} concede, and lose their winnings and MVPs.{caveat(terms.source)}")


@hookimpl
def steps() -> Step:
    return Step(
        "post_match",
        "concession",
        judge_concession,
        after="injuries",
        optional=True,
        gives_way=True,
    )


@hookimpl(codes=["bad_value", "both_conceded"])
def check_report(match: Match, report: Report) -> Iterator[Objection]:
    if all(part.conceded for part in report.teams):
        fix = "If no game took place, use `match forfeit --both`."
        yield Objection("both_conceded", "only one team can concede.", place=report.where, fix=fix)
    for team in () if match.lining_up else match.teams:
        part, available = match.report_of(team), len(match.side(team).lineup)
        if (part.keys(TeamKeys).able_players or 0) > available:
            message = f"able_players is more than the {available} that it had."
            yield Objection("bad_value", message, place=part.where, fix="Correct it.")


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if in_a_line(ctx):
        return
    if match.report and any(part.conceded for part in match.report.teams):
        return
    if ctx.confirm("conceded", f"Did {team} concede the match?", team):
        available = len(match.side(team).lineup)
        prompt = f"How many players could {team} still field?"
        hurt = {line.number for line in report.players if line.extra.get("injury")}
        left = sum(player.number not in hurt for player in _unhurt(ctx, match, team))
        able = ctx.ask_number("able players", prompt, range(available + 1), team, default=left)
        report.conceded, report.extra["able_players"] = True, able
