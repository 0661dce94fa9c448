from types import SimpleNamespace

from commish.testing import side
from commish_web.site import page
from serve_support import text_of
from support import third_edition


def read(league, name):
    """A page's words, or none if there is no such page."""
    return text_of(SimpleNamespace(text=page(league, name) or ""))


def about(league, team, kind="team"):
    return read(league, f"{kind}-{team.lower()}.html")


def test_site_columns(example):
    league = third_edition(example)
    league.adjust("A", "experience=4", player=1)
    roster = about(league, "A")
    assert "To improve" in roster
    # The first Star Player roll comes at 6 SPPs.
    assert (roster.count("2 more"), roster.count("6 more")) == (1, 10)


def test_site_panels(example):
    league = third_edition(example, teams="ABC")
    for winner in "BCC":
        league.finish(side("A"), side(winner, 1))
    assert "Bogey team 2 defeats by C." in about(league, "A")
    assert "Bogey team" not in about(league, "C")


def test_site_pages(example):
    league = third_edition(example)
    league.command("team hire", team="A", position="Blitzer", name="Odo Flint")
    league.command("team hire", team="A", position="Catcher", name="Wil Reed")
    league.command("team fire", team="A", number=13)
    league.finish(side("A", 0, {12: {"injury": "dead"}}), side("B"))
    memorial = read(league, "more-memorial.html")
    assert "Odo Flint Blitzer A" in memorial
    assert "Wil Reed" not in memorial
    assert "Memorial" in read(league, "index.html")


def test_site_cards(example):
    league = third_edition(example)
    league.command("team hire", team="A", position="Blitzer", name="Odo Flint")
    cards = about(league, "A", "cards-team")
    assert all(words in cards for words in ("Odo Flint", "Blitzer", "12", "Block"))
    assert "Lineman" not in cards
    assert not about(league, "B", "cards-team")


def test_site_table(example):
    league = third_edition(example, teams="")
    weather = read(league, "table-weather.html")
    # Nice weather is 4 to 10, and a blizzard 12.
    assert "Nice 30 in 36" in weather
    assert "Blizzard 1 in 36" in weather
    assert "Odds" not in read(league, "table-casualty.html")


def test_site_overruled_options(example):
    options = read(third_edition(example, teams=""), "rulebook-options.html")
    assert "Players to play on overruled See Site overruled options" in options
    assert "Regenerate on 4" in options
