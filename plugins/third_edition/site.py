"""The trophies, the Special Play cards and the winnings, on the league's web site."""

from collections.abc import Iterator

from commish import Cell, Grid, LazyPanel, View, caveat, hookimpl
from third_edition.deck import CARDS
from third_edition.trophies import TROPHIES, held_by
from third_edition.winnings import COLUMNS, WINNINGS


@hookimpl
def site_pages(view: View) -> Iterator[LazyPanel]:
    yield LazyPanel("Trophies", lambda: _trophies(view))
    yield LazyPanel("Decks", lambda: _decks(view))


def _trophies(view: View) -> list[Grid]:
    holders = {one.name: Cell.team(t) for t in view.league.teams() for one in held_by(view, t)}
    trophies = [
        [one.name + caveat(one.source), holders.get(one.name, "Nobody")]
        for one in view.rows(TROPHIES)
    ]
    return [Grid(["Trophy", "Held by"], trophies)]


def _decks(view: View) -> list[Grid]:
    decks: dict[str, list[list[str]]] = {}
    for card in view.rows(CARDS):
        decks.setdefault(card.deck, []).append([card.name + caveat(card.source), card.wording])
    return [Grid(["Card", "Effect"], rows, deck) for deck, rows in decks.items()]


@hookimpl
def site_table(view: View, name: str) -> Grid | None:
    if name != WINNINGS.name:
        return None
    ratings = view.rows(COLUMNS)
    rows = [
        [f"{gate.band}{caveat(gate.source)}"]
        + [Cell.figure(f"{gate.modifiers[rating.column - 1]:+}") for rating in ratings]
        for gate in view.rows(WINNINGS)
    ]
    return Grid(["Gate, in thousands", *(f"Rating {rating.band}" for rating in ratings)], rows)
