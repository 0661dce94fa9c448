"""The reply to a request that cannot be met: a plain page, or for a script a refusal."""

from contextlib import suppress
from html import escape

from flask import Response, g
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from commish import Refused
from commish.errors import refusal
from commish_web.serve import api
from commish_web.serve.guards import is_for_scripts
from commish_web.serve.page import notice, refusal_shown
from commish_web.serve.wording import FAULTS

_REPLIES = {
    400: ("bad_request", "That was not understood", "Go back, load the page again and retry."),
    401: ("not_signed_in", "You are not signed in", "Ask the commissioner for a sign-in link."),
    404: ("unknown_command", "There is no such page", "It has gone, or the address is mistyped."),
    405: ("wrong_method", "That is not the way to ask", "A query takes GET, and an action POST."),
    413: ("too_large", "That is too large", "The server takes 2 MB at most."),
    429: ("too_fast", "That was too fast", "Wait a minute, then try again."),
    500: (
        "server_error",
        "Something went wrong",
        "The server's output tells the commissioner why.",
    ),
}
_FOR_SCRIPTS = {
    401: "Send Authorization: Bearer TOKEN, with a token from `commish coach token`.",
    404: "`commish --help` lists the commands. Those that name a file are not served.",
}
_STALE = "Your browser has lost its cookie, or keeps none. Go back, load the page again and retry."
_BAD_HOST = "If this is the league's right address, start the server with it as --url."


def http_error(error: HTTPException) -> Response:
    status = error.code or 500
    code, title, fix = _REPLIES.get(status, _REPLIES[400])
    fix = _STALE if isinstance(error, CSRFError) else fix
    if status == 400 and "visit" not in g:
        title, fix = "This server does not answer to that name", _BAD_HOST
    if is_for_scripts():
        title = "There is no such command" if status == 404 else title
        response = api.respond(refusal(code, f"{title}.", _FOR_SCRIPTS.get(status, fix)), status)
    else:
        response = _page(title, [fix], status)
    for name, value in error.get_headers():
        response.headers.setdefault(name, value)
    if status == 401 and is_for_scripts():
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def refused(error: Refused) -> Response:
    if is_for_scripts():
        return api.respond(error)
    if "visit" not in g:
        return _page(_REPLIES[500][1], [_REPLIES[500][2]], 500)
    shown = refusal_shown(g.visit, error)
    lines = [text for text, _ in shown["errors"]]
    if FAULTS.isdisjoint(error.codes):
        unknown = all(code.startswith("unknown_") for code in error.codes)
        return _page("That cannot be done", lines, 404 if unknown else shown["status"])
    return _page(_REPLIES[500][1], lines, 500)


def _page(title: str, lines: list[str], status: int) -> Response:
    # The site's menu comes from the rules, which may be the very thing that has failed.
    with suppress(Refused):
        if "visit" in g:
            return notice(g.visit, title, *lines, status=status)
    head = f'<meta name="viewport" content="width=device-width"><title>{escape(title)}</title>'
    body = "".join(f"<p>{escape(line)}</p>" for line in lines)
    return Response(f'<!doctype html><html lang="en">{head}<h1>{escape(title)}</h1>{body}', status)
