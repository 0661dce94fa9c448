"""The card game's own commands."""

from commish import Action, Query, hookimpl
from team_manager_cards.improvements import AfterGame
from team_manager_cards.pre_game import Induce
from team_manager_cards.rosters import SetBench
from team_manager_cards.tournaments import ListTournaments


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [SetBench, Induce, ListTournaments, AfterGame]
