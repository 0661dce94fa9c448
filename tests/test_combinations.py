"""Three bases, each alone, with either overlay or with both."""

from copy import deepcopy
from datetime import datetime
from functools import cache
from random import Random

import pytest
from attrs import evolve

from commish.autoplay.scratch import ScratchLeague
from commish.autoplay.season import Autoplay
from commish.testing import Sandbox, side
from invariants import check_books, check_card_rosters, check_tabletop_rosters
from support import sized

HOUSE, MIXED, CARDS = "house_rules_2001", "mixed_race", "team_manager_cards"
TABLETOP = ("third_edition", "jaded_pbbl")
WORKING = [
    *(
        (base, *overlays)
        for base in TABLETOP
        for overlays in ((), (HOUSE,), (MIXED,), (MIXED, HOUSE))
    ),
    (CARDS,),
    (CARDS, HOUSE),
]
SEED = 1  # as `commish demo` has it


def teams_under(rules):
    # In a smaller Jaded league, nobody fields an ally.
    return 8 if {"jaded_pbbl", MIXED} <= set(rules) else sized(4, 8)


class Recording(Autoplay):
    """Keeps each action as it was given, to be done again in another league."""

    def do(self, action):
        given = (deepcopy(action), self.now)
        outcome = super().do(action)
        self.done.append(given)
        return outcome


@cache
def season(rules):
    league = Sandbox.in_memory(rules, SEED)
    coaches = Recording(league, Random(SEED), datetime(2001, 1, 1))
    coaches.done = []
    coaches.found_teams(teams_under(rules))
    coaches.play_season()
    return league, coaches.done


@pytest.mark.parametrize("rules", WORKING, ids="+".join)
def test_a_simulation_comes_to_the_same_league_as_a_journalled_one(rules):
    journalled, _ = season(rules)
    scratch = ScratchLeague(journalled.rules, str(SEED))
    coaches = Autoplay(scratch, Random(SEED), datetime(2001, 1, 1))
    coaches.found_teams(teams_under(rules))
    coaches.play_season()
    for key, plain in journalled.documents().items():
        assert scratch.present.document(key) == plain, key
    with journalled.view() as kept, scratch.view(coaches.now) as played:
        assert played.league.results() == kept.league.results()
        for team in kept.league.teams():
            ledger = [evolve(payment, entry=0) for payment in kept.league.ledger(team)]
            assert played.league.ledger(team) == ledger


@pytest.mark.parametrize("rules", WORKING, ids="+".join)
def test_a_demo_season(rules):
    league, _ = season(rules)
    check_books(league)
    (check_card_rosters if CARDS in rules else check_tabletop_rosters)(league)
    with league.view() as view:
        assert view.league.season.champion
    actions = {entry.action for entry in league.log()}
    story = [told for entry in league.log() for told in entry.story]
    assert ({"challenge issue", "challenge accept"} <= actions) == (HOUSE in rules)
    ally_dice = {told.plugin for told in story if told.text.startswith("Allies of")}
    assert ally_dice == {MIXED}.intersection(rules)


@pytest.mark.parametrize("base", TABLETOP)
def test_the_order_of_the_overlays_makes_no_difference(base):
    """The stand-in coaches draw lots in the order of the plugins, so their moves are replayed."""
    league, done = season((base, MIXED, HOUSE))
    other = Sandbox.in_memory([base, HOUSE, MIXED], SEED)
    coaches = Autoplay(other, Random(SEED), datetime(2001, 1, 1))
    for action, now in done:
        coaches.now = now
        coaches.do(deepcopy(action))
    assert other.documents() == league.documents()


@pytest.mark.parametrize("overlays", [MIXED, f"{MIXED},{HOUSE}", f"{HOUSE},{MIXED}"])
def test_the_card_game_refuses_mixed_race(nowhere, overlays):
    [reason] = nowhere.reasons("init", "league", "--rules", f"{CARDS},{overlays}")
    assert reason["code"] == "impossible_combination"
    assert all(word in reason["message"] for word in (MIXED, CARDS, "re-rolls, fans"))
    assert list(nowhere.folder.iterdir()) == []


def test_the_demo_plays_both_overlays_on_the_third_edition(nowhere):
    assert nowhere.data("demo", "demo", "--dry-run")["rules"] == ["third_edition", MIXED, HOUSE]


