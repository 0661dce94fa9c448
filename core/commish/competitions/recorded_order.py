"""`season tiebreak`: a toss, or the commissioner's word, for teams that nothing else parts."""

from typing import Annotated, Any

from attrs import define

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

    def run(self, ctx: Context) -> dict[str, Any]:
        season, teams = ctx.league.season, [ctx.league.team(id) for id in self.teams]
        if len(set(teams)) < max(2, len(teams)):
            raise refusal("bad_teams", "Name at least two teams, each once.")
        if season.phase != "regular":
            raise refusal(
                "season_closed", "The play-offs are seeded.", "Undo them to change the order."
            )
        if self.toss:
            # Sorted, so that the order in which they were typed cannot sway the toss.
            rest, teams = sorted(teams, key=lambda team: team.id), []
            while len(rest) > 1:
                faces = ", ".join(f"{face} {team}" for face, team in enumerate(rest, 1))
                ctx.aside(f"The toss: {faces}")
                teams.append(rest.pop(ctx.roll(f"D{len(rest)}", "toss") - 1))
            teams += rest
        season.state(Orders).recorded.append([team.id for team in teams])
        how = "By a toss" if self.toss else "By the commissioner's order"
        ctx.say(f"{how}, when level: {', then '.join(team.name for team in teams)}.")
        ctx.suggest("standings")
        return {"order": [team.name for team in teams]}
