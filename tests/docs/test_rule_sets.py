"""The examples on the rule sets' pages."""

import re
import tomllib
from pathlib import Path

from support import blocks, follow, needs_posix

pytestmark = needs_posix


def add_to_settings(lines, under=""):
    """As somebody would in an editor: below that heading, or else at the end."""
    text = (file := Path("league.toml")).read_text("utf-8")
    before, heading, after = text.partition(f"\n{under}\n") if under else (text, "\n", "")
    assert heading
    file.write_text(before + heading + lines + after, "utf-8")


def test_a_week_and_a_redraft_of_the_2025_edition(nowhere):
    printed = follow(nowhere, "docs/bb2025.md")
    assert "Match 1: Ashford Anvils 2, Brine Rats 1" in printed
    assert "Dedicated Fans 3" in printed.partition("Brine Rats")[0]  # two beyond the free one
    assert "Brine Rats buy Bribes" in printed and "Smashed Knee: -1 MA" in printed
    assert printed.count("Budget: 1,000,000 starting cash") == 2
    ulli = nowhere.data("team", "show", "Ashford Anvils")["players"][0]
    assert ulli["name"] == "Ulli" and "Guard" in ulli["skills"]


def test_a_week_of_jaded_and_its_own_table_of_quirks(nowhere):
    printed = follow(nowhere, "docs/jaded_pbbl.md")
    assert printed.count("(not for Ann)") == printed.count("(not for Bo)") == 3
    for told in ("Deepcrag Boyz 0, Mudfoot Mob 1", "weather is now Blizzard", "Second half"):
        assert told in printed
    assert "Match 1: Deepcrag Boyz 2, Mudfoot Mob 1" in printed
    assert re.search(r"Deepcrag Boyz sign .* as #12 for 90,000", printed)
    ours = Path("our_quirks.toml")
    assert tomllib.loads(ours.read_text("utf-8"))["rows"]
    add_to_settings(*blocks("docs/jaded_pbbl.md", "toml"))
    assert 'our_quirks.toml replaces the table "quirks"' in nowhere.text("rules", "check")


def test_a_game_night_a_tournament_and_a_calendar_of_the_card_game(nowhere):
    printed = follow(nowhere, "docs/team_manager_cards.md")
    assert "Ashford Anvils buy Dok: $50" in printed and "5 of Brine Rats is injured" in printed
    assert "Match 1: Brine Rats 42, Ashford Anvils 35" in printed
    assert "any can be held" in printed and "Absent: Dunmoor Dredgers" in printed
    held = nowhere.text("match", "show", 2)
    assert "Chaos Cup" in held and "Cinder Crows" in held
    nowhere.text("match", "cancel", 2)

    add_to_settings(*blocks("docs/team_manager_cards.md", "toml"), under="[team_manager_cards]")
    start = ("match", "start", "Rats", "Anvils", "Crows", "Dredgers", "--auto", "--tournament")
    nowhere.text(*start, "Spike! Magazine Trophy")
    nowhere.text("match", "finish", "--score", "40-30-20-10", "--auto")
    assert nowhere.codes(*start, "Chaos Cup") == ["not_due"]


def test_a_week_of_the_house_rules_of_2001(nowhere):
    printed = follow(nowhere, "docs/house_rules_2001.md")
    assert "Brine Rats, who must answer by 2001-10-02 18:00" in printed
    assert re.search(r"Cinder Crows v Brine Rats +overdue", printed)
    assert "Match 1: Ashford Anvils 2, Brine Rats 1" in printed and "settles challenge 1" in printed
    assert "Brine Rats forfeit, and Cinder Crows win" in printed
    assert "Cinder Crows sign Lineman 11 for 50,000" in printed
    assert len(nowhere.data("team", "show", "Cinder Crows")["players"]) == 12


def test_the_house_rules_of_2001_without_sales_and_with_two_days_to_answer(cli):
    [options] = blocks("docs/house_rules_2001.md", "toml")
    cli.configure(rules=["third_edition", "house_rules_2001"], timezone="UTC")
    add_to_settings(options)
    assert cli.codes("market", "release", "A", 11) == ["section_off"]
    issued = cli.data("challenge", "issue", "A", "B", "--now", "2001-10-01T18:00Z")
    assert issued["deadline"].startswith("2001-10-03T18:00")
