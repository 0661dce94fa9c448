"""The pages of `publish`, as the league now stands."""

from flask import Blueprint, abort, redirect
from werkzeug.wrappers import Response

from commish_web import site
from commish_web.serve.page import Live
from commish_web.serve.visit import current

routes = Blueprint("public", __name__)


@routes.get("/")
def front() -> Response | str:
    return redirect("/home") if current().who else page("index")


@routes.get("/<name>.html")
def page(name: str) -> str:
    visit = current()
    key = (name, visit.who, visit.in_charge)
    text = visit.moment.kept(key, lambda: site.page(visit.league, f"{name}.html", live=Live(visit)))
    return text or abort(404)


@routes.get("/<name>.ics")
def calendar(name: str) -> Response:
    visit = current()
    text = visit.moment.kept(("calendar", name), lambda: site.page(visit.league, f"{name}.ics"))
    return Response(text or abort(404), mimetype="text/calendar")
