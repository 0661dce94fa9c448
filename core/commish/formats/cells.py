"""What one cell of a spreadsheet says."""

import re
from decimal import Decimal

from commish.formats.words import fold

_NOTHING = ("", "—", "na", "n/a", "none", "tbd", "tba", "tbc", "?")
_TICKS = dict.fromkeys(("yes", "y", "true", "x", "✓", "✔"), 1)
_TICKS |= dict.fromkeys(("no", "n", "false"), 0)
_AMOUNT = re.compile(
    r"[$£€]? ?(?:(?P<grouped>[1-9]\d{0,2}(?:[ ,.'’]\d{3}){1,4})(?:[.,]00?)?"
    r"|(?P<plain>\d{1,15}(?:[.,]\d{1,3})?))"
    r" ?(?P<k>k)? ?(?:gps?|gcs?|gold(?: pieces)?|[$£€])?",
    re.ASCII,
)


def is_blank(cell: str) -> bool:
    """Whether it is a dash, or another way of leaving it empty."""
    return fold(cell) in _NOTHING


def whole_number(cell: str) -> int | str:
    """A cell's number, 2.0 included. Anything else stays text, for strict reading to refuse."""
    if re.fullmatch(r"[0-9]{1,3}( [0-9]{3}){1,4}", cell):
        cell = cell.replace(" ", "")
    found = re.fullmatch(r"(-?[0-9]{1,15})(?:[.,]0{1,2})?", cell)
    return int(found[1]) if found else cell


def ticked(cell: str) -> int | str:
    """A number, where a tick is 1."""
    return _TICKS.get(fold(cell), whole_number(cell))


def amount(cell: str, thousands: bool = False) -> int | str:
    """Money has no fractions, so 40.000 is forty thousand wherever it was written."""
    found = _AMOUNT.fullmatch(cell.lower())
    if not found:
        return cell
    figures = re.sub(r"\D", "", found["grouped"]) if found["grouped"] else found["plain"]
    if found["k"] and found["grouped"] and "." in cell:
        figures = found["grouped"]
    if not re.fullmatch(r"\d+([.,]\d+)?", figures):
        return cell
    value = Decimal(figures.replace(",", ".")) * (1000 if found["k"] or thousands else 1)
    return int(value) if value == int(value) else cell


def text(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking a name for a formula."""
    return re.sub(r"^'(?=[-+=@])", "", cell)
