"""Every everyday fix to an old match goes through, under every combination, and loses no match."""

import os
from datetime import datetime
from random import Random

import pytest

from commish.autoplay.season import Autoplay
from commish.testing import Sandbox, broken_invariants
from support import COMBINATIONS, sized

SEEDS = range(*map(int, os.environ.get("COMMISH_FIX_SEEDS", "0,1").split(",")))


def scorer(part, line, rng):
    for other in part.players:
        if other.extra.get("touchdowns"):
            other.extra["touchdowns"] -= 1
            break
    else:
        part.score += 1
    line.extra["touchdowns"] = line.extra.get("touchdowns", 0) + 1


def score(part, line, rng):
    part.score = rng.choice([0, part.score + 4])
    for other in part.players:
        other.extra.pop("touchdowns", None)


def casualty(part, line, rng):
    line.extra["casualties"] = line.extra.get("casualties", 0) + 2


def injury(part, line, rng):
    line.extra["injury"] = "roll"


def death(part, line, rng):
    line.extra["injury"] = "dead"


def no_injuries(part, line, rng):
    for other in part.players:
        for key in ("injury", "apothecary", "regenerate"):
            other.extra.pop(key, None)


def winnings(part, line, rng):
    part.extra["winnings"] = rng.choice([0, 0, 150_000])


def fixes_under(rules):
    if rules[0] == "team_manager_cards":
        return [score, injury, injury, no_injuries, score]
    return [scorer, score, casualty, injury, death, no_injuries, winnings]


def played(league):
    with league.view() as view:
        return {
            one.match: {side.team: side.score for side in one.sides}
            for one in view.league.results()
            if not one.forfeited
        }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", COMBINATIONS, ids="+".join)
def test_everyday_fixes_go_through_and_lose_no_match(rules, seed):
    league, rng = Sandbox.in_memory(rules, seed), Random(f"{rules} {seed}")
    coaches = Autoplay(league, rng, datetime(2001, 1, 1))
    coaches.found_teams(sized(3, 4))
    coaches.play_season()
    original, fixes = league.documents(), rng.sample(fixes_under(rules), 3)

    for fix in fixes:
        before = played(league)
        id = rng.choice(sorted(before)[:4])
        report = league.report(id)
        part = rng.choice(report.teams)
        with league.view() as view:
            match = view.league.match(id)
            lineup = match.side(view.league.team(part.id)).lineup
        fix(part, part.line(rng.choice(list(lineup.values())).number), rng)
        best = max(one.score for one in report.teams)
        level = [one.id for one in report.teams if one.score == best]
        report.winner = level[0] if match.needs_winner and len(level) > 1 else None

        outcome = league.amend(match=id, report=report, keep_all=True, auto=True)
        assert played(league) == before | {id: {one.id: one.score for one in report.teams}}
        assert broken_invariants(league) == [] and league.pending() == []
        assert not any(id in outcome.text for id in [*lineup, part.id])

    # What was kept holds in a later replay, unasked; and all of it can be taken back.
    corrected = league.documents()
    assert league.amend(match=min(played(league)), auto=True).data["changes"] == []
    assert league.documents() == corrected
    for _ in range(len(fixes) + 1):
        league.undo()
    assert league.documents() == original
