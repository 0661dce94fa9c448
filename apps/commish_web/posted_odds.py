"""The odds that `forecast --post` leaves beside the league, for the site to show."""

from datetime import date
from pathlib import Path
from typing import Annotated

import tomli_w
from attrs import frozen

from commish import Between, Refused, View
from commish.engine.rules import composition_of
from commish.errors import refusal
from commish.formats.strict import structure
from commish.formats.toml import read_toml
from commish.model.state import to_plain

Share = Annotated[float, Between(0, 1)]


@frozen(kw_only=True)
class Chances:
    team: str
    """Its id, which outlasts a change of name."""
    division: str = ""
    points: float
    playoffs: Share
    champion: Share


@frozen(kw_only=True)
class PostedOdds:
    made: date
    results: int
    """How many the season had then."""
    next_entry: int
    """The journal's, which tells whether anything has happened since."""
    rules: str
    """Their fingerprint."""
    seasons: int
    teams: list[Chances]


def odds_file(view: View) -> Path:
    """Each season has its own, so that no season shows another's."""
    return composition_of(view.rules).folder / f"odds_{view.league.season.number}.toml"


def read(path: Path) -> PostedOdds:
    try:
        return structure(read_toml(path), PostedOdds, str(path))
    except Refused as refused:
        for reason in refused.reasons:
            reason.fix = "The commissioner can delete it, or write it again with forecast --post."
        raise


def write(odds: PostedOdds, path: Path) -> None:
    text = "# Written by `commish forecast --post`. Delete it to take the odds off the site.\n"
    draft = path.with_suffix(".part")  # the server may be reading the old one
    try:
        draft.write_text(text + tomli_w.dumps(to_plain(odds)), "utf-8")
        draft.replace(path)
    except OSError as error:
        message = f"could not be written: {error.strerror}."
        raise refusal("cannot_write", message, "Put that right, and try again.", path) from error


def as_chance(share: float) -> str:
    """Rounding must not make a thing that happened look impossible, or the reverse."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
