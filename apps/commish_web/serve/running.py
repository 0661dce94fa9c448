"""Listening for requests."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import sleep
from urllib.parse import urlsplit

from waitress.server import create_server

from commish.errors import Refused, refusal
from commish.loading.finder import installed
from commish_web.serve.app import LARGEST_REQUEST, application
from commish_web.serve.host import Host

EVERYWHERE = ("0.0.0.0", "::")
_BETWEEN_REMINDERS, _TO_GATHER = 600, 3  # seconds


def serve(
    folder: Path, name: str, port: int, url: str | None, ready: Callable[[Host], None]
) -> None:
    """Until it is interrupted."""
    public, host = url and _public_address(url), Host(folder.resolve())
    listener = _listen(name, port)
    local = own_address() if name in EVERYWHERE else f"[{name}]" if ":" in name else name
    address = public or f"http://{local}:{listener.getsockname()[1]}"
    names = [local, socket.gethostname(), f"{socket.gethostname()}.local"]
    # With a public address, a proxy on this machine says whom each request is from.
    proxy = {"trusted_proxy": "127.0.0.1", "trusted_proxy_headers": "x-forwarded-for"}
    server = create_server(
        application(host, address, names),
        sockets=[listener],
        threads=6,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=8 * LARGEST_REQUEST,  # below this, the refusal is a proper page
        url_scheme=urlsplit(address).scheme,
        ident="Commish",
        **(proxy if public else {}),  # type: ignore[arg-type]
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    Thread(target=_spread_news, args=[host], daemon=True).start()
    ready(host)
    server.run()


def _spread_news(host: Host) -> None:
    """Tell the apps that listen, such as the chat: after changes, and between them for deadlines."""
    listeners = [one.load() for one in installed("commish.on_change").values()]
    while True:
        host.changed.wait(_BETWEEN_REMINDERS)
        host.changed.clear()
        with suppress(Refused):
            for listener in listeners:
                listener(host.moment().league)
        sleep(_TO_GATHER)


def _public_address(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        whole = f"{parts.scheme}://{parts.netloc}"
        plain = whole == url.rstrip("/") and url.isascii() and "@" not in url and parts.port != 0
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            return whole.lower()
    fix = "Write it like https://league.example.org, with nothing after the name."
    raise refusal("bad_value", f'"{url}" will not do as an address.', fix, "--url")


def _listen(name: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in name else socket.AF_INET
        return socket.create_server((name, port), family=family, backlog=256)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        fix = "If the league is being served already, use that. Or try another --port or --host."
        raise refusal(
            "cannot_listen", f"Cannot listen on {name}, port {port}: {cause}.", fix
        ) from None


def own_address() -> str:
    """This machine's, on its network. Choosing a route to an unused address sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
