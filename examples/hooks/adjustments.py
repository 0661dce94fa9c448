"""A team may have a motto under its roster, which `adjust` sets."""

from attrs import define

from commish import Adjustment, Context, Team, hookimpl


@define
class Motto:
    words: str = ""


def set_motto(ctx: Context, team: Team, player: None, typed: str) -> None:
    team.state(Motto).words = typed


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment("motto", "team", "the words under its roster", set_motto)


@hookimpl
def team_notes(team: Team) -> str | None:
    return team.state(Motto).words or None
