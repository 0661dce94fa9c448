"""The order of play."""

from collections.abc import Iterator
from typing import Any

import tabletop_common as tabletop
from commish import Step, hookimpl
from jaded_pbbl import (
    after_match,
    casualties,
    club_business,
    experience,
    form,
    inducements,
    invariants,
    playing_on,
    pre_match,
    recruits,
    winnings,
)
from jaded_pbbl.adjustments import settle_records
from jaded_pbbl.market import rookies

SEQUENCES: dict[str, dict[str, Any]] = {
    "pre_match": {
        "weather": tabletop.roll_weather,
        "handicap": pre_match.work_out_handicap,
        "random_events": pre_match.random_events,
        "inducements": inducements.take_inducements,
        "fans": pre_match.work_out_fans,
        "star_form": form.kick_off,
    },
    "half_time": {"star_form": form.new_half},
    "post_match": {
        "report": tabletop.record_report,
        "injuries": tabletop.settle_casualties,
        "experience": experience.allocate_eps,
        "winnings": tabletop.pay_winnings,
        "club_business": club_business.hand_out_business,
    },
    "after_match": {
        "improvements": after_match.improve,
        "star_reactions": after_match.react,
        "winnings_reroll": winnings.reroll_winnings,
        "settling_down": recruits.settle_down,
        "stalled_disputes": after_match.resume_disputes,
        "fan_factor": after_match.roll_fan_factor,
        "loans": after_match.return_loans,
        "bank": after_match.use_bank,
        "recruits": recruits.take_recruits,
        "late_events": after_match.late_events,
        "team_value": after_match.tell_value,
    },
}


@hookimpl
def steps() -> Iterator[Step]:
    for sequence, rules in SEQUENCES.items():
        yield from (Step(sequence, name, rule) for name, rule in rules.items())
    yield Step("new_team", "rookies", rookies.roll_starting_rookies, after="treasury")
    yield Step("new_team", "rookies_for_a_file", rookies.offer_starting_rookies, after="players")
    yield Step("existing_team", "records", settle_records, after="players")
    yield Step("casualty", "apothecary", casualties.use_apothecary, before="regenerate")
    yield Step("casualty", "igor", casualties.use_igor, after="regenerate")
    yield Step("casualty", "playing_on", playing_on.play_on, gives_way=True)
    yield Step(
        "existing_team", "record_check", invariants.check_figures, after="records", gives_way=True
    )
    yield Step(
        "post_match", "club_keys", club_business.check_club_keys, after="report", gives_way=True
    )
    yield Step(
        "post_match", "playing_on", playing_on.count_casualties, before="injuries", gives_way=True
    )
