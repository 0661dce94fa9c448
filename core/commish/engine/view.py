"""What a rule may know: the league, its options and tables, and other plugins' answers."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from attrs import evolve

from commish.display.cells import Cell
from commish.display.forms import Form, describe
from commish.display.suggestions import Suggestion
from commish.engine.league_state import LeagueState
from commish.engine.rules import Rules, composition_of
from commish.errors import CORE, Objection
from commish.formats.words import count, find_in, fold
from commish.hooks import advancement, income, rosters, setup
from commish.hooks.markers import Combine, Spec
from commish.loading.commands import Command
from commish.loading.dispatch import WAYS, Combined, Turn
from commish.loading.tables import R, Table
from commish.model.catalogue import Advance, Item, Position, Purchase, Trade
from commish.model.lines import Line, Lines, caveat
from commish.model.teams import Player, Team

T = TypeVar("T")
P = ParamSpec("P")


class View:
    """Read-only by agreement: it cannot roll, ask or pay, and must not change what it is shown."""

    def __init__(self, rules: Rules, league: LeagueState, now: datetime) -> None:
        self.rules = rules
        self.league = league
        self.now = now
        self._hook = composition_of(rules).registry.hook
        self._turn = Turn()
        self._firsts: dict[str, object] = {"rules": rules}
        """What a hook is given first, by that argument's name, if not this itself."""

    def local(self, moment: datetime) -> datetime:
        """In the league's time zone, which is also that of a time that has none."""
        zone = self.rules.settings.zone
        return moment.astimezone(zone) if moment.tzinfo or not zone else moment.replace(tzinfo=zone)

    def options(self, cls: type[T]) -> T:
        return self.rules.options(cls)

    def rows(self, table: Table[R]) -> Sequence[R]:
        return self.rules.rows(table)

    def look_up(self, table: Table[R], number: int) -> R:
        """The row of a rolled or banded table that covers a number."""
        return self.rules.loaded(table).at(number)

    def money(self, amount: int, signed: bool = False) -> str:
        sign = "-" if amount < 0 else "+" if signed else ""
        return Cell.of("money", amount, sign + self.rules.terms.money.format(abs(amount)))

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

    def call(self, spec: Spec[P, T], *args: P.args, **_: P.kwargs) -> T:
        """Call a hook, and combine its answers as its spec says."""
        hook, turn = self._hook(spec), self._turn
        if not (combine := hook.combine):
            raise TypeError(f"the spec {spec.__name__} needs @hookspec(combine=...)")
        first, outer = self._firsts.get(hook.takes, self), turn.plugin
        try:
            found = WAYS[combine](hook.implementations, (first, *args), turn)
        finally:
            turn.plugin = outer
        answer: T = self._unwaived(found, *args) if combine == "objections" and found else found
        return answer

    # For a spec that does not say how its answers combine.

    def gather(
        self,
        spec: Callable[Concatenate[Any, P], T | Iterable[T] | None],
        *args: P.args,
        **_: P.kwargs,
    ) -> list[T]:
        """Call a hook whose answers are collected, or that is only told."""
        return list(self._call(spec, args, "collected"))

    def decide(
        self, spec: Callable[Concatenate[Any, P], T | None], *args: P.args, **_: P.kwargs
    ) -> T | None:
        """Call a hook of which the last answer wins."""
        return cast("T | None", self._call(spec, args, "last wins"))

    def total(self, spec: Callable[..., object], *args: Any, **_: Any) -> Lines:
        """Call a hook whose lines are summed."""
        return cast(Lines, self._call(spec, args, "summed"))

    def objections(self, spec: Callable[..., object], *args: Any, **_: Any) -> list[Objection]:
        """Call a check, and return the objections that nobody waives."""
        return list(self._call(spec, args, "objections"))

    def _call(self, spec: Any, args: tuple[Any, ...], combine: Combine) -> Any:
        return self.call(cast(Any, Combined(spec, combine)), *args)

    def _unwaived(self, found: list[Objection], about: object = None, *rest: object) -> Any:
        about = about.team if isinstance(about, Purchase) else about
        team = about if isinstance(about, Team) else None
        player = next((one for one in rest if isinstance(one, Player)), None)
        return [one for one in found if not self.call(setup.waive, one, team, player)]

    def suggestion(self, command: Command | str, **fields: Any) -> Suggestion:
        """A command to offer: the object, or its name and some fields. `...` is a blank to fill in."""
        composition = composition_of(self.rules)
        if isinstance(command, Command):
            given = {one.name: getattr(command, one.name) for one in describe(type(command))}
            fields = given | getattr(command, "extra", {})
            return self._suggestion(composition.form(type(command)), fields)
        if isinstance(command, Suggestion):
            return command
        if fields or command in composition.commands:
            return self._suggestion(composition.form(composition.commands[command][1]), fields)
        return Suggestion(command)

    def _suggestion(self, form: Form, fields: dict[str, Any]) -> Suggestion:
        """A running action's teams have become ids, which are not for people to type."""
        names = self.league.names
        for name in (one.name for one in form.fields if one.kind == "team" and one.name in fields):
            value = fields[name]
            many = isinstance(value, list)
            fields[name] = (
                [names.get(one, one) for one in value] if many else names.get(value, value)
            )
        return Suggestion.of(form, fields)

    # The figures and look-ups that every league has.

    def player_value(self, team: Team, player: Player) -> Lines:
        return self.call(rosters.player_value, team, player)

    def team_value(self, team: Team) -> Lines:
        lines, settings = self.call(rosters.team_value, team), self.rules.settings.teams
        held = lines.amount("treasury")
        counted = max(0, held - settings.treasury_allowance) * settings.treasury_percent // 100
        if held > counted:
            lines.add(Line("treasury not counted", counted - held, "treasury", plugin=CORE))
        return lines

    def team_rating(self, team: Team) -> Lines:
        return self.call(rosters.team_rating, team)

    def price(self, purchase: Purchase) -> Lines:
        """The price of one."""
        return self.call(income.price, purchase)

    def absence(self, team: Team, player: Player) -> str | None:
        """Why a player will miss the next match, if he will."""
        if player.misses:
            matches = count(player.misses, "match", "matches")
            return f"{player.out_for or 'ruled out'}, misses {matches}"
        return self.call(rosters.absence, team, player)

    def fit_players(self, team: Team) -> list[Player]:
        """Those who can play the next match."""
        return [player for player in team.players if not self.absence(team, player)]

    def fieldable(self, team: Team) -> int:
        """How many could play the next match: the fit, and any whom the rules would lend it."""
        return self.call(rosters.fieldable, team).total

    def can_start(self, team: Team) -> bool:
        """Whether it has players enough to start a match."""
        return self.fieldable(team) >= (self.call(rosters.fewest_to_start, team) or 0)

    def lent_out(self, team: Team) -> list[Player]:
        """Its players who are on loan to other teams."""
        return self.call(rosters.lent_out, team)

    def objections_to_signing(self, team: Team, player: Player, why: str) -> list[Objection]:
        """What `ctx.sign` would refuse him for."""
        return self.call(rosters.check_signing, team, player, why)

    def objections_to_release(self, team: Team, player: Player, why: str) -> list[Objection]:
        return self.call(rosters.check_release, team, player, why)

    def objections_to_advance(
        self, team: Team, player: Player, advance: Advance
    ) -> list[Objection]:
        return self.call(advancement.check_advance, team, player, advance)

    def objections_to_trade(self, trade: Trade) -> list[Objection]:
        return self.call(rosters.check_trade, trade)

    def items(self, team: Team) -> dict[str, Item]:
        found = {item.key: item for item in self.call(rosters.items, team)}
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
        others = self.call(rosters.hirable, team)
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
