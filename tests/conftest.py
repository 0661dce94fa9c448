import gc
import sys
import textwrap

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
# Thousands of short-lived leagues: the collector need not look at each.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # nor at the modules and the tests, which last to the end


@pytest.fixture
def nowhere(tmp_path, capsys, monkeypatch):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Cli(tmp_path, capsys)


@pytest.fixture(scope="session")
def founded():
    """The files of `cli`'s league, once the first test has made them."""
    return {}


@pytest.fixture
def cli(nowhere, founded):
    """The command line, in a third-edition league with the Human teams A and B."""
    if not founded:
        nowhere.text("init", ".", "--rules", "third_edition", "--seed", "1", "--name", "The Club")
        nowhere.add_teams("A", "B")
        names = ("league.toml", "league.db", "team.toml")
        founded |= {name: (nowhere.folder / name).read_bytes() for name in names}
    for name, content in founded.items():
        (nowhere.folder / name).write_bytes(content)
    return nowhere


@pytest.fixture
def league():
    return third_edition()


@pytest.fixture
def plugin(tmp_path):
    """Writes a one-file plugin, and gives its path."""

    def write(name, source):
        path = tmp_path / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text("from commish import *\n" + textwrap.dedent(source), "utf-8")
        return str(path)

    return write


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Installs a plugin of several modules for the length of a test, and gives its name."""
    site, names = tmp_path / "site-packages", []

    def install(name, **modules):
        files = {
            f"{name}/{module}.py": "from commish import *\n" + textwrap.dedent(source)
            for module, source in modules.items()
        }
        files[f"{name}-1.dist-info/METADATA"] = f"Name: {name}\nVersion: 1\n"
        files[f"{name}-1.dist-info/entry_points.txt"] = f"[commish]\n{name} = {name}\n"
        for file, text in files.items():
            (site / file).parent.mkdir(parents=True, exist_ok=True)
            (site / file).write_text(text, "utf-8")
        monkeypatch.syspath_prepend(site)
        names.append(name)
        return name

    yield install
    for module in [module for module in sys.modules if module.partition(".")[0] in names]:
        del sys.modules[module]
