"""The site in a real Chromium."""

import io
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

HOSTILE = "<script>alert(1)</script>"
SURVEY = """() => ({
    width: document.documentElement.scrollWidth,
    clipped: [...document.querySelectorAll(".card")].some(c => c.scrollHeight > c.clientHeight),
    scripts: document.scripts.length,
})"""
ADDED = {
    "third_edition,mixed_race,house_rules_2001": {"more-challenges", "more-free-agents"},
    "jaded_pbbl": {"more-auction", "more-freebooters"},
    "team_manager_cards": {"more-tournaments", "cards-team-ashford-anvils"},
}


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 375, "height": 700}) as context:
        yield context.new_page()


def crawl(site):
    """Follow every link from the front page. One that leads nowhere cannot be read."""
    names = ["index.html"]
    for name in names:
        links = re.findall(r'(?:href|src)="(?!#|data:)([^"#]*)', (site / name).read_text("utf-8"))
        names += sorted(set(links).difference(names))
    return names


def sample(site, names):
    """The two largest of each kind of page, and all of those kinds whose pages differ most."""
    kinds = {}
    for name in sorted(names, key=lambda name: -(site / name).stat().st_size):
        kind = name.partition("-")[0]
        kinds.setdefault(name if kind in ("more", "rulebook", "cards") else kind, []).append(name)
    return [name for kind in kinds.values() for name in kind[:2] if name.endswith(".html")]


def printed(page, paper):
    return PdfReader(io.BytesIO(page.pdf(format=paper))).pages


@pytest.mark.parametrize("rules", ADDED)
def test_the_demo_site_is_whole_and_fits_a_phone(phone, nowhere, rules):
    site = nowhere.folder / "demo" / "site"
    home = (site / "index.html").as_uri()
    assert home in nowhere.text("demo", "demo", "--rules", rules).replace("\n", "")
    faults, fetched = [], set()
    phone.on("console", lambda message: faults.append(message.text))
    phone.on("pageerror", faults.append)
    phone.on("request", lambda request: fetched.add(request.url))
    names = crawl(site)
    assert set(names) == {path.name for path in site.glob("[!.]*")}
    for name in sample(site, names):
        phone.goto((site / name).as_uri())
        assert phone.evaluate(SURVEY) == {"width": 375, "clipped": False, "scripts": 0}, name
    assert faults == []
    assert fetched <= {(site / name).as_uri() for name in names}
    assert ADDED[rules] <= {path.stem for path in site.iterdir()}

    phone.goto(home)
    rows = phone.locator(".standings tbody tr").all()
    cells = [row.locator("td").all_text_contents() for row in rows]
    keys = ("rank", "team", "played", "won", "drawn", "lost")
    assert [[*row[:6], float(row[-2])] for row in cells] == [
        [*(str(row[key]) for key in keys), round(row["points"], 2)]
        for row in nowhere.data("-C", "demo", "standings")
    ]

    for name in ("roster-team-ashford-anvils.html", "sheet.html"):
        phone.goto((site / name).as_uri())
        assert len(printed(phone, "Letter")) == 1, name
    for cards in list(site.glob("cards-*"))[:1]:
        phone.goto(cards.as_uri())
        box = phone.locator(".card").first.bounding_box()
        assert [round(box[side] * 25.4 / 96) for side in ("width", "height")] == [57, 89]
        for paper in ("A4", "Letter"):
            assert len(printed(phone, paper)) == phone.locator(".cards").count()


def test_what_matters_is_on_a_phones_first_screen(phone, cli):
    hurt = {"number": 9, "injury": "Smashed Knee"}
    ours = {"name": "A", "score": 1, "players": [{"number": 2, "touchdowns": 1}, hurt]}
    cli.text("schedule", "--legs", 2)
    cli.text("match", "finish", cli.report(ours, {"name": "B", "score": 0}), "--auto")
    cli.text("publish", "site")
    players = cli.data("team", "show", "A")["players"]
    wanted = {
        "index": ["1-0"],
        "team-a": ["Next: Round 2", players[8]["name"]],
        "match-1": [players[1]["name"], "Smashed Knee"],
        "log": ["Match 1"],
        "rulebook-sequences": ["starting cash"],
    }
    for name, texts in wanted.items():
        phone.goto((cli.folder / "site" / f"{name}.html").as_uri())
        assert phone.locator(".bar").bounding_box()["height"] < 80
        for text in texts:
            box = phone.locator("main").get_by_text(text).first.bounding_box()
            assert box["x"] + box["width"] <= 375 and box["y"] + box["height"] <= 700, text
    phone.locator(".more summary").press("Enter")
    phone.get_by_role("link", name="Log", exact=True).press("Enter")
    phone.wait_for_url("**/log.html")

    for name, scheme in (("index", "light"), ("team-a", "dark")):
        phone.emulate_media(color_scheme=scheme)
        phone.goto((cli.folder / "site" / f"{name}.html").as_uri())
        found = Axe().run(phone).response["violations"]
        assert [one["id"] for one in found if one["impact"] in ("serious", "critical")] == []


def test_markup_in_a_name_is_shown_as_text(phone, cli):
    cli.add_teams(HOSTILE)
    cli.text("match", "finish", "--team", "A", "--team", HOSTILE, "--score", "1-0", "--auto")
    cli.text("publish", "site")
    site = cli.folder / "site"
    phone.goto((site / "index.html").as_uri())
    phone.locator(".standings").get_by_role("link", name=HOSTILE).click()
    assert phone.locator("h1").text_content() == HOSTILE
    marked_up = [
        path for path in site.iterdir() if path.suffix != ".ics"
    ]  # a calendar is plain text
    assert [path.name for path in marked_up if "<script" in path.read_text("utf-8")] == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_roster_of_sixteen_prints_on_one_page(phone, cli, paper):
    names = [f"Maximilian Featherstonehaugh {letter}" for letter in "ABCDEFGHIJKLMNOP"]
    positions = ["Lineman"] * 12 + ["Catcher", "Thrower"] * 2
    players = [{"position": p, "name": n} for p, n in zip(positions, names, strict=True)]
    team = {"name": "Full", "coach": "Flo", "list": "Human", "buy": {"fan_factor": 1}}
    cli.text("team", "add", cli.write("full.toml", team | {"players": players}))
    cli.text("publish", "site")
    phone.goto((cli.folder / "site" / "roster-team-full.html").as_uri())
    [page] = printed(phone, paper)
    assert page.extract_text().count("Maximilian") == 16


def test_a_simulations_report(nowhere, phone):
    configs = [nowhere.write(f"{name}.toml", {"rules": ["third_edition"]}) for name in ("a", "<b>")]
    words = ["simulate", *configs, "--teams", 4, "--seasons", 3, "--jobs", 1, "--html", "r.html"]
    [first, _] = nowhere.data(*words)
    heard = []
    phone.on("console", lambda message: heard.append(message.text))
    phone.on("request", lambda request: heard.append(request.url))
    phone.goto(report := (nowhere.folder / "r.html").as_uri())
    assert heard == [report]
    assert phone.evaluate(SURVEY) == {"width": 375, "clipped": False, "scripts": 0}
    assert phone.text_content("h1") == "a v <b>"
    assert phone.locator(".chart .mean path").count() == phone.locator(".band path").count() == 6
    treasury = phone.locator("tr", has_text="Treasury").first.text_content()
    assert f"{first['by_round']['treasury'][-1]['mean']:,.0f} ±" in treasury
