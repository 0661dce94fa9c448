"""The rulings for the table: found with `rules lookup`, and put on the sheet for the skills in play."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import asdict, frozen

from commish import Grid, Match, Row, Ruling, Table, View, fold, hookimpl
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


def _in_force(view: View) -> Iterator[tuple[HouseRuling, str]]:
    options = asdict(view.options(Options))
    steps = {slot.name for slot in view.rules.sequences["pre_match"] if slot.step}
    for row in view.rows(RULINGS):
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
def match_notes(view: View, match: Match) -> Iterator[str]:
    if not view.options(Options).rulings:
        return
    players = [player for team in match.teams for player in view.league.lineup(match, team)]
    skills = {fold(skill) for player in players for skill in player.skills}
    for row, text in _in_force(view):
        if not skills.isdisjoint(map(fold, (row.name, *row.skills))):
            yield f"House ruling, {row.name}: {text}"
