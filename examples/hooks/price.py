"""A team that has fallen below eleven players hires at half price."""

from commish import Line, Lines, Position, Purchase, hookimpl


@hookimpl(codes=["hardship"])
def price(lines: Lines, purchase: Purchase) -> Line | None:
    if purchase.founding or purchase.match or not isinstance(purchase.what, Position):
        return None
    return Line("hardship", -(lines.total // 2)) if len(purchase.team.players) < 11 else None
