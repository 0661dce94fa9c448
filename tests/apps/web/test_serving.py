"""Signing in, forms that are sent twice, rules that change or fail, and a server that is killed."""

import io
import json
import re
import shutil
import socket
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from commish import Adjust, League, NewTeam, StartMatch
from serve_support import Person, Site, configure, found, served, text_of
from support import blocks, shell

HIRE = {"team": "Anvils", "position": "Lineman"}


@pytest.fixture
def site(tmp_path):
    site = Site(found(tmp_path, drawn=False))
    site.league.do(Adjust("Anvils", ["treasury=300k"], "a test"))
    return site


def squad(site):
    return len(site.league.team("Anvils").players)


def test_a_link_outlives_a_preview_works_once_and_expires(site):
    link, ann = site.link("Ann"), site.visitor()
    for _ in range(2):
        assert "Sign in as Ann" in text_of(site.visitor().get(link))
        site.visitor().client.head(link)
    late = site.visitor()
    page = late.get(link)
    assert "Your team" in text_of(ann.submit(link))
    late.post(link, status=401, seen=page)
    late.get("/home", 401)
    old = site.host.access.link(site.id_of("Ann"), timedelta(seconds=-1))
    late.get(urlsplit(old).path, 401)


def test_credentials_are_hashed_and_reach_no_export_site_or_log(site, nowhere):
    link, token = (
        nowhere.data("coach", "invite", "Ann")["link"],
        nowhere.data("coach", "token", "Ann")["token"],
    )
    assert Person(site, token).api("team hire", HIRE).status_code == 200
    nowhere.text("export", "all.json")
    nowhere.text("publish", "site")
    files = b"".join(one.read_bytes() for one in site.folder.rglob("*") if one.is_file())
    assert token.encode() not in files
    assert link.rpartition("/")[2].encode() not in files
    assert (site.folder / "access.db").stat().st_mode & 0o077 == 0


def test_a_coach_adds_a_device_signs_out_and_is_revoked(site, nowhere):
    phone, tablet = site.person("Ann"), site.visitor()
    tablet.submit(
        re.search(r'value="http://localhost(/in/[^"]*)', phone.post("/account/device").text)[1]
    )
    cookie = next(iter(phone.client._cookies.values()))
    phone.post("/out")
    phone.client.set_cookie(cookie.key, cookie.value)
    phone.get("/home", 401)
    nowhere.text("coach", "rename", "Ann", "Annie")
    assert "Annie" in text_of(tablet.get("/home"))
    assert nowhere.data("coach", "revoke", "Annie")["revoked"] == 2
    tablet.get("/home", 401)
    assert phone.api("pending").status_code == 401


def test_inviting_a_new_name_adds_a_coach_but_a_slip_does_not(site, nowhere):
    assert nowhere.data("coach", "invite", "Zoe")["name"] == "Zoe"
    assert 'Did you mean "Ann"' in nowhere.text("coach", "invite", "Annn", code=1)
    assert (
        Person(site, nowhere.data("coach", "token", "commissioner")["token"])
        .api("verify")
        .status_code
        == 200
    )
    assert nowhere.codes("--as", "Ann", "coach", "token", "commissioner") == ["not_allowed"]


def test_a_deputy_does_all_but_take_the_seed_or_make_deputies(site):
    boss, ann, id = site.person(), site.person("Ann"), site.id_of("Ann")
    ann.post(f"/people/{id}/appoint", status=403)
    ann.post("/account/deputy", {"deputy": "yes"})
    ann.get("/office", 403)
    boss.post(f"/people/{id}/appoint")
    ann.get("/office", 403)
    ann.post("/account/deputy", {"deputy": "yes"})
    ann.post("/do/adjust", {"team": "Bats", "changes": "treasury=5k", "why": "a fine"})
    assert site.league.log(1)[0].actor.name == "Ann"
    ann.post("/backup", status=403)
    ann.post(f"/people/{site.id_of('Bob')}/appoint", status=403)
    boss.post(f"/people/{id}/dismiss")
    ann.get("/office", 403)


def test_a_private_league_shows_a_visitor_nothing(site):
    visitor = site.visitor()
    assert "Anvils" in visitor.get("/").text
    configure(site.folder, coaches={"private": True})
    for path in (
        "/",
        "/teams.html",
        "/do/standings",
        "/api/standings",
        "/team-anvils.ics",
        "/nothing",
    ):
        assert "Anvils" not in visitor.get(path, 401).text
    assert "Anvils" in site.person("Bob").get("/teams.html").text


