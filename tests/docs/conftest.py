import click
import pytest


@pytest.fixture
def club(nowhere):
    """The command line, in a league with the README's two teams."""
    nowhere.text("init", ".", "--rules", "third_edition", "--seed", 1)
    nowhere.text("team", "new", "Ashford Anvils", "--list", "Dwarf", "--coach", "Ann", "--auto")
    nowhere.text("team", "new", "Brine Rats", "--list", "Skaven", "--coach", "Bo", "--auto")
    return nowhere


@pytest.fixture
def typing(monkeypatch):
    """Sits a person at the terminal, who gives these answers and then only presses Enter."""

    def sit(*answers):
        left = list(answers)
        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        monkeypatch.setattr(
            click, "prompt", lambda _, default, **__: left.pop(0) if left else default
        )
        return left

    return sit
