"""An overlay from a local file, driven through the command line."""

from pathlib import Path

import pytest

from commish import Buy
from commish.testing import side
from support import TOY, third_edition


@pytest.fixture
def toy(cli):
    cli.write("plugins/toy.py", Path(TOY).read_text())
    cli.configure(rules=["third_edition", "./plugins/toy.py"], toy={"fee": "7k"})
    return cli


def play(cli):
    report = cli.report(side("A", 1, winnings=0, mvp=1), side("B", 0, winnings=0, mvp=1))
    cli.text("match", "finish", report, "--auto")


def test_it_names_no_base():
    assert "third_edition" not in Path(TOY).read_text()


def test_it_adds_a_step_with_itself_as_owner(toy):
    steps = [(s["name"], s["plugin"]) for s in toy.data("rules", "sequence")["post_match"]]
    assert steps[steps.index(("winnings", "third_edition")) + 1] == ("sponsors", "toy")


def test_it_adds_a_command_and_keeps_state(toy):
    assert "Paid at once" in toy.text("sponsor", "sign", "--help")
    toy.text("sponsor", "sign", "a", "Acme", "--bonus", "10k")
    play(toy)
    assert toy.data("sponsor", "list")["A"] == {"name": "Acme", "matches": 1}
    ledger = toy.data("team", "explain", "A")["treasury"]
    assert ledger["total"] == 300_000 + 10_000 + 7_000
    assert [line["plugin"] for line in ledger["lines"][-2:]] == ["toy", "toy"]


def test_its_state_outlasts_its_absence(toy):
    toy.text("sponsor", "sign", "A", "Acme")
    toy.configure(former_rules=["./plugins/toy.py"], toy={"fee": "7k"})
    play(toy)
    toy.text("sponsor", "list", code=2)
    toy.configure(rules=["third_edition", "./plugins/toy.py"])
    assert toy.data("sponsor", "list")["A"] == {"name": "Acme", "matches": 0}
    assert "rules changed" in toy.text("log")


def test_it_drops_a_line():
    league = third_edition(TOY)
    with league.scripted(winnings=[4, 1]):
        outcome = league.finish(side("A", 1), side("B", 0), gate=31_000)
    assert "D6 4, +2 gate, no win (toy) = 60,000" in outcome.text
    assert league.team("A").treasury == 360_000


def test_it_waives_an_objection():
    league = third_edition(TOY)
    league.auto(Buy("A", "fan factor"))
    assert league.team("A").assets["fan_factor"] == 6
