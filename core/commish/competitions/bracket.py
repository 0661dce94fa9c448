"""A knockout. It is worked out from its seeds and its results."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import Factory, define

from commish.competitions.schedules import id_stem, results_in, schedule_of
from commish.engine.view import View
from commish.model.matches import FINAL, THIRD_PLACE, Result
from commish.model.seasons import Competition, Fixture

T = TypeVar("T")
Place = str | None
"""A team's id; empty while it is still to be won; None if nobody will have it."""

_ROUND_NAMES = {2: FINAL, 4: "semi-final", 8: "quarter-final"}


def lay_out(seeds: Sequence[T]) -> list[T | None]:
    """Neighbours meet. The best seed meets the worst, and the top seeds take the byes."""
    places = [0]
    while len(places) < len(seeds):
        places = [seed for place in places for seed in (place, 2 * len(places) - 1 - place)]
    return [seeds[place] if place < len(seeds) else None for place in places]


@define
class Bracket:
    ties: list[Fixture] = Factory(list)
    winner: Place = ""
    third_unopposed: Place = None
    """The beaten semi-finalist that has nobody left to play for third place."""


def bracket_of(view: View, competition: Competition) -> Bracket:
    if not competition.seeds:
        return Bracket()
    results = (one for one in results_in(view, competition) if one.is_tie)
    played = {frozenset(map(competition.holder, one.teams)): one for one in results}
    schedule, bracket = schedule_of(view, competition), Bracket()

    def settle(name: str, key: str, pair: Sequence[Place]) -> tuple[Place, Place]:
        """Adds the tie, and gives its winner and its loser."""
        teams, id = [team for team in pair if team is not None], id_stem(competition) + key
        if not teams:
            return None, None
        tie = Fixture(name, teams, id=id, competition=competition.name, due=schedule.dues.get(id))
        tie.dropped = id in schedule.dropped
        bracket.ties.append(tie)
        return _outcome(competition, tie, played.get(frozenset(teams)))

    alive: list[Place] = lay_out([competition.holder(id) for id in competition.seeds])
    beaten: list[Place] = []
    while len(alive) > 1:
        if len(alive) == 2 and competition.third_place and beaten:
            if None not in beaten:
                settle(THIRD_PLACE, "third", beaten)
            left = [id for id in beaten if id is not None and id not in competition.gone]
            if len(left) == 1 and not any(t.result for t in bracket.ties if t.round == THIRD_PLACE):
                bracket.third_unopposed = left[0]
        name = _ROUND_NAMES.get(len(alive), f"round of {len(alive)}")
        pairs = enumerate(zip(alive[::2], alive[1::2], strict=True), len(alive) // 2)
        outcomes = [settle(name, f"tie{number}", pair) for number, pair in pairs]
        alive, beaten = [won for won, _ in outcomes], [lost for _, lost in outcomes]
    bracket.winner = None if alive[0] in competition.gone else alive[0]
    return bracket


def _outcome(competition: Competition, tie: Fixture, result: Result | None) -> tuple[Place, Place]:
    holders = tie.teams
    if len(holders) == 1:
        return holders[0], None
    if result:
        then = {competition.holder(id): id for id in result.teams}
        tie.result, tie.teams, tie.dropped = result, [then[id] for id in holders], False
        if not result.winner:
            return None, None
        winner = competition.holder(result.winner)
        return winner, next(id for id in holders if id != winner)
    if all(holders) and (leaver := next((id for id in competition.gone if id in holders), None)):
        tie.dropped = True
        return next(id for id in holders if id != leaver), None
    # Third place can still be played for after the final.
    over = competition.phase == "over" and tie.round != THIRD_PLACE
    tie.dropped |= over or competition.final_table is not None
    return "", ""


def still_in(view: View, competition: Competition, team: str) -> bool:
    ties = bracket_of(view, competition).ties
    return any(team in t.teams and len(t.teams) > 1 and not (t.result or t.dropped) for t in ties)


def is_upset(view: View, competition: Competition) -> bool:
    """Whether a tie that has been played or begun is no longer in the bracket."""
    begun = [(one.round, one.teams) for one in results_in(view, competition) if one.is_tie]
    for match in view.league.started_matches():
        if match.is_tie and match.competition == competition.name:
            begun.append((match.round, frozenset(side.team for side in match.sides)))
    ties = [(tie.round, frozenset(tie.teams)) for tie in bracket_of(view, competition).ties]
    return any(one not in ties for one in begun)
