"""One page on demand, and what the pages say."""

import html
import re
from datetime import UTC, datetime

import pytest
from jinja2 import ChoiceLoader, DictLoader

from commish import League, StartMatch
from commish.journal.journal import Journal
from commish_web.render import environment
from commish_web.site import build, page
from jaded_support import give, jaded, make_star

NOW = datetime(2001, 9, 1, tzinfo=UTC)
SCORE = ("match", "finish", "--team", "A", "--team", "B", "--auto", "--score")


def markup(cli, name, live=None):
    with League.open(cli.folder) as league:
        return page(league, name, NOW, live)


def words(cli, name):
    main = markup(cli, name).partition("<main")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", main)).split())


def test_each_page_is_the_published_one(cli):
    cli.text(*SCORE, "2-1")
    cli.text("season", "next", "--auto")
    cli.text("competition", "new", "Cup", "--format", "knockout")
    cli.text("match", "start", "A", "B", "--competition", "Cup", "--auto")
    with League.open(cli.folder) as league:
        files = build(league, NOW)
        assert {name: page(league, name, NOW) for name in files} == files
        odd = ["", "index", "index-2.html", "match-01.html", "match-9.html", "cards-team-a.html"]
        odd += ["../league.toml", "page.html", "playtest.css", "log-1.html", "team-\0.html"]
        assert [page(league, name) for name in odd] == [None] * len(odd)
    assert [name for name, text in files.items() if re.search("<style| style=", text)] == []


def test_a_live_page_has_the_servers_parts_and_addresses_from_the_root(cli, monkeypatch):
    jinja = environment(cli.folder, "/")
    parts = {f"serve/{name}.html": f"[{name} {{{{ live }}}}]" for name in ("head", "foot")}
    parts["serve/bar.html"] = "[bar {{ page.subject[0] }}]"
    monkeypatch.setattr(jinja, "loader", ChoiceLoader([DictLoader(parts), jinja.loader]))
    text = markup(cli, "team-a.html", live="Ann")
    assert re.search(
        r"\[head Ann\]</head>.*</header>\s*\[bar team\].*\[foot Ann\]</body>", text, re.S
    )
    assert "script-src" not in text
    assert {href[0] for href in re.findall('href="(?!data:)([^"]*)', text)} == {"/", "#"}


@pytest.mark.parametrize(("name", "teams"), [("index.html", 0), ("team-a.html", 1)])
def test_the_table_and_a_team_read_no_match_and_no_other_team(cli, monkeypatch, name, teams):
    cli.text(*SCORE, "2-1")
    loaded, load = [], Journal.load
    monkeypatch.setattr(Journal, "load", lambda *args: loaded.append(args[1]) or load(*args))
    monkeypatch.delattr(Journal, "changes")
    assert "match-1.html" in markup(cli, name)
    kinds = [key.partition("/")[0] for key in loaded]
    assert (kinds.count("match"), kinds.count("former"), kinds.count("team")) == (0, 0, teams)


def test_the_latest_ledger_lines_have_the_balances_of_the_whole(cli):
    cli.text(*SCORE, "2-1")
    latest = words(cli, "team-a.html").partition("For Amount Balance")[2].partition(" Print")[0]
    whole = words(cli, "ledger-team-a.html").partition("For Amount Balance")[2]
    assert latest and whole.startswith(latest) and len(whole) > len(latest)
    assert "+1,000,000 1,000,000" in whole


def test_a_started_fixture_is_shown_once_and_a_team_sees_its_next(cli):
    cli.text("schedule", "--legs", 2)
    assert "Next: Round 1" in words(cli, "team-a.html")
    cli.text("match", "start", "A", "B", "--auto")
    fixtures = words(cli, "fixtures.html")
    assert "Round 1 Match 1 Under way" in fixtures
    assert (fixtures.count("Under way"), fixtures.count("To be played")) == (1, 1)
    assert "Under way" in words(cli, "team-a.html")


def test_an_amended_match_and_a_concession_are_marked(cli):
    entry = cli.json(*SCORE, "2-1")["entry"]
    assert ">Amended<" not in markup(cli, "fixtures.html")
    report = cli.report({"name": "A", "score": 2}, {"name": "B", "score": 0, "conceded": True})
    cli.text("amend", entry, report, "--auto")
    for name in ("index.html", "fixtures.html", "team-a.html", "match-1.html"):
        assert ">Amended<" in markup(cli, name) and "Conceded" in markup(cli, name), name


def test_the_rulebook_reads_as_the_rules_in_force(cli):
    cli.configure(rules=["third_edition", "house_rules_2001"])
    assert re.search("Regenerate On 3[^#]*?House rules 2001", words(cli, "rulebook-rulings.html"))
    values = re.findall(r"Regenerate on (\w+)", words(cli, "rulebook-options.html"))
    assert values == ["overruled", "3"]
    assert "Rating 0-99 Rating 100-125" in words(cli, "table-winnings.html")
    assert "10,000 a point: a D6" in words(cli, "table-winnings.html")

    cli.text("rules", "note", "regenerate", "Never <here>.")
    rulings = words(cli, "rulebook-rulings.html")
    assert "regenerate Never <here>. The commissioner" in rulings
    assert "Injured in Practice included" not in rulings
    assert "Regenerate overruled" in words(cli, "table-house-rulings.html")


def test_imported_results_have_their_pages(cli):
    sheet = "date,home,away,home score,away score\n2001-02-01,A,B,2,0\n2001-01-01,B,A,3,1\n"
    cli.text("results", "import", cli.write("past.csv", sheet))
    cli.text("publish", "site")
    assert re.search("W 2-0 .* L 1-3", words(cli, "team-a.html"))


def test_a_blank_sheet_has_room_for_a_team_in_an_empty_league(nowhere):
    nowhere.text("init", ".", "--rules", "third_edition")
    assert markup(nowhere, "sheet.html").count("<tr><td") == 2 * 16


def test_jaded_explains_each_quirk_where_it_is_shown_and_shows_no_command():
    league = jaded(offer_inducements=False)
    make_star(league, "B", 1, "Bone-Head", "Take Root")
    give(league, 1, "Bone-Head", team="B")
    league.command("team buy", team="B", item="reroll")
    league.do(StartMatch(["A", "B"]), auto=True)
    files = build(league, NOW)
    star = f"player-{league.team('B').player(1).id}.html"
    for name in ("team-b.html", "roster-team-b.html", "more-stars.html", star):
        shown, _, explained = files[name].partition("What they mean")
        assert 'rulings.html#rule-really-stupid">Really Stupid<' in shown, name
        assert "loses his action" in explained and "he is stuck" in explained, name
    assert 'id="rule-really-stupid"' in files["rulebook-rulings.html"]
    assert "as the ability" not in files["rulebook-rulings.html"].lower()
    assert "inducement money unspent</li>" in files["sheet-1.html"]
    assert [name for name, text in files.items() if "`" in text or "commish " in text] == []
