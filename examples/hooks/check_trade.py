"""A loan may last three matches at most."""

from commish import Objection, Trade, hookimpl


@hookimpl(codes=["long_loan"])
def check_trade(trade: Trade) -> Objection | None:
    if trade.loan and (trade.matches or 0) > 3:
        return Objection("long_loan", "A loan may last three matches at most.")
    return None
