"""The edition's tables. Their rows are in tables/."""

from pathlib import Path
from typing import Any

import tabletop_common as tabletop
from commish import Table, hookimpl
from third_edition import advancement, casualties, deck, post_match, pre_match, trophies, winnings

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
def tables() -> list[Table[Any]]:
    folder = Path(__file__).parent / "tables"
    return [table.at(folder / f"{table.name}.toml") for table in TABLES]
