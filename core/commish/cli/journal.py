"""The commands that work on the journal and on what is waiting."""

from typing import Any

import click

from commish.cli import render
from commish.cli.session import Session
from commish.league.corrections.plans import draw_names
from commish.model.errors import Objection, Refused, refusal
from commish.model.journal import Entry
from commish.model.pages import Grid, Page
from commish.model.state import to_plain
from commish.model.words import count


@click.group(invoke_without_command=True, epilog="pending")
@click.pass_context
def pending(ctx: click.Context) -> None:
    """List, by coach, the questions that are waiting."""
    if ctx.invoked_subcommand:
        return
    session: Session = ctx.obj
    jobs = session.league.pending()
    with session.league.view() as view:
        teams = {
            job.id: [view.league.team(id) for id in job.teams if id in view.league.names]
            for job in jobs
        }
    data: list[dict[str, Any]] = [
        {
            "id": job.id,
            "coach": job.question.coach
            if job.question
            else next((t.coach for t in teams[job.id]), None),
            "action": job.action,
            "teams": [team.name for team in teams[job.id]],
            "since": job.time,
            "question": job.question,
            "problem": job.problem or None,
        }
        for job in jobs
    ]
    data.sort(key=lambda row: (row["coach"] or "").casefold())
    page = Page(data, [] if jobs else ["Nothing is waiting."])
    for coach in dict.fromkeys(row["coach"] for row in data):
        page.blocks.append(coach or "The commissioner")
        for row in (row for row in data if row["coach"] == coach):
            asked = row["question"]
            what = asked.prompt if asked else row["problem"] or "Queued behind an earlier one."
            about = ", ".join(row["teams"]) or (asked and asked.team) or "the league"
            page.blocks.append(f"  {row['id']}: {row['action']} ({about}). {what}")
            if asked and asked.options:
                page.blocks.append(f"     {', '.join(asked.options)}")
    page.next = [f"answer {row['id']}{' VALUE' if row['question'] else ''}" for row in data[:1]]
    session.show(page)


@pending.command(epilog="pending cancel 4")
@click.argument("id", type=int)
@click.pass_obj
def cancel(session: Session, id: int) -> None:
    """Drop a waiting action. Trying it again gives the same dice."""
    session.report(session.league.cancel(id, now=session.now, dry_run=session.dry_run))


@click.command(epilog="answer 4 yes", context_settings={"ignore_unknown_options": True})
@click.argument("id", type=int)
@click.argument("value", metavar="[VALUE]", nargs=-1)
@click.option("--back", is_flag=True, help="Go back to the question before.")
@click.pass_obj
def answer(session: Session, id: int, value: tuple[str, ...], back: bool) -> None:
    """Answer a waiting question.

    Without VALUE it is asked again, or with --auto given its default. For real dice, give the
    total or each die; "roll" has Commish roll them.
    """
    typed = " ".join(value) if value else None
    session.report(
        session.league.answer(id, typed, back=back, auto=session.auto, dry_run=session.dry_run)
    )


@click.command(epilog="log --last 50")
@click.argument("entry", type=int, metavar="[ENTRY]", required=False)
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the latest entries.")
@click.pass_obj
def log(session: Session, entry: int | None, last: int | None) -> None:
    """List the journal, or show one entry with every die and answer."""
    entries = session.league.log(None if entry else last)
    if entry is not None:
        if not 1 <= entry <= len(entries):
            raise refusal("unknown_entry", f"There is no entry {entry}. See `commish log`.")
        _show_entry(session, entries[entry - 1])
        return
    rows, rerun = [], {one.origin for one in entries if one.stands}
    for before, one in zip([*entries[:1], *entries], entries, strict=False):
        if one.undone_by and (one.origin or one.id) in rerun:
            continue  # it is further down, as it now stands
        marks = {
            f"was {one.origin}": one.origin,
            f"undone by {one.undone_by}": one.undone_by,
            f"follows {one.cause}": one.cause,
            "typed-in dice": any(draw.typed and draw.kind != "answer" for draw in one.draws),
            "rules changed": one.rules != before.rules,
        }
        notes = ", ".join(mark for mark, holds in marks.items() if holds)
        rows.append([one.id, f"{one.time:%Y-%m-%d %H:%M}", one.action, one.summary, notes])
    grid = Grid(["Entry", "Time", "Action", "What", "Notes"], rows)
    session.show(
        Page([_plain(one) for one in entries], [grid if rows else "The journal is empty."])
    )


def _plain(entry: Entry) -> dict[str, Any]:
    return dict(to_plain(entry), story=[told.text for told in entry.story])


def _show_entry(session: Session, entry: Entry) -> None:
    if not session.json:
        undone = f", undone by entry {entry.undone_by}" if entry.undone_by else ""
        click.echo(f"Entry {entry.id}: {entry.action}, {entry.time:%Y-%m-%d %H:%M}{undone}")
        render.story(entry.story)
    drawn = [
        [
            name,
            draw.shown,
            "typed in" if draw.typed else "default" if draw.kind == "answer" else "Commish",
        ]
        for name, (_, draw) in draw_names([entry]).items()
    ]
    session.show(
        Page(_plain(entry), [Grid(["Key", "Dice and answers", "From"], drawn)] if drawn else [])
    )


@click.command(epilog="undo")
@click.pass_obj
def undo(session: Session) -> None:
    """Reverse the last command, with its follow-ups. Doing it again gives the same dice."""
    session.report(session.league.undo(now=session.now, dry_run=session.dry_run))


@click.command(epilog="verify")
@click.pass_obj
def verify(session: Session) -> None:
    """Check that the journal, the teams, the ledger and the results all agree."""
    if faults := session.league.verify():
        fix = "Put league.db back from a copy."
        raise Refused(Objection("damaged_journal", f"{fault} {fix}") for fault in faults)
    entries = sum(entry.id for entry in session.league.log(1))
    text = f"All is well: {count(entries, 'entry', 'entries')} checked."
    session.show(Page({"entries": entries}, [text]))
