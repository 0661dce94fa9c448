"""Every team takes 20,000 more from every match."""

from commish import Line, hookimpl


@hookimpl(codes=["television"])
def winnings() -> Line:
    return Line("television", 20_000)
