"""What a team could hire or buy, for the draft and for the team's own screen."""

from collections.abc import Iterator

from attrs import frozen

from commish import Item, Position, Purchase, Team, View
from commish.formats.words import heading
from commish.hooks import rosters


@frozen
class Offer:
    what: Position | Item
    price: int
    cost: str
    """The price, written out."""
    has: int
    bar: str
    """Why the team may not have it, money aside."""
    profile: list[tuple[str, int | str]]

    @property
    def key(self) -> str:
        what = self.what
        return what.key if isinstance(what, Item) else f"{what.team_list}/{what.name}"


def _offer(view: View, team: Team, what: Position | Item, founding: bool) -> Offer:
    purchase = Purchase(team, what, founding=founding)
    objections, profile = view.call(rosters.check_purchase, purchase), []
    if isinstance(what, Item):
        has = team.has(what.key)
    else:
        has = sum((p.team_list, p.position) == (what.team_list, what.name) for p in team.players)
        why = "founding" if founding else "hired"
        objections = objections or view.objections_to_signing(team, what.rookie(), why)
        profile = [(heading(key), n) for key, n in view.rules.written(what.stats).items()]
    price = view.price(purchase).total
    return Offer(
        what, price, view.money(price), has, " ".join(one.cause for one in objections), profile
    )


def items(view: View, team: Team, founding: bool = False) -> list[Offer]:
    each = (_offer(view, team, item, founding) for item in view.items(team).values() if item.cost)
    return [one for one in each if one.has or not one.bar]


def positions(view: View, team: Team, founding: bool = False) -> Iterator[tuple[str, list[Offer]]]:
    """By team list. Its own comes first, whole; of the others, only what the rules let it have."""
    own = view.rules.team_list(team.team_list)
    each = [_offer(view, team, one, founding) for one in own.positions]
    yield own.name, [one for one in each if not (founding and one.bar)]
    for other in view.rules.team_lists.values():
        each = [_offer(view, team, one, founding) for one in other.positions if other is not own]
        if allowed := [one for one in each if not one.bar]:
            yield other.name, allowed
