"""The command line: running one command, and turning whatever goes wrong into a message."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import NoReturn

import click

from commish.cli.terminal import DONE, REFUSED, WRONG_USAGE, Terminal
from commish.cli.tree import root
from commish.errors import Refused, refusal
from commish.formats.text import unreadable
from commish.tasks.session import wrong_usage


def run(arguments: Sequence[str]) -> int:
    """Run one command within this process and return its exit code."""
    terminal = Terminal.before_parsing(arguments)
    # A plugin may print. That must not spoil the one object of --json.
    quiet = redirect_stdout(sys.stderr) if terminal.json and not terminal.helping else nullcontext()
    try:
        with quiet:
            root().main(list(arguments), "commish", standalone_mode=False, obj=terminal)
    except click.exceptions.NoArgsIsHelpError as error:
        if not terminal.json:
            click.echo(error.format_message())
            return WRONG_USAGE
        return terminal.refuse(wrong_usage("Name a command. See --help."))
    except click.UsageError as error:
        message = error.format_message()
        message += "" if message[-1:] in ".?" else "."
        fix = f"See `{error.ctx.command_path} --help`." if error.ctx else ""
        return terminal.refuse(refusal("usage", message, fix))
    except click.Abort:
        return terminal.refuse(refusal("interrupted", "Stopped. Nothing was left half done."))
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
            raise  # files explain themselves, so this is the output, which `main` deals with
        if terminal.debug and (error.__cause__ or not isinstance(error, Refused)):
            raise
        if isinstance(error, Refused):
            return terminal.refuse(error)
        if isinstance(error, OSError) and error.filename:
            return terminal.refuse(unreadable(Path(error.filename), error))
        message = f"Commish failed ({type(error).__name__}: {error})."
        return terminal.refuse(refusal("internal_error", message, "--debug shows where."))
    finally:
        terminal.close()
    return terminal.exit_code


def main() -> NoReturn:
    """Be the `commish` process."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What goes to a file must read back the same, whatever the locale's code page.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    code = DONE
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        # Keep Python from flushing into it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            code = REFUSED
            click.echo(
                f"The output could not be written: {error.strerror}. The command itself may "
                "have been done: free some space, then see `commish log`.",
                err=True,
            )
    sys.exit(code)
