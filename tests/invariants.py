"""What must hold of any league, whatever was done to it."""

from collections import Counter

from commish.testing import broken_invariants
from team_manager_cards.rosters import Locker


def check_books(league):
    assert broken_invariants(league) == []


def check_tabletop_rosters(league):
    with league.view() as view:
        for team in view.league.teams():
            counted = [player for player in team.players if not player.temporary]
            big_guys = "big guys" in view.rules.team_list(team.team_list).tags
            assert len(counted) <= (12 if big_guys else 16)
            for position, number in Counter(map(id_of_position, counted)).items():
                [example, *_] = (p for p in counted if id_of_position(p) == position)
                assert number <= view.position_of(example).limit
            assert team.has("apothecary") <= 1
            assert all(1 <= value <= 10 for p in team.players for value in p.stats.values())


def id_of_position(player):
    return player.team_list, player.position


def check_card_rosters(league):
    with league.view() as view:
        teams = view.league.teams()
        stars = [
            player.position for team in teams for player in team.players if "star" in player.tags
        ]
        assert len(stars) == len(set(stars))
        for team in teams:
            assert len(team.players) <= 16
            assert all(
                team.has(key) <= most for key, most in (("wizard", 1), ("dok", 2), ("rerolls", 4))
            )
            assert (
                len(team.state(Locker).team_upgrades) <= 3
                and len(team.state(Locker).staff_upgrades) <= 6
            )
            for player in team.players:
                assert (
                    sum(other.position == player.position for other in team.players)
                    <= view.position_of(player).limit
                )
                assert len(player.advances) <= 6 and player.experience <= 21
