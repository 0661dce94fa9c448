"""What the journal keeps of an action."""

import json
from collections.abc import Iterable, Sequence

from commish.engine.context import Context, execution_of
from commish.engine.past import Past
from commish.errors import refusal
from commish.model.journal import Allowances, Change, Entry, Payment, Told, Waiting
from commish.model.state import to_plain


def entry_for(id: int, job: Waiting, season: int, story: list[Told], past: Past | None) -> Entry:
    return Entry(
        id=id,
        command=job.command or id,
        cause=job.cause,
        correction=past.correction if past else None,
        origin=past.origin if past else None,
        amended=bool(past and past.amended),
        action=job.action,
        request=job.request,
        time=job.time,
        season=season,
        teams=job.teams,
        match=job.match,
        rules="",
        summary=story[0].text if story else job.action,
        story=story,
        actor=job.actor,
    )


def entry_of(id: int, job: Waiting, ctx: Context) -> Entry:
    """Of an action that has just run."""
    run = execution_of(ctx)
    story = [told for told in run.story if not told.aside]
    entry = entry_for(id, job, ctx.league.season.number, story, run.chance.past)
    entry.request, entry.summary = to_plain(run.action), ctx.summary or entry.summary
    entry.teams, entry.match = run.teams, ctx.match.id if ctx.match else None
    entry.occasion, entry.draws = run.occasion, run.chance.draws
    entry.waived = run.waived
    if run.chance.past and run.chance.past.allowances != Allowances():
        entry.allowances = run.chance.past.allowances
    for draw in entry.draws:
        draw.typed = run.chance.kept.get(draw.key, draw.typed)
    return entry


def check_text(entry: Entry) -> None:
    """A byte that was not UTF-8 arrives as half a character, which no page could ever show."""
    try:
        json.dumps(
            [entry.request, [told.text for told in entry.story]], ensure_ascii=False
        ).encode()
    except UnicodeError as error:
        fix = "Set the terminal to UTF-8, and type it again."
        raise refusal("bad_text", "Some of that text is not UTF-8.", fix) from error


def check_treasuries(changes: Iterable[Change], payments: Sequence[Payment]) -> None:
    for change in changes:
        if change.document.startswith("team/") and (team := change.after):
            paid = sum(payment.amount for payment in payments if payment.team == team["id"])
            if team["treasury"] != (change.before or {"treasury": 0})["treasury"] + paid:
                message = f"A plugin set the treasury of {team['name']} itself."
                raise refusal("plugin_error", message, "It must use ctx.pay.")
