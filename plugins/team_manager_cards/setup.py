"""The season's sequences and commands, in one place."""

from collections.abc import Iterator
from typing import Any

from commish import Action, Query, Step, hookimpl
from team_manager_cards import earnings, improvements, injuries, pre_game, rosters, tournaments

SEQUENCES: dict[str, dict[str, Any]] = {
    "pre_match": {
        "decks": pre_game.pick_decks,
        "inducements": pre_game.take_inducements,
        "kickoff": pre_game.roll_kickoff,
    },
    "post_match": {
        "injuries": injuries.settle_injuries,
        "winnings": earnings.collect_earnings,
        "experience": improvements.hand_out_business,
    },
    "forfeit": {"winnings": earnings.collect_earnings, "prize": improvements.hand_out_prize},
    "after_game": {
        "lost_skills": improvements.lose_skills,
        "prize": improvements.collect_prize,
        "upgrades": improvements.keep_upgrades,
        "forced_purchase": improvements.refill,
        "star": improvements.buy_star,
        "mvps": improvements.improve_players,
    },
}


@hookimpl
def steps() -> Iterator[Step]:
    for sequence, rules in SEQUENCES.items():
        yield from (Step(sequence, name, rule) for name, rule in rules.items())


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [rosters.SetBench, pre_game.Induce, tournaments.ListTournaments, improvements.AfterGame]
