"""The trophies and the Special Play cards, on the league's web site."""

from collections.abc import Iterator

from commish import Cell, Grid, Panel, View, caveat, hookimpl
from third_edition.deck import CARDS
from third_edition.trophies import TROPHIES, held_by


@hookimpl
def site_pages(view: View) -> Iterator[Panel]:
    holders = {one.name: Cell.team(t) for t in view.league.teams() for one in held_by(view, t)}
    trophies = [
        [one.name + caveat(one.source), holders.get(one.name, "Nobody")]
        for one in view.rows(TROPHIES)
    ]
    yield Panel("Trophies", [Grid(["Trophy", "Held by"], trophies)])
    decks: dict[str, list[list[str]]] = {}
    for card in view.rows(CARDS):
        decks.setdefault(card.deck, []).append([card.name + caveat(card.source), card.wording])
    yield Panel("Decks", [Grid(["Card", "Effect"], rows, deck) for deck, rows in decks.items()])
