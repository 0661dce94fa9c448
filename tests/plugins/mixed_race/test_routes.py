"""Limits, costs and sides hold for allies who are lent, adopted or hired for one match."""

import pytest

from commish import CancelMatch, Fire, Hire, PlayCard, TeamFile
from commish.teams.adoption import AdoptTeams
from commish.testing import Sandbox, broken_invariants, side
from jaded_support import CALM, fans, make_star, play, trade
from support import adjust, refused, third_edition

BLACK_ORC = "Black Orc Blocker"


def clubs(*lists, **options):
    """A, B, C...: each rich, with these players first and then its list's first position."""
    config = {"jaded_pbbl": {"starting_rookies": 0}, "mixed_race": options}
    league = Sandbox.in_memory(["jaded_pbbl", CALM, "mixed_race"], 0, config)
    for name, (on, first) in zip("ABC", lists, strict=False):
        rest = {league.rules.team_list(on).positions[0].name: 11 - sum(first.values())}
        league.add_team(name, on, first | rest, buy={"fan_factor": 5})
        adjust(league, name, "treasury=1000k")
    return league


def with_an_ally_lent_out(**options):
    league = clubs(("Skaven", {}), ("Orc", {BLACK_ORC: 2}), ("Skaven", {}), **options)
    trade(league, "B", "A", [1])
    trade(league, "A", "C", [12], matches=1)
    return league


def test_a_lent_ally_keeps_his_place_at_home():
    league = with_an_ally_lent_out()
    with refused("position_limit"):
        trade(league, "B", "A", [2])


def test_and_the_fans_still_count_him_but_not_again_when_he_is_back():
    league = with_an_ally_lent_out()
    trade(league, "B", "A", [3])
    assert fans(league) == 4
    play(league, "C", "B")
    assert (len(league.team("A").players), fans(league)) == (13, 4)
    assert broken_invariants(league) == []


def test_he_counts_where_he_plays_too():
    league = with_an_ally_lent_out()
    with refused("position_limit"):
        trade(league, "B", "C", [2])


def test_as_an_option_he_does_not_and_the_invariant_names_what_comes_of_it():
    league = with_an_ally_lent_out(lent_allies_count=False)
    trade(league, "B", "A", [2])
    play(league, "C", "B")
    assert any(f"1 Orc {BLACK_ORC} as allies" in one for one in broken_invariants(league))


@pytest.mark.parametrize("terms", [{}, {"matches": 1}])
def test_an_undead_player_moves_only_to_a_team_with_a_necromancer(terms):
    league = clubs(("Khemri", {}), ("Undead", {"Mummy": 1}), ("Necromantic", {}))
    make_star(league, "B", 1)
    for number in (1, 2):
        with refused("not_an_ally"):
            trade(league, "B", "A", [number], **terms)


def humans_with_a_dwarf():
    league = third_edition("mixed_race")
    players = [{"position": "Lineman", "count": 11}, {"position": "Blitzer", "from": "Dwarf"}]
    file = {"name": "C", "coach": "Cy", "list": "Human", "treasury": 500_000, "players": players}
    league.auto(AdoptTeams([TeamFile.parse(file | {"buy": {"fan_factor": 5}})]))
    return league


@pytest.mark.parametrize("how", ["fired", "dead"])
def test_a_team_adopted_with_a_dwarf_stays_good(how):
    league = humans_with_a_dwarf()
    if how == "fired":
        league.auto(Fire("C", 12))
    else:
        league.finish(side("C", 0, {12: {"injury": "dead"}}), side("A"))
    with refused("not_an_ally"):
        league.auto(Hire("C", "Lineman", "Skaven"))


@pytest.mark.parametrize("played", [False, True])
def test_a_one_match_ally_fixes_the_side_only_if_the_match_is_played(played):
    league = third_edition("mixed_race")
    league.start("A", "B", freebooter=["A=Blitzer from Dwarf"])
    if played:
        league.finish(side("A"), side("B"))
        with refused("not_an_ally"):
            league.auto(Hire("A", "Lineman", "Skaven"))
    else:
        league.auto(CancelMatch(1))
        league.auto(Hire("A", "Lineman", "Skaven"))
        assert league.team("A").player(12).team_list == "Skaven"


def test_or_if_an_ally_has_joined_for_good_meanwhile():
    league = third_edition("mixed_race")
    league.start("A", "B", freebooter=["A=Blitzer from Dwarf"])
    league.auto(PlayCard("A", "That Boy's Got Talent", {"choice": "Ogre"}))
    league.auto(CancelMatch(1))
    with refused("not_an_ally"):
        league.auto(Hire("A", "Lineman", "Skaven"))
