"""The context: everything that an action, a step or an award can do."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any, Concatenate, NoReturn, TypeVar

from commish.engine.actions import Action
from commish.engine.asking import Asking, Subject
from commish.engine.books import Books
from commish.engine.calls import Implementation
from commish.engine.chance import Chance, NeedsAnswer
from commish.engine.dice import Roll
from commish.engine.league_state import Registrar
from commish.engine.rules import Rules
from commish.engine.tables import R, Table
from commish.engine.view import P, View
from commish.hooks import income, rosters
from commish.model.catalogue import Position, Trade
from commish.model.errors import CORE, Objection, Refused
from commish.model.files import read_keys
from commish.model.journal import Draw, Payment, Told
from commish.model.lines import Lines, caveat
from commish.model.matches import Match
from commish.model.seasons import Occasions
from commish.model.teams import Player, Team
from commish.model.words import at

K = TypeVar("K")


class Context(View, Asking):
    league: Registrar

    def __init__(
        self,
        rules: Rules,
        books: Books,
        now: datetime,
        chance: Chance,
        action: Action,
        check_free: Callable[[Team], None],
    ) -> None:
        super().__init__(rules, Registrar(books, rules.settings.name), now)
        self.view = self._view = View(rules, self.league, now)
        self.action = action
        self.plugin = CORE
        self.match: Match | None = None
        """The match that the journal files this action under."""
        self.teams: list[str] = []
        self.occasion: tuple[str, int] | None = None
        self.story: list[Told] = []
        self.summary = ""
        """The entry's line in the log, if the first of the story will not do."""
        self.suggestions: list[str] = []
        self.follow_ups: list[tuple[Team, Action]] = []
        self.files: dict[str, str] = {}
        self._books = books
        self._chance = chance
        self._check_free = check_free
        self._season = self.league.season.number
        self._gathered: list[Objection] | None = None

    # The story

    def say(self, text: str) -> None:
        if self._chance.watched:
            self.story.append(Told(text, self.plugin))

    def aside(self, text: str) -> None:
        """Help with the next question. It is no part of the story."""
        self.story.append(Told(text, self.plugin, aside=True))

    def heading(self, text: str) -> None:
        self.story.append(Told(text, self.plugin, heading=True))

    @property
    def advising(self) -> bool:
        """Whether anybody will see a suggestion: not in a simulation, nor as a correction replays."""
        return self.watched and self._chance.past is None

    def suggest(self, command: str) -> None:
        """Offer a command as what to do next, without the word 'commish'."""
        if command not in self.suggestions:
            self.suggestions.append(command)

    def working(self, lines: Lines, money: bool = True) -> str:
        """As a view's, but only the total when nobody is watching."""
        return super().working(lines, money) if self.watched else str(lines.total)

    def roll_on(self, table: Table[R], about: Subject = None, doubles: bool = False) -> Roll:
        """Roll a table's dice, for a rule that tells the result itself. See `look_up`."""
        dice = self.rules.loaded(table).dice
        if dice is None:
            raise TypeError(f"the table {table.name} is not one to roll on")
        return self.roll(dice.name, table.name.replace("_", " "), about, doubles)

    def table(
        self, table: Table[R], about: Subject = None, modifier: int = 0, title: str = ""
    ) -> R:
        """Roll on a table, and tell the result: the row's `name`, if it has one."""
        label, roll = table.name.replace("_", " "), self.roll_on(table, about)
        row = self.look_up(table, roll + modifier)
        if not self.watched:
            return row
        modified = f" {modifier:+} = {roll + modifier}" if modifier else ""
        result = f", {name}" if (name := getattr(row, "name", "")) else ""
        self.say(
            f"{title or label.capitalize()}: {roll.told}{modified}{result}{caveat(row.source)}"
        )
        return row

    # Refusing

    def refuse(self, code: str, message: str) -> NoReturn:
        """Stop here. Nothing that the action did will have happened."""
        raise Refused([Objection(code, message, self.plugin)])

    def require(self, objections: Iterable[Objection], where: str = "") -> None:
        """Refuse if there are any objections: at once, or at the end of `gathering`."""
        if not objections:
            return
        found = [
            Objection(o.code, at(where, o.message), o.plugin or self.plugin) for o in objections
        ]
        if self._gathered is not None:
            self._gathered += found
        elif found:
            raise Refused(found)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Carry on past objections, so that the refusal can list them all."""
        if self._gathered is not None:
            yield
            return
        found = self._gathered = []
        try:
            yield
        except Refused as refused:
            found += refused.reasons
        except NeedsAnswer:
            if not found:
                raise
        finally:
            self._gathered = None
        if found:
            raise Refused(found)

    @contextmanager
    def stopping(self) -> Iterator[None]:
        """Within `gathering`, go no further than this block if it meets an objection."""
        outer, self._gathered = self._gathered, None
        try:
            with self.gathering():
                yield
        finally:
            self._gathered = outer

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Within `gathering`, note a refusal and go on after this block."""
        try:
            yield
        except Refused as refused:
            self.require(refused.reasons)

    # Money and players

    def pay(
        self,
        amount: int,
        why: str,
        *,
        to: Team | Player | None = None,
        by: Team | None = None,
        where: str = "",
    ) -> None:
        """Move money to a team, from a team, between two, or from a team to one of its players.

        It goes in the ledger. To have it in the story too, `say` so.
        """
        if not isinstance(amount, int) or amount < 0 or (by is None and not isinstance(to, Team)):
            raise ValueError("pay takes a whole amount of 0 or more, and a team as `to` or `by`")
        if by is not None and amount > max(0, by.treasury):
            has = f"has {self.money(by.treasury)}" if by.treasury > 0 else "has nothing left"
            message = f"{by} {has} and needs {self.money(amount)} for {why}."
            self.require([Objection("cannot_afford", message)], where)
        for team, change in ((by, -int(amount)), (to, int(amount))):
            if isinstance(team, Team) and change:
                team.treasury += change
                match = self.match.id if self.match else None
                player = to.id if isinstance(to, Player) else None
                payment = Payment(team.id, change, why, self.plugin, self._season, match, player)
                self._books.payments.append(payment)
                self.tell(income.paid, team, payment)

    def recruit(self, position: Position, name: str | None = None, about: Subject = None) -> Player:
        """A new player who has no team yet. Without a name, he is called after his shirt."""
        return position.rookie(self.new_id("player", about), name or "")

    def sign(self, team: Team, player: Player, why: str, where: str = "") -> None:
        """Put a player on a team. He keeps his number if it is free."""
        self.league.part_from_past(player)
        if not player.number or any(other.number == player.number for other in team.players):
            player.number = team.free_number()
        player.name = player.name or f"{player.position} {player.number}"
        player.left = ""
        self.require(self.objections(rosters.check_signing, team, player, why), where)
        team.players = sorted([*team.players, player], key=lambda one: one.number)
        self.tell(rosters.signed, team, player, why)

    def release(self, team: Team, player: Player, why: str) -> None:
        """Take a player off a team. He stays among its former players."""
        self.require(self.objections(rosters.check_release, team, player, why))
        team.players = [other for other in team.players if other is not player]
        player.left = why
        self.league.archive(team, player)
        self.tell(rosters.released, team, player, why)

    def traded(self, trade: Trade) -> None:
        """Tell the plugins of a trade that `objections_to_trade` passed and that is now done."""
        self.tell(rosters.traded, trade)

    # Other rules

    def tell(self, spec: Callable[Concatenate[Any, P], None], *args: P.args, **_: P.kwargs) -> None:
        """Call a hook that is only told."""
        for one in self._implementations(spec):
            if one.acts:
                self._act(one, one.single, args)
            else:
                one.single((self.view, *args))

    def run(self, sequence: str, subject: object) -> None:
        """Run each step of a sequence."""
        for slot in self.rules.sequences[sequence]:
            if slot.step:
                self.acting(slot.plugin, slot.step.run, self, subject)

    def follow_up(self, team: Team, action: Action) -> None:
        """Have a team do something once this action is committed. If it waits, only he waits."""
        if action.command not in self.rules.commands:
            raise LookupError(f'"{action.command}" is missing from its plugin\'s `commands` hook')
        if (team, action) not in self.follow_ups:
            self.follow_ups.append((team, action))

    def keys(self, cls: type[K]) -> K:
        """The options that a plugin added to the running command."""
        return read_keys(getattr(self.action, "extra", {}), cls, self.action.command)

    def next_number(self, kind: str) -> int:
        """1, 2, 3...: an id that people have to type. Never key dice on it."""
        key, past = self._key(f"new {kind}", None), self._chance.past
        kept = int(past.draws[key].value) if past and key in past.draws else None
        number = self.league.count(kind, kept, past.highest.get(kind, 0) if past else 0)
        self._chance.draws.append(Draw(key, "id", kind, str(number), ""))
        return number

    def involve(self, *teams: Team) -> None:
        """Count teams as named by this action. Call it before any roll."""
        for team in teams:
            if team.id not in self.teams:
                self._check_free(team)
                self.teams.append(team.id)

    def acting(self, plugin: str, function: Callable[..., K], *args: Any) -> K:
        outer, self.plugin = self.plugin, plugin
        try:
            return function(*args)
        finally:
            self.plugin = outer

    def fix_occasion(self, *subjects: str) -> str:
        """The season, the action, its teams and the lowest number not in use for them."""
        if self.occasion is None:
            who = ",".join(sorted(subjects or self.teams))
            stem = f"{self._season}/{self.action.command}/{who}"
            used = self._books.get_or_blank(f"occasion/{stem}", Occasions).used
            past = self._chance.past
            if past and past.occasion and past.occasion[0] == stem and past.occasion[1] not in used:
                number = past.occasion[1]
            else:
                free = (n for n in count(1) if n not in used)
                number = next(n for n in free if not (past and (stem, n) in past.reserved))
            used.append(number)
            self.occasion = (stem, number)
        return f"{self.occasion[0]}/{self.occasion[1]}"

    def free_occasion(self, stem: str, number: int) -> None:
        self._books.get_or_blank(f"occasion/{stem}", Occasions).used.remove(number)

    def _occasion(self) -> str:
        return self.fix_occasion()

    def _owner(self, about: Subject) -> Team | None:
        if isinstance(about, Player):
            teams = map(self.league.team, self.teams)
            return next((team for team in teams if about in team.players), None)
        return super()._owner(about)

    def _act(self, one: Implementation, call: Callable[[Any], Any], args: tuple[Any, ...]) -> Any:
        return self.acting(one.plugin, call, (self, *args))