def test_a_form_needs_its_token_and_pages_carry_their_policy(site):
    ann = site.person("Ann")
    assert ann.client.post("/do/team/hire", data=HIRE).status_code == 400
    ann.post("/do/team/hire", HIRE, 400, seen=site.person("Bob").get("/account"))
    for path in ("/home", "/index.html", "/missing"):
        policy = ann.client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    secure = Site(site.folder, "https://league.example").visitor()
    reply = secure.client.get(site.link("Ann"), base_url="https://league.example")
    assert all(
        word in reply.headers["Set-Cookie"] for word in ("Secure", "HttpOnly", "SameSite=Lax")
    )


def test_a_form_that_is_sent_again_acts_once(site):
    ann, before = site.person("Ann"), squad(site)
    page = ann.get("/do/team/hire")
    with ThreadPoolExecutor(4) as taps:
        replies = list(taps.map(lambda _: ann.post("/do/team/hire", HIRE, seen=page), range(4)))
    assert squad(site) == before + 1
    assert all("50,000" in text_of(one) for one in replies)
    ann.post("/do/team/hire", HIRE | {"name": "Another"}, seen=page)
    assert squad(site) == before + 2


def test_a_stale_page_answers_no_newer_question_and_sends_no_older_sheet(site):
    ann, bob = site.person("Ann"), site.person("Bob")
    sheet = ann.post("/sheet", {"teams": ["Anvils", "Bats"]}).request.path
    site.person("Cy").get(sheet, 403)
    review = ann.get(f"{sheet}/report")
    tap = {"who": f"{site.league.team('Bats').id}/1", "what": "touchdowns=1"}
    seen = bob.get(sheet)
    for _ in range(2):
        bob.post(sheet, tap, seen=seen)
    assert "has changed since" in text_of(ann.post(f"{sheet}/report", status=422, seen=review))
    scores = {f"{site.league.team(name).id}.score": n for name, n in (("Anvils", 0), ("Bats", 1))}
    ann.submit(f"{sheet}/report", scores)
    bob.submit(sheet, tap, 422)
    first = f"/question/{site.league.pending()[0].id}"
    stale = bob.get(first)
    ann.submit(first, {"way": "cancel"})
    ann.submit(f"{sheet}/report", scores | {next(iter(scores)): 5})
    bob.post(first, {"value": "yes"}, 409, seen=stale)
    assert [row.played for row in site.league.standings()] == [0] * 4
    bob.submit(f"/question/{site.league.pending()[0].id}", {"way": "no", "why": "not five"})
    ann.submit(f"{sheet}/report", scores)
    assert [job.question.coach for job in site.league.pending()] == ["Bob"]  # the dispute is over


def test_a_coach_is_told_when_his_offer_is_turned_down(site):
    ann, bob = site.person("Ann"), site.person("Bob")
    ann.post("/do/match/start", {"teams": ["Anvils", "Bats"]})
    bob.submit(f"/question/{site.league.pending()[0].id}", {"way": "no", "why": "Not tonight"})
    assert "Bats say no: Not tonight" in text_of(ann.get("/home"))


def test_the_commissioner_can_overrule_and_a_coach_is_not_offered_it(site):
    hire = {"team": "Bats", "position": "Lineman"}
    site.league.do(Adjust("Bats", ["treasury=0"], "a test"))
    assert "Overrule" not in site.person("Bob").post("/do/team/hire", hire, 422).text
    boss = site.person()
    assert 'value="cannot_afford"' in boss.post("/do/team/hire", hire, 422).text
    boss.post("/do/team/hire", hire | {"_waive": "cannot_afford", "_why": "a loan"})
    assert site.league.team("Bats").debt == 50_000


def test_a_correction_is_not_made_if_the_league_has_moved_since_its_preview(site):
    boss = site.person()
    preview = boss.submit("/do/undo", {"_preview": ""})
    site.person("Ann").api("team hire", HIRE)
    assert "since you looked" in text_of(boss.post("/do/undo", status=422, seen=preview))


def test_an_upload_is_previewed_and_then_entered_without_being_sent_again(site):
    boss, sheet = site.person(), b"home,away,home_score,away_score\nAnvils,Bats,2,0\n"
    field = re.search(r'type="file" id="[^"]*" name="(\w+)"', boss.get("/do/results/import").text)[
        1
    ]
    preview = boss.post(
        "/do/results/import", {field: (io.BytesIO(sheet), "../../my results.csv"), "_preview": ""}
    )
    assert site.league.standings()[0].played == 0
    done = boss.post("/do/results/import", {f"{field}.kept": "yes"}, seen=preview)
    assert (site.league.standings()[0].team, site.league.standings()[0].won) == ("Anvils", 1)
    assert "/tmp" not in preview.text + done.text


