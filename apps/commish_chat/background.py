"""Having the news posted without waiting for it."""

import sys
import threading
from contextlib import suppress

from commish import League
from commish_chat.connection import is_connected


def announce(league: League) -> None:
    """Call it after any change. It returns at once, and never raises.

    Whatever cannot be posted now goes with the next change, since the news is worked out from the
    league itself.
    """
    with suppress(OSError, RuntimeError):
        if league.folder is not None and is_connected(league.folder):
            import subprocess

            # -P, or a file in the league's folder could stand in for one of Python's modules.
            command = [sys.executable, "-P", "-m", "commish_chat", str(league.folder.resolve())]
            nowhere = subprocess.DEVNULL
            poster = subprocess.Popen(
                command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
            )
            threading.Thread(target=poster.wait, daemon=True).start()
