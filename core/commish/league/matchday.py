"""A match from its start up to its report, and the matches that are never played."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from attrs import Factory, define

from commish.engine.actions import Action
from commish.engine.context import Context
from commish.engine.view import View
from commish.hooks import competition, income
from commish.hooks import match as hooks
from commish.league import fixtures
from commish.league.purchases import between_matches
from commish.league.seasons import pairing, suggest_next_fixture
from commish.model.errors import Objection
from commish.model.fields import Argument, PlayerRef, TeamRef
from commish.model.files import Report
from commish.model.lines import Lines
from commish.model.matches import FRIENDLY, PLAYOFF, REGULAR, Match, Side
from commish.model.teams import Team
from commish.model.words import listed, quoted


def arrange_match(ctx: Context, match: Match) -> None:
    if match.stage == REGULAR:
        if ctx.league.season.phase != "regular":
            match.stage, match.needs_winner = PLAYOFF, True
        if fixture := fixtures.open_fixture(ctx, match.teams):
            match.round = fixture.round


def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    season = view.league.season
    friendly = "A friendly (--friendly, or `friendly = true` in a report) stays out of the table."
    if match.stage == PLAYOFF and season.phase == "over":
        yield Objection("season_over", f"The season is over: run `commish season next`. {friendly}")
    elif match.stage == PLAYOFF and not match.round:
        ties = listed(pairing(view, tie) for tie in fixtures.bracket(view, season) if tie.open)
        yield Objection("not_in_bracket", f"{match} is no play-off tie. Open: {ties}. {friendly}")
    elif match.stage == REGULAR and season.legs and not match.round:
        ids = {side.team for side in match.sides}
        theirs = [f for f in fixtures.regular(view, season) if set(f.teams) == ids]
        if len(ids) > 2:
            why = f"{match} is not in the draw, which has only matches of two teams."
        elif settled := [fixture.result.match for fixture in theirs if fixture.result]:
            why = f"{match} is settled already, as match {listed(settled)}. {friendly}"
        else:
            why = f"{match} is not in the draw. To take in a new team, run `commish schedule --redraw`."
        yield Objection("not_scheduled", why)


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
        ctx.refuse("bad_teams", too_few)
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
        ctx.tell(hooks.arrange_match, match)
        if len(match.sides) < 2:  # only now, as a plugin may have changed the sides
            ctx.refuse("bad_teams", too_few)
        for team in match.teams:
            with ctx.noting():
                between_matches(ctx, team)
        ctx.league.begin(match)
        ctx.require(ctx.objections(hooks.check_fixture, match))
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
    return ctx.total(income.winnings, match, team)


def dismiss_hires(ctx: Context, match: Match) -> None:
    """Let go of the players who were hired for one match."""
    for team in match.teams:
        for player in [player for player in team.players if player.temporary]:
            ctx.release(team, player, "end of hire")


def close_match(ctx: Context, match: Match) -> dict[str, Any]:
    """Put a settled match in the table or the bracket."""
    dismiss_hires(ctx, match)
    ctx.league.record(match)
    ctx.tell(hooks.match_finished, match)
    season, winner = ctx.league.season, match.winner
    if match.is_final and winner:
        season.phase, season.champion = "over", winner.id
        ctx.heading(f"{winner} are the champions of season {season.number}!")
        ctx.tell(competition.crowned, season, winner, match)
    elif match.stage == PLAYOFF and winner:
        ctx.say(f"{winner} go through.")
    # A plugin's own stage is in neither list, so its advice stands alone.
    if match.stage in (REGULAR, PLAYOFF, FRIENDLY) or not ctx.suggestions:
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
        ctx.refuse("needs_winner", "A knockout match needs a winner, so only one can forfeit.")
    for side in match.sides:
        side.outcome = "forfeit" if both or side.team == team.id else "win"
    return _close_unplayed(ctx, match)


def _close_unplayed(ctx: Context, match: Match) -> dict[str, Any]:
    """Settle a forfeited match whose sides have their outcomes."""
    ctx.league.free(match)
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
    return view.objections(hooks.check_fixture, match)


def under_way(ctx: Context, team: Team) -> Match:
    """The started match that a team is in, which the action is then filed under."""
    match = ctx.league.match_of(team)
    if match is None:
        ctx.refuse("no_match", f"{team} is not in a match. Run `commish match start` first.")
    ctx.match = match
    return match


@define
class StartMatch(Action):
    """Run the pre-match sequence, print the match sheet and write a report to fill in."""

    command = "match start"
    example = '"Ashford Anvils" "Brine Rats"'

    teams: Annotated[list[TeamRef], Argument("TEAM TEAM")]
    friendly: bool = False
    """Keep it out of the table and the fixtures. Everything else counts."""
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        match = open_match(ctx, [ctx.league.team(id) for id in self.teams], friendly=self.friendly)
        if match.status == "forfeited":  # `arrange_match` found that there is no game to play
            return _close_unplayed(ctx, match)
        ctx.fix_occasion()
        match.occasion = ctx.occasion
        ctx.heading(title(match))
        ctx.run("pre_match", match)
        if not ctx.watched:
            return {"id": match.id}
        from commish.league.forms import match_sheet, report_form

        sheet = match_sheet(ctx, match)
        ctx.heading("Match sheet")
        for line in sheet:
            ctx.say(line)
        form = form_name(match)
        ctx.files[form] = report_form(ctx, match, title(match))
        ctx.suggest(f"match finish {form}")
        ctx.suggest("match finish")
        return {"id": match.id, "report": form, "sheet": sheet}


@define
class HalfTime(Action):
    """Start the next period of a match: the second half, and then overtime."""

    command = "match half"
    example = '"Ashford Anvils"'

    team: TeamRef
    """Either team."""
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        match = under_way(ctx, ctx.league.team(self.team))
        if not ctx.rules.sequences["half_time"]:
            ctx.refuse("no_halves", "A match has no halves under these rules.")
        # Whichever team is named, the dice must be the same.
        ctx.involve(*match.teams)
        match.period += 1
        ctx.run("half_time", match)
        ctx.suggest(f"match finish --match {match.id}")
        return {"match": match.id, "period": match.period}


@define
class RecordCasualty(Action):
    """Deal with a casualty as it happens. Leave him out of the report's injuries afterwards."""

    command = "match casualty"
    example = '"Brine Rats" 3'

    team: TeamRef
    number: PlayerRef
    """The shirt number of the player who is hurt."""
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match, player = under_way(ctx, team), team.player(self.number)
        if why := match.side(team).absent.get(player.id):
            ctx.refuse("player_absent", f"{player} is not in this match: {why}.")
        if not ctx.decide(hooks.casualty, match, team, player):
            ctx.refuse("no_casualties", "These rules do not follow casualties during a match.")
        ctx.suggest(f"match finish --match {match.id}")
        return {"match": match.id}


