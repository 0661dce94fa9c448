"""Who may sign in: one's own devices, and for the commissioner everybody's."""

import segno
from flask import Blueprint, abort, redirect, request, session
from markupsafe import Markup
from werkzeug.wrappers import Response

from commish import Refused
from commish_web.serve.access import INVITATION, JOINING, OWN_LINK, coach_known_as
from commish_web.serve.page import refusal_shown, screen
from commish_web.serve.visit import Visit, current

routes = Blueprint("people", __name__)


def _link_page(visit: Visit, title: str, link: str, about: str, back: str) -> Response:
    code = segno.make_qr(link).svg_inline(
        omitsize=True, light="#fff", svgclass=None, lineclass=None
    )
    page = screen(visit, "link", title, link=link, code=Markup(code), about=about, section=back)
    page.cache_control.no_store = True
    return page


@routes.get("/account")
def account() -> Response:
    visit = current()
    who = visit.must_sign_in()
    with visit.league.view() as view:
        devices = visit.host.access.held(view)[who, "device"]
    return screen(visit, "account", visit.name, "Signed in as", devices=devices, section="/account")


@routes.post("/account/device")
def add_device() -> Response:
    visit = current()
    link = visit.host.access.link(visit.must_sign_in(), OWN_LINK)
    about = (
        f"Scan it with your other device. It works once, within {OWN_LINK.seconds // 60} minutes."
    )
    return _link_page(visit, "Add a device", link, about, "/account")


@routes.post("/account/deputy")
def change_hats() -> Response:
    """A deputy who also coaches is held to a coach's rights until he says otherwise."""
    session["deputy"] = current().is_deputy and request.form.get("deputy") == "yes"
    return redirect("/home", 303)


@routes.route("/people", methods=["GET", "POST"])
def people() -> Response:
    visit, name, shown = current(), request.form.get("name", ""), {}
    visit.must_be_in_charge("see who can sign in")
    access = visit.host.access
    if request.method == "POST":
        try:
            with visit.writing():
                return _invitation(visit, *access.add_coach(visit.league, name))
        except Refused as refused:
            shown = refusal_shown(visit, refused)
    with visit.league.view() as view:
        held, teams = access.held(view), view.league.teams()
        rows = [
            {"coach": coach, "teams": [team.name for team in teams if coach.runs(team)]}
            | {"devices": held[coach.id, "device"], "deputy": access.is_deputy(coach.id)}
            | {"links": held[coach.id, "link"], "tokens": held[coach.id, "token"]}
            for coach in sorted(view.league.coaches(), key=lambda one: one.name.casefold())
        ]
    shown |= {"rows": rows, "joining": held["", "join"], "name": name, "section": "/people"}
    return screen(visit, "people", "People", **shown)


def _invitation(visit: Visit, id: str, name: str) -> Response:
    about = (
        f"Show it to {name}, or send it privately. It works once, within {INVITATION.days} days."
    )
    return _link_page(visit, f"Sign {name} in", visit.host.access.link(id), about, "/people")


@routes.post("/people/<id>/<any(invite, revoke, appoint, dismiss):what>")
def change(id: str, what: str) -> Response:
    visit = current()
    visit.must_be_in_charge("say who can sign in")
    access = visit.host.access
    with visit.league.view() as view:
        coach = coach_known_as(view, id) or abort(404)
        if what in ("appoint", "dismiss") or access.is_deputy(coach.id):
            visit.must_be_commissioner("do that for a deputy")
        if what == "invite":
            return _invitation(visit, coach.id, coach.name)
        if what == "revoke":
            access.revoke(view, coach.id)
        else:
            access.appoint(coach.id, what == "appoint")
    return redirect("/people", 303)


@routes.post("/people/joining")
def joining() -> Response:
    visit = current()
    visit.must_be_in_charge("let newcomers in")
    if request.form.get("open") != "yes":
        visit.host.access.close_joining()
        return redirect("/people", 303)
    about = (
        f"Post it where newcomers will see it. It works for {JOINING.days} days, or until you "
        "close it. Each one's first team waits for your approval."
    )
    return _link_page(
        visit, "The link for newcomers", visit.host.access.join_link(), about, "/people"
    )
