"""A player's SPPs: all that he has earned, what is left of them, and what comes next."""

from collections.abc import Iterator
from typing import Any

from attrs import define, frozen

from bb2025.options import Options
from commish import (
    Adjustment,
    Context,
    Count,
    Objection,
    Player,
    Row,
    Table,
    Team,
    View,
    adjusted_number,
    count,
    hookimpl,
)


@frozen(kw_only=True)
class Level(Row):
    name: str
    random: Count
    primary: Count
    secondary: Count
    characteristic: Count


ADVANCEMENTS = Table("advancements", Level, "what each advancement costs, in SPPs")


@define
class Progress:
    spent: int = 0


@define
class Pace:
    """Kept only where `advancements_per_match` is set."""

    games: int = 0
    taken: int = 0
    """The advancements that he has taken since his team had played so many games."""


def unspent(player: Player) -> int:
    return max(0, player.experience - player.state(Progress).spent)


def stat_of(advance: str) -> str:
    """'ma' for '+1 MA', and nothing for a skill."""
    return advance[3:].lower() if advance.startswith("+1 ") else ""


def level_at(view: View, taken: int) -> Level:
    """The prices for a player with so many advancements. Past the table, they stay as they were."""
    rows = view.rows(ADVANCEMENTS)
    return rows[min(taken, len(rows) - 1)]


def next_level(view: View, player: Player) -> Level:
    return level_at(view, len(player.advances))


def _taken_lately(view: View, team: Team, player: Player) -> int:
    pace = player.state(Pace)
    return pace.taken if pace.games == view.league.games_played(team) else 0


def objections_to_advancing(view: View, team: Team, player: Player) -> Iterator[Objection]:
    if len(player.advances) >= (most := len(view.rows(ADVANCEMENTS))):
        message = f"{player} has had {count(most, 'advancement')}, which is all that he can."
        yield Objection("too_many_advancements", message)
    limit = view.options(Options).advancements_per_match
    if limit and _taken_lately(view, team, player) >= limit:
        message = f"A player takes {count(limit, 'advancement')} at most between matches."
        yield Objection("advancing_too_fast", message, fix="Wait until after the next.")


def spend(ctx: Context, team: Team, player: Player, spps: int) -> None:
    player.state(Progress).spent += spps
    if ctx.options(Options).advancements_per_match:
        pace, taken = player.state(Pace), _taken_lately(ctx, team, player)
        pace.games, pace.taken = ctx.league.games_played(team), taken + 1


def _adjust(ctx: Context, _: Team, player: Player, typed: str) -> str:
    old = unspent(player)
    new = adjusted_number(old, typed)
    player.experience = max(player.experience, new)
    player.state(Progress).spent = player.experience - new
    return f"{old} to {new}, of {player.experience} earned"


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment(
        "unspent",
        "player",
        "the SPPs that he has still to spend",
        _adjust,
        lambda v, t, player: unspent(player) if player.experience or player.advances else None,
        headings=("Unspent SPP", "Unspent SPPs", "SPP left", "SPP available"),
    )


def _title(view: View, player: Player) -> str:
    return level_at(view, len(player.advances) - 1).name if player.advances else ""


def _to_spend(player: Player) -> str:
    return f"{unspent(player)} unspent" if player.experience else ""


@hookimpl
def player_notes(view: View, player: Player) -> list[str]:
    return [note for note in (_title(view, player), _to_spend(player)) if note]


@hookimpl
def site_columns(player: Player) -> dict[str, str]:
    return {"To spend": _to_spend(player)}


@hookimpl
def player_data(player: Player) -> dict[str, Any]:
    return {"unspent": unspent(player)}
