"""The commands that change an old entry."""

import click

from commish.cli.session import Session
from commish.league.league import read_report

drop_option = click.option(
    "--drop",
    type=int,
    multiple=True,
    metavar="ENTRY",
    help="Take out a later entry that no longer holds. May be repeated.",
)
accept_option = click.option(
    "--accept-changed-rules",
    is_flag=True,
    help="Go on even if a plugin's code has changed, so that the past comes out differently.",
)


@click.command(epilog="amend 12 reports/match-4.toml")
@click.argument("entry", type=int)
@click.argument("report", metavar="[REPORT]", required=False)
@click.option(
    "--answer",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change an answer or a roll. `commish log ENTRY` shows the keys. May be repeated.",
)
@drop_option
@accept_option
@click.pass_obj
def amend(
    session: Session,
    entry: int,
    report: str | None,
    answer: tuple[str, ...],
    drop: tuple[int, ...],
    accept_changed_rules: bool,
) -> None:
    """Correct an old entry's report or answers, and work out again all that came after.

    ENTRY is its number in `commish log`. Later dice and answers stay as they were.
    """
    if wrong := [one for one in answer if "=" not in one]:
        raise click.UsageError(f'--answer takes KEY=VALUE, like skill=Block, not "{wrong[0]}"')
    outcome = session.league.amend(
        entry,
        read_report(session.path(report)) if report else None,
        answers={one.partition("=")[0].strip(): one.partition("=")[2] for one in answer},
        drop=drop,
        accept_changed_rules=accept_changed_rules,
        auto=session.auto,
        dice=session.dice,
        now=session.now,
        dry_run=session.dry_run,
    )
    session.report(outcome)


@click.command(epilog="void 12")
@click.argument("entry", type=int)
@drop_option
@accept_option
@click.pass_obj
def void(session: Session, entry: int, drop: tuple[int, ...], accept_changed_rules: bool) -> None:
    """Take out an old entry, or a whole match, and work out again all that came after.

    ENTRY is its number in `commish log`, which is not a match's number.
    """
    outcome = session.league.void(
        entry,
        drop=drop,
        accept_changed_rules=accept_changed_rules,
        auto=session.auto,
        dice=session.dice,
        now=session.now,
        dry_run=session.dry_run,
    )
    session.report(outcome)
