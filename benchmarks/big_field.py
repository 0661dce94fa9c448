"""Pairing and listing a field of 200 teams."""

from collections.abc import Iterator
from random import Random

from commish import AddTeams, DrawSchedule, ForfeitMatch, League, TeamFile, fixtures
from commish.competitions.actions import NewCompetition, NextRound
from measuring import COMMISH, QUICK, Bench, Row, ms, timed

ROUNDS, LIMIT = 8, 5.0


def field(bench: Bench) -> Iterator[Row]:
    size, rng = 16 if bench.sizes == QUICK else 200, Random(1)
    folder = bench.scratch / "field"
    roster = {"players": [{"position": "Lineman", "count": 11}], "buy": {"fan_factor": 1}}
    teams = [{"name": f"Team {n}", "coach": f"Coach {n}", "list": "Human"} for n in range(size)]
    with League.create(folder, ["third_edition", "house_rules_2001"], seed=1) as league:
        league.do(AddTeams([TeamFile.parse(team | roster) for team in teams]), auto=True)
        took = [timed(lambda: league.do(NewCompetition("Open", "swiss", rounds=ROUNDS)))]
        for _ in range(ROUNDS - 1):
            with league.view() as view:
                pairs = [one.teams for one in fixtures(view, competition="Open") if one.open]
            for pair in pairs:
                loser, winner = rng.sample(pair, 2)
                league.do(ForfeitMatch(loser, winner, competition="Open"), auto=True)
            took.append(timed(lambda: league.do(NextRound("Open"))))
        league.do(DrawSchedule())
    yield Row(f"The slowest Swiss round, {size} teams", ms(max(took)), max(took) / LIMIT, "5 s", 1)
    listing, table = (
        min(bench.process([*COMMISH, "-C", str(folder), name]).seconds for _ in range(3))
        for name in ("fixtures", "standings")
    )
    yield Row(
        f"`fixtures`, {size} teams", ms(listing), listing / table, f"`standings`, {ms(table)}"
    )
