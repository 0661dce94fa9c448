"""The Flask application."""

import hashlib
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import Flask
from flask_wtf import CSRFProtect
from werkzeug.exceptions import HTTPException

from commish import Refused
from commish_web.serve import api, failures
from commish_web.serve.access import DEVICE
from commish_web.serve.guards import Guards
from commish_web.serve.host import Host
from commish_web.serve.receipts import Receipts
from commish_web.serve.screens import (
    assets,
    commands,
    draft,
    home,
    match_report,
    match_sheet,
    office,
    people,
    public,
    questions,
    signing_in,
    team,
)

LARGEST_REQUEST = 2 * 1024 * 1024
_SCREENS = (
    *(assets, signing_in, public, home, office, people, commands, questions),
    *(team, draft, match_sheet, match_report),
)


def application(host: Host, address: str, names: Iterable[str] = ()) -> Flask:
    """`address` is where people find it. It answers to that, to `names`, and on this machine."""
    app, url, key = Flask(__name__, static_folder=None), urlsplit(address), host.access.cookie_key()
    https = url.scheme == "https"
    app.config.update(
        SECRET_KEY=key,
        TRUSTED_HOSTS=[url.netloc, *names, "localhost", "127.0.0.1", "[::1]"],
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        # Cookies take no account of ports, and one machine may serve two leagues.
        SESSION_COOKIE_NAME=f"commish_{hashlib.sha256(key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=https,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=DEVICE,
        WTF_CSRF_TIME_LIMIT=None,  # a match sheet stays open for hours
        WTF_CSRF_SSL_STRICT=False,  # a proxy need not pass the host's name on
    )
    guards = Guards(host, https)
    app.before_request(guards.admit)
    app.after_request(guards.protect)
    CSRFProtect(app).exempt(api.routes)
    for module in (*_SCREENS, api):
        app.register_blueprint(module.routes)
    app.add_url_rule("/ping", "ping", lambda: "")
    app.register_error_handler(HTTPException, failures.http_error)
    app.register_error_handler(Refused, failures.refused)
    host.access.move_to(address)
    Receipts(host.store).clear_old()
    return app
