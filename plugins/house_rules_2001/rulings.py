"""The rulings for the table: found with `rules lookup`, and put on the sheet for the skills in play."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import asdict, frozen

import tabletop_common as tabletop
from commish import Grid, Match, Row, Ruling, Table, View, fold, hookimpl, listed
from house_rules_2001.options import Options


@frozen(kw_only=True)
class HouseRuling(Row):
    name: str
    text: str
    """An option's name in {braces} stands for its value."""
    section: str = "rulings"
    skills: tuple[str, ...] = ()
    """Other skills, besides its name, that put it on the sheet."""
    step: str = ""
    """A pre-match step without which it means nothing."""


RULINGS = Table(
    "house_rulings",
    HouseRuling,
    "the on-pitch rulings of 2001",
    Path(__file__).parent / "rulings.toml",
)
_OF_THE_PITCH = ("apothecary", "skills", "cards", "rulings")
"""The sections whose rulings mean nothing on a later edition's pitch."""


def _in_force(view: View) -> Iterator[tuple[HouseRuling, str]]:
    options = asdict(view.options(Options))
    steps = {slot.name for slot in view.rules.sequences["pre_match"] if slot.step}
    classic = tabletop.edition_of(view.rules).classic_pitch
    for row in view.rows(RULINGS):
        if not classic and row.section in _OF_THE_PITCH and row.source != "house":
            continue
        if options.get(row.section) and (not row.step or row.step in steps):
            text = row.text
            for name, value in options.items():
                text = text.replace(f"{{{name}}}", str(value))
            yield row, text


@hookimpl
def tables() -> Table[Any]:
    return RULINGS


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    return (Ruling(row.name, text, row.source) for row, text in _in_force(view))


@hookimpl
def site_table(view: View, name: str) -> Grid | None:
    if name != RULINGS.name:
        return None
    return Grid(["Topic", "Ruling"], [[row.name, text] for row, text in _in_force(view)])


@hookimpl
def rules_notes(view: View) -> Iterator[str]:
    if not tabletop.edition_of(view.rules).classic_pitch:
        why = "their on-pitch rulings are about the skills and cards of the third edition"
        yield f"house_rules_2001 has these sections off, as {why}: {listed(_OF_THE_PITCH)}."


@hookimpl
def match_notes(view: View, match: Match) -> Iterator[str]:
    if not view.options(Options).rulings:
        return
    players = [player for team in match.teams for player in view.league.lineup(match, team)]
    skills = {fold(skill) for player in players for skill in player.skills}
    for row, text in _in_force(view):
        if not skills.isdisjoint(map(fold, (row.name, *row.skills))):
            yield f"House ruling, {row.name}: {text}"