def test_a_form_that_is_sent_again_with_another_file_is_new(site):
    boss = site.person()
    form = boss.get("/do/results/import")
    field = re.search(r'type="file" id="[^"]*" name="(\w+)"', form.text)[1]
    for row in (b"Anvils,Bats,2,0", b"Anvils,Bats,2,0", b"Crows,Drakes,1,0"):
        sheet = io.BytesIO(b"home,away,home_score,away_score\n" + row)
        boss.post("/do/results/import", {field: (sheet, "results.csv")}, seen=form)
    assert [row.played for row in site.league.standings()] == [1, 1, 1, 1]


def test_an_edit_to_the_rules_is_picked_up_and_a_broken_one_stops_only_changes(site):
    ann, boss = site.person("Ann"), site.person()
    configure(site.folder, name="Renamed League")
    assert "Renamed League" in ann.get("/index.html").text
    (site.folder / "league.toml").write_text("name = ", "utf-8")
    assert "Anvils" in ann.get("/teams.html").text
    assert "being changed" in text_of(ann.post("/do/team/hire", HIRE, 422))
    assert "league.toml" in text_of(boss.get("/office"))
    configure(site.folder)
    ann.post("/do/team/hire", HIRE)


def test_a_plugin_that_fails_gives_a_plain_page_and_changes_nothing(site, caplog):
    (site.folder / "faulty.py").write_text(
        "from commish import hookimpl\n"
        "@hookimpl\ndef price(purchase):\n    raise ValueError('a secret')\n",
        "utf-8",
    )
    ann, before = site.person("Ann"), site.league.stamp()
    configure(site.folder, ["third_edition", "faulty.py"])
    for reply in (
        ann.post("/do/team/hire", HIRE, 422),
        ann.get(f"/manage/{site.league.team('Anvils').id}", 500),
        ann.api("team hire", HIRE),
    ):
        assert "Something went wrong" in reply.text
        assert not re.search("a secret|faulty.py|Traceback", reply.text)
    assert site.league.stamp() == before
    assert "a secret" in caplog.text


@pytest.mark.parametrize(
    "rules",
    [["third_edition", "house_rules_2001"], ["jaded_pbbl"], ["bb2025"], ["team_manager_cards"]],
    ids=lambda r: r[0],
)
def test_every_form_opens_with_no_command_line_no_seed_and_names_as_text(tmp_path, rules):
    site = Site(found(tmp_path, rules, teams=2))
    site.league.do(Adjust("Bats", ["name=<i>Bats"], "a test"))
    site.league.do(StartMatch(["Anvils", "<i>Bats"]), auto=True)
    boss = site.person()
    paths = ["/office", "/people", "/play", "/sheet/match-1", "/sheet/match-1/report", "/manage"]
    paths += [
        f"{one}?team=Anvils&other=<i>Bats"
        for one in re.findall(r'href="(/do/[^"]*)', boss.get("/do").text)
    ]
    for path in paths:
        page = boss.get(path)
        assert not re.search("<i>Bats|987654321|" + re.escape(str(tmp_path)), page.text), path
        if not path.startswith("/do/rules/"):  # those are for whoever writes plugins
            assert not re.search(r"`|\bcommish [a-z]|\s--[a-z]", text_of(page)), path


