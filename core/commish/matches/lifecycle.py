"""Opening a match, and closing it, whether it was played or not."""

from collections.abc import Sequence
from typing import Any

from commish.competitions import fixtures
from commish.competitions.seasons import suggest_next_fixture
from commish.engine.context import Context, execution_of
from commish.engine.view import View
from commish.errors import Objection, refusal
from commish.formats.reports import Report
from commish.formats.words import listed
from commish.hooks import competition, income
from commish.hooks import match as hooks
from commish.model.lines import Lines
from commish.model.matches import FRIENDLY, PLAYOFF, REGULAR, Match, Side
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
) -> Match:
    """Make a match and check that it may be played. No sequence has run yet."""
    too_few = "A match needs at least two teams, each named once."
    ctx.involve(*teams)
    if len(set(teams)) < max(1, len(teams)):
        raise refusal("bad_teams", too_few)
    match = Match(
        id=ctx.next_number("match"),
        season=ctx.league.season.number,
        sides=[Side(team=team.id) for team in teams],
        played=ctx.now.date(),
        status="forfeited" if forfeited else "started",
        elsewhere=report is not None,
        stage=FRIENDLY if friendly else REGULAR,
    )
    match.report, match.find_team, ctx.match = report, ctx.league.team, match
    with ctx.gathering():
        ctx.call(hooks.arrange_match, match)
        if len(match.sides) < 2:  # only now, as a plugin may have changed the sides
            raise refusal("bad_teams", too_few)
        for team in match.teams:
            with ctx.noting():
                between_matches(ctx, team)
        execution_of(ctx).registrar.begin(match)
        ctx.require(ctx.call(hooks.check_fixture, match))
    past = execution_of(ctx).chance.past
    if past and match.stage == PLAYOFF and (then := past.after(f"match/{match.id}")):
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


def title(match: Match) -> str:
    numbered = f"round {match.round}" if match.round.isdigit() else match.round
    occasion = numbered or ("" if match.stage == REGULAR else match.stage)
    return f"Match {match.id}: {match}" + (f" ({occasion})" if occasion else "")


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
    season, winner = ctx.league.season, match.winner
    if match.is_final and winner:
        season.phase, season.champion = "over", winner.id
        ctx.heading(f"{winner} are the champions of season {season.number}!")
        ctx.call(competition.crowned, season, winner, match)
    elif match.stage == PLAYOFF and match.round and winner:
        ctx.say(f"{winner} go through.")
    # A plugin's own stage is in neither list, so its advice stands alone.
    if match.stage in (REGULAR, PLAYOFF, FRIENDLY) or not execution_of(ctx).suggestions:
        ctx.suggest("standings" if match.stage == REGULAR else "fixtures")
    suggest_next_fixture(ctx)
    sides = [
        {"team": team.name, "score": side.score, "outcome": side.outcome, "treasury": team.treasury}
        for team, side in zip(match.teams, match.sides, strict=True)
    ]
    return {"id": match.id, "winner": winner.name if winner else None, "teams": sides}


def forfeit(ctx: Context, team: Team, opponent: Team, both: bool = False) -> dict[str, Any]:
    """Record a match that `team` gave up without playing."""
    match = open_match(ctx, [team, opponent], forfeited=True)
    if both and match.needs_winner:
        raise refusal("needs_winner", "A knockout match needs a winner, so only one can forfeit.")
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
    else:
        who = "both" if len(match.sides) == 2 else "all"
        ctx.say(f"{who.capitalize()} teams forfeit.")
    ctx.summary = f"Match {match.id}: {match}, forfeit by {who}"
    ctx.run("forfeit", match)
    return close_match(ctx, match)


def objections_to_meeting(view: View, team: Team, opponent: Team) -> list[Objection]:
    """Why two teams could not settle a match of this season now, whatever state they are in."""
    season, fixture = view.league.season, fixtures.open_fixture(view, [team, opponent])
    match = Match(
        id=0,
        season=season.number,
        sides=[Side(team=team.id), Side(team=opponent.id)],
        played=view.now.date(),
        stage=REGULAR if season.phase == "regular" else PLAYOFF,
        round=fixture.round if fixture else "",
        status="forfeited",
    )
    match.find_team = view.league.team
    return view.call(hooks.check_fixture, match)


def under_way(ctx: Context, team: Team) -> Match:
    """The started match that a team is in, which the action is then filed under."""
    match = ctx.league.match_of(team)
    if match is None:
        raise refusal("no_match", f"{team} is not in a match.", "Run `commish match start` first.")
    ctx.match = match
    return match
