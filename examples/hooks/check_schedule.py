"""A season has room for home and away and no more: no pair is drawn to meet a third time."""

from commish import Objection, hookimpl


@hookimpl(codes=["third_meeting"])
def check_schedule(legs: int) -> Objection | None:
    if legs > 2:
        return Objection("third_meeting", f"Two teams meet twice at most, not {legs} times.")
    return None
