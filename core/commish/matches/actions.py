"""The commands of a match, but for `match finish`."""

from typing import Annotated, Any

from attrs import Factory, define

from commish.competitions.fields import CompetitionName
from commish.competitions.fixtures import open_between
from commish.engine.actions import Action
from commish.engine.context import Context, execution_of, have_consent
from commish.engine.view import View
from commish.errors import Objection, refusal
from commish.formats.fields import Argument, OneOf, PlayerRef, TeamRef
from commish.hooks import match as hooks
from commish.matches.as_played import PLAYER_ABSENT, play_anyway
from commish.matches.keys import CompetitionKeys
from commish.matches.lifecycle import (
    close_unplayed,
    dismiss_hires,
    forfeit,
    form_name,
    occasion_of,
    open_match,
    title,
    under_way,
)
from commish.matches.sheets import match_sheet, report_form
from commish.model.coaches import Coach
from commish.model.matches import FRIENDLY


@define
class StartMatch(Action):
    """Run the pre-match sequence.

    It prints the match sheet, and writes a report to fill in.
    """

    command = "match start"
    example = '"Ashford Anvils" "Brine Rats"'
    for_coach_of = "teams"

    teams: Annotated[list[TeamRef], Argument("TEAM TEAM")]
    friendly: bool = False
    """Keep it out of the table and the fixtures. The rule set says what else counts."""
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        teams, told = list(map(ctx.league.team, self.teams)), ctx.keys(CompetitionKeys).competition
        match = open_match(ctx, teams, friendly=self.friendly, competition=told)
        if consents := execution_of(ctx).consents:
            consents.what, consents.expected = f"wants to start {match}{occasion_of(match)}", True
            have_consent(ctx)  # before anybody is asked about a match that he does not want
        if match.status == "forfeited":  # `arrange_match` found that there is no game to play
            return close_unplayed(ctx, match)
        ctx.fix_occasion()
        match.occasion = execution_of(ctx).occasion
        ctx.heading(title(match))
        ctx.run("pre_match", match)
        if not ctx.watched:
            return {"id": match.id}
        sheet = match_sheet(ctx, match)
        ctx.heading("Match sheet")
        for line in sheet:
            ctx.say(line)
        form = form_name(match)
        execution_of(ctx).files[form] = report_form(ctx, match, title(match))
        ctx.suggest("match finish", report=form)
        ctx.suggest("match finish")
        return {"id": match.id, "report": form, "sheet": sheet}


@define
class HalfTime(Action):
    """Start the next period of a match: the second half, and then overtime."""

    command = "match half"
    example = '"Ashford Anvils"'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    """Either team."""
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        match = under_way(ctx, ctx.league.team(self.team))
        if not ctx.rules.sequences["half_time"]:
            raise refusal("no_halves", "A match has no halves under these rules.")
        # Whichever team is named, the dice must be the same.
        ctx.involve(*match.teams)
        match.period += 1
        ctx.run("half_time", match)
        ctx.suggest("match finish", match=match.id)
        return {"match": match.id, "period": match.period}


@define
class RecordCasualty(Action):
    """Deal with a casualty as it happens. Leave him out of the report's injuries afterwards."""

    command = "match casualty"
    example = '"Brine Rats" 3'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """The shirt number of the player who is hurt."""
    extra: dict[str, Any] = Factory(dict)

    def open_to(self, view: View, coach: Coach) -> bool:
        """The other side may enter it too, and then his own has to agree."""
        match = view.league.match_of(team := view.league.team(self.team))
        return any(map(coach.runs, match.teams if match else [team]))

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match, player = under_way(ctx, team), team.player(self.number)
        if why := match.side(team).absent.get(player.id):
            ctx.require([Objection(PLAYER_ABSENT, f"{player} is not in this match: {why}.")])
            play_anyway(ctx, match, team, player)
        if not ctx.call(hooks.casualty, match, team, player):
            raise refusal("no_casualties", "These rules do not follow casualties during a match.")
        ctx.suggest("match finish", match=match.id)
        return {"match": match.id}


@define
class PlayCard(Action):
    """Apply the lasting effect of a card. Leave it out of the report afterwards."""

    command = "match card"
    example = '"Ashford Anvils" "Name of the Card"'
    for_coach_of = "team"

    team: TeamRef
    """The team that plays it."""
    card: Annotated[str, OneOf(lambda view, team: view.call(hooks.cards, team))]
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match = under_way(ctx, team)
        ctx.ask_consent(*match.teams)
        if not ctx.call(hooks.card_played, match, team, self.card):
            raise refusal("unknown_card", f'These rules know no card called "{self.card}".')
        ctx.suggest("match finish", match=match.id)
        return {"match": match.id}


@define
class CancelMatch(Action):
    """Call off a started match. What happened for good before it stands."""

    command = "match cancel"
    example = "12"

    id: Annotated[int, OneOf(lambda view, _: [str(m.id) for m in view.league.started_matches()])]
    """The match's number, from `commish match list`."""

    def run(self, ctx: Context) -> dict[str, Any]:
        match = ctx.match = ctx.league.match(self.id)
        if match.status != "started":
            message = f"Match {match.id} is {match.status}. Only a started match can be cancelled."
            raise refusal("not_started", message)
        ctx.involve(*match.teams)
        match.status = "cancelled"
        execution_of(ctx).registrar.free(match)
        if match.occasion:
            execution_of(ctx).free_occasion(*match.occasion)
        ctx.say(f"{title(match)} is cancelled. Starting it again will give the same dice.")
        ctx.call(hooks.match_cancelled, match)
        dismiss_hires(ctx, match)
        # A plugin that needs options of its own for the restart has given the command already.
        if StartMatch.command not in (one.command for one in execution_of(ctx).suggestions):
            names, extra = (
                [team.name for team in match.teams],
                {"competition": match.competition or None},
            )
            ctx.suggest(StartMatch(names, match.stage == FRIENDLY, extra))
        return {"match": match.id}


@define
class ForfeitMatch(Action):
    """Record a match that was not played. The first team forfeits."""

    command = "match forfeit"
    example = '"Brine Rats" "Ashford Anvils"'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    """The team that forfeits."""
    opponent: TeamRef
    both: bool = False
    """Both teams forfeit. In a knockout, both go out."""
    competition: CompetitionName | None = None
    """The competition that it counts in, if it could count in several."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team, opponent = ctx.league.team(self.team), ctx.league.team(self.opponent)
        if self.both:
            ctx.ask_consent(opponent)
        if consents := execution_of(ctx).consents:
            # Or he could hand a friend any number of wins.
            drawn = (open_between(ctx, [team, opponent], one) for one in ctx.league.competitions())
            consents.what = f"wants {team} to forfeit to {opponent}"
            consents.what += ", and them too" if self.both else ""
            consents.approval |= not any(drawn)
        return forfeit(ctx, team, opponent, self.both, self.competition)
