"""The context: everything that an action, a step or an award can do."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any, Concatenate, TypeVar

from commish.engine.actions import Action, resolve
from commish.engine.choices import Subject
from commish.engine.dice import Rolling
from commish.engine.execution import Execution
from commish.engine.refusing import Refusing, stopping
from commish.engine.rules import composition_of
from commish.engine.shirts import shirt_for
from commish.engine.view import P, View
from commish.errors import CORE, Objection
from commish.formats.sections import Section
from commish.formats.strict import structure
from commish.hooks import income, rosters
from commish.loading.commands import Command
from commish.loading.tables import R, Table
from commish.model.catalogue import Position, Trade
from commish.model.coaches import Coach
from commish.model.dice import Roll
from commish.model.journal import Payment, Told
from commish.model.lines import Lines, caveat
from commish.model.matches import Match
from commish.model.state import to_plain
from commish.model.teams import Player, Team

K = TypeVar("K")
# A correction finds a match's start and its report by these commands' entries.
_OWN_ENTRY = ("match start", "match finish", "match cancel", "results import")


class Context(View, Rolling, Refusing):
    """All that a rule can do in an action. What it does is kept in the `Execution` behind it."""

    def __init__(self, run: Execution, now: datetime) -> None:
        super().__init__(run.rules, run.league, now)
        self._run = self._turn = run
        self.view = View(run.rules, run.league, now)
        self._firsts = {"rules": run.rules, "view": self.view}
        self.action = run.action
        self.match: Match | None = None
        """The match that the journal files this action under."""
        self.summary = ""
        """The entry's line in the log, if the first of the story will not do."""

    @property
    def plugin(self) -> str:
        """The plugin whose code is running."""
        return self._run.plugin

    @property
    def actor(self) -> Coach | None:
        """The coach who gave the command. None is the commissioner, or a deputy."""
        actor = self._run.actor
        return Coach(actor.id, actor.name) if actor else None

    @property
    def teams(self) -> list[str]:
        """The ids of the teams that the action names."""
        return list(self._run.teams)

    @property
    def story(self) -> list[Told]:
        """What has been told so far."""
        return list(self._run.story)

    # The story

    def say(self, text: str) -> None:
        if self._run.chance.watched:
            self._run.story.append(Told(text, self.plugin))

    def aside(self, text: str) -> None:
        """Help with the next question. It is no part of the story."""
        self._run.story.append(Told(text, self.plugin, aside=True))

    def heading(self, text: str) -> None:
        self._run.story.append(Told(text, self.plugin, heading=True))

    def suggest(self, command: Command | str, **fields: Any) -> None:
        """Offer a command as what to do next. See `suggestion`."""
        if self._run.advising:
            suggestion = self.suggestion(command, **fields)
            if suggestion not in self._run.suggestions:
                self._run.suggestions.append(suggestion)

    def working(self, lines: Lines, money: bool = True) -> str:
        """As a view's, but only the total when nobody is watching."""
        return super().working(lines, money) if self.watched else str(lines.total)

    def roll_on(
        self, table: Table[R], about: Subject = None, doubles: bool = False, once: str = ""
    ) -> Roll:
        """Roll a table's dice, for a rule that tells the result itself. See `look_up`."""
        dice = self.rules.loaded(table).dice
        if dice is None:
            raise TypeError(f"the table {table.name} is not one to roll on")
        return self.roll(dice.name, table.name.replace("_", " "), about, doubles, once)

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

    # Money and players

    def pay(
        self,
        amount: int,
        why: str,
        *,
        to: Team | Player | None = None,
        by: Team | None = None,
        where: str = "",
        or_owe: bool = False,
    ) -> None:
        """Move money to a team, from a team, between two, or from a team to one of its players.

        It goes in the ledger. To have it in the story too, `say` so. A team that has too little
        is refused; with `or_owe`, the rest becomes a debt.
        """
        if not isinstance(amount, int) or amount < 0 or (by is None and not isinstance(to, Team)):
            raise ValueError("pay takes a whole amount of 0 or more, and a team as `to` or `by`")
        if by is not None and amount:
            self._costs(by)
        if by is not None and or_owe and amount > by.treasury:
            borrow(self, by, amount - by.treasury, f"owed for {why}")
        elif by is not None and amount > max(0, by.treasury):
            has = f"has {self.money(by.treasury)}" if by.treasury > 0 else "has nothing left"
            has += f", owes {self.money(by.debt)}," if by.debt else ""
            message = f"{by} {has} and needs {self.money(amount)} for {why}."
            self.require([Objection("cannot_afford", message)], where)
            if self._run.waives("cannot_afford"):
                borrow(self, by, amount - by.treasury, f"owed for {why}")
        for team, change in ((by, -int(amount)), (to, int(amount))):
            if isinstance(team, Team) and change:
                player = to.id if isinstance(to, Player) else None
                self.call(income.paid, team, book(self, team, change, why, player))
        if isinstance(to, Team) and (repaid := min(to.debt, to.treasury, amount)) > 0:
            borrow(self, to, -repaid, "debt repaid")

    def recruit(self, position: Position, name: str | None = None, about: Subject = None) -> Player:
        """A new player who has no team yet. Without a name, he is called after his shirt."""
        return position.rookie(self.new_id("player", about), name or "")

    def shirt_for(self, team: Team, player: Player) -> int:
        """The number that `sign` will give him."""
        reserved = self.call(rosters.reserved_numbers, team)
        return shirt_for(self._run.chance.past, team, player, reserved)

    def sign(self, team: Team, player: Player, why: str, where: str = "") -> None:
        """Put a player on a team. He keeps his number if it is free."""
        self._run.registrar.part_from_past(player)
        player.number = self.shirt_for(team, player)
        player.name = player.name or f"{player.position} {player.number}"
        player.left = ""
        self.require(self.call(rosters.check_signing, team, player, why), where)
        team.players = sorted([*team.players, player], key=lambda one: one.number)
        self.call(rosters.signed, team, player, why)

    def release(self, team: Team, player: Player, why: str) -> None:
        """Take a player off a team. He stays among its former players."""
        self._costs(team)
        self.require(self.call(rosters.check_release, team, player, why))
        team.players = [other for other in team.players if other is not player]
        player.left = why
        self._run.registrar.archive(team, player)
        self.call(rosters.released, team, player, why)

    def trade_agreed(self, trade: Trade) -> None:
        """Tell the plugins of a trade that is about to be done."""
        self.call(rosters.trade_agreed, trade)

    def traded(self, trade: Trade) -> None:
        """Tell the plugins of a trade that `objections_to_trade` passed and that is now done."""
        self.call(rosters.traded, trade)

    # Other rules

    def tell(self, spec: Callable[Concatenate[Any, P], None], *args: P.args, **_: P.kwargs) -> None:
        """Call a hook that is only told, and whose spec does not say so."""
        self._call(spec, args, "told")

    def run(self, sequence: str, subject: object) -> None:
        """Run each step of a sequence."""
        for slot in self.rules.sequences[sequence]:
            if slot.step:
                self._run.acting(slot.plugin, slot.step.run, self, subject)

    def do(self, action: Action) -> dict[str, Any]:
        """Run another action as part of this one, with all its checks. Returns its `data`.

        The two are one entry, and stand or fall together. Who may run the inner one is not asked.
        """
        run, composition = self._run, composition_of(self.rules)
        if action.command in _OWN_ENTRY:
            raise TypeError(f'"{action.command}" needs an entry of its own, so `do` cannot run it')
        plugin, _ = self.rules.commands.get(composition.name_of(type(action)), (self.plugin, None))
        # Its names are about to become ids, and the caller may want his own object again.
        action = structure(to_plain(action), type(action), action.command)
        outer, match = (self.action, self.summary, run.options), self.match
        self.action = action
        run.options = Section(extra=getattr(action, "extra", {}), where=action.command)
        try:
            with stopping(run):
                self.involve(*resolve(self.view, action))
                self.require(composition.keys.sift(action.command, run.options))
                data = run.acting(plugin, action.run, self)
            return dict(data or {})
        finally:
            self.action, self.summary, run.options = outer
            self.match = match or self.match

    def follow_up(self, team: Team, action: Action) -> None:
        """Have a team do something once this action is committed. If it waits, only he waits."""
        if composition_of(self.rules).name_of(type(action)) not in self.rules.commands:
            raise LookupError(f'"{action.command}" is missing from its plugin\'s `commands` hook')
        if (team, action) not in self._run.follow_ups:
            self._run.follow_ups.append((team, action))

    def keys(self, cls: type[K]) -> K:
        """The options that a plugin added to the running command."""
        return self._run.options.keys(cls)

    def ask_consent(self, *teams: Team) -> None:
        """If a coach gave the command, it waits for these teams to agree, before any more dice."""
        if self._run.consents:
            self._run.consents.due += teams

    def _costs(self, team: Team) -> None:
        # Whatever comes of a match was agreed to when the match was.
        if self.match is None:
            self.ask_consent(team)

    def involve(self, *teams: Team) -> None:
        """Count teams as named by this action. Call it before any roll."""
        for team in teams:
            if team.id not in self._run.teams:
                self._run.check_free(team)
                self._run.teams.append(team.id)


