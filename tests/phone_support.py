"""People with phones, in a real browser. COMMISH_SCREENS names a folder for a picture of each screen."""

import os
import re
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect
from werkzeug.serving import WSGIRequestHandler, make_server

from serve_support import Site

PATIENCE = int(os.environ.get("COMMISH_PATIENCE", 20)) * 1000
_MEASURE = """() => ({
    wide: document.documentElement.scrollWidth - innerWidth,
    small: [...document.querySelectorAll(".screen :is(button, .button, select)")]
        .filter(one => one.offsetHeight && one.offsetHeight < 44).map(one => one.textContent),
})"""


class Phone:
    def __init__(self, context, club):
        self.context, self.club = context, club
        context.set_default_timeout(PATIENCE)
        context.on("weberror", club.faults.append)
        context.on(
            "console", lambda line: "Security" in line.text and club.faults.append(line.text)
        )
        # One tab for good: now and then, one that is opened just after another closed never comes.
        self.page = context.new_page()

    def go(self, path):
        """A page that is waiting for somebody may load itself again just as he leaves it."""
        for pause in (250, 500, 1000, 2000, 4000, None):
            try:
                self.page.goto(urljoin(self.club.address, path))
                return
            except Error as error:
                if not (pause and re.search("by another navigation|ERR_ABORTED", error.message)):
                    raise
                self.page.wait_for_timeout(pause)  # or that load would interrupt the next try too

    def tap(self, words, exact=True):
        """The first button, link or fold with these words."""
        page = self.page
        named = [page.get_by_role(role, name=words, exact=exact) for role in ("button", "link")]
        fold = page.locator("summary").filter(has_text=words)
        self.touch(named[0].or_(named[1]).or_(fold).locator("visible=true").first)

    def touch(self, locator):
        self.club.taps += 1
        locator.click()
        self.page.wait_for_load_state()

    def player(self, team, number):
        self.touch(self.page.locator(f'[data-team="{team}"][data-name^="#{number} "]'))

    def mark(self, team, number, what):
        self.player(team, number)
        self.tap(what)

    def field(self, words):
        return self.page.get_by_label(words, exact=True).locator("visible=true").first

    def sees(self, words):
        expect(self.page.locator("body")).to_contain_text(
            words, ignore_case=True, use_inner_text=True, timeout=PATIENCE
        )

    def score(self, *figures):
        expect(self.page.locator(".board b")).to_have_text(
            list(map(str, figures)), timeout=PATIENCE
        )

    def answer_all(self):
        """His own questions, each with its usual answer. Returns whether there were any."""
        self.go("/home")
        if not (link := self.page.get_by_role("link", name="Answer")).count():
            return False
        link.first.click()
        box = self.page.locator(".ask.yours").first
        if box.locator("form").count():
            self.look(f"question {box.locator('h2').inner_text()[:30]}", axe=False)
            self.touch(box.locator("button.usual, button.go").first)
        if box.locator("form").count():
            self.tap("Take the usual answers from here on")
        return True

    def look(self, name, axe=True):
        """It fits the phone, can be tapped, shows no command line, and passes axe."""
        page = self.page
        if folder := os.environ.get("COMMISH_SCREENS"):
            page.screenshot(
                path=Path(folder, re.sub(r"\W+", "-", f"{self.club.name} {name}") + ".png")
            )
        assert page.evaluate(_MEASURE) == {"wide": 0, "small": []}, name
        assert not re.findall(r"`|\bcommish [a-z]|\s--[a-z].*", page.inner_text("body")), name
        if axe:
            found = Axe().run(page).response["violations"]
            serious = [one for one in found if one["impact"] in ("serious", "critical")]
            assert not [(one["id"], one["nodes"][0]["html"]) for one in serious], name


class Club:
    def __init__(self, browser, site, address):
        self.browser, self.site, self.address, self.name = browser, site, address, site.folder.name
        self.taps, self.faults, self.phones = 0, [], []

    def phone(self, name=None, width=375, **options):
        """Signed in by his link, if he is anybody."""
        size = {"width": width, "height": 720}
        self.phones.append(phone := Phone(self.browser.new_context(viewport=size, **options), self))
        if name:
            phone.go(self.site.link(name))
            phone.tap("Sign in as", exact=False)
        return phone

    def settle(self, *phones):
        """Until nobody has a question left."""
        while any([phone.answer_all() for phone in phones]):  # noqa: C419
            pass


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def club_of(browser, folder):
    server = make_server("127.0.0.1", 0, None, threaded=True, request_handler=_Quiet)
    site = Site(folder, address := f"http://127.0.0.1:{server.port}")
    server.app = site.app
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    club = Club(browser, site, address)
    try:
        yield club
        assert not club.faults
        assert site.league.verify() == []
    finally:
        for phone in club.phones:
            phone.context.close()
        server.shutdown()
