"""What the miniature game puts in `rules lookup`."""

from collections.abc import Iterator

from commish import Ruling, View, hookimpl
from tabletop_common.injuries import known_injuries
from tabletop_common.odds import AGILITY, BLOCK_DIE
from tabletop_common.options import TabletopOptions
from tabletop_common.weather import WEATHER

_TOPICS = {
    "catch": "Catching",
    "dodge": "Dodging",
    "land": "Landing",
    "pass": "Passing",
    "intercept": "Interception",
    "pick up": "Picking up",
}


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    options = view.options(TabletopOptions)
    for weather in view.rows(WEATHER):
        yield Ruling(weather.name, f"Weather, on {weather.roll}. {weather.effect}", weather.source)
    for action, topic in _TOPICS.items():
        if rows := [row for row in view.rows(AGILITY) if row.action == action]:
            cases = "; ".join(f"{row.modifier:+} for {row.about}" for row in rows)
            zones = f"-1 for each opposing tackle zone on {rows[0].zones}"
            yield Ruling(f"{topic} modifiers", f"{cases}; {zones}.")
    faces = " ".join(row.text for row in view.rows(BLOCK_DIE))
    yield Ruling("Block dice", f"The stronger player's coach picks the die. {faces}")
    for injury in known_injuries(view.rules).values():
        if not injury.unfinished:
            yield Ruling(injury.name, f"An injury: {injury.effect}.", injury.source)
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
