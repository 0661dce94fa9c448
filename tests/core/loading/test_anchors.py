"""Where an overlay's steps go on a base that it has never heard of."""

import pytest

from commish.testing import Sandbox, check_conformance

STEP = """
@hookimpl
def steps():
    return Step("post_match", "ours", lambda ctx, match: None, {})
"""


def test_a_step_after_the_start_goes_first_behind_earlier_ones(plugin):
    first = plugin("first", STEP.format('after="start"'))
    second = plugin("second", STEP.format('after="start"').replace("ours", "theirs"))
    slots = Sandbox.in_memory(["third_edition", first, second]).rules.sequences["post_match"]
    assert [slot.name for slot in slots[:3]] == ["ours", "theirs", "report"]


def test_conformance_fails_an_overlay_that_silently_finds_no_place(plugin):
    adrift = plugin("adrift", STEP.format('after="fan_factor", optional=True'))
    with pytest.raises(
        AssertionError, match=r'adrift silently .* "ours".*winnings, experience, report'
    ):
        check_conformance("bb2025", adrift)


def test_one_that_says_why_passes_and_rules_check_repeats_it(plugin):
    frank = plugin("frank", STEP.format('after="gate", optional=True, otherwise="it has no gate"'))
    check_conformance("bb2025", frank, seeds=[])
    notes = Sandbox.in_memory(["bb2025", frank]).command("rules check").data["notes"]
    assert notes == ['frank has no place for its post_match step "ours", as it has no gate.']


def test_conformance_fails_a_base_that_lacks_an_anchor(plugin):
    with pytest.raises(AssertionError, match='a step "winnings" in post_match'):
        check_conformance(plugin("bare", 'PLUGIN = Plugin(role="base")'))


@pytest.mark.parametrize("base", ["third_edition", "jaded_pbbl", "bb2025", "team_manager_cards"])
def test_the_bundled_overlays_find_their_places(base):
    overlays = [] if base == "team_manager_cards" else ["mixed_race"]
    check_conformance(base, "house_rules_2001", *overlays, seeds=[])
