import re

import pytest

from commish.builtin import compose
from commish_playtest.season import Plan, play
from support import ROOT, sized

BASES = ("third_edition", "bb2025", "jaded_pbbl", "team_manager_cards")


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/hooks/*.py")), ids=lambda one: one.stem)
def test_a_season_can_be_played_under_it(path):
    needs = re.findall(r'"(\w+)"', "".join(re.findall(r"needs=\((.*)\)", path.read_text("utf-8"))))
    bases = [one for one in BASES if one in needs] or BASES[: 3 if needs else 4]
    for base in bases[: sized(1, 4)]:
        rules = compose({"name": "Test", "rules": [base, str(path)]}, ROOT)
        assert play(rules, Plan(teams=4, years=sized(1, 2)), 0).matches
