import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support", "invariants")

from support import Cli, third_edition  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def nowhere(tmp_path, capsys, monkeypatch):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Cli(tmp_path, capsys)


@pytest.fixture
def cli(nowhere):
    """The command line, in a third-edition league with the Human teams A and B."""
    nowhere.text("init", ".", "--rules", "third_edition", "--seed", "1")
    nowhere.add_teams("A", "B")
    return nowhere


@pytest.fixture
def league():
    return third_edition()
