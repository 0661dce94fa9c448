"""Values for a field, drawn from its description and from the league as it stands."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any, TypeVar

from attrs import Factory, define
from hypothesis import strategies as st

from commish.display.forms import Field
from commish.engine.view import View
from commish.model.teams import Team

T = TypeVar("T")

_BELOW = {limit: st.integers(0, limit - 1) for limit in range(2, 101)}
_ODD_TEXT = ("Ulli", "2-1", "0", "-1", "?", "Łęcka d'Or")
_AMOUNTS = (0, 1, 50, 10_000, 50_000, 100_000, 300_000)


@define
class Draws:
    """Hypothesis's choices. Each is a small number, as only those come out the same for a seed
    whatever modules are loaded."""

    data: st.DataObject

    def below(self, limit: int) -> int:
        if limit > 100:
            return (self.below(100) * 100 + self.below(100)) % limit
        return self.data.draw(_BELOW[limit]) if limit > 1 else 0

    def one_in(self, times: int) -> bool:
        return self.below(times) == times - 1

    def one_of(self, among: Sequence[T]) -> T:
        return among[self.below(len(among))]

    def some_of(self, among: Iterable[T], number: int) -> list[T]:
        left = list(among)
        return [left.pop(self.below(len(left))) for _ in range(min(number, len(left)))]


@define
class Values:
    """For one command, or one place in a file."""

    draw: Draws
    view: View
    favourites: set[str]
    """The optional fields that are nearly always given."""
    first_offered: dict[tuple[str, str], list[Any]]
    """By field and team, for the whole run. What has come on offer since is the more tempting."""
    sparing: bool
    """One thing at a time, which the rules refuse less often."""
    named: list[Team] = Factory(list)
    """The teams so far. The last is the one whose players are meant."""
    by_field: dict[str, Team] = Factory(dict)

    def fill(self, fields: Iterable[Field], in_file: bool = False) -> dict[str, Any]:
        """Every required field, and a few of the others."""
        fields, found = list(fields), {}
        optional = [one for one in fields if not (one.required or one.argument)]
        number = self.draw.one_of((0, 1, 1, 1) if self.sparing else (0, 0, 1, 1, 2))
        chosen = self.draw.some_of(optional, number)
        chosen += [one for one in optional if one.name in self.favourites and self.draw.below(3)]
        for one in fields:
            if (one not in optional or one in chosen) and (value := self.value(one)) is not None:
                found[one.key if in_file else one.name] = value
        return found

    def value(self, field: Field) -> Any:
        if not field.many:
            return self._single(field)
        usual = (2, 2, 2, 2, 1, 3, 6) if field.kind == "team" else (1, 1, 1, 2, 4)
        number = usual[0] if self.sparing else self.draw.one_of(usual)
        values = (self._single(field) for _ in range(number))
        return [one for one in values if one is not None] or None

    def team(self) -> Team | None:
        """Mostly one that is active and has not been named yet, and often one of the first two."""
        everyone = self.view.league.teams(retired=True)
        likely = [one for one in everyone if one.retired is None and one not in self.named]
        among = likely if likely and not self.draw.one_in(20) else everyone
        rivals = [one for one in among if one in everyone[:2]]
        if among:
            self.named.append(self.draw.one_of(rivals if rivals and self.draw.below(2) else among))
        return self.named[-1] if among else None

    def _single(self, field: Field) -> Any:
        draw = self.draw
        if field.kind == "team":
            if team := self.team():
                self.by_field[field.name] = team
            return team and team.name
        if field.kind in ("fixed", "group"):
            parts = field.parts
            return (
                [self.value(one) for one in parts]
                if field.kind == "fixed"
                else self.fill(parts, True)
            )
        if legal := self._legal(field):
            chosen = draw.one_of(legal)
            return int(chosen) if field.kind == "number" else chosen
        if field.kind == "flag":
            return not field.default if field.default is not None else draw.one_in(2)
        if field.kind in ("number", "decimal", "money", "player"):
            return self._number(field)
        if field.kind == "date":
            return self.view.now.date() - timedelta(days=draw.one_of((0, 1, 3, 400, -1)))
        if field.kind == "table":
            return {self._text(): self._number(field)}
        return self._text() if field.kind == "text" else None

    def _legal(self, field: Field) -> list[Any] | None:
        team = self.named[-1] if self.named else None
        if field.one_of and field.one_of.team:
            team = self.by_field.get(field.one_of.team)
        legal = field.legal(self.view, team) or []
        first = self.first_offered.setdefault((field.name, team.id if team else ""), legal)
        if (new := [one for one in legal if one not in first]) and self.draw.below(2):
            return new
        return None if field.kind == "text" and self.draw.one_in(20) else legal

    def _number(self, field: Field) -> int:
        low = 0 if field.low is None else field.low
        high = 99 if field.high is None else field.high
        if self.draw.one_in(12):
            return self.draw.one_of((low, high))
        if field.kind == "money":
            usual = self.draw.one_of([*_AMOUNTS, *(team.treasury for team in self.named)])
        else:
            usual = self.draw.one_of((1, 1, 2, 2, 3, 0, -1, 4, 6, 12))
        return min(max(usual, low), high)

    def _text(self) -> str:
        """Nothing says what it should be, so try the league's own words."""
        view, draw = self.view, self.draw
        team = draw.one_of(self.named) if self.named else None
        kinds: list[Sequence[str]] = [_ODD_TEXT, list(view.league.names.values())]
        if team:
            shirts = [str(player.number) for player in team.players]
            kinds += [shirts, shirts, list(view.items(team)), [str(team.treasury // 2)]]
            kinds.append([one.name for one in view.positions(team)])
        return draw.one_of(draw.one_of([words for words in kinds if words]))
