"""Who is an ally, and of which teams."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import Any

from attrs import define, evolve, frozen

import tabletop_common as tabletop
from commish import (
    Panel,
    Player,
    Position,
    Row,
    Ruling,
    Table,
    Team,
    TeamList,
    View,
    hookimpl,
    kind_of,
    listed,
)
from mixed_race.options import Options
from tabletop_common import BIG_GUY, STAR


@frozen(kw_only=True)
class Allies(Row):
    team: str
    allies: tuple[str, ...]
    side: str = ""
    fans_do_not_mind: bool = False


ALLIES = Table(
    "allies", Allies, "the races that each team may hire", Path(__file__).parent / "allies.toml"
)


@define
class Allegiance:
    side: str = ""


@define
class Welcome:
    """How an ally came to be let in."""

    for_anyone: bool = False
    """He would play for any team then, whether or not he still would."""
    chose_side: bool = False
    """Hired for one match, he settled the team's allegiance."""


def _race_of_list(view: View, name: str) -> str:
    """A later edition's list is of the race that it descends from."""
    return getattr(view.rules.team_lists.get(name), "ancestor", "") or name


def lists_of(view: View, race: str) -> list[TeamList]:
    lists = view.rules.team_lists.values()
    return [one for one in lists if race in (one.name, getattr(one, "ancestor", ""))]


def every_row(view: View, team: Team) -> list[Allies]:
    """Those of its own list, if the league has given it any; or else those of its race."""
    rows, race = view.rows(ALLIES), _race_of_list(view, team.team_list)
    own = [row for row in rows if row.team == team.team_list]
    return own or [row for row in rows if row.team == race]


def _is_induced(view: View, player: Player) -> bool:
    return player.temporary and tabletop.edition_of(view.rules).induces_players


def side_of(view: View, team: Team, leaver: Player | None = None) -> str:
    if side := team.state(Allegiance).side:
        return side
    rows = every_row(view, team)
    if not any(row.side for row in rows):
        return ""
    # Allies who came with the team, or before the league took up these rules, may have settled it.
    for ally in allies_of(view, team) + ([leaver] if leaver else []):
        sides = {row.side for row in rows if race_of(view, ally) in row.allies}
        if len(sides) == 1 and "" not in sides:
            return sides.pop()
    return ""


def rows_for(view: View, team: Team) -> list[Allies]:
    rows, side = every_row(view, team), side_of(view, team)
    return [row for row in rows if not side or row.side in ("", side)]


def allied_races(view: View, team: Team) -> list[str]:
    return list(dict.fromkeys(race for row in rows_for(view, team) for race in row.allies))


def ally_limit(view: View, position: Position) -> int:
    return ceil(position.limit / view.options(Options).limit_divisor)


def race_of(view: View, player: Player) -> str:
    """Empty for a star whose race the base does not give."""
    species = tabletop.profile_of(view, player).species
    if STAR not in player.tags:
        big = species and BIG_GUY in player.tags
        return species if big else _race_of_list(view, player.team_list)
    if not species or species in view.rules.team_lists:
        return species
    lists = (one for one in view.rules.team_lists.values() if one.playable)
    return next((one.name for one in lists if _of_species(one.positions, species)), species)


def _of_species(positions: tuple[Position, ...], species: str) -> list[Position]:
    return [position for position in positions if getattr(position, "species", "") == species]


def is_ally(view: View, team: Team, player: Player) -> bool:
    if _is_induced(view, player):
        return False
    if STAR not in player.tags:
        return not tabletop.is_from_list(view, team, player)
    star = tabletop.profile_of(view, player)
    on_list = _of_species(tabletop.list_of(view, team).positions, star.species)
    at_home = on_list and team.team_list in star.plays_for
    return race_of(view, player) not in ("", team.team_list) and not at_home


def allies_of(view: View, team: Team) -> list[Player]:
    return [player for player in team.players if is_ally(view, team, player)]


def squad_of(view: View, team: Team) -> list[Player]:
    """All who count against its limits and its fans' patience."""
    signed = [player for player in team.players if not _is_induced(view, player)]
    return signed + (view.lent_out(team) if view.options(Options).lent_allies_count else [])


def place_of(view: View, team: Team, player: Player) -> Position | None:
    """The position whose limit he counts against. A star takes the one that he plays."""
    own = tabletop.profile_of(view, player)
    if STAR not in player.tags:
        return tabletop.home_position(view, team, player) or own
    ally = is_ally(view, team, player)
    on = view.rules.team_lists.get(race_of(view, player) if ally else team.team_list)
    kin = _of_species(on.positions, own.species) if on else []
    only = kin[0] if ally and len(kin) == 1 and BIG_GUY in kin[0].tags else None
    return next((position for position in kin if position.name == own.plays_as), only)


@hookimpl
def tables() -> Table[Any]:
    return ALLIES


@hookimpl
def hirable(view: View, team: Team) -> Iterator[Position]:
    """The allied positions whose name alone says which list is meant."""
    own = {position.name for position in tabletop.list_of(view, team).positions}
    by_name: dict[str, list[Position]] = {}
    for race in allied_races(view, team):
        for on in lists_of(view, race):
            for position in on.positions:
                by_name.setdefault(position.name, []).append(position)
    for name, positions in by_name.items():
        meant = [position for position in positions if position.team_list == name] or positions
        if name not in own and len(meant) == 1:
            yield evolve(meant[0], limit=ally_limit(view, meant[0]))


@hookimpl
def player_notes(view: View, team: Team, player: Player) -> str | None:
    return f"{race_of(view, player)} ally" if is_ally(view, team, player) else None


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    for row in rows_for(view, team):
        condition = f", if {row.side}" if row.side else ""
        yield f"Allies{condition}: {', '.join(row.allies)}"


@hookimpl
def site_columns(view: View, team: Team, player: Player) -> dict[str, str]:
    return {"Ally": player_notes(view, team, player) or ""}


@hookimpl
def site_panels(view: View, team: Team) -> Panel | None:
    signed = [f"{one}, {kind_of(one.team_list, one.position)}" for one in allies_of(view, team)]
    lines = [*team_notes(view, team), *signed]
    return Panel("Allies", lines) if lines else None


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    for row in view.rows(ALLIES):
        kind = f"{row.side} {row.team}".strip()
        yield Ruling(f"Allies of {kind}", f"{listed(row.allies)}.", row.source)


@hookimpl
def rules_notes() -> str:
    return "mixed_race decides who may join a team of another race, in place of the base."
