"""/api, and who may run what."""

import pytest

from commish import FinishMatch, Query, Report
from commish.display.forms import describe
from commish_web.serve import offered
from commish_web.serve.api import only_looks
from serve_support import Person, Site, configure, found

EVERYBODYS = {"pending", "log"}
A_COACHES = {
    *("team new", "team add", "team hire", "team fire", "team buy", "team dismiss", "team improve"),
    *("match start", "match half", "match casualty", "match card", "match finish", "match forfeit"),
    *("team retire", "team rest", "competition withdraw", "team bail", "dispute toss"),
    *("challenge issue", "challenge withdraw", "challenge extend"),
    *("market sell", "market release", "market sign", "team bank", "star dispute", "star release"),
    *("match induce", "match score", "match weather", "auction bid", "auction withdraw"),
    *("agents bid", "trade make", "trade offer", "team bench"),
    *("team captain", "team advance", "team sideline"),
    *("challenge accept", "challenge substitute", "challenge forfeit"),
}
ANSWERS_A_CHALLENGE = ("challenge accept", "challenge substitute", "challenge forfeit")
NOT_FOR_VISITORS = {"rules check", "rules hooks", "rules fields", "rules sequence", "verify"}
RESULT = {"teams": [{"name": "Anvils", "score": 1}, {"name": "Bats", "score": 0}]}
ZEBRAS = {
    "name": "Zebras",
    "coach": "Ann",
    "list": "Human",
    "players": [{"position": "Lineman", "count": 11}],
}


@pytest.fixture
def site(tmp_path):
    return Site(found(tmp_path, drawn=False))


def for_the_anvils(name, cls):
    """Something that parses, and concerns no team but Ann's and Bob's."""
    own = {"team add": {"teams": [ZEBRAS]}, "match finish": {"report": RESULT}}
    own |= {"team new": {"name": "Zebras", "coach": "Ann"}, "results import": {"results": []}}
    if name in own:
        return own[name]
    given, acts = {}, getattr(cls, "for_coach_of", "")
    for one in (one for one in describe(cls) if one.required):
        value = {"team": "Bats", "player": 1, "number": 1, "money": 1000}.get(one.kind, "1-0")
        value = "Anvils" if one.name == acts else value
        given[one.name] = (
            list({"Anvils": 0, "Bats": 0} if one.kind == "team" else [value]) if one.many else value
        )
    return given


@pytest.mark.parametrize(
    "rules",
    [
        ["third_edition", "mixed_race", "house_rules_2001"],
        ["jaded_pbbl"],
        ["bb2025"],
        ["team_manager_cards"],
    ],
    ids=lambda rules: rules[0],
)
def test_every_command_as_a_visitor_the_wrong_coach_the_right_coach_and_the_commissioner(
    tmp_path, rules
):
    site = Site(found(tmp_path, rules, drawn=False))
    visitor, ann, bob, cy, boss = (
        site.visitor(),
        *map(site.person, ("Ann", "Bob", "Cy", "commissioner")),
    )
    if "house_rules_2001" in rules:
        assert ann.api("challenge issue", {"team": "Anvils", "opponent": "Bats"}).status_code == 200
    before = site.league.stamp()
    for name, cls in offered.for_scripts(site.league.rules).items():
        if name in ("answer", "pending cancel"):
            continue  # they depend on what is waiting, and are tried below
        given, right = for_the_anvils(name, cls), bob if name in ANSWERS_A_CHALLENGE else ann
        everybody = (visitor, cy, right, boss)
        if only_looks(cls):
            replies = [one.api(name, **given) for one in everybody]
            hidden = name in NOT_FOR_VISITORS
            assert hidden or name in EVERYBODYS or issubclass(cls, Query)
            barred = [401, 403, 403, 0] if hidden else [401 * (name in EVERYBODYS), 0, 0, 0]
        else:
            replies = [one.api(name, given | {"dry_run": True}) for one in everybody]
            barred = [401, 403, 0 if name in A_COACHES else 403, 0]
        assert [r.status_code * (r.status_code not in (200, 422)) for r in replies] == barred, name
        for reply in (one for one in replies if one.status_code == 403):
            assert [one["code"] for one in reply.json["reasons"]] == ["not_allowed"]
    assert site.league.stamp() == before


