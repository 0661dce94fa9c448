"""Types for the fields that name a competition or a division."""

from datetime import date
from typing import Annotated

from commish.errors import refusal
from commish.formats.fields import OneOf

CompetitionName = Annotated[
    str, OneOf(lambda view, _: [str(one) for one in reversed(view.league.competitions())])
]
DivisionName = Annotated[
    str,
    OneOf(lambda view, _: [*view.league.season.divisions, *view.rules.settings.season.divisions]),
]


def checked_date(day: date, where: str) -> date:
    if not 1971 <= day.year <= 2999:
        raise refusal("bad_value", f"{day} is out of range.", "Use the years 1971 to 2999.", where)
    return day
