"""Posting to a chat, against a stand-in on loopback."""

import json
import os
import threading
import time
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import Request, urlopen

import pytest

import commish_chat
from commish import League
from commish_chat.news import all_news
from commish_chat.service import Service, harmless
from serve_support import served
from support import blocks, commands, needs_posix


class Chat(ThreadingHTTPServer):
    status = 200

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.posts, self.open = [], threading.Event()
        self.open.set()
        self.address = f"json://127.0.0.1:{self.server_port}/s3cret"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"]
        self.server.open.wait(60)
        if self.server.status == 200:
            self.server.posts.append(message)
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("COMMISH_CHAT", raising=False)
    with Chat() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.open.set()
        server.shutdown()


@pytest.fixture
def by_hand(monkeypatch):
    """Only `chat post` posts."""
    monkeypatch.setattr(commish_chat, "announce", lambda league: None)


def play(cli, score="2-1"):
    cli.text("match", "finish", "--team", "A", "--team", "B", "--score", score, "--auto")


def posted(cli, *options):
    return cli.data("chat", "post", *options)["posted"]


def first_post(chat):
    for _ in range(600):
        if chat.posts:
            break
        time.sleep(0.1)
    return chat.posts[:1]


def test_each_result_is_posted_once_and_a_dead_service_loses_none(cli, chat, by_hand):
    play(cli)
    cli.text("chat", "connect", chat.address)
    play(cli, "0-3")
    chat.status = 500
    assert cli.codes("chat", "post") == ["chat_failed"]
    status = cli.data("chat", "status")
    assert status["failed"] and status["waiting"] == ["Match 2: A v B, 0-3"]
    chat.status = 200
    assert posted(cli) == chat.posts == ["Match 2: A v B, 0-3"]
    assert posted(cli) == []
    report = cli.report({"name": "A", "score": 1}, {"name": "B", "score": 3})
    cli.text("amend", "--match", 2, report, "--auto")
    assert posted(cli) == ["Corrected. Match 2: A v B, 1-3"]
    cli.text("void", "--match", 2, "--auto")
    assert posted(cli) == ["Taken back. Match 2: A v B, 1-3"]
    assert posted(cli) == []


def test_the_pages_commands_ask_for_the_address_and_post_a_greeting(
    cli, chat, by_hand, monkeypatch
):
    [script] = blocks("docs/chat.md", "sh")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.prompt", lambda _, hide_input: hide_input and chat.address)
    assert "s3cret" not in "".join(cli.text(*words) for words in commands(script))
    assert chat.posts == ["Commish will post the news of The Club here."]


def test_challenges_and_deadlines(cli, chat, by_hand):
    cli.configure(rules=["third_edition", "house_rules_2001"], timezone="UTC")
    cli.text("chat", "connect", chat.address, "--hours", 24)
    cli.text("adjust", "A", "name=@everyone <@1>", "--why", "a test")
    cli.text("schedule", "--start", "20 Oct 2001")
    due = cli.data("challenge", "issue", "@everyone", "B", "--now", "2001-10-01T12:00")["deadline"]
    [issued] = posted(cli, "--now", "2001-10-01T12:01")
    assert issued.startswith("Challenge 1: @everyone <@1> challenge B")
    soon = datetime.fromisoformat(due).replace(hour=1).isoformat()
    [reminder] = posted(cli, "--now", soon)
    assert reminder.startswith("B must answer challenge 1")
    assert posted(cli, "--now", "2001-10-19T23:00") == []
    [fixture] = posted(cli, "--now", "2001-10-20T09:00")
    assert fixture.startswith("Due by the end of Saturday 20 October")
    assert len(chat.posts) == 3
    assert not any(ping in post for post in chat.posts for ping in ("@everyone", "<@"))


def test_auction_lots_are_news():
    from commish.testing import Sandbox

    league = Sandbox.in_memory(["jaded_pbbl"], 1)
    for name in "AB":
        league.add_team(name, "Human", {"Lineman": 11}, buy={"fan_factor": 1})
    lots = league.command("auction open").data["lots"]
    with league.view() as view:
        texts = [one.text for one in all_news(view) if one.topic == "auctions"]
    assert lots and len(texts) == lots and texts[0].startswith("Lot 1: Human")


def test_the_address_stays_secret(cli, chat, by_hand):
    said = cli.text("chat", "connect", chat.address) + cli.text("chat", "status")
    said += cli.text("chat", "connect", "nonsense://s3cret", code=1) + cli.text("chat", "test")
    cli.text("export", "all.jsonl")
    cli.text("publish", "site")
    holders = [p.name for p in cli.folder.rglob("*") if p.is_file() and b"s3cret" in p.read_bytes()]
    assert holders == ["chat.secret"] and "s3cret" not in said and len(chat.posts) == 1
    assert os.name != "posix" or (cli.folder / "chat.secret").stat().st_mode & 0o077 == 0
    cli.text("chat", "disconnect")
    assert cli.codes("chat", "post") == ["no_chat"]


@needs_posix
def test_a_slow_service_does_not_hold_up_a_match(cli, chat, monkeypatch):
    monkeypatch.setenv("COMMISH_CHAT", chat.address)
    chat.open.clear()
    play(cli)
    assert cli.data("standings")[0]["played"] == 1 and chat.posts == []
    chat.open.set()
    assert first_post(chat) == ["Match 1: A v B, 2-1"]


@needs_posix
def test_the_server_posts_a_result(cli, chat, by_hand):
    cli.text("chat", "connect", chat.address)
    token = cli.data("coach", "token", "commissioner")["token"]
    report = {"teams": [{"name": "A", "score": 2}, {"name": "B", "score": 1}]}
    body = json.dumps({"report": report, "auto": True}).encode()
    with served(cli.folder) as (_, said):
        url, headers = f"{said['url']}/api/match/finish", {"Authorization": f"Bearer {token}"}
        urlopen(Request(url, body, headers)).close()
        assert first_post(chat) == ["Match 1: A v B, 2-1"]


def test_with_no_chat_nothing_is_started(cli, monkeypatch):
    started = []
    monkeypatch.delenv("COMMISH_CHAT", raising=False)
    monkeypatch.setattr("subprocess.Popen", lambda *words, **_: started.append(words))
    with League.open() as league:
        commish_chat.announce(league)
    assert started == [] and not (cli.folder / "chat.db").exists()


def test_markup_stays_text_on_discord():
    assert Service(f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 68}").name == "Discord"
    assert harmless("[a](http://b) *@here*", True) == "\\[a\\](http:\u200b//b) \\*@\u200bhere\\*"
