"""Cards that heal a casualty."""

from contextlib import suppress

from attrs import Factory, define

import tabletop_common as tabletop
from commish import Context, Player, Refused, Step, Team, hookimpl
from tabletop_common import Casualty, Injury, InjuryKeys
from third_edition.cards.deck import Play

HEALING = ("heal", "patch_up")


@define
class Remedies:
    """Healing that one side played on players whose injuries are still to come in the report."""

    waiting: dict[str, str] = Factory(dict)


def injuries_so_far(play: Play, team: Team, player: Player) -> list[Injury]:
    """What a player has suffered, by `match casualty` or in the report that is being read."""
    if case := tabletop.open_case(play.match, team, player):
        return case.injuries
    for line in play.match.report_of(team).players:
        if line.number == player.number and (named := line.keys(InjuryKeys).injury):
            with suppress(Refused):
                return [tabletop.injury_called(play.ctx, named)]
            return [Injury(roll=0, name=named, misses=1)]  # still to be rolled
    return []


def _cures(effect: str, injuries: list[Injury]) -> bool:
    return effect == "heal" or not any(injury.dead for injury in injuries)


def heal(play: Play) -> None:
    match, team = play.match, play.team

    def urgency(player: Player) -> list[bool]:
        injuries = injuries_so_far(play, team, player)
        if not injuries or not _cures(play.card.effect, injuries):
            return []
        return [injuries[0].dead, injuries[0].lasting, bool(injuries[0].misses)]

    player = play.chosen(team, sorted(play.lineup(team), key=urgency, reverse=True))
    case = tabletop.open_case(match, team, player)
    if case is None:
        match.side(team).state(Remedies).waiting[player.id] = play.card.effect
        play.say(f"it cancels whatever injury the report gives {player}")
    elif not _cures(play.card.effect, case.injuries):
        play.refuse(f"{player} is dead, and past its help.")
    else:
        case.injuries = []
        play.say(f"{player} is back in the reserves, none the worse")


def apply_remedy(ctx: Context, casualty: Casualty) -> None:
    """A healing card that was played on him cancels the injury that the report gives."""
    waiting = casualty.match.side(casualty.team).state(Remedies).waiting
    if casualty.match.report and casualty.injuries and casualty.player.id in waiting:
        effect = waiting.pop(casualty.player.id)
        cured = _cures(effect, casualty.injuries)
        ctx.say(f"The card {'heals' if cured else 'cannot help'} {casualty.player}")
        casualty.injuries = [] if cured else casualty.injuries


@hookimpl
def steps() -> Step:
    return Step("casualty", "healing_cards", apply_remedy, before="apothecary")
