"""Seeding a knockout so that it has the ties that were really played."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from attrs import frozen

from commish.competitions.bracket import lay_out

Tree = Any
"""A team or a seed; or the frozenset of the two trees whose winners meet."""
DEPTHS = {"final": 0, "semi-final": 1, "quarter-final": 2}
DEPTHS |= {f"round of {2 ** (depth + 1)}": depth for depth in range(3, 7)}
"""How many rounds come after each."""


@frozen
class Tie:
    teams: tuple[str, str]
    winner: str | None
    round: str


def _bracket(seeds: Sequence[Any]) -> list[tuple[Tree, int]]:
    """Every tie, with the number of rounds that come after it."""
    alive: list[Tree] = lay_out(seeds)
    ties = []
    while len(alive) > 1:
        pairs = [set(pair) - {None} for pair in zip(alive[::2], alive[1::2], strict=True)]
        alive = [frozenset(pair) if len(pair) > 1 else pair.pop() for pair in pairs]
        depth = len(alive).bit_length() - 1
        ties += [(tree, depth) for tree, pair in zip(alive, pairs, strict=True) if pair]
    return ties


def _trees(ties: Sequence[Tie]) -> dict[Tree, int | None]:
    """Each tie with all that led to it, and its depth if its round was named."""
    won: dict[str, Tree] = {}
    found = {}
    for tie in ties:
        tree = frozenset(won.get(team, team) for team in tie.teams)
        found[tree] = DEPTHS.get(tie.round)
        if tie.winner:
            won[tie.winner] = tree
    return found


def has_ties(seeds: Sequence[str], ties: Sequence[Tie]) -> bool:
    depths = dict(_bracket(seeds))
    trees = _trees(ties).items()
    return all(tree in depths and depth in (None, depths[tree]) for tree, depth in trees)


def seeds_for(ties: Sequence[Tie], order: Sequence[str], size: int) -> list[str] | None:
    """So many teams, as near to `order` as the ties allow. None if no bracket of that size has them."""
    trees, rank = _trees(ties), {team: place for place, team in enumerate(order)}
    slots = sorted(_bracket(range(size)), key=lambda slot: min(_leaves(slot[0])))
    seats: dict[int, str] = {}

    def best(tree: Tree) -> int:
        return min(rank.get(leaf, leaf) for leaf in _leaves(tree))

    def fit(slot: Tree, tree: Tree) -> dict[int, str] | None:
        if not (isinstance(slot, frozenset) and isinstance(tree, frozenset)):
            return {slot: tree} if isinstance(slot, int) and isinstance(tree, str) else None
        for halves in permutations(sorted(tree, key=best)):
            fitted = list(map(fit, sorted(slot, key=best), halves))
            if len(fitted) == 2 and fitted[0] and fitted[1]:
                return fitted[0] | fitted[1]
        return None

    if not all(team in rank for tie in ties for team in tie.teams):
        return None
    for tree in sorted(trees, key=lambda tree: (-len(list(_leaves(tree))), best(tree))):
        if set(_leaves(tree)) <= set(seats.values()):
            continue
        free = (s for s, d in slots if trees[tree] in (None, d) and not seats.keys() & _leaves(s))
        seats |= next(filter(None, (fit(slot, tree) for slot in free)), {})
    rest = (team for team in order if team not in seats.values())
    seeds = [seats.get(place) or next(rest, "") for place in range(size)]
    return seeds if len(set(seeds) - {""}) == size and has_ties(seeds, ties) else None


def _leaves(tree: Tree) -> Iterator[Any]:
    if isinstance(tree, frozenset):
        for half in tree:
            yield from _leaves(half)
    else:
        yield tree
