"""Team Captain: one player has Pro for nothing."""

from collections.abc import Iterator
from typing import Any

from attrs import define, frozen

import tabletop_common as tabletop
from bb2025.lists import has_rule
from commish import (
    Action,
    Adjustment,
    Context,
    Founding,
    Keys,
    Objection,
    Player,
    PlayerRef,
    Team,
    TeamRef,
    View,
    between_matches,
    hookimpl,
)

TEAM_CAPTAIN, CAPTAIN, PRO = "Team Captain", "captain", "Pro"
LET_GO = ("fired", "released", "sold")
"""The ways in which a coach can choose to be rid of a player."""
CODES = ["no_captain", "big_guy_captain", "one_captain"]


@frozen(kw_only=True)
class PlayerKeys:
    captain: bool = False
    """true for the Team Captain, on a list that has one."""


def captain_of(team: Team) -> Player | None:
    return next((player for player in team.players if CAPTAIN in player.tags), None)


def objections_to_captain(view: View, team: Team, player: Player) -> Iterator[Objection]:
    if not has_rule(view, team, TEAM_CAPTAIN):
        message = f"{team.team_list} teams have no Team Captain."
        yield Objection("no_captain", message, fix="Do without one.")
    elif tabletop.BIG_GUY in player.tags:
        message = f"{player} is a Big Guy, and cannot be captain."
        yield Objection("big_guy_captain", message, fix="Name another player.")
    elif (captain := captain_of(team)) not in (None, player):
        message = f"{captain} is captain of {team} for as long as he is on its roster."
        yield Objection("one_captain", message)


def candidates(view: View, team: Team) -> list[Player]:
    """The dearest first."""
    if captain_of(team) or not has_rule(view, team, TEAM_CAPTAIN):
        return []
    able = (one for one in team.players if tabletop.BIG_GUY not in one.tags and not one.temporary)
    return sorted(able, key=lambda player: -player.cost)


def _appoint(player: Player) -> None:
    player.tags = [*(tag for tag in player.tags if tag != CAPTAIN), CAPTAIN]
    if PRO not in player.skills:
        player.skills.append(PRO)


def _stand_down(view: View, player: Player) -> None:
    if CAPTAIN in player.tags:
        player.tags.remove(CAPTAIN)
        if PRO not in (*player.advances, *tabletop.profile_of(view, player).skills):
            player.skills = [skill for skill in player.skills if skill != PRO]


def name_captain(ctx: Context, team: Team, player: Player, where: str = "") -> None:
    ctx.require(list(objections_to_captain(ctx, team, player)), where)
    _appoint(player)
    ctx.say(f"{player} is captain of {team}, and has Pro.")


def offer_captaincy(ctx: Context, team: Team) -> None:
    if able := candidates(ctx, team):
        prompt = f"Who is captain of {team}? He has Pro for nothing."
        if player := ctx.ask("captain", prompt, [*able, None], team):
            name_captain(ctx, team, player)


def draft_captain(ctx: Context, founding: Founding) -> None:
    """A team whose list has a Team Captain may name him."""
    team = founding.team
    if founding.guided:
        offer_captaincy(ctx, team)
    for player, recruit in founding.entries.items():
        if player in team.players and recruit.keys(PlayerKeys).captain:
            name_captain(ctx, team, player, recruit.where)


@define
class NameCaptain(Action):
    """Name a Team Captain, for a team that has none."""

    command = "team captain"
    example = '"Ashford Anvils" 3'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """His shirt number."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        player = team.player(self.number)
        name_captain(ctx, team, player)
        return {"number": player.number}


def _adjust(ctx: Context, _: Team, player: Player, typed: str) -> None:
    if typed.lower() in ("yes", "true"):
        _appoint(player)
    elif typed.lower() in ("no", "false"):
        _stand_down(ctx, player)
    else:
        ctx.refuse("bad_value", "Write captain=yes or captain=no.")


@hookimpl
def adjustments() -> Adjustment:
    about = "whether he is the Team Captain"
    return Adjustment(CAPTAIN, "player", about, _adjust, lambda v, t, p: CAPTAIN in p.tags or None)


@hookimpl
def keys() -> Keys:
    return Keys("team.player", PlayerKeys)


@hookimpl
def commands() -> type[Action]:
    return NameCaptain


@hookimpl(codes=["captain_stays"])
def check_release(view: View, player: Player, why: str) -> Iterator[Objection]:
    if CAPTAIN in player.tags and why in LET_GO and not tabletop.points_lost(view, player):
        message = f"{player} is captain, and stays until an injury costs him a characteristic."
        yield Objection("captain_stays", message)


@hookimpl
def released(ctx: Context, team: Team, player: Player) -> None:
    if CAPTAIN in player.tags:
        _stand_down(ctx, player)
        ctx.say(f"{team} have lost their captain, and may name another.")
        ctx.suggest(NameCaptain.command, team=team.name, number=...)


@hookimpl
def player_notes(player: Player) -> str | None:
    return CAPTAIN if CAPTAIN in player.tags else None
