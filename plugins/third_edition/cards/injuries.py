"""Cards that put an opponent out of a match, and cards that heal a casualty."""

from contextlib import suppress

from attrs import Factory, define

import tabletop_common as tabletop
from commish import Context, Player, Refused, Step, Team, hookimpl
from tabletop_common import Casualty, Injury, InjuryKeys
from third_edition.casualties import SERIOUS_INJURY
from third_edition.deck import CURED, Play

HEALING = ("heal", "patch_up")


@define
class Remedies:
    """Healing that one side played on players whose injuries are still to be recorded."""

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
        play.say(f"it cancels the next injury that is recorded for {player}")
    elif not _cures(play.card.effect, case.injuries):
        play.refuse(f"{player} is dead, and past its help.")
    else:
        case.injuries = []
        play.say(f"{player} is back in the reserves, none the worse")


def apply_remedy(ctx: Context, casualty: Casualty) -> None:
    """A healing card that was played on him cancels the injury."""
    waiting = casualty.match.side(casualty.team).state(Remedies).waiting
    in_time = casualty.match.report or not ctx.rules.predate("0.3.0")
    if in_time and casualty.injuries and casualty.player.id in waiting:
        effect = waiting.pop(casualty.player.id)
        cured = _cures(effect, casualty.injuries)
        ctx.say(f"The card {'heals' if cured else 'cannot help'} {casualty.player}")
        casualty.injuries = [] if cured else casualty.injuries


@hookimpl
def steps() -> Step:
    return Step("casualty", "healing_cards", apply_remedy, before="apothecary")


def at_risk(play: Play) -> list[Player]:
    """The opponents whom chance can pick. After the game, not those who died in it or sat out."""
    team = play.opponent
    if play.details.player:
        return play.lineup(team)
    return [
        player
        for player in play.present(team)
        if not any(one.dead for one in injuries_so_far(play, team, player))
    ]


def _keep_out(play: Play, player: Player) -> str:
    """Out of this match; but a report decides who played, so a victim drawn now misses the next."""
    if play.afterwards and player.number not in play.details.player:
        player.rule_out(play.card.name)
        return "misses the next match"
    play.match.side(play.opponent).bench(player, play.card.name)
    return "misses this match"


def flu(play: Play) -> None:
    well = at_risk(play)
    ill = play.named(play.opponent, well)
    if len(ill) > (play.details.roll or max(play.ctx.totals(play.card.dice))):
        play.refuse(f"it falls on {play.details.roll or play.card.dice} players, not {len(ill)}.")
    if play.details.roll or not ill:
        number, told = play.roll()
        play.say(told)
        while len(ill) < min(number, len(well)):
            rest = [player for player in well if player not in ill]
            ill.append(play.ctx.pick("card victim", rest, play.opponent))
    for player in ill:
        play.say(f"{player} of {play.opponent} {_keep_out(play, player)}")


def practice_injury(play: Play) -> None:
    ctx, team, details = play.ctx, play.opponent, play.details
    player = play.drawn(team, at_risk(play))
    injury = ctx.look_up(SERIOUS_INJURY, details.roll).name if details.roll else details.choice
    if injury != CURED:
        told = InjuryKeys(injury=injury or "serious", apothecary="no" if play.afterwards else None)
    elif tabletop.apothecaries_left(play.match, team):
        told = InjuryKeys(injury="Badly Hurt", apothecary="cured")
    else:
        play.refuse(f"{team} had no apothecary to cure him.")
    casualty = Casualty(play.match, team, player, told, settled=play.afterwards)
    # Not `suffer`: this is the match that he misses, and it lasts even if that is called off.
    ctx.run("casualty", casualty)
    for hurt in casualty.injuries:
        if hurt.dead or not hurt.misses:
            play.refuse(f"it gives a serious injury, and {hurt.name} is not one.")
        tabletop.inflict(ctx, player, hurt)
        when = _keep_out(play, player)
        player.rule_out(hurt.name)
        if player.id in play.match.side(team).absent:
            play.match.side(team).serving.append(player.id)
        play.say(f"{player} of {team} has a {hurt.name} and {when}")


def press_gang(play: Play) -> None:
    player = play.drawn(play.opponent, at_risk(play))
    roll, told = play.roll()
    fate = "misses the first half" if roll <= 2 else _keep_out(play, player)
    if roll >= 5:
        player.rule_out(play.card.name, player.misses + 1)
        fate += " and the one after"
    play.say(f"{told}, {player} of {play.opponent} {fate}")


def foul(play: Play) -> None:
    team = play.opponent
    unhurt = [p for p in play.present(team) if not tabletop.open_case(play.match, team, p)]
    player = play.chosen(team, unhurt)
    roll, told = play.roll()
    injury = Injury(roll=roll, name=play.card.name, misses=int(roll >= 3), dead=roll >= 5)
    play.say(f"{told}, {player} of {team} is carried off: {injury.effect}")
    settled = play.afterwards and play.details.roll is not None
    casualty = Casualty(play.match, team, player, injuries=[injury], settled=settled)
    tabletop.suffer(play.ctx, casualty)