def test_adding_and_dropping_overlays_mid_season_loses_nothing(cli):
    def state():
        teams = [cli.data("team", "show", name) for name in "ABC"]
        return (
            teams,
            cli.data("standings"),
            cli.data("market", "list"),
            cli.data("challenge", "list"),
        )

    both = ["third_edition", MIXED, HOUSE]
    cli.add_teams("C")
    cli.text("match", "finish", cli.report(side("A", 1), side("B")), "--auto")
    before = cli.data("team", "show", "A")

    cli.configure(rules=both)
    after = cli.data("team", "show", "A")
    assert all(after[key] == before[key] for key in ("players", "treasury", "assets", "rating"))
    cli.text("team", "hire", "A", "Goblin")
    cli.text("market", "release", "B", 11)
    cli.text("challenge", "issue", "B", "C")
    kept = state()

    cli.configure()
    assert cli.data("team", "show", "A")["players"][-1]["position"] == "Goblin"
    assert cli.codes("team", "hire", "A", "Goblin", "--from", "Goblin") == ["not_on_list"]
    cli.text("market", "list", code=2)
    # Each team is written again while the overlays are away.
    for name in "ABC":
        cli.text("team", "buy", name, "cheerleader")
        cli.text("team", "dismiss", name, "cheerleader")
        cli.text("adjust", name, "treasury=+10k", "--why", "a refund")

    cli.configure(rules=both)
    assert state() == kept
    cli.text("team", "fire", "A", 12)
    assert cli.codes("team", "hire", "A", "Longbeard", "--from", "Dwarf") == ["not_an_ally"]
    cli.text("verify")


def test_a_match_can_be_finished_under_other_overlays_than_it_began_with(cli):
    cli.configure(rules=["third_edition", MIXED])
    cli.text("team", "hire", "A", "Goblin")
    assert "Allies of A" in cli.text("match", "start", "A", "B", "--auto")
    cli.configure(rules=["third_edition", HOUSE])
    assert "Allies of A" not in cli.text("match", "half", "A", "--auto")
    assert cli.data("match", "finish", "--score", "1-0", "--auto")["winner"] == "A"
    cli.text("verify")


def test_foreigners_signed_before_mixed_race_settle_a_human_teams_side(nowhere):
    nowhere.text("init", ".", "--rules", "jaded_pbbl", "--seed", 1)
    nowhere.configure(rules=["jaded_pbbl"], jaded_pbbl={"multi_race": True})
    for name in ("Human", "Dwarf", "Orc"):
        nowhere.text("team", "new", name, "--list", name, "--auto")
    nowhere.text("trade", "make", "Dwarf", "Human", "--give", 1, "--auto")
    nowhere.configure(rules=["jaded_pbbl", MIXED])
    [reason] = nowhere.reasons("trade", "make", "Orc", "Human", "--give", 1, "--auto")
    assert "not allies of good Human teams" in reason["message"]


def test_rules_check_says_what_overrides_what_and_what_is_off(cli):
    cli.configure(
        rules=["third_edition", MIXED, HOUSE], house_rules_2001={"sales": False, "overtime": False}
    )
    text = cli.text("rules", "check")
    assert f"{MIXED} decides who may join a team of another race, in place of the base" in text
    assert f"{HOUSE} overrides the base on forfeits, regenerate and characteristics" in text
    assert "switched off: sales and overtime" in text
    cli.configure(mixed_race={"free_allies": 2})
    assert f"[{MIXED}] in league.toml does nothing" in cli.text("rules", "check")


def test_rules_check_says_what_the_card_game_has_no_use_for(nowhere):
    nowhere.text("init", ".", "--rules", f"{CARDS},{HOUSE}")
    [note] = [note for note in nowhere.data("rules", "check")["notes"] if "sections off" in note]
    assert all(section in note for section in ("sales", "characteristics", "star_player_points"))
    assert not any(section in note for section in ("challenges", "rematches", "forfeits"))


@pytest.mark.parametrize("base", TABLETOP)
def test_rules_sequence_shows_each_steps_owner(nowhere, base):
    nowhere.text("init", ".", "--rules", f"{base},{MIXED},{HOUSE}")
    owners = {
        (sequence, step["name"]): step["plugin"]
        for sequence, steps in nowhere.data("rules", "sequence").items()
        for step in steps
    }
    assert owners["pre_match", "weather"] == base
    assert owners["pre_match", "allies"] == owners["half_time", "allies"] == MIXED
    assert owners["half_time", "overtime"] == owners["forfeit", "two_losses"] == HOUSE


def test_refusals_and_lines_name_their_rule_set(cli):
    cli.configure(rules=["third_edition", MIXED, HOUSE])
    assert f"[{MIXED}]" in cli.text("team", "hire", "A", "Skink", "--from", "Lizardmen", code=1)
    assert f"[{HOUSE}]" in cli.text("market", "sell", "A", 1, "--to", "B", "--price", "10k", code=1)
    assert "[third_edition]" in cli.text("team", "buy", "A", "fan_factor", code=1)
    conceded = cli.report(side("A", 1), side("B", conceded=True))
    story = cli.text("match", "finish", conceded, "--auto").splitlines()
    assert any(f"({HOUSE})" in line and line.endswith("= 0 for B") for line in story)
