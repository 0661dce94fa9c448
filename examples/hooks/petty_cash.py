"""An underdog gets 200,000 of petty cash at most."""

from commish import Line, Lines, Plugin, hookimpl

PLUGIN = Plugin(needs=("bb2025",))


@hookimpl(codes=["ceiling"])
def petty_cash(lines: Lines) -> Line | None:
    return Line("ceiling", 200_000 - lines.total) if lines.total > 200_000 else None
