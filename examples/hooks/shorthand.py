"""We came from rugby, so in a match that is told in a line, "7 try" is a touchdown."""

from commish import Plugin, hookimpl
from tabletop_common import Word

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def shorthand() -> Word:
    return Word("touchdowns", ("try", "tries"))
