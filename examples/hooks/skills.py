"""With `adjust`, the commissioner can award the skill Club Legend, which no improvement gives."""

from commish import hookimpl


@hookimpl
def skills() -> str:
    return "Club Legend"
