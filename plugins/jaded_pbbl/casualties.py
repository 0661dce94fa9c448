"""The Casualty table, the apothecary, Decay and Igor."""

from collections.abc import Iterator

from attrs import define

import tabletop_common as tabletop
from commish import Context, Match, Objection, Player, Rules, Team, View, hookimpl
from jaded_pbbl.charts import CASUALTY
from jaded_pbbl.draws import MOST_ROLLS
from jaded_pbbl.quirks.quirk import levels, quirks_of
from jaded_pbbl.records import Outlook
from tabletop_common import APOTHECARY, Casualty, Injury
from tabletop_common.hooks import treats_off_pitch

IGOR = "igor"


@define
class Igor:
    used: int = 0


def _roll(ctx: Context, player: Player, may_kill: bool = True) -> Injury:
    def once() -> Injury:
        for _ in range(MOST_ROLLS):
            injury = ctx.table(CASUALTY, player, title=f"Casualty roll for {player}")
            if may_kill or not injury.dead:
                break
        return injury

    for quirk, _ in quirks_of(ctx, player):
        if injury := quirk.casualty_roll(ctx, player, once):
            return injury
    return once()


def _rolls(ctx: Context, player: Player, may_kill: bool = True) -> list[Injury]:
    return [_roll(ctx, player, may_kill) for _ in range(2 if "Decay" in player.skills else 1)]


def treatable(view: View, player: Player) -> bool:
    refuses = levels(view, player, lambda quirk: quirk.refuses_treatment)
    return tabletop.STAR not in player.tags and not refuses


def _severity(injury: Injury) -> tuple[bool, bool, bool, int]:
    return injury.dead, bool(injury.lowers), injury.niggling, injury.misses


def _second_opinion(
    ctx: Context, team: Team, player: Player, injuries: list[Injury], may_kill: bool = True
) -> list[Injury]:
    """The apothecary rolls the worst again, and the coach picks. Badly Hurt then means cured."""
    first = max(injuries, key=_severity)
    second = _roll(ctx, player, may_kill)
    both = sorted({one.name: one for one in (first, second)}.values(), key=_severity)
    kept = ctx.ask("which injury", f"Which does {player} suffer?", both, team, player)
    cured = not (kept.lasting or kept.misses)
    verdict = "has him back in the reserves" if cured else f"settles on {kept.name}"
    ctx.say(f"The apothecary {verdict}")
    rest = list(injuries)
    rest.remove(first)
    return rest if cured else [kept, *rest]


def use_apothecary(ctx: Context, casualty: Casualty) -> None:
    """An apothecary has the casualty rolled again, and the coach picks either result."""
    if not treatable(ctx, casualty.player) or not tabletop.call_apothecary(ctx, casualty):
        return
    if casualty.told.apothecary == "cured":
        ctx.say(f"The apothecary cures {casualty.player}, as reported")
        casualty.injuries = []
    elif casualty.told.apothecary != "failed":
        casualty.injuries = _second_opinion(ctx, casualty.team, casualty.player, casualty.injuries)


def _regenerate(ctx: Context, team: Team, player: Player, label: str) -> bool:
    roll = ctx.roll("D6", label, player)
    whole = roll >= tabletop.regeneration_needs(ctx, ctx.match, team, player)
    ctx.say(f"{label.capitalize()}: {roll.told}, {'whole again' if whole else 'fails'}")
    return whole


def use_igor(ctx: Context, casualty: Casualty) -> None:
    """Igor has one failed Regeneration rolled again."""
    match, team, player = casualty.match, casualty.team, casualty.player
    igor = match.side(team).state(Igor)
    if (
        casualty.failed_to_regenerate
        and treatable(ctx, player)
        and match.has(team, IGOR) > igor.used
    ):
        worth_it = any(injury.lasting or injury.misses for injury in casualty.injuries)
        if ctx.confirm("use igor", f"Have Igor try again on {player}?", team, player, worth_it):
            igor.used += 1
            casualty.injuries = [] if _regenerate(ctx, team, player, "igor") else casualty.injuries


def hurt_off_the_pitch(ctx: Context, team: Team, player: Player, in_training: bool) -> None:
    """Before a match: Badly Hurt costs him that one, and anything worse the next as well."""
    injuries, outlook = _rolls(ctx, player, may_kill=not in_training), team.state(Outlook)
    on_call = team.has(APOTHECARY) and not outlook.apothecary_spent and treatable(ctx, player)
    treats_anyone = ctx.call(treats_off_pitch) and not ctx.rules.predate("0.3.0")
    if on_call and (treats_anyone or not in_training):
        prompt = f"Use the apothecary on {player}, and do without him in the match?"
        worth_it = any(injury.lasting for injury in injuries)
        if ctx.confirm("use apothecary", prompt, team, player, worth_it):
            outlook.apothecary_spent = True
            injuries = _second_opinion(ctx, team, player, injuries, may_kill=not in_training)
    if not injuries or (
        tabletop.regenerates(player) and _regenerate(ctx, team, player, "regenerate")
    ):
        return
    for injury in injuries:
        tabletop.inflict(ctx, player, injury)
        player.rule_out(injury.name, 1 + injury.misses)
    if any(injury.dead for injury in injuries):
        ctx.say(f"{player} is dead.")
        ctx.release(team, player, "dead")
        return
    ctx.say(f"{player} misses {'the match' if player.misses == 1 else f'{player.misses} matches'}")
    if match := ctx.league.match_of(team):
        side = match.side(team)
        side.bench(player, player.out_for)
        if player.id not in side.serving:
            side.serving.append(player.id)


@hookimpl
def injuries(rules: Rules) -> list[Injury]:
    return list(rules.rows(CASUALTY))


@hookimpl
def roll_injury(ctx: Context, casualty: Casualty) -> list[Injury]:
    return _rolls(ctx, casualty.player)


@hookimpl(codes=["no_treatment"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        for line in match.report_of(team).players:
            wanted = line.keys(tabletop.InjuryKeys).apothecary not in (None, False, "no")
            if wanted and line.id and not treatable(view, team.player(line.id)):
                message, fix = "the team's apothecary may not treat him.", "Take `apothecary` out."
                yield Objection("no_treatment", message, place=line.where, fix=fix)
