"""The table-side reference: the chances for `rules odds`, and the rulings for `rules lookup`."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import define, frozen

from commish import (
    Between,
    Count,
    Flag,
    Line,
    Lines,
    Objection,
    OneOf,
    Page,
    Query,
    Refused,
    Row,
    Rules,
    Ruling,
    Table,
    View,
    find,
    find_in,
    fold,
    hookimpl,
)
from tabletop_common.editions import edition_of
from tabletop_common.injuries import known_injuries
from tabletop_common.options import TabletopOptions
from tabletop_common.weather import WEATHER, Weather, WeatherName


@frozen(kw_only=True)
class Modifier(Row):
    action: str
    case: str = ""
    modifier: int
    about: str
    zones: str
    long: bool = False


@frozen(kw_only=True)
class BlockFace(Row):
    name: str
    result: Literal["attacker down", "both down", "push", "stumble", "defender down"]
    sides: Count
    text: str


_HERE = Path(__file__).parent / "tables"
AGILITY = Table("agility", Modifier, "the modifiers to agility rolls", _HERE / "agility.toml")
BLOCK_DIE = Table("block_die", BlockFace, "the faces of the block die", _HERE / "block_die.toml")

_BEST_FIRST = ("defender down", "push", "nothing", "both down", "attacker down")
_TOPICS = {
    "catch": "Catching",
    "dodge": "Dodging",
    "land": "Landing",
    "pass": "Passing",
    "intercept": "Interception",
    "pick up": "Picking up",
}


def _refusal(code: str, message: str) -> Refused:
    # A query has no context to name the rule set for it.
    return Refused([Objection(code, message, "tabletop_common")])


def _actions(view: View, _: object = None) -> list[str]:
    return [*dict.fromkeys(row.action for row in view.rows(AGILITY)), "block"]


def _ranges(view: View, _: object) -> list[str]:
    return [row.case for row in view.rows(AGILITY) if row.action == "pass"]


def _weather_called(view: View, typed: str) -> Weather:
    partly = [one for one in view.rows(WEATHER) if fold(typed) in fold(one.name)]
    return partly[0] if len(partly) == 1 else find(typed, view.rows(WEATHER), "weather")


@define
class Odds(Query):
    """Work out an agility roll, or the outcomes of a block."""

    command = "rules odds"
    example = "pass --ag 3 --range long --tackle-zones 1 --weather Sunny"
    shown_to = "anyone"

    action: Annotated[str, OneOf(_actions)]
    """One of catch, dodge, land, pass, intercept, pick-up and block."""
    ag: Annotated[int, Between(1, 10)] = 3
    """The player's agility. Where a player has a figure for passing, give that for a pass."""
    tackle_zones: Annotated[int, Between(0, 8)] = 0
    """How many opposing tackle zones count against him."""
    distance: Annotated[str, Flag("--range"), OneOf(_ranges)] = "short"
    """For a pass: quick, short, long or bomb."""
    scattered: bool = False
    """For a catch or landing: the throw was not accurate."""
    weather: WeatherName | None = None
    """By name, or part of it."""
    block_dice: Annotated[int, Between(-3, 3)] = 1
    """For a block: how many dice. -2 is two with the defender choosing."""
    attacker_block: bool = False
    """The blocker has Block."""
    defender_block: bool = False
    """The target has Block."""
    defender_dodge: bool = False
    """The target has Dodge."""

    def show(self, view: View) -> Page:
        action = find_in(self.action, {name: name for name in _actions(view)}, "action")
        return self._block(view) if action == "block" else self._agility(view, action)

    def _agility(self, view: View, action: str) -> Page:
        cases = {row.case: row for row in view.rows(AGILITY) if row.action == action}
        if action == "pass":
            distance = "long bomb" if fold(self.distance) == "bomb" else self.distance
            row = find_in(distance, cases, "range")
        else:
            throw = "scattered" if self.scattered else "accurate"
            row = cases.get("") or find_in(throw, cases, "case")
        lines = Lines([Line(row.about, row.modifier)])
        if self.tackle_zones:
            lines.add(Line("tackle zones", -self.tackle_zones))
        if self.weather:
            weather = _weather_called(view, self.weather)
            if row.long and weather.short_passes_only:
                raise _refusal("too_far", f"{weather.name}: {row.about} cannot be thrown.")
            if action in weather.hampers:
                lines.add(Line(weather.name, -1))
        kind = view.rules.characteristic("ag")
        if action == "pass":
            kind = view.rules.characteristics.get("pa", kind)
        unmodified = self.ag if kind.target else 7 - self.ag
        target = min(6, max(2, unmodified - lines.total))  # a 1 always fails, and a 6 never does
        chance = (7 - target) / 6
        data = {"action": action, "modifier": lines.total, "target": target, "chance": chance}
        figure = f"{kind.key.upper()} {kind.written(self.ag)}"
        needs = f"{figure} needs {target}+ on the die: {7 - target} in 6."
        return Page(data, [f"Modifier: {view.working(lines, money=False)}", needs])

    def _outcome(self, face: str) -> str:
        if face == "stumble":
            return "push" if self.defender_dodge else "defender down"
        if face == "both down" and self.attacker_block:
            return "nothing" if self.defender_block else "defender down"
        return "attacker down" if face == "both down" and self.defender_block else face

    def _block(self, view: View) -> Page:
        if not self.block_dice:
            raise _refusal("bad_value", "A block takes 1 to 3 dice: -2 or -3 if the target picks.")
        die = [self._outcome(row.result) for row in view.rows(BLOCK_DIE) for _ in range(row.sides)]
        rolls = list(product(die, repeat=abs(self.block_dice)))
        choose = max if self.block_dice < 0 else min
        counts = Counter(choose(roll, key=_BEST_FIRST.index) for roll in rolls)
        chances = {outcome: Fraction(counts[outcome], len(rolls)) for outcome in _BEST_FIRST}
        told = [f"{name.capitalize()}: {p} ({float(p):.0%})" for name, p in chances.items() if p]
        return Page({outcome: float(chance) for outcome, chance in chances.items()}, told)


