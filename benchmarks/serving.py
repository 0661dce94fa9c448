"""`commish serve`, as a process of its own, asked over loopback."""

import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from attrs import define

from commish import League
from commish.autoplay.season import Autoplay
from commish_web.serve.access import Access
from commish_web.serve.store import Store
from leagues import BEGAN, unplayed
from measuring import COMMISH, QUICK, Bench, Row, in_turn, ms, timed

PAGES = {"The table": "/index.html", "A team's page": "/team-ashford-anvils.html"}
REPORT, AGAIN, FRESH = "A confirmed report", "seen before", "first after a change"


@define
class Client:
    connection: HTTPConnection
    tokens: dict[str, str]
    """By team id: its coach's."""

    def get(self, path: str) -> None:
        self.connection.request("GET", path)
        reply = self.connection.getresponse()
        reply.read()
        assert reply.status == 200, (path, reply.status)

    def post(self, team: str, words: str, body: object) -> Any:
        headers = {"Authorization": f"Bearer {self.tokens[team]}"}
        self.connection.request("POST", f"/api/{words}", json.dumps(body), headers)
        said = json.load(self.connection.getresponse())
        assert said["status"] != "refused", said
        return said

    def report(self, pair: list[str], friendly: bool = False) -> None:
        """One coach sends it, the other confirms, and each takes the usual answers."""
        teams = [{"name": id, "score": score} for id, score in zip(pair, (2, 1), strict=True)]
        body = {"report": {"teams": teams, "friendly": friendly}, "auto": True}
        said = self.post(pair[0], "match/finish", body)
        while said["status"] == "waiting":
            whose = said["question"]["team_id"] or pair[0]
            said = self.post(whose, "answer", {"id": said["id"], "auto": True})


@contextmanager
def _served(folder: Path) -> Iterator[tuple[int, partial[Client]]]:
    """The server's process id, and a way to connect to it."""
    with League.open(folder) as league, league.view() as view, closing(Store(folder)) as store:
        coaches = {team.id: view.league.coach(team).id for team in view.league.teams()}
        tokens = {team: Access(store).issue("token", id) for team, id in coaches.items()}
    command = [sys.executable, *COMMISH, "-C", str(folder), "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = urlsplit(json.loads(server.stdout.readline())["data"]["url"]).netloc
            yield server.pid, partial(lambda: Client(HTTPConnection(address, timeout=60), tokens))
        finally:
            server.kill()


def _round(client: Client, pairs: Iterator[list[str]]) -> dict[str, float]:
    took = {REPORT: timed(partial(client.report, next(pairs)))}
    took |= {f"{name}, {FRESH}": timed(partial(client.get, path)) for name, path in PAGES.items()}
    for name, path in (*((f"{n}, {AGAIN}", p) for n, p in PAGES.items()), ("empty", "/ping")):
        took[name] = median(timed(partial(client.get, path)) for _ in range(9))
    return took


def serve(bench: Bench) -> Iterator[Row]:
    small, large = sizes = bench.sizes.small, bench.sizes.large
    folders = [bench.leagues.copy("third_edition", n, bench.scratch / f"served-{n}") for n in sizes]
    with _served(folders[0]) as (_, first), _served(folders[1]) as (_, second):
        works = {}
        for size, folder, connect in zip(sizes, folders, (first, second), strict=True):
            with League.open(folder) as league:
                works[size] = partial(_round, connect(), iter(unplayed(league)))
        rounds = in_turn(works, bench.sizes.rounds)
    took = {
        n: {name: median(one[name] for one in rounds[n]) for name in rounds[n][0]} for n in sizes
    }
    empty = took[small].pop("empty")
    for name, seconds in took[small].items():
        most = 60 if name == REPORT else 12
        yield Row(
            f"Served: {name}", ms(seconds), seconds / empty, f"an empty route, {ms(empty)}", most
        )
    for name, seconds in took[small].items():
        later, against = took[large][name], f"{small} matches, {ms(seconds)}"
        yield Row(f"Served: {name}, {large:,} matches", ms(later), later / seconds, against, 1.5)


def crowd(bench: Bench) -> Iterator[Row]:
    coaches, seconds = (4, 1) if bench.sizes == QUICK else (30, 60)
    with League.create(folder := bench.scratch / "crowd", ["third_edition"], seed=1) as league:
        Autoplay(league, Random(1), BEGAN).found_teams(coaches)
    with _served(folder) as (pid, connect), ThreadPoolExecutor(coaches) as phones:
        ids, until = list(connect().tokens), monotonic() + seconds

        def coach(place: int) -> tuple[int, int]:
            """With no pause. One of each pair reports their games, and both read the pages."""
            client, reports, pages = connect(), 0, 0
            while monotonic() < until:
                if place % 2:
                    client.report(ids[place - 1 : place + 1], friendly=True)
                    reports += 1
                for path in PAGES.values():
                    client.get(path)
                    pages += 1
            return reports, pages

        reports, pages = map(sum, zip(*phones.map(coach, range(coaches)), strict=True))
        megabytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024
    with League.open(folder) as league, league.view() as view:
        kept = 0 if league.verify() else len(view.league.results())
    work = f"{coaches} coaches for {seconds} s, {pages:,} pages, no error"
    yield Row(
        f"{work}: results kept", f"{kept:,}", kept / reports, f"{reports:,} acknowledged", 1, 1
    )
    yield Row("The server's memory after that", f"{megabytes:.0f} MB", megabytes / 200, "200 MB", 1)
