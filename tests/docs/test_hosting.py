"""The examples on serving a league. Every server here listens on loopback only."""

import http.client
import re
import shutil
import socket
import ssl
import subprocess
import time
import tomllib
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from commish_web.serve import running
from commish_web.serve.app import LARGEST_REQUEST
from serve_support import Site, found, served
from support import blocks, commands

PAGE = "docs/serving.md"
PUBLIC = "league.example.org"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def get(port, path, host=None, kind=http.client.HTTPConnection, **options):
    with closing(kind("127.0.0.1", port, timeout=60, **options)) as connection:
        connection.request("GET", path, headers={"Host": host} if host else {})
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_the_demo_is_served_with_a_link_for_the_commissioner(nowhere):
    demo, (option, folder, command) = commands(blocks(PAGE, "sh")[0])
    assert (option, command) == ("-C", "serve")
    nowhere.text(*demo)
    assert {bool(one["match"]) for one in nowhere.data("-C", folder, "fixtures")} == {True, False}
    with served(folder) as (_, said):
        link = urlsplit(said["link"])
        assert "Demo League" in get(link.port, "/index.html")[1]
        assert "Sign in as the commissioner" in get(link.port, link.path)[1]


def test_a_private_league_that_approves_every_team(tmp_path):
    [options] = blocks(PAGE, "toml")
    site = Site(found(tmp_path, teams=2, **tomllib.loads(options)))
    ann = site.person("Ann")
    calendar = "/" + re.search(r'href="/?([^"]*\.ics)"', ann.get("/team-anvils.html").text)[1]
    for path in ("/index.html", calendar):
        assert "Anvils" in ann.get(path).text
        assert "Anvils" not in site.visitor().client.get(path, follow_redirects=True).text
    owls = {"name": "Owls", "team_list": "Orc", "coach": "Ann", "auto": True}
    drafted = ann.api("team new", owls)
    assert drafted.status_code == 202 and len(site.league.standings()) == 2
    site.person().api("answer", {"id": drafted.json["id"], "value": "yes"})
    assert len(site.league.standings()) == 3


def test_the_command_for_the_wifi_asks_to_listen_everywhere(cli, monkeypatch):
    """No test may open a port to the network, so this stops short of listening."""
    asked = []
    monkeypatch.setattr(socket.socket, "bind", lambda *_: pytest.fail("It tried to listen."))
    monkeypatch.setattr(running, "serve", lambda _, host, port, *__: asked.append((host, port)))
    [words] = commands(blocks(PAGE, "sh")[1])
    cli.text(*words)
    [(host, port)] = asked
    assert host in running.EVERYWHERE and port == 8000


@pytest.fixture(scope="module")
def public_server(tmp_path_factory):
    """The page's command. Gives the port and the commissioner's link."""
    [(command, *options)], port = commands(blocks(PAGE, "sh")[2]), free_port()
    assert command == "serve"
    folder = found(tmp_path_factory.mktemp("public"), teams=2)
    with served(folder, *options, "--port", str(port)) as (_, said):
        yield port, said["link"]


def test_a_server_with_a_public_address_answers_to_that_name(public_server):
    port, link = public_server
    assert link.startswith(f"https://{PUBLIC}/")
    assert "Anvils" in get(port, "/index.html", PUBLIC)[1]
    assert get(port, "/index.html", "other.example.org")[0] == 400


def test_nginx_is_given_the_servers_own_port_and_limit():
    [block] = blocks(PAGE, "nginx")
    assert f"server_name {PUBLIC};" in block and "proxy_pass http://127.0.0.1:8000;" in block
    assert f"client_max_body_size {LARGEST_REQUEST // 2**20}m;" in block


@pytest.mark.skipif(
    not all(map(shutil.which, ("nginx", "openssl"))), reason="needs nginx and openssl"
)
def test_nginx_passes_requests_on(public_server, tmp_path):
    """With its two ports and its certificate changed for the test's own."""
    certify = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    certify += f" -subj /CN={PUBLIC} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    trust.check_hostname = False  # it is reached by number

    inner, link = public_server
    [block], outer = blocks(PAGE, "nginx"), free_port()
    block = block.replace("listen 443", f"listen 127.0.0.1:{outer}")
    block = block.replace(":8000", f":{inner}").replace("/etc/ssl/league", str(tmp_path))
    assert re.findall(r"(?:listen |proxy_pass http://)([^:]+)", block) == ["127.0.0.1"] * 2
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f"http {{ access_log off; {scratch} {block} }}"
    )
    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            deadline = time.monotonic() + 60
            while not (tmp_path / "nginx.pid").exists():
                assert nginx.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
            path, kind = urlsplit(link).path, http.client.HTTPSConnection
            status, page = get(outer, path, PUBLIC, kind, context=trust)
        finally:
            nginx.kill()
    assert status == 200 and "Sign in as the commissioner" in page