@hookimpl
def tables(rules: Rules) -> list[Table[Any]]:
    return [AGILITY, BLOCK_DIE] if edition_of(rules).classic_pitch else [BLOCK_DIE]


@hookimpl
def commands() -> type[Query]:
    return Odds


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    options = view.options(TabletopOptions)
    for weather in view.rows(WEATHER):
        yield Ruling(weather.name, f"Weather, on {weather.roll}. {weather.effect}", weather.source)
    for action, topic in _TOPICS.items():
        if rows := [row for row in view.rows(AGILITY) if row.action == action]:
            cases = "; ".join(f"{row.modifier:+} for {row.about}" for row in rows)
            zones = f"-1 for each opposing tackle zone on {rows[0].zones}"
            yield Ruling(f"{topic} modifiers", f"{cases}; {zones}.", rows[0].source)
    faces = " ".join(row.text for row in view.rows(BLOCK_DIE))
    yield Ruling("Block dice", f"The stronger player's coach picks the die. {faces}")
    for injury in known_injuries(view.rules).values():
        if not injury.unfinished:
            yield Ruling(injury.name, f"An injury: {injury.effect}.", injury.source)
    if not edition_of(view.rules).classic_pitch:
        return
    yield Ruling(
        "Regenerate",
        f"Also called Regeneration. A casualty is whole again on {options.regenerate_on}+.",
    )
    caps = f"{options.max_increase} above its start or above {options.max_characteristic}"
    yield Ruling(
        "Characteristics",
        f"No improvement takes one more than {caps}; no injury, below {options.min_characteristic}.",
    )
    free = f"It is free for a team that can field fewer than {options.players_to_play_on}."
    yield Ruling(
        "Conceding",
        f"The winner takes both teams' winnings and MVPs, and the loser drops a point of fan factor. {free}",
    )
