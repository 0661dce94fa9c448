"""In our third-edition league, a team's fan factor is called its following."""

from commish import Plugin, hookimpl
from tabletop_common import Edition

PLUGIN = Plugin(needs=("third_edition",))


@hookimpl
def edition() -> Edition:
    return Edition(fans_name="following")
