"""The edition's tables. Their rows are in tables/."""

from pathlib import Path
from typing import Any

import tabletop_common as tabletop
from bb2025 import (
    advancement,
    casualties,
    lists,
    mistakes,
    prayers,
    progress,
    results,
    skills,
    wares,
)
from commish import Table, hookimpl

TABLES: tuple[Table[Any], ...] = (
    tabletop.WEATHER,
    wares.INDUCEMENTS,
    prayers.PRAYERS,
    casualties.CASUALTY,
    casualties.LASTING_INJURY,
    progress.ADVANCEMENTS,
    advancement.CHARACTERISTIC_ROLL,
    lists.CHARACTERISTICS,
    mistakes.EXPENSIVE_MISTAKES,
    mistakes.MISTAKES,
    results.BONUSES,
    lists.TEAM_LISTS,
    lists.STARS,
    skills.SKILLS,
    tabletop.AGILITY,
)


@hookimpl
def tables() -> list[Table[Any]]:
    folder = Path(__file__).parent / "tables"
    return [table.at(folder / f"{table.name}.toml") for table in TABLES]
