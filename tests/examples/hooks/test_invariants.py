from commish.testing import broken_invariants
from support import third_edition


def test_invariants(example):
    league = third_edition(example)
    league.command("team hire", team="A", position="The Mighty Zug")
    league.command("team hire", team="B", position="Griff Oberwald")
    assert broken_invariants(league) == []
    league.command("team hire", team="B", position="The Mighty Zug")
    assert "The Mighty Zug plays for 2 teams." in str(league.command("rules check").blocks)


def test_team_invariants(example):
    league = third_edition(example)
    league.command("team buy", team="A", item="cheerleaders", count=5)
    assert broken_invariants(league) == []
    league.adjust("A", "fan_factor=3")
    checked = str(league.command("rules check").blocks)
    assert "A has more cheerleaders than fan factor. Dismiss 2." in checked
