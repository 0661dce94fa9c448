"""The inducements that are for sale to a team, and at what price."""

from collections.abc import Iterator

from attrs import frozen

import tabletop_common as tabletop
from bb2025.affiliations import ties_of
from bb2025.hirelings import mercenary, plays_for, with_partner
from bb2025.lists import Star, stars
from bb2025.options import Options
from commish import (
    Count,
    Item,
    Match,
    Money,
    Objection,
    Player,
    Position,
    Purchase,
    Row,
    Rules,
    Table,
    Team,
    View,
    find,
    fold,
    hookimpl,
)

Ware = Item | Position


@frozen(kw_only=True)
class Inducement(Row):
    name: str
    cost: Money
    limit: Count
    only_for: str = ""
    needs_apothecary: bool = False
    cheaper_for: str = ""
    cheaper_cost: Money | None = None
    cheaper_limit: Count | None = None
    gives: str = ""
    regeneration: bool = False
    prayer: bool = False
    rookie_dice: str = ""
    rookies: Count = 0
    bars_star: str = ""
    optional: bool = False
    aliases: tuple[str, ...] = ()


INDUCEMENTS = Table("inducements", Inducement, "what petty cash can buy, but for players")


def inducement_of(view: View, what: Ware) -> Inducement | None:
    key = what.key if isinstance(what, Item) else None
    return next((row for row in view.rows(INDUCEMENTS) if row.name == key), None)


def induced(view: View, match: Match, team: Team) -> list[tuple[Inducement, int]]:
    """What a side has bought, with how many of each."""
    hired = match.side(team).hired
    return [(row, hired[row.name]) for row in view.rows(INDUCEMENTS) if hired.get(row.name)]


def is_allowed(view: View, row: Inducement) -> bool:
    named = map(fold, view.options(Options).optional_inducements)
    return not row.optional or fold(row.name) in named


def _why_closed(view: View, team: Team, row: Inducement) -> str | None:
    if not is_allowed(view, row):
        return "it is not among this league's `optional_inducements`"
    if row.only_for and row.only_for not in (team.team_list, *ties_of(view, team)):
        return f"it is for teams that have {row.only_for}"
    if row.needs_apothecary and not tabletop.list_of(view, team).apothecary:
        return "it is for teams that may hire an apothecary"
    return None


def every_ware(view: View, team: Team) -> dict[str, Ware]:
    """By name, whether or not this team may have them."""
    ties, found = (team.team_list, *ties_of(view, team)), dict[str, Ware]()
    for row in view.rows(INDUCEMENTS):
        cheaper = row.cheaper_for in ties
        found[row.name] = Item(
            key=row.name,
            name=row.name,
            cost=row.cheaper_cost if cheaper and row.cheaper_cost is not None else row.cost,
            limit=row.cheaper_limit if cheaper and row.cheaper_limit is not None else row.limit,
            aliases=row.aliases,
            source=row.source,
        )
    for position in tabletop.list_of(view, team).positions:
        found[f"Mercenary {position.name}"] = mercenary(position)
    return found | stars(view)


def open_wares(view: View, team: Team) -> dict[str, Ware]:
    """Those that its list, its league and its god allow it. The first of a pair stands for both."""
    ties = set(ties_of(view, team))

    def is_open(ware: Ware) -> bool:
        if isinstance(ware, Star):
            leads = not ware.pair or with_partner(view, ware)[0] is ware
            return leads and plays_for(ware, ties)
        row = inducement_of(view, ware)
        return not (row and _why_closed(view, team, row))

    return {name: ware for name, ware in every_ware(view, team).items() if is_open(ware)}


def parts_of(view: View, ware: Ware) -> list[Ware]:
    """A pair is one choice and two players."""
    return [*with_partner(view, ware)] if isinstance(ware, Star) and ware.pair else [ware]


def price_of(view: View, match: Match | None, team: Team, ware: Ware) -> int:
    return sum(view.price(Purchase(team, one, match=match)).total for one in parts_of(view, ware))


def _both_bugmans(team: Team, row: Inducement) -> Objection:
    message = f"{team} may have {row.bars_star} as a star or as {row.name}, and not as both."
    return Objection("star_taken", message)


@hookimpl(codes=["inducement_unavailable", "star_taken"])
def check_purchase(view: View, purchase: Purchase) -> Iterator[Objection]:
    team = purchase.team
    if purchase.match and (row := inducement_of(view, purchase.what)):
        if why := _why_closed(view, team, row):
            yield Objection("inducement_unavailable", f"{team} cannot have {row.name}: {why}.")
        if any(tabletop.STAR in one.tags and one.position == row.bars_star for one in team.players):
            yield _both_bugmans(team, row)


@hookimpl(codes=["star_taken"])
def check_signing(view: View, team: Team, player: Player) -> Iterator[Objection]:
    if tabletop.STAR in player.tags and (match := view.league.match_of(team)):
        for row, _ in induced(view, match, team):
            if row.bars_star == player.position:
                yield _both_bugmans(team, row)


@hookimpl(codes=["unknown_inducement"])
def check_rules(rules: Rules) -> None:
    for name in rules.options(Options).optional_inducements:
        find(name, rules.rows(INDUCEMENTS), "inducement", "league.toml, optional_inducements")