def execution_of(ctx: Context) -> Execution:
    """For Commish's own commands, as `composition_of` is."""
    return ctx._run  # noqa: SLF001


def today_for(ctx: Context, document: str, field: str) -> date | None:
    """A date to store, unless the entry is being run again and is from before that was kept."""
    past = execution_of(ctx).chance.past
    then = past.after(document) if past else None
    return None if then and not then.get(field) else ctx.now.date()


def have_consent(ctx: Context) -> None:
    """Now, and not only when a die is about to be rolled."""
    ctx._settle_consents()  # noqa: SLF001


def settle_questions(ctx: Context) -> None:
    """At an action's end. Nobody is asked to agree to what its author did not answer."""
    ctx._check_saved_answers()  # noqa: SLF001
    ctx._settle_consents()  # noqa: SLF001


def book(ctx: Context, team: Team, change: int, why: str, player: str | None = None) -> Payment:
    """Write one line of a team's ledger, unchecked."""
    run, match = execution_of(ctx), ctx.match.id if ctx.match else None
    team.treasury += change
    run.documents.payments.append(
        Payment(team.id, change, why, run.plugin, run.season, match, player)
    )
    return run.documents.payments[-1]


def borrow(ctx: Context, team: Team, amount: int, why: str) -> None:
    """Add to a team's debt, or pay some of it off. It is no income, so no rule is told of it."""
    book(ctx, team, amount, why).plugin = CORE
    team.debt += amount
    owing = f"owe {ctx.money(team.debt)}, which income pays first" if team.debt else "owe nothing"
    paid = f" repay {ctx.money(-amount)}, and" if amount < 0 else ""
    execution_of(ctx).rulings.append(Told(f"{team}{paid} now {owing}.", CORE))
