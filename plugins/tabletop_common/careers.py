"""A player's career totals, as a roster from elsewhere brings them."""

from collections.abc import Iterator
from functools import partial

from commish import Adjustment, Context, Player, Team, adjusted_number, hookimpl

HEADINGS = {
    "touchdowns": ("TD", "TDs", "touchdown"),
    "completions": ("COMP", "comps", "CP", "CMP", "completion"),
    "interceptions": ("INT", "ints", "interception"),
    "casualties": ("CAS", "CS", "casualty"),
    "mvps": ("MVP",),
}


def _adjust(tally: str, ctx: Context, _: Team, player: Player, typed: str) -> str:
    old = player.career.get(tally, 0)
    if new := adjusted_number(old, typed):
        player.career[tally] = new
    else:
        player.career.pop(tally, None)
    return f"{old} to {new} (his experience is set apart)"


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    for tally, headings in HEADINGS.items():
        about, apply = f"his career {tally}", partial(_adjust, tally)
        yield Adjustment(tally, "player", about, apply, lambda *_: None, headings=headings)
