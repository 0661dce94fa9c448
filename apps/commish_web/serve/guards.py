"""What every request passes first, and what every reply carries."""

from flask import Response, abort, g, request, session
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from commish_web.serve.access import COMMISSIONER
from commish_web.serve.host import Host
from commish_web.serve.visit import Visit

READS, WRITES = RateLimitItemPerMinute(3000), RateLimitItemPerMinute(300)
READS_OF_AN_ADDRESS = RateLimitItemPerMinute(12_000)  # a whole club may be behind it
WRONG_CREDENTIALS, NEWCOMERS = RateLimitItemPerMinute(20), RateLimitItemPerHour(40)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def is_for_scripts() -> bool:
    return request.path.startswith("/api/")


class Guards:
    def __init__(self, host: Host, https: bool) -> None:
        self._host, self._https = host, https
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def admit(self) -> None:
        if request.endpoint == "ping" or (request.routing_exception and _is_bad_host()):
            return
        g.guards, g.visit = self, (visit := Visit(self._host))
        access, bearer = self._host.access, request.authorization
        # The API never looks at a cookie, so no other site can make a browser call it.
        if not is_for_scripts():
            device = session.get("device")
            visit.sign(device and access.holder("device", device), session.get("deputy", False))
        elif "Authorization" in request.headers:
            visit.sign(access.holder("token", (bearer and bearer.token) or ""), as_deputy=True)
            if not visit.who:
                self.count(WRONG_CREDENTIALS)
                abort(401)
        if visit.who != COMMISSIONER:
            reads = READS if visit.who else READS_OF_AN_ADDRESS
            self.count(WRITES if request.method == "POST" else reads, visit.who)
        open_to_all = request.blueprint in ("signing_in", "assets")
        if visit.league.rules.settings.coaches.private and not open_to_all:
            visit.must_sign_in()

    def count(self, limit: RateLimitItem, who: str | None = None) -> None:
        """A club shares one address, so whoever has signed in is counted alone."""
        if not self._limiter.hit(limit, who or request.remote_addr or ""):
            abort(429, retry_after=limit.get_expiry())

    def protect(self, response: Response) -> Response:
        headers = response.headers
        headers["Content-Security-Policy"] = _POLICY
        headers["X-Content-Type-Options"] = "nosniff"
        headers["Referrer-Policy"] = "same-origin"
        headers.setdefault("Cache-Control", "private, no-cache")
        if self._https:
            headers["Strict-Transport-Security"] = "max-age=15552000"
        return response


def _is_bad_host() -> bool:
    return getattr(request.routing_exception, "code", None) == 400


def count(limit: RateLimitItem) -> None:
    g.guards.count(limit)
