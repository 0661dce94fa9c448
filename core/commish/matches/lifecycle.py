"""Opening a match, and closing it, whether it was played or not."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from commish.competitions import meetings
from commish.competitions.advice import suggest_next
from commish.competitions.endings import after_match
from commish.competitions.fixtures import open_fixture
from commish.engine.context import Context, execution_of
from commish.errors import refusal
from commish.formats.reports import Report
from commish.formats.words import listed
from commish.hooks import income
from commish.hooks import match as hooks
from commish.model.lines import Lines
from commish.model.matches import COMPETITION, FRIENDLY, REGULAR, Match, Side
from commish.model.seasons import LEAGUE
from commish.model.teams import Team
from commish.teams.purchases import between_matches

END_OF_HIRE = "end of hire"


def open_match(
    ctx: Context,
    teams: Sequence[Team],
    *,
    friendly: bool = False,
    report: Report | None = None,
    forfeited: bool = False,
    competition: str | None = None,
    checked: bool = True,
) -> Match:
    """Make a match and check that it may be played. No sequence has run yet.

    With no `competition`, it counts in the one that it can, or the commissioner is asked.
    """
    too_few = "A match needs at least two teams, each named once."
    ctx.involve(*teams)
    if len(set(teams)) < max(1, len(teams)):
        raise refusal("bad_teams", too_few)
    match = Match(
        id=ctx.next_number("match"),
        season=ctx.league.season.number,
        sides=[Side(team=team.id) for team in teams],
        played=_day_of(ctx, report),
        status="forfeited" if forfeited else "started",
        elsewhere=report is not None,
        stage=FRIENDLY if friendly else REGULAR,
    )
    match.report, match.find_team, ctx.match = report, ctx.league.team, match
    past, where = execution_of(ctx).chance.past, report.where if report else ""
    then = (past and past.after(f"match/{match.id}")) or {}
    if not friendly:
        chosen = meetings.choose(ctx, match, competition, where)
        meetings.place(ctx, match, chosen, then.get("round", ""))
    with ctx.gathering():
        _arrange(ctx, match, competition, where)
        if len(match.sides) < 2:  # only now, as a plugin may have changed the sides
            raise refusal("bad_teams", too_few)
        for team in match.teams:
            with ctx.noting():
                between_matches(ctx, team)
        execution_of(ctx).registrar.begin(match)
        ctx.require(ctx.call(hooks.check_fixture, match) if checked else ())
    if match.needs_winner and match.stage == then.get("stage"):
        match.round = match.round or then["round"]  # a tie that is kept is the tie that it was
    for team in match.teams:
        side = match.side(team)
        side.serving = [player.id for player in team.players if player.misses]
        for player in team.players:
            if why := ctx.absence(team, player):
                side.bench(player, why)
            else:
                side.field(player)
    return match


def _day_of(ctx: Context, report: Report | None) -> date:
    """The day that the checks go by. Before 0.3.0 they were not told the report's."""
    if report and report.played and not ctx.rules.predate("0.3.0"):
        return report.played
    return ctx.now.date()


def _arrange(ctx: Context, match: Match, told: str | None, where: str) -> None:
    """The plugins have their say. One that gives the match another stage takes it out of its cup."""
    friendly, round, needs_winner = match.stage == FRIENDLY, match.round, match.needs_winner
    ctx.call(hooks.arrange_match, match)
    if match.stage == COMPETITION:
        return
    if told and (friendly or match.competition):
        message = f"A {match.stage} match counts in no competition."
        raise refusal("bad_request", message, "Leave out one of the two.", where)
    if match.competition:
        match.competition = ""
        if match.round == round:
            fixture = open_fixture(ctx, match.teams) if match.stage == REGULAR else None
            match.round = fixture.round if fixture else ""
        if needs_winner and match.stage in (REGULAR, FRIENDLY):
            match.needs_winner = False


def title(match: Match) -> str:
    return f"Match {match.id}: {match}{occasion_of(match)}"


def occasion_of(match: Match) -> str:
    """In brackets, to follow its teams."""
    numbered = f"round {match.round}" if match.round.isdigit() else match.round
    occasion = numbered or ("" if match.stage in (REGULAR, COMPETITION) else match.stage)
    occasion = ", ".join(filter(None, (match.competition, occasion)))
    return f" ({occasion})" if occasion else ""


def form_name(match: Match) -> str:
    return f"reports/match-{match.id}.toml"


def work_out_winnings(ctx: Context, match: Match, team: Team) -> Lines:
    """What the `winnings` hook says that a team earned. The caller pays it."""
    return ctx.call(income.winnings, match, team)


def dismiss_hires(ctx: Context, match: Match) -> None:
    """Let go of the players who were hired for one match."""
    for team in match.teams:
        for player in [player for player in team.players if player.temporary]:
            ctx.release(team, player, END_OF_HIRE)


def close_match(ctx: Context, match: Match) -> dict[str, Any]:
    """Put a settled match in the table or the bracket."""
    dismiss_hires(ctx, match)
    execution_of(ctx).registrar.record(match)
    ctx.call(hooks.match_finished, match)
    competition, winner = meetings.competition_of(ctx, match), match.winner
    if competition:
        after_match(ctx, competition, match)
        ctx.suggest(
            "fixtures" if match.is_tie else "standings", competition=competition.name or None
        )
    elif match.stage == FRIENDLY or not execution_of(ctx).suggestions:
        ctx.suggest("fixtures")  # a plugin's advice for a stage of its own stands alone
    suggest_next(ctx, competition or ctx.league.season)
    sides = [
        {"team": team.name, "score": side.score, "outcome": side.outcome, "treasury": team.treasury}
        for team, side in zip(match.teams, match.sides, strict=True)
    ]
    return {"id": match.id, "winner": winner.name if winner else None, "teams": sides}


def forfeit(
    ctx: Context, team: Team, opponent: Team, both: bool = False, competition: str | None = LEAGUE
) -> dict[str, Any]:
    """Record a match that `team` gave up without playing. If `both` did, neither goes on in a knockout."""
    match = open_match(ctx, [team, opponent], forfeited=True, competition=competition)
    return close_forfeited(ctx, match, team, both)


def close_forfeited(ctx: Context, match: Match, team: Team, both: bool = False) -> dict[str, Any]:
    for side in match.sides:
        side.outcome = "forfeit" if both or side.team == team.id else "win"
    return close_unplayed(ctx, match)


def close_unplayed(ctx: Context, match: Match) -> dict[str, Any]:
    """Settle a forfeited match whose sides have their outcomes."""
    execution_of(ctx).registrar.free(match)
    for side in match.sides:
        side.lineup, side.absent, side.serving = {}, {}, []
    ctx.heading(title(match))
    if winner := match.winner:
        who = listed(team for team in match.teams if team is not winner)
        ctx.say(f"{who} forfeit, and {winner} win.")
        how = f"forfeit by {who}"
    elif all(side.outcome == "draw" for side in match.sides):
        ctx.say("It is not played, and counts as a draw.")
        how = "drawn unplayed"
    else:
        who = "both" if len(match.sides) == 2 else "all"
        ctx.say(f"{who.capitalize()} teams forfeit.")
        how = f"forfeit by {who}"
    ctx.summary = f"Match {match.id}: {match}, {how}"
    ctx.run("forfeit", match)
    return close_match(ctx, match)


def under_way(ctx: Context, team: Team) -> Match:
    """The started match that a team is in, which the action is then filed under."""
    match = ctx.league.match_of(team)
    if match is None:
        raise refusal("no_match", f"{team} is not in a match.", "Run `commish match start` first.")
    ctx.match = match
    return match
