"""Temporary retirement: a player with a Lasting Injury sits out the season."""

from collections.abc import Iterator
from typing import Any

from attrs import Factory, define

import tabletop_common as tabletop
from bb2025.options import Options
from bb2025.rosters import RETIRED
from commish import (
    Action,
    Adjustment,
    Context,
    Match,
    Objection,
    Player,
    PlayerRef,
    Team,
    TeamRef,
    View,
    between_matches,
    hookimpl,
)


@define
class Maimed:
    """The players of one side who suffered a Lasting Injury."""

    ids: list[str] = Factory(list)


def note_lasting_injury(casualty: tabletop.Casualty) -> None:
    casualty.match.side(casualty.team).state(Maimed).ids.append(casualty.player.id)


def newly_maimed(match: Match, team: Team) -> list[Player]:
    ids = match.side(team).state(Maimed).ids
    return [player for player in team.players if player.id in ids and RETIRED not in player.tags]


def objections_to_retiring(
    view: View, team: Team, player: Player, match: Match | None
) -> Iterator[Objection]:
    if RETIRED in player.tags:
        yield Objection("retired_already", f"{player} is {RETIRED} already.", waivable=False)
    elif not tabletop.points_lost(view, player):
        message = f"Only a Lasting Injury lets a player retire, and {player} has none."
        yield Objection("no_lasting_injury", message)
    elif not (
        view.options(Options).retire_later or (match and player in newly_maimed(match, team))
    ):
        message = "A player retires straight after the match that injured him. [unverified]"
        fix = "A league that lets him wait sets `retire_later`."
        yield Objection("too_late_to_retire", message, fix=fix)


def retire(ctx: Context, team: Team, player: Player, match: Match | None, where: str = "") -> None:
    ctx.require(list(objections_to_retiring(ctx, team, player, match)), where)
    player.tags.append(RETIRED)
    ctx.say(f"{player} of {team} retires for the rest of the season.")


@define
class Sideline(Action):
    """Temporarily retire a player who has a Lasting Injury. He is back next season."""

    command = "team sideline"
    example = '"Ashford Anvils" 7'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """His shirt number."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        player, results = team.player(self.number), ctx.league.results(ctx.league.season, team)
        retire(ctx, team, player, ctx.league.match(results[-1].match) if results else None)
        return {"number": player.number}


def _adjust(ctx: Context, _: Team, player: Player, typed: str) -> None:
    if typed.lower() not in ("yes", "true", "no", "false"):
        ctx.refuse("bad_value", "Write retired=yes or retired=no.")
    player.tags = [tag for tag in player.tags if tag != RETIRED]
    player.tags += [RETIRED] if typed.lower() in ("yes", "true") else []


@hookimpl
def adjustments() -> Adjustment:
    about = f"whether he is {RETIRED}"
    return Adjustment(
        "retired", "player", about, _adjust, lambda v, t, p: RETIRED in p.tags or None
    )


@hookimpl
def commands() -> type[Action]:
    return Sideline


@hookimpl
def absence(player: Player) -> str | None:
    return RETIRED if RETIRED in player.tags else None


@hookimpl
def player_notes(player: Player) -> str | None:
    """Until he has missed a game, that is the only absence that a roster would show."""
    return RETIRED if RETIRED in player.tags and player.misses else None