@define
class PlayCard(Action):
    """Apply the lasting effect of a card. Leave it out of the report afterwards."""

    command = "match card"
    example = '"Ashford Anvils" "Name of the Card"'

    team: TeamRef
    """The team that plays it."""
    card: str
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match = under_way(ctx, team)
        if not ctx.decide(hooks.card_played, match, team, self.card):
            ctx.refuse("unknown_card", f'These rules know no card called "{self.card}".')
        ctx.suggest(f"match finish --match {match.id}")
        return {"match": match.id}


@define
class CancelMatch(Action):
    """Call off a started match. What happened for good before it stands."""

    command = "match cancel"
    example = "12"

    id: int
    """The match's number, from `commish match list`."""

    def run(self, ctx: Context) -> dict[str, Any]:
        match = ctx.match = ctx.league.match(self.id)
        if match.status != "started":
            message = f"Match {match.id} is {match.status}. Only a started match can be cancelled."
            ctx.refuse("not_started", message)
        ctx.involve(*match.teams)
        match.status = "cancelled"
        ctx.league.free(match)
        if match.occasion:
            ctx.free_occasion(*match.occasion)
        ctx.say(f"{title(match)} is cancelled. Starting it again will give the same dice.")
        ctx.tell(hooks.match_cancelled, match)
        dismiss_hires(ctx, match)
        # A plugin that needs options of its own for the restart has given the command already.
        if not any(command.startswith("match start ") for command in ctx.suggestions):
            names = " ".join(quoted(team.name) for team in match.teams)
            ctx.suggest(f"match start {names}" + " --friendly" * (match.stage == FRIENDLY))
        return {"match": match.id}


@define
class ForfeitMatch(Action):
    """Record a match that was not played. The first team forfeits."""

    command = "match forfeit"
    example = '"Brine Rats" "Ashford Anvils"'

    team: TeamRef
    """The team that forfeits."""
    opponent: TeamRef
    both: bool = False
    """Both teams forfeit."""

    def run(self, ctx: Context) -> dict[str, Any]:
        return forfeit(ctx, ctx.league.team(self.team), ctx.league.team(self.opponent), self.both)