def call(url, token, body=None):
    request = urllib.request.Request(
        url, body and json.dumps(body).encode(), {"Authorization": f"Bearer {token}"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def test_a_killed_server_loses_nothing_that_it_acknowledged(site, nowhere):
    token, acknowledged = nowhere.data("coach", "token", "commissioner")["token"], []
    with served(site.folder) as (server, said):
        assert said["link"].startswith(f"{said['url']}/in/")

        def write(n):
            try:
                call(f"{said['url']}/api/rules/note", token, {"topic": f"note {n}", "text": "So."})
            except OSError:
                return
            acknowledged.append(f"note {n}")
            if len(acknowledged) >= 15:
                server.kill()

        with ThreadPoolExecutor(4) as coaches:
            list(coaches.map(write, range(60)))
    with League.open(site.folder) as league:
        assert 15 <= len(acknowledged) < 60
        assert {one.request.get("topic") for one in league.log()} >= set(acknowledged)
        assert league.verify() == []


def test_a_port_that_is_taken_or_an_odd_address_is_explained(site, nowhere):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert nowhere.codes("serve", "--port", taken.getsockname()[1]) == ["cannot_listen"]
    for url in ("league.example", "https://league.example/ours", "https://a:b"):
        assert nowhere.codes("serve", "--url", url) == ["bad_value"]


def test_the_demo_can_leave_matches_to_play_and_says_how_to_serve_them(nowhere):
    said = nowhere.text("demo", "d", "--unfinished", "--rules", "third_edition")
    assert said.rstrip().endswith("commish -C d serve")
    coach = re.search(r"coach invite (.*)", said)[1].strip('"')
    assert "Start the match" in Site(nowhere.folder / "d").person(coach).get("/home").text


def test_a_teams_page_leads_to_its_calendar(site):
    visitor = site.visitor()
    feed = visitor.get(re.search(r'href="([^"]*\.ics)"', visitor.get("/team-anvils.html").text)[1])
    assert (feed.mimetype, feed.text[:15]) == ("text/calendar", "BEGIN:VCALENDAR")


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_docs_script_runs(tmp_path):
    with League.create(tmp_path, ["third_edition"]) as league:
        league.do(NewTeam("Ashford Anvils", "Dwarf", "Ann"), auto=True)
        league.do(NewTeam("Brine Rats", "Skaven", "Bo"), auto=True)
    with served(tmp_path) as (_, said):
        script = blocks("docs/serving.md", "sh")[-1].replace("http://127.0.0.1:8000", said["url"])
        printed = shell(f"export no_proxy=127.0.0.1\n{script}", tmp_path)
    assert re.findall(r'"status": "(\w+)"', printed) == ["done", "waiting", "done"]


def test_the_commissioner_mends_a_disputed_sheet_and_later_takes_a_touchdown_off(site):
    ann, bob, boss = site.person("Ann"), site.person("Bob"), site.person()
    anvils, bats = (site.league.team(name).id for name in ("Anvils", "Bats"))
    sheet = ann.post("/sheet", {"teams": ["Anvils", "Bats"]}).request.path
    ann.submit(sheet, {"who": f"{anvils}/1", "what": "touchdowns=1"})
    ann.submit(f"{sheet}/report", {f"{anvils}.score": 1, f"{bats}.score": 0})
    bob.submit(f"/question/{site.league.pending()[0].id}", {"way": "no", "why": "1-1, I say"})
    page = boss.submit(sheet, {"who": f"{bats}/2", "what": "touchdowns=1"})
    assert "1-1, I say" in text_of(page)
    assert "/question/" not in page.text
    boss.submit(f"{sheet}/report", {f"{anvils}.score": 1, f"{bats}.score": 1})
    assert site.league.standings()[0].drawn == 1
    assert "match finish" not in [job.action for job in site.league.pending()]
    page = boss.post(boss.get("/correct/1").request.path, {"less": f"{anvils}/1/touchdowns"})
    assert re.findall(r'data-side="\w+">(\d)', page.text) == ["0", "1"]


def test_a_casualty_of_the_other_side_is_settled_once_its_coach_agrees(site):
    site.league.do(StartMatch(["Anvils", "Bats"]), auto=True)
    ann, hurt = site.person("Ann"), {"team": "Bats", "number": 2, "injury": "Badly Hurt"}
    site.person("Cy").post("/do/match/casualty", hurt, 403)
    ann.post("/do/match/casualty", hurt)
    assert "Casualty settled" not in text_of(ann.get("/sheet/match-1"))
    site.person("Bob").submit(f"/question/{site.league.pending()[0].id}", {"value": "yes"})
    assert "Casualty settled" in text_of(ann.get("/sheet/match-1"))


def test_what_no_other_coach_can_settle_comes_to_the_commissioner(site):
    ann, bob, boss = site.person("Ann"), site.person("Bob"), site.person()
    forfeit = ann.api("match forfeit", {"team": "Anvils", "opponent": "Bats"}).json
    assert (forfeit["status"], forfeit["question"]["coach"]) == ("waiting", None)
    boss.api("answer", {"id": forfeit["id"], "value": "no"})
    site.league.do(Adjust("Crows", ["coach=Ann"], "a test"))
    own = [{"name": "Anvils", "score": 9}, {"name": "Crows", "score": 0}]
    assert (
        ann.api("match finish", {"report": {"teams": own}}).json["question"]["label"] == "approval"
    )

    greedy = [{"name": "Anvils", "score": 1, "buy": {"rerolls": 8}}, {"name": "Bats", "score": 0}]
    id = ann.api("match finish", {"report": {"teams": greedy}}).json["id"]
    bob.api("answer", {"id": id, "value": "yes"})
    assert bob.api("answer", {"id": id, "value": "no"}).status_code == 422
    assert [one.api("pending cancel", {"id": id}).status_code for one in (ann, bob)] == [403, 403]
    assert f"/question/{id}" in boss.get("/office").text
    boss.submit(f"/question/{id}", {"way": "again"}, 422)
    boss.submit(f"/question/{id}", {"way": "again", "_waive": "cannot_afford", "_why": "a loan"})
    assert site.league.standings()[0].won == 1
