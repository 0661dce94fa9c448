"""The pytest plugin. Installing Commish registers it."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from commish.testing import Sandbox


@pytest.fixture
def new_league(request: pytest.FixtureRequest) -> Iterator[Callable[..., "Sandbox"]]:
    """`new_league(*rules, teams="AB", seed=0, **config)`: a league in memory, with teams.

    `config` is what else league.toml would hold, and a rule's path starts from the test's folder.
    Each league's invariants are checked when the test ends.
    """
    from commish.testing import Sandbox, broken_invariants

    made: list[Sandbox] = []

    def make(*rules: str, teams: Any = "AB", seed: int = 0, **config: Any) -> Sandbox:
        # `teams` is also a section of league.toml.
        if isinstance(teams, dict):
            config["teams"], teams = teams, "AB"
        league = Sandbox.in_memory(rules, seed, config, request.path.parent)
        for name in teams:
            league.add_team(name)
        made.append(league)
        return league

    yield make
    if broken := [fault for league in made for fault in broken_invariants(league)]:
        pytest.fail("\n".join(broken))
