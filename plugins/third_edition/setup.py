"""The edition's sequences, tables, commands and keys, in one place."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tabletop_common as tabletop
from commish import Step, Table, Terms, hookimpl
from third_edition import (
    advancement,
    casualties,
    freebooters,
    post_match,
    pre_match,
    trophies,
    winnings,
)
from third_edition.cards import deck

PRE_MATCH = {
    "freebooters": freebooters.hire_freebooters,
    "weather": tabletop.roll_weather,
    "gate": pre_match.work_out_gate,
    "handicap": pre_match.work_out_handicap,
    "special_play_cards": pre_match.take_cards,
    "niggling_injuries": pre_match.roll_niggles,
}
POST_MATCH = {
    # These two only write down what happened on the pitch.
    "report": tabletop.record_report,
    "injuries": tabletop.settle_casualties,
    "winnings": tabletop.pay_winnings,
    "prizes": trophies.award_prizes,
    "experience": advancement.allocate_spps,
    "fan_factor": post_match.roll_fan_factor,
    "departures": post_match.see_off_leavers,
    "purchases": post_match.make_purchases,
    "team_rating": post_match.work_out_rating,
}
TABLES: tuple[Table[Any], ...] = (
    tabletop.WEATHER,
    pre_match.HANDICAP,
    pre_match.CARD_DRAW,
    deck.CARDS,
    casualties.CASUALTY,
    casualties.SERIOUS_INJURY,
    winnings.WINNINGS,
    winnings.COLUMNS,
    advancement.TITLES,
    advancement.STAR_PLAYER_ROLL,
    post_match.FAN_FACTOR_ROLL,
    post_match.FAN_FACTOR_MODIFIERS,
    trophies.TROPHIES,
    tabletop.TEAM_LISTS,
    tabletop.STARS,
    tabletop.SKILLS,
)


@hookimpl
def terms() -> Terms:
    return Terms(score="touchdowns", experience="SPPs", value="Worth", rating="Team Rating")


@hookimpl
def tables() -> list[Table[Any]]:
    folder = Path(__file__).parent / "tables"
    return [table.at(folder / f"{table.name}.toml") for table in TABLES]


@hookimpl
def steps() -> Iterator[Step]:
    yield from (Step("pre_match", name, rule) for name, rule in PRE_MATCH.items())
    yield Step("half_time", "rerolls", pre_match.start_period)
    yield Step("casualty", "apothecary", casualties.use_apothecary)
    yield from (Step("post_match", name, rule) for name, rule in POST_MATCH.items())
    yield Step("forfeit", "prizes", trophies.award_prizes)
