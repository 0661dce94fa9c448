"""The order of what happens at a draft, and before, during and after a match."""

from collections.abc import Callable, Iterator
from typing import Any

import tabletop_common as tabletop
from bb2025 import (
    affiliations,
    business,
    captains,
    casualties,
    getting_even,
    hiring,
    inducements,
    invariants,
    journeymen,
    mistakes,
    prayers,
    pre_match,
    prizes,
    raising,
    results,
    rosters,
    spps,
    winnings,
)
from commish import Context, Step, hookimpl


def pay_prize(ctx: Context, subject: business.Business) -> None:
    """A play-off prize comes last, safe from expensive mistakes."""
    prizes.pay_prize(ctx, subject.match, subject.team)


SEQUENCES: dict[str, dict[str, Callable[[Any, Any], object]]] = {
    "pre_match": {
        "absences": pre_match.keep_absences,
        "fans": pre_match.roll_fans,
        "weather": tabletop.roll_weather,
        "journeymen": journeymen.fill_sides,
        "inducements": inducements.buy_inducements,
        "prayers": prayers.pray,
        "kick_off": pre_match.decide_kick,
    },
    "half_time": {"rerolls": pre_match.start_period},
    "casualty": {
        "culprit": getting_even.note_culprit,
        "regenerate": casualties.regenerate,
        "injury": casualties.find_injury,
        "apothecary": casualties.use_apothecary,
        "lasting_injury": casualties.roll_lasting_injury,
        "raise_dead": raising.raise_at_once,
    },
    "post_match": {
        "report": tabletop.record_report,
        "feats": spps.record_feats,
        "injuries": tabletop.settle_casualties,
        "score": results.settle_score,
        "winnings": winnings.pay_winnings,
        "dedicated_fans": winnings.update_fans,
        "experience": spps.allocate_spps,
        "departures": results.see_off_leavers,
        "business": business.hand_out_business,
    },
    "after_match": {
        "advancement": hiring.advance_players,
        "hiring": hiring.hire_players,
        "firing": hiring.fire_players,
        "staff": hiring.change_staff,
        "journeymen": hiring.sign_journeymen,
        "expensive_mistakes": mistakes.roll_mistakes,
        "prizes": pay_prize,
        "team_value": business.work_out_value,
    },
    "forfeit": {
        "score": results.settle_score,
        "winnings": winnings.pay_walkover,
        "experience": spps.allocate_walkover_spps,
        "prizes": prizes.pay_walkover_prizes,
    },
}


@hookimpl
def steps() -> Iterator[Step]:
    yield Step("new_team", "affiliation", affiliations.affiliate, before="treasury")
    yield Step("new_team", "dedicated_fans", rosters.give_fans, after="free_assets")
    yield Step("new_team", "captain", captains.draft_captain, after="players")
    yield Step("existing_team", "affiliation", affiliations.assume_affiliation, after="figures")
    yield Step("existing_team", "advancements", invariants.check_past, after="players")
    for sequence, rules in SEQUENCES.items():
        yield from (Step(sequence, name, rule) for name, rule in rules.items())
