"""The play-offs' prizes, and the trophy."""

from typing import Literal

from attrs import define

import tabletop_common as tabletop
from bb2025.options import Options
from commish import (
    Action,
    Adjustment,
    Competition,
    Context,
    Line,
    Match,
    Season,
    Team,
    TeamRef,
    View,
    adjusted_list,
    hookimpl,
)

TROPHY = "League Trophy"
Place = Literal["first", "second", "third"]


@define
class Trophy:
    holder: str = ""


def holds_trophy(view: View, team: Team) -> bool:
    return bool(team.id) and view.league.state(Trophy).holder == team.id


def trophy_rerolls(view: View, team: Team) -> int:
    options = view.options(Options)
    room = options.trophy_passes_limit or team.has(tabletop.REROLLS) < options.max_rerolls
    return int(room and holds_trophy(view, team))


def _pay(ctx: Context, team: Team, place: Place) -> None:
    options = ctx.options(Options)
    prizes = {
        "first": options.first_prize,
        "second": options.second_prize,
        "third": options.third_prize,
    }
    ctx.pay(prizes[place], f"{place} prize", to=team)
    ctx.say(f"{place.capitalize()} prize: {ctx.money(prizes[place])} for {team}")


def pay_prize(ctx: Context, match: Match, team: Team) -> None:
    won = match.winner is team
    if match.is_final and match.winner:
        _pay(ctx, team, "first" if won else "second")
    elif match.stage == "play-off" and match.round == "third place" and won:
        _pay(ctx, team, "third")


@define
class TakePrize(Action):
    """The prize for a place that needed no match. It waits for the team's last expensive mistake."""

    command = "team prize"
    hidden = True
    cancellable = False

    team: TeamRef
    place: Place

    def run(self, ctx: Context) -> None:
        _pay(ctx, ctx.league.team(self.team), self.place)


def pay_walkover_prizes(ctx: Context, match: Match) -> None:
    """A place is paid for even if the match for it was not played."""
    for team in match.teams:
        pay_prize(ctx, match, team)


def _hand_over(ctx: Context, team: Team) -> None:
    ctx.league.state(Trophy).holder = team.id
    ctx.say(f"{team} hold the {TROPHY}, and its re-roll, until next season ends.")


@hookimpl
def trophies() -> str:
    return TROPHY


@hookimpl
def commands() -> type[Action]:
    return TakePrize


@hookimpl
def crowned(ctx: Context, champion: Team, final: Match) -> None:
    _hand_over(ctx, champion)
    if not final.is_final:
        ctx.follow_up(champion, TakePrize(champion.id, "first"))


@hookimpl
def third_unopposed(ctx: Context, competition: Competition, team: Team) -> None:
    if not competition.name:
        ctx.follow_up(team, TakePrize(team.id, "third"))


@hookimpl
def season_ended(ctx: Context, season: Season) -> None:
    trophy = ctx.league.state(Trophy)
    if season.champion:
        _hand_over(ctx, ctx.league.team(season.champion))
    elif trophy.holder:
        ctx.say(f"Expires: {ctx.league.team(trophy.holder)} hand back the {TROPHY}.")
        trophy.holder = ""


def _adjust(ctx: Context, team: Team, _: None, typed: str) -> str:
    held = [TROPHY] if holds_trophy(ctx, team) else []
    new = adjusted_list(held, typed, [TROPHY], "trophy")
    if new or held:
        ctx.league.state(Trophy).holder = team.id if new else ""
    return TROPHY if new else "none"


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment(
        "trophies",
        "team",
        f"the {TROPHY}, if it holds it",
        _adjust,
        lambda view, team, _: [TROPHY] if holds_trophy(view, team) else None,
    )


@hookimpl(codes=["trophy"])
def rerolls(view: View, team: Team) -> Line | None:
    if not trophy_rerolls(view, team):
        return None
    ninth = team.has(tabletop.REROLLS) >= view.options(Options).max_rerolls
    return Line(TROPHY, 1, "trophy", source="unverified" if ninth else "printed")


@hookimpl
def team_notes(view: View, team: Team) -> str | None:
    return f"Holds the {TROPHY}, which gives it a re-roll." if holds_trophy(view, team) else None
