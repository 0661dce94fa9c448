"""The real command line."""

import pytest

from house_support import HOUSE, THIRD

MONDAY, TUESDAY, TOO_LATE = "2001-10-01T12:00", "2001-10-02T12:00", "2001-10-02T12:01"


@pytest.fixture
def cli(nowhere):
    nowhere.text("init", ".", "--rules", f"{THIRD},{HOUSE}", "--seed", "1")
    nowhere.add_teams("A", "B", "C")
    return nowhere


def test_challenges_from_issue_to_the_table(cli):
    assert "2001-10-02 12:00" in cli.text("challenge", "issue", "A", "B", "--now", MONDAY)
    cli.text("challenge", "issue", "A", "C", "--now", MONDAY)
    cli.text("challenge", "accept", 2, "--at", "Friday, 8 pm", "--now", TUESDAY)
    [reason] = cli.reasons("challenge", "accept", 1, "--now", TOO_LATE)
    assert (reason["code"], reason["plugin"]) == ("too_late", HOUSE)
    listing = cli.text("challenge", "list", "--now", TOO_LATE)
    assert all(word in listing for word in ("overdue", "Friday, 8 pm", "challenge expire"))
    assert cli.data("challenge", "expire", "--now", TOO_LATE) == {"forfeited": [1]}
    table = {row["team"]: (row["played"], row["lost"]) for row in cli.data("standings")}
    assert table == {"A": (1, 0), "B": (1, 2), "C": (0, 0)}
    cli.text("verify")


def test_a_sale_and_a_free_agent(cli):
    cli.text("adjust", "A", "experience=13", "rolls=1", "--player", 1, "--why", "a test")
    sale = ("market", "sell", "A", 1, "--to", "B", "--price")
    assert "80,000" in cli.text(*sale, "70k", code=1)
    cli.text(*sale, "80k")
    cli.text("market", "release", "A", 2)
    assert "50,000" in cli.text("market", "list")
    cli.text("market", "sign", "C", 1)
    treasuries = [cli.data("team", "show", name)["treasury"] for name in "ABC"]
    assert treasuries == [410_000, 220_000, 250_000]


def test_switching_challenges_off_mid_season_leaves_nothing_to_answer(cli):
    cli.text("challenge", "issue", "A", "B", "--now", MONDAY)
    cli.configure(rules=[THIRD, HOUSE], house_rules_2001={"challenges": False})
    assert "Must answer" not in cli.text("team", "show", "B")
    assert "challenge expire" not in cli.text("challenge", "list")
    assert "league.toml" in cli.text("challenge", "expire", code=1)
    cli.configure(rules=[THIRD, HOUSE])
    assert cli.data("challenge", "expire") == {"forfeited": [1]}
