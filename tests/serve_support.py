"""A served league, and people who use it."""

import html
import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import tomli_w

from commish import DrawSchedule, League, NewTeam
from commish_web.serve.access import COMMISSIONER
from commish_web.serve.app import application
from commish_web.serve.host import Host

BROWSERS = ("chromium-headless-shell", "chromium", "google-chrome")
TEAMS = {
    "Ann": "Anvils",
    "Bob": "Bats",
    "Cy": "Crows",
    "Di": "Drakes",
    "Ed": "Eels",
    "Flo": "Fleas",
}


def found(folder, rules=("third_edition",), teams=4, drawn=True, **config):
    """Human teams, each with the roster that the rules suggest."""
    Path(folder).mkdir(exist_ok=True)
    League.create(folder, list(rules), "Test League", seed=987654321).close()
    configure(folder, rules, **config)
    with League.open(folder) as league:
        lists = league.rules.open_lists
        human = next((one for one in lists if one.startswith("Human")), lists[0])
        for coach, team in list(TEAMS.items())[:teams]:
            league.do(NewTeam(team, human, coach), auto=True, dice="engine")
        if drawn:
            league.do(DrawSchedule())
    return Path(folder)


def configure(folder, rules=("third_edition",), **config):
    whole = {"name": "Test League", "rules": list(rules), **config}
    Path(folder, "league.toml").write_text(tomli_w.dumps(whole), "utf-8")


def text_of(reply):
    page = reply.text.partition("<body>")[2] or reply.text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def hidden_in(reply):
    """The first value of each of a page's own hidden fields."""
    pairs = re.findall(r'type="hidden" name="(csrf_token|_\w+)" value="([^"]*)"', reply.text)
    return dict(reversed(pairs))


class Person:
    """Somebody with a browser that runs no scripts, and a token."""

    def __init__(self, site, token=None):
        self.client, self.token = site.app.test_client(), token

    def get(self, path, status=200):
        reply = self.client.get(path, follow_redirects=True)
        assert reply.status_code == status, text_of(reply)
        return reply

    def post(self, path, data=(), status=200, seen=None):
        """`seen` is the page that the form is on."""
        guards = hidden_in(seen or self.get("/account"))
        reply = self.client.post(path, data=guards | dict(data), follow_redirects=True)
        assert reply.status_code == status, text_of(reply)
        return reply

    def submit(self, path, data=(), status=200):
        return self.post(path, data, status, self.get(path))

    def api(self, words, body=None, /, **query):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        method = self.client.get if body is None else self.client.post
        return method(
            f"/api/{words.replace(' ', '/')}", query_string=query, headers=headers, json=body
        )


class Site:
    def __init__(self, folder, address="http://localhost"):
        self.folder, self.host = folder, Host(folder)
        self.app = application(self.host, address)

    @property
    def league(self):
        return self.host.moment().league

    def id_of(self, name):
        with self.league.view() as view:
            return name if name == COMMISSIONER else view.league.coach(name).id

    def link(self, name):
        return urlsplit(self.host.access.link(self.id_of(name))).path

    def visitor(self):
        return Person(self)

    def person(self, name=COMMISSIONER):
        person = Person(self, self.host.access.issue("token", self.id_of(name)))
        person.submit(self.link(name))
        return person


@contextmanager
def served(folder, *options):
    """The real command, on a free port of this machine. Gives the process and what it printed."""
    command = [sys.executable, "-m", "commish", "-C", folder, "serve", "--port", "0", "--json"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, json.loads(server.stdout.readline())["data"]
        finally:
            server.kill()


def chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)
