"""Running one command, and turning whatever goes wrong into a message and an exit code."""

import errno
import io
import os
import sys
from collections.abc import Sequence

import click

from commish.cli.session import DONE, REFUSED, WRONG_USAGE, Session
from commish.cli.tree import root
from commish.model.errors import Objection, Refused


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit code."""
    session = Session.before_parsing(arguments)
    try:
        root().main(list(arguments), "commish", standalone_mode=False, obj=session)
    except click.exceptions.NoArgsIsHelpError as error:
        if not session.json:
            click.echo(error.format_message())
            return WRONG_USAGE
        return session.refuse([Objection("usage", "Name a command. See --help.")], WRONG_USAGE)
    except click.UsageError as error:
        more = f" See `{error.ctx.command_path} --help`." if error.ctx else ""
        message = error.format_message()
        message += "" if message[-1:] in ".?" else "."
        if "extra argument" in message:
            message += " Put quotes round a name that has spaces."
        return session.refuse([Objection("usage", message + more)], WRONG_USAGE)
    except click.Abort:
        return session.refuse([Objection("interrupted", "Stopped. Nothing was left half done.")])
    except BrokenPipeError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
            raise  # files explain themselves, so this is the output, which is dealt with below
        if session.debug and (error.__cause__ or not isinstance(error, Refused)):
            raise
        if isinstance(error, Refused):
            return session.refuse(error.reasons)
        message = f"Commish failed ({type(error).__name__}: {error}). --debug shows where."
        return session.refuse([Objection("internal_error", message)], REFUSED)
    finally:
        session.close()
    return session.exit_code


def run_as_process() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        # The reader has gone, as after `| head`, or the disk is full. Keep Python from flushing
        # into it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = DONE if isinstance(error, BrokenPipeError) else REFUSED
        if code:
            click.echo(
                f"The output could not be written: {error.strerror}. The command itself may "
                "have been done: free some space, then see `commish log`.",
                err=True,
            )
    return code
