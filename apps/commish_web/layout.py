"""How a grid is laid out, so that any plugin's fits a phone."""

from attrs import frozen

from commish import Grid
from commish_web.parts import Link, Series, Tag

_LONG = 40
_PHONE = 42
"""About how many letters fit across one."""
_NAME = 16
"""A name that is longer than this can wrap."""


@frozen
class Layout:
    kind: str
    """'stacked' has a card for each row on a phone; 'wide' scrolls under its names; '' fits."""
    styles: list[str]
    """Each column's classes."""


def _length(cell: object) -> int:
    if isinstance(cell, str):
        return len(cell)
    if isinstance(cell, Link | Tag):
        return len(cell.text) + 2
    if isinstance(cell, list | Series):
        return sum(map(_length, cell if isinstance(cell, list) else cell.parts))
    return len(str(cell))


def layout_of(grid: Grid) -> Layout:
    """Figures line up on the right, prose has room to wrap, and one column names the row."""
    styles, width, name = [], 0, None
    for place, column in enumerate(grid.columns):
        cells = [row[place] for row in grid.rows if place < len(row)]
        longest, figures = max(map(_length, cells), default=0), grid.holds_figures(place)
        styles.append("figure" if figures else "prose" if longest > _LONG else "text")
        width += max(min(longest, _NAME), *map(len, column.split()), 1) + 1
        if name is None and longest and not figures:
            name = place
    words = len(styles) - styles.count("figure")
    crowded = width > _PHONE
    stacked = words > 1 and (crowded or "prose" in styles[(name or 0) + 1 :])
    if name is not None:
        styles[: name + 1] = [*(f"{style} before" for style in styles[:name]), "name"]
    return Layout("stacked" if stacked else "wide" if crowded else "", styles)
