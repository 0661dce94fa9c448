"""Sending text to a chat service, through Apprise. Whatever people wrote stays text."""

import re
from collections.abc import Sequence

from commish.errors import refusal

_LONGEST = 1800


def harmless(text: str, markdown: bool) -> str:
    """A space of no width after @ or < keeps @everyone, <@id> and <!channel> from pinging."""
    text = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)
    if markdown:
        text = re.sub(r"([\\`*_~|\[\]>#])", r"\\\1", text)
    return re.sub("([@<])", "\\1\u200b", text).replace("://", ":\u200b//")


class Service:
    def __init__(self, address: str) -> None:
        try:
            from apprise import Apprise
        except ImportError:
            fix = 'Run `pip install "commish[chat]"`.'
            raise refusal("missing_extra", "Posting to a chat needs Apprise.", fix) from None
        self._apprise = Apprise()
        if not self._apprise.add(address) or len(self._apprise) != 1:
            fix = "For Discord, copy the channel's webhook URL. For others, see appriseit.com."
            raise refusal("bad_address", "That is not the address of one chat service.", fix)
        [server] = self._apprise
        self.name = str(server.service_name)
        self._room = min(_LONGEST, int(server.body_maxlen))

    def fitting(self, texts: Sequence[str]) -> int:
        """How many of these can go in one message."""
        length = 0
        for number, text in enumerate(texts):
            length += len(self._written(text)) + 1
            if length > self._room:
                return max(1, number)
        return len(texts)

    def send(self, texts: Sequence[str]) -> bool:
        body = self._written("\n".join(texts))[: self._room]
        return bool(self._apprise.notify(body=body, body_format="text"))

    def _written(self, text: str) -> str:
        # Discord reads markup even in plain text.
        return harmless(text, markdown=self.name == "Discord")
