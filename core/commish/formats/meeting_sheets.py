"""What sheets of results and of pairings share: two teams, a round, and lines that are neither."""

import re
from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve

from commish.formats.cells import is_blank
from commish.formats.sheets import Row, Sheet
from commish.formats.words import fold

KNOCKOUT, FRIENDLY = "play-off", "friendly"
"""As rounds: a tie of some round or other, and a match that counts in nothing."""

SIDES = {
    "home": ("home", "home team", "team 1", "team a", "team one", "host", "hosts"),
    "away": ("away", "away team", "team 2", "team b", "team two", "visitor", "visitors", "guest"),
}
HEADINGS = SIDES | {
    "team": (),
    "fixture": ("teams", "pairing", "matchup"),
    "round": ("rd", "rnd", "week", "wk", "matchday", "game week", "round no", "round number"),
    "competition": ("comp", "cup", "tournament"),
    "stage": ("phase", "match type", "game type"),
}
MEANINGLESS = dict.fromkeys(("ground", "venue", "time", "gate", "game", "match", "player"), "")

_ROUNDS = {
    "final": r"(the|grand|cup)?finals?|f",
    "semi-final": r"(semi(final)?s?|sf)[0-9a-d]?",
    "quarter-final": r"(quarter(final)?s?|qf)[0-9a-d]?",
    "third place": r"(third|3rd)(place)?(playoff|match|game)?|bronze(final|match)?",
    KNOCKOUT: r"(playoffs?|knockout|ko|wildcard|postseason)(round)?[0-9]?",
    FRIENDLY: r"friendly|friendlies|exhibition|scrimmage",
}
_NUMBERED = (
    r"(?:round|rd|r|week|wk|w|matchday|md|day|gameweek|gw)? ?#?(\d{1,3})(?:[.,]0+|\.|st|nd|rd|th)?"
)


def round_in(cell: str) -> str | None:
    """'3', or a name such as 'semi-final'. None if it is no round."""
    if found := re.fullmatch(_NUMBERED + "(?: round)?:?", cell.lower()):
        return str(int(found[1]))
    word = fold(cell[:60]).removesuffix(":")
    if found := re.fullmatch(r"(?:roundof|last)(16|32|64|128)", word):
        return f"round of {found[1]}"
    short = re.sub(r"^playoffs?(?=[a-z]{2})", "", word)
    ways = (
        (name, re.fullmatch(way, one)) for one in (word, short) for name, way in _ROUNDS.items()
    )
    return next((name for name, found in ways if found), None)


def meetings(sheet: Sheet) -> Iterator[Row]:
    """Each row that names teams, with the round that it stands under if it has none of its own."""
    titles = [row.filled[0] for row in sheet.above if len(row.filled) == 1]
    under = next((one for one in titles[::-1] if round_in(one)), "")
    rounds = [row.cells.get("round") for row in sheet.rows]
    # As merged cells leave it: written once, at the head of its games.
    once = bool(rounds[0]) and rounds[1:2] == [None]
    once &= not any(one and one == other for one, other in pairwise(rounds))
    if once:
        sheet.notes.append("A row with no round is taken to be in the round above it.")
    for row in sheet.above:
        if row.filled != [under]:
            sheet.skip(row, "above the header")
    for row in sheet.rows:
        cells, first = dict(row.cells), row.filled[0]
        if "fixture" in cells and "home" not in cells:
            named = re.split(r" (?:v|vs)\.? ", cells.pop("fixture"), maxsplit=1, flags=re.I)
            cells |= dict(zip(("home", "away"), named, strict=False))
        teams = [cells[side] for side in SIDES if not is_blank(cells.get(side, ""))]
        alone = len(row.filled) == 1 and "away" not in cells
        if alone and round_in(first) and not (first.isdigit() and teams):
            under = first
        elif alone or (not teams and not any("score" in key for key in cells)):
            sheet.skip(row, "no match")
        elif re.fullmatch(r"(grand)?totals?:?|sum", fold(first)) and len(teams) < 2:
            sheet.skip(row, "a total")
        else:
            # "v" or a dash often has a column to itself.
            if not all(is_blank(one) or fold(one) in ("v", "vs", ":") for one in row.stray):
                row.check_headed()
            under = cells.get("round", under) if once else under
            yield evolve(row, cells=({"round": under} if under else {}) | cells)
