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
    out_of_turn: bool = False
    """A tie has begun, though one that leads to it is still to be won."""


def bracket_of(view: View, competition: Competition) -> Bracket:
    if not competition.seeds:
        return Bracket()
    results = (one for one in results_in(view, competition) if one.is_tie)
    played = {
        (one.round == THIRD_PLACE, frozenset(map(competition.holder, one.teams))): one
        for one in results
    }
    begun: dict[str, list[set[str]]] = {}
    for round, ids in _begun(view, competition):
        begun.setdefault(round, []).append(set(map(competition.holder, ids)))
    schedule, bracket = schedule_of(view, competition), Bracket()

    def settle(
        name: str, key: str, pair: Sequence[Place], field: Sequence[Place]
    ) -> tuple[Place, Place]:
        """Adds the tie, and gives its winner and its loser. `field` is all who could reach it."""
        if met := _met_instead(pair, field, begun.get(name, ())):
            bracket.out_of_turn |= "" in pair
            pair = met
        teams, id = [team for team in pair if team is not None], id_stem(competition) + key
        if not teams:
            return None, None
        tie = Fixture(name, teams, id=id, competition=competition.name, due=schedule.dues.get(id))
        tie.dropped = id in schedule.dropped
        bracket.ties.append(tie)
        return _outcome(competition, tie, played.get((name == THIRD_PLACE, frozenset(teams))))

    drawn = lay_out([competition.holder(id) for id in competition.seeds])
    alive: list[Place] = drawn
    beaten: list[Place] = []
    while len(alive) > 1:
        if len(alive) == 2 and competition.third_place and beaten:
            if None not in beaten:
                settle(THIRD_PLACE, "third", beaten, drawn)
            left = [id for id in beaten if id is not None and id not in competition.gone]
            if len(left) == 1 and not any(t.result for t in bracket.ties if t.round == THIRD_PLACE):
                bracket.third_unopposed = left[0]
        name = _ROUND_NAMES.get(len(alive), f"round of {len(alive)}")
        ties = len(alive) // 2
        width = len(drawn) // ties
        outcomes = [
            settle(
                name, f"tie{ties + n}", alive[2 * n : 2 * n + 2], drawn[n * width : (n + 1) * width]
            )
            for n in range(ties)
        ]
        alive, beaten = [won for won, _ in outcomes], [lost for _, lost in outcomes]
    bracket.winner = None if alive[0] in competition.gone else alive[0]
    return bracket


def _begun(view: View, competition: Competition) -> list[tuple[str, frozenset[str]]]:
    """The round and the teams of each tie that has been played or is under way."""
    begun = [(one.round, one.teams) for one in results_in(view, competition) if one.is_tie]
    for match in view.league.started_matches():
        if (
            match.is_tie
            and competition.number == match.season
            and match.competition == competition.name
        ):
            begun.append((match.round, frozenset(side.team for side in match.sides)))
    return begun


def _met_instead(
    pair: Sequence[Place], field: Sequence[Place], begun: Sequence[set[str]]
) -> list[str]:
    """A tie that was kept in a correction stays in its place, whoever has now won the one before."""
    if not begun or set(pair) in begun:
        return []
    halves = field[: len(field) // 2], field[len(field) // 2 :]
    for teams in begun:
        one, other = (teams.intersection(half) for half in halves)
        if len(one) == len(other) == 1:
            return [*one, *other]
    return []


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
    bracket = bracket_of(view, competition)
    ties = [(tie.round, frozenset(tie.teams)) for tie in bracket.ties]
    return bracket.out_of_turn or any(one not in ties for one in _begun(view, competition))
