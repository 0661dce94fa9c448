"""Injuries during a game: the table, a Reroll and the Dok."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from attrs import evolve, frozen

from commish import (
    Context,
    Keys,
    Match,
    Objection,
    OneOf,
    Player,
    Refused,
    Team,
    TeamReport,
    View,
    find,
    hookimpl,
)
from team_manager_cards import charts
from team_manager_cards.charts import Injury
from team_manager_cards.decks import Hurt, bring_on_substitute, dugout_of
from team_manager_cards.lasting_injuries import take_effect
from team_manager_cards.locker import DOK, REROLLS

ROLL = "roll"


def _injury_names(view: View, _: object) -> list[str]:
    return [*(row.name for row in view.rows(charts.INJURY)), ROLL]


@frozen(kw_only=True)
class InjuryKeys:
    injury: Annotated[str, OneOf(_injury_names)] = ""
    """A result of the Injury table by name, or "roll" to have that table rolled. In a report a
    named result is final."""


@frozen
class Patient:
    """A player who has been hurt, and what his manager can spend on him."""

    ctx: Context
    match: Match
    team: Team
    player: Player

    def spend(self, item: str, prompt: str, usually: bool) -> bool:
        ctx, team, used = self.ctx, self.team, dugout_of(self.match, self.team).used
        left = self.match.has(team, item) - used.get(item, 0)
        if left < 1 or not ctx.confirm(f"use {item}", prompt, team, self.player, usually):
            return False
        used[item] = used.get(item, 0) + 1
        name = ctx.items(team)[item].name
        ctx.say(f"{team} use a {name}, and have {left - 1} left for this game.")
        return True

    def rerolls(self, usually: bool) -> bool:
        return self.spend(REROLLS, "Use a Reroll on that, if one is left?", usually)

    def check(self) -> bool:
        """Whether the die sends him to the Injury table."""
        [face] = charts.roll(self.ctx, 1, "injury check", self.player)
        verdict = "and it is bad" if face == charts.X else "nothing lasting"
        self.ctx.say(f"{self.player} of {self.team} is injured: {face}, {verdict}")
        return face == charts.X

    def roll_injury(self) -> Injury:
        title = f"Injury to {self.player} of {self.team}"
        injury = charts.roll_on(self.ctx, charts.INJURY, title, self.player)
        if injury.harms and self.rerolls(usually=bool(injury.loses)):
            return charts.roll_on(self.ctx, charts.INJURY, title, self.player)
        return injury

    def treat(self, hurt: Hurt) -> Hurt:
        prompt = f"{self.player}: {hurt.name}. Call the Dok?"
        if not (hurt.harms and self.spend(DOK, prompt, usually=True)):
            return hurt
        result = charts.roll_on(self.ctx, charts.DOK, "The Dok", self.player)
        if result.misses != 0 and self.rerolls(usually=result.misses is None and bool(hurt.loses)):
            result = charts.roll_on(self.ctx, charts.DOK, "The Dok", self.player)
        if result.misses is None:
            return hurt
        return Hurt(hurt.player, f"{hurt.name}, treated", result.misses)


def injure(
    ctx: Context, match: Match, team: Team, player: Player, named: str = ROLL, final: bool = False
) -> None:
    patient, dugout = Patient(ctx, match, team, player), dugout_of(match, team)
    if named.strip().lower() == ROLL:
        injury, final = patient.roll_injury(), False
    else:
        injury = find(named, ctx.rows(charts.INJURY), "injury")
        ctx.say(f"Injury to {player} of {team}: {injury.name}")
    hurt = Hurt(player.id, injury.name, injury.misses, injury.loses)
    dugout.hurt.append(hurt if final else patient.treat(hurt))
    if match.report is None:
        dugout.deck.remove(player.id)
        bring_on_substitute(ctx, match, team, player)


def settle_injuries(ctx: Context, match: Match) -> None:
    """The report's injuries are dealt with, and every injury takes its lasting effect."""
    for team in match.teams:
        for line in match.report_of(team).players:
            if named := line.keys(InjuryKeys).injury:
                injure(ctx, match, team, team.player(line.id), named, final=True)
        take_effect(ctx, match, team)


@hookimpl
def player_notes(view: View, team: Team, player: Player) -> Iterator[str]:
    if match := view.league.match_of(team):
        for hurt in dugout_of(match, team).hurt:
            if hurt.player == player.id:
                yield f"OUT: {hurt.name}, in match {match.id}"


@hookimpl
def keys() -> Iterator[Keys]:
    yield Keys("report.player", InjuryKeys, blanks=("injury",))
    yield Keys("match casualty", InjuryKeys)


@hookimpl
def casualty(ctx: Context, match: Match, team: Team, player: Player) -> bool:
    if player.id not in dugout_of(match, team).deck:
        message = f"{player} is not in the deck: he is on the bench, or hurt already."
        ctx.refuse("not_in_deck", message, waivable=False)
    dugout_of(match, team).tackled = not ctx.rules.predate("0.3.0")
    named, patient = ctx.keys(InjuryKeys).injury, Patient(ctx, match, team, player)
    bad = bool(named) or patient.check()
    if bad and not named and patient.rerolls(usually=False):
        bad = patient.check()
    if bad:
        injure(ctx, match, team, player, named or ROLL)
    return True


def _read_players(team: Team, typed: str) -> list[Player]:
    return [team.player(word) for word in typed.replace(",", " ").split() if word.lower() != "none"]


def _read_injury(view: View, typed: str) -> str:
    if typed.strip().lower() == ROLL:
        return ROLL
    return find(typed, view.rows(charts.INJURY), "injury").name


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    prompt = f"Who of {team} went to the Injury table, and is not yet recorded? Their numbers."
    for player in ctx.ask_text("hurt", prompt, partial(_read_players, team), team, default="none"):
        prompt = f'What did {player} suffer? An injury, or "{ROLL}".'
        injury = ctx.ask_text("injury", prompt, partial(_read_injury, ctx), team, player, ROLL)
        report.line(player.number).extra["injury"] = injury


@hookimpl(codes=["already_hurt", "unknown_injury"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        for line in match.report_of(team).players:
            if named := line.keys(InjuryKeys).injury:
                try:
                    _read_injury(view, named)
                except Refused as refused:
                    yield from (evolve(one, place=line.where, plugin="") for one in refused.reasons)
                if any(hurt.player == line.id for hurt in dugout_of(match, team).hurt):
                    message = "his injury is recorded."
                    yield Objection("already_hurt", message, place=line.where, fix="Take it out.")
