"""A roster names the coach who founded the team, even after it has passed to another."""

from attrs import define

from commish import Context, Team, fold, hookimpl


@define
class Founder:
    name: str = ""


@hookimpl
def signed(team: Team) -> None:
    team.state(Founder).name = team.state(Founder).name or team.coach


@hookimpl
def coach_renamed(ctx: Context, old: str, new: str) -> None:
    for team in ctx.league.teams(retired=True):
        if fold(team.state(Founder).name) == fold(old):
            team.state(Founder).name = new


@hookimpl
def team_notes(team: Team) -> str:
    return f"Founded by {team.state(Founder).name or team.coach}"
