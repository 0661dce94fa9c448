"""The player cards: each team's own, and the Star Players."""

from collections.abc import Iterator

from attrs import frozen

from commish import Player, Position, Rules, TeamList, View, find, hookimpl
from team_manager_cards import charts
from team_manager_cards.options import Options

STAR_LIST, STAR = "Star Players", "star"
POWER = "star_power"


@frozen(kw_only=True)
class Card(Position):
    start: int = 0
    normal: str = ""
    other: str = ""
    race: str = ""
    tier: str = ""
    value: int = 0


def card_of(view: View, player: Player) -> Card:
    found = view.position_of(player)
    if isinstance(found, Card):
        return found
    name, cost = player.position, player.cost
    return Card(name=name, team_list=player.team_list, cost=cost, limit=0, value=cost)


def star_cards(view: View) -> list[Card]:
    return [card for card in view.rules.team_list(STAR_LIST).positions if isinstance(card, Card)]


def _player_card(row: charts.PositionRow, team_list: str) -> Card:
    return Card(
        name=row.name,
        aliases=row.aliases,
        team_list=team_list,
        cost=row.cost,
        value=row.cost,
        limit=row.limit,
        stats={POWER: row.star_power},
        skills=row.skills,
        start=row.start,
        normal=row.normal,
        other=row.other,
    )


def _star_card(rules: Rules, row: charts.StarRow) -> Card:
    tier = find(row.tier, rules.rows(charts.TIERS), "tier", rules.table_place(charts.STARS.name))
    return Card(
        name=row.name,
        aliases=row.aliases,
        team_list=STAR_LIST,
        cost=tier.cost,
        value=tier.value,
        limit=1,
        stats={} if row.star_power is None else {POWER: row.star_power},
        tags=(STAR,),
        individual=True,
        race=row.race,
        tier=tier.name,
        source=row.source,
    )


@hookimpl
def team_lists(rules: Rules) -> Iterator[TeamList]:
    for row in rules.rows(charts.TEAM_LISTS):
        cards = tuple(_player_card(one, row.name) for one in row.positions)
        owned = row.expansion in (None, *rules.options(Options).expansions)
        yield TeamList(name=row.name, aliases=row.aliases, positions=cards, playable=owned)
    stars = tuple(_star_card(rules, row) for row in rules.rows(charts.STARS))
    yield TeamList(name=STAR_LIST, positions=stars, playable=False)


@hookimpl
def hirable(view: View) -> list[Card]:
    return star_cards(view)
