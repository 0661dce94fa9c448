"""The order of what happens before, during and after a match."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Step, hookimpl
from third_edition import (
    advancement,
    casualties,
    freebooters,
    post_match,
    pre_match,
    trophies,
    winnings,
)

PRE_MATCH = {
    "freebooters": freebooters.hire_freebooters,
    "weather": tabletop.roll_weather,
    "gate": winnings.work_out_gate,
    "handicap": pre_match.work_out_handicap,
    "special_play_cards": pre_match.take_cards,
    "niggling_injuries": pre_match.roll_niggles,
}
POST_MATCH = {
    # These two only write down what happened on the pitch.
    "report": tabletop.record_report,
    "injuries": tabletop.settle_casualties,
    "winnings": tabletop.pay_winnings,
    "prizes": trophies.award_prizes,
    "experience": advancement.allocate_spps,
    "fan_factor": post_match.roll_fan_factor,
    "departures": post_match.see_off_leavers,
    "purchases": post_match.make_purchases,
    "team_rating": post_match.work_out_rating,
}


@hookimpl
def steps() -> Iterator[Step]:
    yield from (Step("pre_match", name, rule) for name, rule in PRE_MATCH.items())
    yield Step("half_time", "rerolls", pre_match.start_period)
    yield Step("casualty", "apothecary", casualties.use_apothecary)
    yield from (Step("post_match", name, rule) for name, rule in POST_MATCH.items())
    yield Step("forfeit", "prizes", trophies.award_prizes)
