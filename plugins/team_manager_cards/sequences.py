"""The card game's own commands, and the order of what happens before and after a game."""

from collections.abc import Iterator
from typing import Any

from commish import Action, Query, Step, hookimpl
from team_manager_cards import (
    decks,
    earnings,
    improvements,
    injuries,
    kickoff,
    limits,
    pre_game,
    prizes,
)
from team_manager_cards.rosters import SetBench
from team_manager_cards.tournaments import ListTournaments

SEQUENCES: dict[str, dict[str, Any]] = {
    "pre_match": {
        "decks": decks.pick_decks,
        "inducements": pre_game.take_inducements,
        "kickoff": kickoff.roll_kickoff,
    },
    "post_match": {
        "injuries": injuries.settle_injuries,
        "winnings": earnings.collect_earnings,
        "experience": improvements.hand_out_business,
    },
    "forfeit": {"winnings": earnings.collect_earnings, "prize": improvements.hand_out_prize},
    "after_game": {
        "lost_skills": improvements.pick_lost_skills,
        "prize": prizes.collect_prize,
        "upgrades": improvements.keep_upgrades,
        "forced_purchase": improvements.fill_roster,
        "star": improvements.buy_star,
        "mvps": improvements.improve_players,
    },
}


@hookimpl
def steps() -> Iterator[Step]:
    for sequence, rules in SEQUENCES.items():
        yield from (Step(sequence, name, rule) for name, rule in rules.items())
    yield Step("existing_team", "limits", limits.check_existing, gives_way=True)


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [SetBench, pre_game.Induce, ListTournaments, improvements.AfterGame]
