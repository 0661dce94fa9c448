"""Dates as people write them. Whether the day or the month comes first is never guessed."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from typing import Literal

from commish.errors import refusal

Order = Literal["day", "month"]
_FIGURES = re.compile(r"(?<![\d:./-])(\d\d?) ?[-./ ] ?(\d\d?) ?[-./ ] ?(\d{4}|\d\d)(?![\d:])")
_LONGEST = 60


def orders_of(text: str) -> set[Order]:
    """What can come first in a date that is all figures. For any other it makes no difference."""
    found = _FIGURES.search(text[:_LONGEST])
    if not found or int(found[1]) == int(found[2]):
        return set()
    months: dict[Order, str] = {"day": found[2], "month": found[1]}
    return {order for order, month in months.items() if int(month) <= 12}


def read_date(text: str, first: Order | None = None) -> date:
    from dateutil.parser import parse

    wrong = f"must be a date, such as 2001-10-31 or 31 Oct 2001, not {text[:40]}"
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        raise ValueError(f"{text} is a spreadsheet's count of days. Format its column as dates")
    if len(text) > _LONGEST or re.fullmatch(r"\d{6}", text):
        raise ValueError(wrong)
    orders = orders_of(text)
    if first is None and len(orders) > 1:
        raise ValueError(f"{text} could have the day or the month first. Write it like 2001-10-31")
    if first and orders and first not in orders:
        raise ValueError(f"{text} cannot have the {first} first. Correct it, or the option")
    day_first = "day" in orders and first != "month"
    try:
        # Whatever the text leaves out is taken from the default, so two defaults show a gap.
        one, other = (
            parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 15))
        )
    except (ValueError, ArithmeticError):
        raise ValueError(wrong) from None
    if one != other:
        raise ValueError(f"{text} needs a day, a month and a year. Write it like 2001-10-31")
    if not 1971 <= one.year <= 2999:
        raise ValueError(f"{text} is out of range. Use the years 1971 to 2999")
    return one


def order_in(dates: Mapping[str, str]) -> tuple[Order | None, str]:
    """What comes first throughout a file, and the date that shows it. Each is given by its place."""
    shown: dict[Order, tuple[str, str]] = {}
    doubtful = None
    for where, text in dates.items():
        orders = orders_of(text)
        if len(orders) == 1:
            shown.setdefault(orders.pop(), (where, text))
        elif orders:
            doubtful = doubtful or (where, text)
    if len(shown) > 1:
        message = f"{shown['month'][1]} has the month first, and {shown['day'][1]} the day."
        fix = "Write them all one way, or like 2001-10-31."
        raise refusal("mixed_dates", message, fix, shown["month"][0])
    for order, (_, text) in shown.items():
        return order, text
    if doubtful:
        message = f"{doubtful[1]} could have the day or the month first, and no other date says."
        raise refusal("ambiguous_date", message, "Pass --day-first or --month-first.", doubtful[0])
    return None, ""
