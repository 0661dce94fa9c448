"""What came of a form, and the questions that it raised."""

from flask import Blueprint, abort, redirect, request
from werkzeug.wrappers import Response

from commish import Outcome, Refused, Waiting
from commish.errors import refusal
from commish_web.serve.acting import act
from commish_web.serve.asking import Asking, fingerprint
from commish_web.serve.page import matches_of, notice, refusal_shown, screen, state_of
from commish_web.serve.receipts import Receipts
from commish_web.serve.visit import Visit, current
from commish_web.serve.wording import label
from commish_web.site_map import match_link

routes = Blueprint("questions", __name__)
_STALE = "stale_question"


@routes.get("/state")
def state() -> Response:
    """A page that is waiting for somebody asks this, to know when to load again."""
    current().must_sign_in()
    return Response(state_of(current()), mimetype="text/plain")


@routes.get("/done/<key>")
def done(key: str) -> Response:
    visit = current()
    who, receipts = visit.must_sign_in(), Receipts(visit.host.store)
    with visit.host.writing:  # the first of two taps may still be at work
        receipt = receipts.open(key, who) or abort(404)
    if not receipt.title:
        fix = "It may have gone through. Look before you send it again."
        return notice(visit, "The server stopped as that was being done", fix)
    jobs = [job for job in visit.league.pending() if job.order in receipt.jobs]
    if not (jobs or receipt.story):
        for ending in filter(None, (receipts.ending(order, who) for order in receipt.jobs)):
            return redirect(f"/done/{ending}")
    with visit.league.view() as view:
        waiting = sorted((Asking.of(visit, view, job) for job in jobs), key=lambda one: not one.his)
        started = [match.id for match in view.league.started_matches()]
        page = receipt.match and receipt.match not in started and match_link(receipt.match)
    sheet = receipt.match if receipt.match in started else None
    sheet = sheet or next((match.id for match in matches_of(visit)), None)
    waiting = [one for one in waiting if one.job.question or one.job.problem]
    shown = {"receipt": receipt, "waiting": waiting, "sheet": sheet, "match_page": page}
    return screen(visit, "done", receipt.title, **shown)


@routes.route("/question/<int:id>", methods=["GET", "POST"])
def question(id: int) -> Response:
    visit, shown = current(), {}
    visit.must_sign_in()
    job = _waiting(visit, id)
    if request.method == "POST":
        try:
            return act(visit, label(job.action) if job else "", lambda: _answer(visit, id), job)
        except Refused as refused:
            shown = refusal_shown(visit, refused) | (
                {"status": 409} if _STALE in refused.codes else {}
            )
    if not (job := _waiting(visit, id)):
        told = "It has been answered or taken back, so nothing was done from this page."
        return notice(visit, "That is no longer waiting", told, status=409 if shown else 404)
    with visit.league.view() as view:
        shown |= {"asking": Asking.of(visit, view, job), "typed": request.form}
    return screen(visit, "question", label(job.action), **shown)


def _waiting(visit: Visit, id: int) -> Waiting | None:
    return next((job for job in visit.league.pending() if job.id == id), None)


def _answer(visit: Visit, id: int) -> Outcome:
    form, league, job = request.form, visit.league, _waiting(visit, id)
    if job is None or form.get("_seen") != fingerprint(job):
        raise refusal(_STALE, "This has changed since you saw it, so nothing was done. Look again.")
    way, value = form.get("way"), form.get("value")
    if way == "cancel":
        return league.cancel(id)
    if way:
        value = f"no: {form.get('why', '')}" if way == "no" else None
    waivers = form.getlist("_waive")
    return league.answer(
        id, value, back=way == "back", auto=way == "usual", waive=waivers, why=form.get("_why", "")
    )
