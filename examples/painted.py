"""A fully painted team has a free re-roll, which is outside its value."""

from attrs import define

from commish import Action, Context, Line, Plugin, Team, TeamRef, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@define
class Paint:
    finished: bool = False


@define
class MarkPainted(Action):
    """Mark a team as fully painted."""

    command = "team painted"
    team: TeamRef

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        team.state(Paint).finished = True
        ctx.say(f"{team} are fully painted, and have a free re-roll.")


@hookimpl
def commands() -> type[Action]:
    return MarkPainted


@hookimpl(codes=["painted"])
def rerolls(team: Team) -> Line | None:
    return Line("painted", 1) if team.state(Paint).finished else None
