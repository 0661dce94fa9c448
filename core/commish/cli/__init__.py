"""The command line."""

import gc
import sys
from collections.abc import Sequence
from typing import NoReturn

from commish import cache


def run(arguments: Sequence[str]) -> int:
    """Run one command within this process and return its exit code."""
    from commish.cli import running

    return running.run(arguments)


def main() -> NoReturn:
    """Be the `commish` process. The rest of Commish is imported only once the cache is open."""
    # Nearly all that a command makes lives until it ends, so Python should seldom look for garbage,
    # and never among the modules or on its way out.
    gc.set_threshold(200_000)
    with cache.kept():
        from commish.cli.running import run_as_process

        gc.freeze()
        code = run_as_process()
    gc.freeze()
    sys.exit(code)