def test_a_report_waits_for_the_other_side_and_only_he_can_answer(site):
    ann, bob, cy = map(site.person, ("Ann", "Bob", "Cy"))
    report = {
        "teams": [
            {"name": "Anvils", "score": 1, "players": [{"number": 1, "touchdowns": 1}]},
            RESULT["teams"][1],
        ]
    }
    sent = ann.api("match finish", {"report": report, "auto": True})
    assert (sent.status_code, sent.json["question"]["coach"]) == (202, "Bob")
    assert "D6" not in sent.text
    answer = {"id": sent.json["id"], "value": "yes"}
    assert [one.api("answer", answer).status_code for one in (site.visitor(), ann, cy)] == [
        401,
        403,
        403,
    ]
    assert cy.api("pending cancel", {"id": answer["id"]}).status_code == 403
    assert (cy.api("pending").json["data"], len(bob.api("pending").json["data"])) == ([], 1)
    assert bob.api("answer", answer).status_code == 200
    assert bob.api("answer", answer).json["reasons"][0]["code"] == "unknown_question"
    assert site.league.team("Anvils").player(1).career["touchdowns"] == 1
    assert [
        one["actor"] for one in cy.api("log").json["data"] if one["action"] == "match finish"
    ] == ["Ann"]


def test_a_reply_is_what_the_command_line_prints(site, nowhere):
    assert site.visitor().api("team show", team="Anvils").json == nowhere.json(
        "team", "show", "Anvils"
    )


@pytest.mark.parametrize(
    "asks",
    [{"now": "2001-01-01"}, {"waive": ["cannot_afford"], "why": "I say so"}, {"dice": "table"}],
    ids=str,
)
def test_a_coach_cannot_use_the_commissioners_options(site, asks):
    hire = {"team": "Anvils", "position": "Lineman", "dry_run": True} | asks
    assert site.person("Ann").api("team hire", hire).status_code == 403
    assert site.person().api("team hire", hire).status_code != 403


def test_a_coach_states_rolls_only_with_table_dice_and_the_other_side_sees_them(site):
    report = {"teams": [RESULT["teams"][0] | {"winnings": "90k"}, RESULT["teams"][1]]}
    ann = site.person("Ann")
    assert ann.api("match finish", {"report": report}).status_code == 403
    hidden = {"teams": [RESULT["teams"][0] | {"extra": {"winnings": "90k"}}, RESULT["teams"][1]]}
    assert ann.api("match finish", {"report": hidden}).status_code == 403
    configure(site.folder, dice="table")
    assert "Winnings: 90k (rolled at the table)" in " ".join(
        ann.api("match finish", {"report": report}).json["story"]
    )


@pytest.mark.parametrize(
    ("words", "body"),
    [
        ("match finish", {"report": "league.toml"}),
        ("amend", {"match": 1, "report": "league.toml"}),
        ("team add", {"teams": ["league.toml"]}),
        ("team add", {"files": ["league.toml"]}),
        ("results import", {"results": "league.toml"}),
        ("schedule", {"pairings": "league.toml"}),
    ],
)
def test_no_request_names_a_file(site, words, body):
    reply = site.person().api(words, body)
    assert reply.status_code == 422
    assert "Test League" not in reply.text


@pytest.mark.parametrize(
    "words",
    [
        "backup",
        "export",
        "import",
        "publish",
        "init",
        "simulate",
        "forecast",
        "plugin new",
        "serve",
        "coach token",
        "nonsense",
    ],
)
def test_commands_about_the_machine_are_not_served(site, words):
    assert site.person().api(words, {}).status_code == 404


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[1]",
        b"\xff\xfe{",
        b"[" * 50_000,
        b'{"team": NaN}',
        b'{"team": "\\ud800"}',
        b'{"team": 1e999}',
        b'{"nope": 1}',
        b'{"team": {"a": 1}, "position": []}',
    ],
    ids=lambda body: ascii(body[:16]),
)
def test_a_body_that_makes_no_sense_is_refused(site, body):
    boss = site.person()
    reply = boss.client.post(
        "/api/team/hire", data=body, headers={"Authorization": f"Bearer {boss.token}"}
    )
    assert (reply.status_code, reply.json["status"]) == (422, "refused")


def test_a_number_too_large_for_the_database_is_refused(site):
    assert site.person().api("void", {"match": 10**30}).status_code == 422


def test_the_log_does_not_say_where_a_report_was_kept(site):
    report = Report.parse(RESULT, "/somewhere/private/week 1.toml")
    site.league.do(FinishMatch(report), auto=True)
    log = site.person("Cy").api("log")
    assert "private" not in log.text
    assert log.json["data"][4]["request"]["report"]["where"] == "week 1.toml"


def test_limits(site):
    ann = site.person("Ann")
    assert ann.api("team hire", {"team": "x" * 3_000_000}).status_code == 413
    assert ann.api("team hire").status_code == ann.api("standings", {}).status_code == 405
    assert (
        Person(site, ann.token)
        .client.get("/api/standings", headers={"Host": "other.example"})
        .status_code
        == 400
    )
    guesses = [Person(site, f"guess{n}").api("pending").status_code for n in range(21)]
    assert guesses == [401] * 20 + [429]
    assert ann.api("pending").status_code == 200
    assert 429 in (ann.api("nonsense", {}).status_code for _ in range(301))


def test_a_cookie_is_no_use_to_the_api(site):
    boss = site.person()
    boss.token = None
    assert boss.api("undo", {}).status_code == 401
