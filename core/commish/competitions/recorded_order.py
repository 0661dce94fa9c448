"""`season tiebreak`: a toss, or the commissioner's word, for teams that nothing else parts."""

from typing import Annotated, Any

from attrs import define

from commish.competitions.cut_offs import toss
from commish.competitions.fields import CompetitionName
from commish.competitions.tie_breaks import Orders
from commish.engine.actions import Action
from commish.engine.context import Context
from commish.errors import refusal
from commish.formats.fields import Argument, TeamRef


@define
class SettleTie(Action):
    """Record the order of level teams, best first. It counts when the tie-breaks run out."""

    command = "season tiebreak"
    example = '"Ashford Anvils" "Brine Rats" --toss'

    teams: Annotated[list[TeamRef], Argument("TEAM")]
    toss: bool = False
    """Let the dice choose the order."""
    competition: CompetitionName | None = None
    """Its name, if it is not the league itself."""

    def run(self, ctx: Context) -> dict[str, Any]:
        competition = ctx.league.competition(self.competition)
        teams = [ctx.league.team(id) for id in self.teams]
        if len(set(teams)) < max(2, len(teams)):
            raise refusal("bad_teams", "Name at least two teams, each once.")
        if competition.phase != "regular":
            raise refusal(
                "season_closed", "The play-offs are seeded.", "Undo them to change the order."
            )
        if self.toss:
            teams = toss(ctx, teams)
        competition.state(Orders).recorded.append([team.id for team in teams])
        how = "By a toss" if self.toss else "By the commissioner's order"
        ctx.say(f"{how}, when level: {', then '.join(team.name for team in teams)}.")
        ctx.suggest("standings", competition=competition.name or None)
        return {"order": [team.name for team in teams]}
