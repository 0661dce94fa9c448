"""What a rule may know: the league, its options and tables, and other plugins' answers."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, Concatenate, ParamSpec, TypeVar

from attrs import evolve

from commish.engine.calls import Implementation
from commish.engine.league_state import LeagueState
from commish.engine.rules import Rules
from commish.engine.tables import R, Table
from commish.hooks import income, rosters, setup
from commish.model.catalogue import Item, Position, Purchase, Trade
from commish.model.errors import CORE, Objection
from commish.model.lines import Line, Lines, caveat
from commish.model.teams import Player, Team
from commish.model.words import count, find_in, fold

T = TypeVar("T")
P = ParamSpec("P")


class View:
    """Read-only by agreement: it cannot roll, ask or pay, and must not change what it is shown."""

    _view: "View | None" = None
    """What hooks that only look are given, if not this itself."""

    def __init__(self, rules: Rules, league: LeagueState, now: datetime) -> None:
        self.rules = rules
        self.league = league
        self.now = now
        self._implementations = rules.registry.implementations

    def options(self, cls: type[T]) -> T:
        return self.rules.options(cls)

    def rows(self, table: Table[R]) -> Sequence[R]:
        return self.rules.rows(table)

    def look_up(self, table: Table[R], number: int) -> R:
        """The row of a rolled or banded table that covers a number."""
        return self.rules.loaded(table).at(number)

    def money(self, amount: int, signed: bool = False) -> str:
        sign = "-" if amount < 0 else "+" if signed else ""
        return sign + self.rules.terms.money.format(abs(amount))

    def working(self, lines: Lines, money: bool = True) -> str:
        """A figure with its working: 'D6 4, +2 gate, +1 win = 70,000'."""
        overlays = {p.name for p in self.rules.plugins[1:] if p.manifest.role == "overlay"}
        parts = []
        for line in lines:
            amount = self.money(line.amount, signed=True) if money else f"{line.amount:+}"
            owner = f" ({line.plugin})" if line.plugin in overlays else ""
            parts.append((line.told or f"{amount} {line.label}") + owner + caveat(line.source))
        kept = {line.code for line in lines}
        parts += [
            f"no {line.label} ({plugin})"
            for line, plugin in lines.dropped
            if plugin in overlays and line.code not in kept
        ]
        total = self.money(lines.total) if money else str(lines.total)
        return f"{', '.join(parts)} = {total}" if parts else total

    # Calling hooks. Pass the spec, then its arguments by position, without `view` and `lines`.

    def gather(
        self,
        spec: Callable[Concatenate[Any, P], T | Iterable[T] | None],
        *args: P.args,
        **_: P.kwargs,
    ) -> list[T]:
        """Call a hook whose answers are collected, or that is only told."""
        found: list[T] = []
        plain = (self._view or self, *args)
        for one in self._implementations(spec):
            found += self._act(one, one.several, args) if one.acts else one.several(plain)
        return found

    def decide(
        self, spec: Callable[Concatenate[Any, P], T | None], *args: P.args, **_: P.kwargs
    ) -> T | None:
        """Call a hook of which the last answer wins."""
        plain = (self._view or self, *args)
        for one in self._implementations(spec)[::-1]:
            answer: T | None = self._act(one, one.single, args) if one.acts else one.single(plain)
            if answer is not None:
                return answer
        return None

    def total(
        self, spec: Callable[Concatenate[Any, Lines, P], object], *args: P.args, **_: P.kwargs
    ) -> Lines:
        """Call a hook whose lines are summed."""
        lines = Lines([], [])
        plain = (self._view or self, lines, *args)
        for one in self._implementations(spec):
            lines.editor = one.plugin
            for line in self._act(one, one.several, plain[1:]) if one.acts else one.several(plain):
                line.plugin = line.plugin or one.plugin
                lines.lines.append(line)
        return lines

    def objections(
        self, spec: Callable[Concatenate[Any, P], object], *args: P.args, **_: P.kwargs
    ) -> list[Objection]:
        """Call a check, and return the objections that nobody waives."""
        found = []
        plain = (self._view or self, *args)
        for one in self._implementations(spec):
            for objection in self._act(one, one.several, args) if one.acts else one.several(plain):
                objection.plugin = objection.plugin or one.plugin
                about = args[0].team if isinstance(args[0], Purchase) else args[0]
                team = about if isinstance(about, Team) else None
                if not self.decide(setup.waive, objection, team):
                    found.append(objection)
        return found

    def _act(self, one: Implementation, call: Callable[[Any], Any], args: tuple[Any, ...]) -> Any:
        return call((self, *args))

    # The figures and look-ups that every league has.

    def player_value(self, team: Team, player: Player) -> Lines:
        return self.total(rosters.player_value, team, player)

    def team_value(self, team: Team) -> Lines:
        lines, settings = self.total(rosters.team_value, team), self.rules.settings.teams
        held = lines.amount("treasury")
        counted = max(0, held - settings.treasury_allowance) * settings.treasury_percent // 100
        if held > counted:
            lines.add(Line("treasury not counted", counted - held, "treasury", plugin=CORE))
        return lines

    def team_rating(self, team: Team) -> Lines:
        return self.total(rosters.team_rating, team)

    def price(self, purchase: Purchase) -> Lines:
        """The price of one."""
        return self.total(income.price, purchase)

    def absence(self, team: Team, player: Player) -> str | None:
        """Why a player will miss the next match, if he will."""
        if player.misses:
            matches = count(player.misses, "match", "matches")
            return f"{player.out_for or 'ruled out'}, misses {matches}"
        return self.decide(rosters.absence, team, player)

    def objections_to_signing(self, team: Team, player: Player, why: str) -> list[Objection]:
        """What `ctx.sign` would refuse him for."""
        return self.objections(rosters.check_signing, team, player, why)

    def objections_to_release(self, team: Team, player: Player, why: str) -> list[Objection]:
        return self.objections(rosters.check_release, team, player, why)

    def objections_to_trade(self, trade: Trade) -> list[Objection]:
        return self.objections(rosters.check_trade, trade)

    def items(self, team: Team) -> dict[str, Item]:
        found: dict[str, Item] = {item.key: item for item in self.gather(rosters.items, team)}
        for key, limit in self.rules.settings.teams.limits.items():
            # What a list cannot have at all stays closed to it.
            if key in found and found[key].limit != 0:
                found[key] = evolve(found[key], limit=limit)
        return found

    def item(self, team: Team, name: str, where: str = "") -> Item:
        items = self.items(team)
        if name in items:
            return items[name]
        for item in items.values():
            names = [fold(one) for one in (item.key, item.name, *item.aliases)]
            if fold(name) in names or fold(name).removesuffix("s") in names:
                return item
        return find_in(name, items, "item", where)

    def positions(self, team: Team) -> list[Position]:
        """All that a team can ask for by name alone, whether or not it may have them."""
        others: list[Position] = self.gather(rosters.hirable, team)
        return [*self.rules.team_list(team.team_list).positions, *others]

    def position(
        self, team: Team, name: str, from_list: str | None = None, where: str = ""
    ) -> Position:
        own = from_list is None
        if own and (exact := self.rules.team_list(team.team_list).by_name.get(name)):
            return exact
        among = (
            self.positions(team) if own else self.rules.team_list(from_list or "", where).positions
        )
        by_name: dict[str, Position] = {}
        for position in among:
            by_name.setdefault(position.name, position)
        return find_in(name, by_name, "position", where)

    def position_of(self, player: Player) -> Position | None:
        """The position that a player was signed in, unless the league has since removed it."""
        team_list = self.rules.team_lists.get(player.team_list)
        return team_list.by_name.get(player.position) if team_list else None
