"""Naming a position to hire, on any list: in a report, an option, a card or a prompt."""

from collections.abc import Callable, Container, Mapping
from typing import Annotated, Any, TypeVar

from attrs import evolve, frozen

import tabletop_common as tabletop
from commish import (
    Between,
    Context,
    Item,
    OneOf,
    Position,
    Refused,
    Team,
    View,
    fold,
    kind_of,
    listed,
)

Ware = TypeVar("Ware", bound=Position | Item)


def _in_full(position: Position, own: Container[str]) -> str:
    """Never one of the names in `own`, which mean the team's own positions."""
    name = kind_of(position.team_list, position.name)
    return f"{name} from {position.team_list}" if name in own else name


def _spellings(position: Position) -> set[str]:
    name, team_list = position.name, position.team_list
    ways = (kind_of(team_list, name), f"{team_list} {name}", f"{name} from {team_list}")
    return set(map(fold, ways))


def _everywhere(view: View) -> list[Position]:
    return [position for one in view.rules.team_lists.values() for position in one.positions]


def positions_by_name(view: View, team: Team) -> dict[str, Position]:
    """Those that a team can name plainly, then any other that it may sign, as "Human Catcher"."""
    found: dict[str, Position] = {}
    for position in view.positions(team):
        found.setdefault(position.name, position)
    if view.rules.predate("0.3.0"):
        return found
    own = {name: position.team_list for name, position in found.items()}
    for position in _everywhere(view):
        if own.get(position.name) == position.team_list:
            continue
        rookie = position.rookie()
        if not (
            view.objections_to_signing(team, rookie, "one match")
            or tabletop.is_from_list(view, team, rookie)
        ):
            found[_in_full(position, own)] = position
    return found


def position_names(view: View, team: Team | None) -> list[str]:
    return list(positions_by_name(view, team)) if team else []


def position_called(
    view: View, team: Team, name: str, from_list: str | None = None, where: str = ""
) -> Position:
    """Without `from_list`, the name may give the list: "Human Catcher" or "Catcher from Human"."""
    try:
        return view.position(team, name, from_list, where)
    except Refused as refused:
        if from_list is not None:
            raise
        for one in _everywhere(view):
            if fold(name) in _spellings(one):
                return one
        known = positions_by_name(view, team)
        if meant := [f'"{full}"' for full in known if fold(known[full].name) == fold(name)]:
            [reason] = refused.reasons
            reason.cause = f'"{name}" does not say which list is meant.'
            reason.fix = f"Write {listed(meant, 'or')}."
        raise


def name_of(view: View, team: Team, position: Position) -> str:
    """The shortest name by which `position_called` finds it."""
    own = {one.name: one.team_list for one in reversed(view.positions(team))}
    plain = own.get(position.name) == position.team_list
    return position.name if plain else _in_full(position, own)


def offer(
    ctx: Context,
    team: Team,
    label: str,
    prompt: str,
    wares: Mapping[str, Ware],
    price: Callable[[Ware], int],
) -> Ware | None:
    """Ask a coach to take one of these, or none."""
    prices = {name: ctx.money(price(ware)) for name, ware in wares.items()}
    menu = "; ".join(f"{name} {cost}" for name, cost in prices.items())
    named: list[Any] = [*wares.values()]
    options = [None, *(evolve(ware, name=name) for name, ware in zip(wares, named, strict=True))]
    taken = ctx.ask(label, f"{prompt} ({menu})", options, team, detail=lambda one: prices[one.name])
    return wares[taken.name] if taken else None


PositionName = Annotated[str, OneOf(position_names)]
ListName = Annotated[str, OneOf(lambda view, _: view.rules.team_lists)]


def _spell_from(_: type, fields: list[Any]) -> list[Any]:
    return [one.evolve(name="from", alias=one.name) for one in fields]


@frozen(kw_only=True, eq=False, repr=False, field_transformer=_spell_from)
class FromList:
    """Gives a table in a report the key `from`.

    It is a Python keyword, so the field is renamed, and attrs can write no `eq` or `repr` for it.
    """

    _from: ListName | None = None

    @property
    def from_list(self) -> str | None:
        found: str | None = getattr(self, "from")
        return found


@frozen(kw_only=True, eq=False, repr=False)
class Signing(FromList):
    """A player as a report names him."""

    position: PositionName
    number: Annotated[int, Between(1, 99)] | None = None
    name: str | None = None


def signing(entry: str | Signing) -> Signing:
    return Signing(position=entry) if isinstance(entry, str) else entry
