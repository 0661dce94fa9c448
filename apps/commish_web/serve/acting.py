"""Doing what a form asks, once."""

import hashlib
import os
import secrets
from collections.abc import Callable
from pathlib import Path

from flask import redirect, request
from werkzeug.wrappers import Response

from commish import Outcome, View, Waiting
from commish.engine import permissions
from commish_web.serve import offered
from commish_web.serve.page import blocks_html, commands_of
from commish_web.serve.receipts import Receipt, Receipts
from commish_web.serve.visit import Visit


def act(
    visit: Visit,
    title: str,
    work: Callable[[], Outcome],
    job: Waiting | None = None,
    uploads: Path | None = None,
) -> Response:
    """`job` is the waiting action that it answers, and `uploads` a folder not to be mentioned."""
    who, receipts = visit.must_sign_in(), Receipts(visit.host.store)
    key = form_key(who)
    with visit.writing():
        if receipts.claim(key, who):
            try:
                outcome = work()
            except Exception:
                receipts.release(key)
                raise
            with visit.league.view() as view:
                receipt = receipt_for(visit, view, title, outcome, uploads)
                ended = job.order if job and job.order not in receipt.jobs else None
                coaches = view.league.coaches() if ended else []
                others = [c.id for c in coaches if job and permissions.concerns(view, c, job)]
            receipts.keep(key, receipt, ended, set(others) - {who})
            visit.host.changed.set()
    return redirect(f"/done/{key}", 303)


def form_key(who: str) -> str:
    """The same for the same form with the same values. One that was changed after Back is new."""
    sent = [pair for pair in request.form.items(multi=True) if pair[0] != "csrf_token"]
    for name, file in request.files.items(multi=True):
        file.stream.seek(0)
        sent.append((name, hashlib.sha256(file.stream.read()).hexdigest()))
    once = request.form.get("_once") or secrets.token_hex()
    return hashlib.sha256(ascii((who, request.path, once, sent)).encode()).hexdigest()[:32]


def receipt_for(
    visit: Visit, view: View, title: str, outcome: Outcome, uploads: Path | None = None
) -> Receipt:
    entry = visit.league.entry(outcome.entry) if outcome.entry else None
    hidden = f"{uploads}{os.sep}" if uploads else ""
    may = {name: cls for name, cls in commands_of(visit).items() if name != "match finish"}
    story = [t for t in outcome.story if not any(str(form) in t.text for form in outcome.written)]
    if "changes" in outcome.data:  # what a correction changes matters more than the match retold
        last = max((place for place, told in enumerate(story) if told.heading), default=0)
        story = story[last:] + story[:last]
    return Receipt(
        title,
        [(told.text.replace(hidden, ""), told.heading) for told in story],
        blocks_html(visit, view, outcome.shown).replace(hidden, "") if outcome.shown else "",
        offered.links(view, outcome.next, may),
        [one.order for one in outcome.waiting],
        entry.match if entry else None,
        entry.summary if entry else next((told.text for told in outcome.story), title),
    )
