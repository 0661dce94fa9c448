"""Signing in and out. Looking at a link does nothing, so a chat's preview cannot use it up."""

from contextlib import suppress

from flask import Blueprint, redirect, request, session
from werkzeug.wrappers import Response

from commish import Refused, fold
from commish.errors import refusal
from commish_web.serve import guards
from commish_web.serve.access import COMMISSIONER, DEVICE, coach_known_as
from commish_web.serve.page import notice, refusal_shown, screen
from commish_web.serve.visit import Visit, current

routes = Blueprint("signing_in", __name__)


@routes.get("/in")
def how() -> Response:
    return notice(
        current(),
        "Signing in",
        "There is no password. The commissioner gives you a link or a QR code, which signs you in "
        "on the device where you open it.",
        "If you are signed in on another device, look under You there, and add this one.",
    )


@routes.route("/in/<secret>", methods=["GET", "POST"])
def by_link(secret: str) -> Response:
    visit = current()
    who = visit.host.access.holder("link", secret)
    coach = visit.seen(("coach", who), lambda view: coach_known_as(view, who)) if who else None
    if who and (coach or who == COMMISSIONER):
        if request.method != "POST":
            name = coach.name if coach and who != COMMISSIONER else "the commissioner"
            return screen(visit, "sign_in", "Welcome", name=name)
        if visit.host.access.spend(secret):
            return _sign_in(visit, who)
    return _used_up(visit)


def _sign_in(visit: Visit, who: str) -> Response:
    visit.host.access.spend(session.get("device", ""))
    session.clear()
    session.permanent, session["device"] = True, visit.host.access.issue("device", who, DEVICE)
    return redirect("/home", 303)


def _used_up(visit: Visit) -> Response:
    if visit.who:
        return redirect("/home", 303)  # he has tapped twice, or kept the link as his way in
    guards.count(guards.WRONG_CREDENTIALS)
    fix = "A sign-in link works once, and not for long. Ask the commissioner for another."
    return notice(visit, "That link no longer works", fix, status=401)


@routes.route("/join/<secret>", methods=["GET", "POST"])
def join(secret: str) -> Response:
    visit, name = current(), request.form.get("name", "")
    if visit.who or visit.host.access.holder("join", secret) is None:
        return _used_up(visit)
    if request.method != "POST":
        return screen(visit, "join", "Join the league", name="")
    guards.count(guards.NEWCOMERS)
    try:
        with visit.host.writing:
            _check_unknown(visit, name)
            id, _ = visit.host.access.add_coach(visit.league, name, newcomer=True)
    except Refused as refused:
        return screen(visit, "join", "Join the league", name=name, **refusal_shown(visit, refused))
    return _sign_in(visit, id)


def _check_unknown(visit: Visit, name: str) -> None:
    taken = fold(name) in (COMMISSIONER, f"the {COMMISSIONER}")
    with suppress(Refused), visit.league.view() as view:
        taken = taken or bool(view.league.coach(name))
    if taken:
        fix = "If that is you, ask the commissioner for a link. If not, add something to the name."
        raise refusal("name_taken", "Somebody in the league has that name.", fix)


@routes.post("/out")
def out() -> Response:
    current().host.access.spend(session.get("device", ""))
    session.clear()
    return redirect("/", 303)
