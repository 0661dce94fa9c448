"""Re-rolls are sold only to a team that is being founded."""

from commish import Item, Objection, Purchase, hookimpl


@hookimpl(codes=["no_later_rerolls"])
def check_purchase(purchase: Purchase) -> Objection | None:
    if isinstance(purchase.what, Item) and purchase.what.key == "rerolls" and not purchase.founding:
        return Objection("no_later_rerolls", "Only a new team may buy re-rolls.")
    return None
