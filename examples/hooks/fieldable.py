"""For the card game: up to two spare cards from the box count toward the ten needed to start."""

from commish import Line, Lines, Plugin, hookimpl

PLUGIN = Plugin(needs=("team_manager_cards",))


@hookimpl(codes=["spares"])
def fieldable(lines: Lines) -> Line | None:
    short = 10 - lines.total
    return Line("spares", min(short, 2)) if short > 0 else None
