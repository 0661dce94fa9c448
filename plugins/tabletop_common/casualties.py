"""A casualty, from the roll to the roster. Nothing lasting happens until the match is finished."""

from collections.abc import Iterator
from functools import partial

from attrs import Factory, define, evolve

from commish import (
    Context,
    Match,
    Objection,
    Player,
    Refused,
    Rules,
    Step,
    Team,
    TeamReport,
    View,
    caveat,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.editions import edition_of
from tabletop_common.injuries import Injury, inflict, injury_called
from tabletop_common.options import TabletopOptions
from tabletop_common.reports import ROLL, InjuryKeys, ask_players, in_a_line
from tabletop_common.staff import APOTHECARY

_REGENERATION = {"Regenerate", "Regeneration"}


@define
class Casualty:
    """The subject of the 'casualty' sequence."""

    match: Match
    team: Team
    player: Player
    told: InjuryKeys = Factory(InjuryKeys)
    """What the report or the command said of it."""
    injuries: list[Injury] = Factory(list)
    """Empty until it is rolled, and again once he is healed."""
    settled: bool = False
    """The coaches dealt with it at the table: offer no treatment that they did not mention."""
    failed_to_regenerate: bool = False
    regenerated: bool = False
    """Where that is rolled before the injury: there is none to roll."""

    def spare(self, ctx: Context, why: str) -> None:
        """He still leaves this match, and is as good as new for the next."""
        self.injuries = [injury_called(ctx, "badly hurt")]
        ctx.say(f"{self.player} suffers nothing lasting: {why}.")


@define
class Case:
    player: str
    injuries: list[Injury]
    """Empty if he was healed."""


@define
class Infirmary:
    """One side's casualties in one match."""

    cases: list[Case] = Factory(list)
    apothecaries_used: int = 0
    niggled: dict[str, int] = Factory(dict)
    """For each player whom niggles keep out, how many of them flared up."""


def _says_yes(told: bool | str | None) -> bool:
    return told not in (None, False, "no")


def regenerates(player: Player) -> bool:
    return not _REGENERATION.isdisjoint(player.skills)


def regeneration_needs(view: View, match: Match | None, team: Team, player: Player) -> int:
    needed = view.call(hooks.regeneration_roll, match, team, player)
    return needed or view.options(TabletopOptions).regenerate_on


def apothecaries_left(match: Match, team: Team) -> int:
    return match.has(team, APOTHECARY) - match.side(team).state(Infirmary).apothecaries_used


def open_case(match: Match, team: Team, player: Player) -> Case | None:
    """The casualty that has put a player out of this match, if any has."""
    cases = match.side(team).state(Infirmary).cases
    return next((case for case in cases if case.player == player.id and case.injuries), None)


def suffer(ctx: Context, casualty: Casualty) -> None:
    """Take a casualty through the 'casualty' sequence, and note what is left of it."""
    ctx.run("casualty", casualty)
    case = Case(casualty.player.id, casualty.injuries)
    casualty.match.side(casualty.team).state(Infirmary).cases.append(case)


def find_injury(ctx: Context, casualty: Casualty) -> None:
    """The injury is rolled, unless it was named."""
    named = casualty.told.injury.strip().lower()
    if named not in ("", ROLL):
        casualty.injuries = [injury_called(ctx, casualty.told.injury)]
    if not casualty.injuries or casualty.injuries[0].unfinished:
        rolled = ctx.call(hooks.roll_injury, casualty)
        casualty.injuries, casualty.settled = rolled or [], False
    elif named:
        ctx.say(f"Casualty, {casualty.player} of {casualty.team}: {casualty.injuries[0].name}")


def regenerate(ctx: Context, casualty: Casualty) -> None:
    """A player with the skill may shake the injury off."""
    told, player = casualty.told.regenerate, casualty.player
    if not casualty.injuries or not regenerates(player) or told in (False, "no"):
        return
    if told in (True, "yes"):
        ctx.say(f"{player} regenerates, as reported")
        casualty.injuries = []
    elif told == ROLL or not casualty.settled:
        needed = regeneration_needs(ctx, casualty.match, casualty.team, player)
        if needed > 6:
            ctx.say(f"{player} cannot regenerate")
            return
        roll = ctx.roll("D6", "regenerate", player)
        casualty.failed_to_regenerate = roll < needed
        if casualty.failed_to_regenerate:
            ctx.say(f"Regenerate, on {needed}+: {roll.told}, fails")
        else:
            ctx.say(f"Regenerate, on {needed}+: {roll.told}, whole again")
            casualty.injuries = []


def call_apothecary(ctx: Context, casualty: Casualty) -> bool:
    """Whether an apothecary is used on this casualty. If so, he is spent."""
    match, team, told = casualty.match, casualty.team, casualty.told.apothecary
    if not casualty.injuries or told in (False, "no") or apothecaries_left(match, team) < 1:
        return False
    if told is None:
        what = " and ".join(f"{one.name} ({one.effect})" for one in casualty.injuries)
        worth_it = any(one.lasting or one.misses or one.unfinished for one in casualty.injuries)
        prompt = f"{casualty.player}: {what}. Use the apothecary?"
        if casualty.settled or not ctx.confirm(
            "use apothecary", prompt, team, casualty.player, worth_it
        ):
            return False
    match.side(team).state(Infirmary).apothecaries_used += 1
    return True


def settle_casualties(ctx: Context, match: Match) -> None:
    """The report's casualties are dealt with, and every casualty takes its lasting effect."""
    for team in match.teams:
        said = [(line, line.keys(InjuryKeys)) for line in match.report_of(team).players]
        # Those whom the report gives the apothecary come first, or another might use him up.
        said.sort(key=lambda pair: not _says_yes(pair[1].apothecary))
        for line, told in said:
            if told.injury and not open_case(match, team, player := team.player(line.id)):
                suffer(ctx, Casualty(match, team, player, told, settled=True))
    for team in match.teams:
        for case in match.side(team).state(Infirmary).cases:
            player = ctx.league.player(team, case.player)
            _take_effect(ctx, Casualty(match, team, player, injuries=case.injuries))


def _take_effect(ctx: Context, casualty: Casualty) -> None:
    team, player = casualty.team, casualty.player
    for injury in casualty.injuries:
        stats = dict(player.stats)
        inflict(ctx, player, injury)
        player.rule_out(injury.name, injury.misses)
        floor = " (it can fall no further)" if injury.lowers and stats == player.stats else ""
        if injury.dead:
            ctx.say(f"{player} of {team} is dead.")
        elif injury.misses or injury.lasting:
            effect = injury.effect + floor + caveat(injury.source)
            ctx.say(f"{player} of {team}, {injury.name}: {effect}")
    ctx.call(hooks.injured, casualty.match, casualty)
    if any(injury.dead for injury in casualty.injuries) and player in team.players:
        ctx.release(team, player, "dead")


def _check(
    view: View, match: Match, team: Team, player: Player, told: InjuryKeys
) -> Iterator[Objection]:
    named = None
    if told.injury.strip().lower() not in ("", ROLL):
        try:
            named = injury_called(view, told.injury)
        except Refused as refused:
            yield from refused.reasons
    case = open_case(match, team, player)
    recorded = any(one.player == player.id for one in match.side(team).state(Infirmary).cases)
    if case and (named is None or named.name != case.injuries[0].name or not match.report):
        yield Objection("already_hurt", f"{player} is a casualty already: {case.injuries[0].name}.")
    elif recorded and not case and match.report:
        message = f"{player} was recorded as a casualty, and healed."
        fix = "Take `injury` out; or, if he was hurt again, record that with `match casualty`."
        yield Objection("already_healed", message, fix=fix)
    if _says_yes(told.regenerate) and not regenerates(player):
        fix = "Take `regenerate` out."
        yield Objection("cannot_regenerate", f"{player} cannot regenerate.", fix=fix)
    elif told.regenerate in (True, "yes") and regeneration_needs(view, match, team, player) > 6:
        message = f"{player} cannot regenerate in this match."
        yield Objection("cannot_regenerate", message, fix="Take `regenerate` out.")


def _check_apothecaries(match: Match, team: Team, told: list[InjuryKeys]) -> Iterator[Objection]:
    wanted = sum(_says_yes(one.apothecary) for one in told)
    if wanted > (left := max(0, apothecaries_left(match, team))):
        message = f"{team} has {left} apothecary to use here, not {wanted}."
        yield Objection("no_apothecary", message, fix="Take `apothecary` out.")


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if not edition_of(rules).own_casualty_steps:
        yield Step("casualty", "injury", find_injury)
        yield Step("casualty", "regenerate", regenerate)


@hookimpl(specname="casualty")
def casualty_in_play(ctx: Context, match: Match, team: Team, player: Player) -> bool:
    told = ctx.keys(InjuryKeys)
    ctx.require(
        [*_check(ctx, match, team, player, told), *_check_apothecaries(match, team, [told])]
    )
    suffer(ctx, Casualty(match, team, player, told))
    case = open_case(match, team, player)
    effects = "; ".join(injury.effect for injury in case.injuries) if case else ""
    ctx.say(f"{player} is out of this match: {effects}." if case else f"{player} may play on.")
    return True


@hookimpl(
    codes=["already_healed", "already_hurt", "cannot_regenerate", "no_apothecary", "no_injury"]
)
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        part = match.report_of(team)
        said = [line.keys(InjuryKeys) for line in part.players]
        found = [] if match.lining_up else [(part.where, _check_apothecaries(match, team, said))]
        for line, told in zip(part.players, said, strict=True):
            if line.id and told.injury:
                found.append((line.where, _check(view, match, team, team.player(line.id), told)))
            elif not told.injury and (told.apothecary or told.regenerate):
                message = "he is treated for no `injury`."
                yield Objection("no_injury", message, place=line.where, fix="Add it.")
        for where, objections in found:
            yield from (evolve(one.at(where), plugin="") for one in objections)


def _read_injury(view: View, typed: str) -> str:
    return ROLL if typed.strip().lower() == ROLL else injury_called(view, typed).name


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if in_a_line(ctx):
        return
    prompt = f"Who of {team} was carried off, and is not yet recorded? Shirt numbers."
    for player in dict.fromkeys(ask_players(ctx, match, team, "hurt", prompt)):
        if not open_case(match, team, player):
            prompt = f'What did {player} suffer? An injury, "badly hurt", "dead" or "{ROLL}".'
            injury = ctx.ask_text("injury", prompt, partial(_read_injury, ctx), team, player, ROLL)
            report.line(player.number).extra["injury"] = injury


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    infirmary = match.side(team).state(Infirmary)
    for case in infirmary.cases:
        if case.injuries:
            yield f"Carried off: {view.league.player(team, case.player)} ({case.injuries[0].name})"
    if infirmary.apothecaries_used:
        yield "The apothecary has been used."
