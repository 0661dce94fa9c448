"""Who holds each trophy. It stays with a team until it is next won."""

from attrs import Factory, define

from commish import Adjustment, Context, Panel, Team, View, adjusted_list, hookimpl
from tabletop_common import hooks


@define
class Cabinet:
    holders: dict[str, str] = Factory(dict)


def trophies_of(view: View, team: Team) -> list[str]:
    holders = view.league.state(Cabinet).holders
    return [name for name, holder in holders.items() if holder == team.id]


def hand_over(ctx: Context, trophy: str, team: Team) -> None:
    ctx.league.state(Cabinet).holders[trophy] = team.id
    ctx.say(f"{team} hold the trophy, and its extra re-roll, until it is next won.")


@hookimpl
def team_notes(view: View, team: Team) -> list[str]:
    return [f"Holds the {name} trophy." for name in trophies_of(view, team)]


@hookimpl
def season_ended(ctx: Context) -> None:
    for name, id in ctx.league.state(Cabinet).holders.items():
        ctx.say(f"Carries over: {ctx.league.team(id)} hold the {name} trophy until it is next won.")


def _adjust(ctx: Context, team: Team, _: None, typed: str) -> str:
    holders, old = ctx.league.state(Cabinet).holders, trophies_of(ctx, team)
    new = adjusted_list(old, typed, ctx.call(hooks.trophy_names), "trophy")
    for name in set(old) - set(new):
        del holders[name]
    holders.update(dict.fromkeys(new, team.id))
    return ", ".join(new) or "none"


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment(
        "trophies",
        "team",
        "the trophies that it holds",
        _adjust,
        lambda view, team, _: trophies_of(view, team) or None,
    )


@hookimpl
def site_panels(view: View, team: Team) -> Panel | None:
    held = team_notes(view, team)
    return Panel("Trophies", held) if held else None
