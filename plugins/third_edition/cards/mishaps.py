"""Cards that put an opponent out of a match: illness, injury and the press gang."""

import tabletop_common as tabletop
from commish import Player
from tabletop_common import Casualty, Injury, InjuryKeys
from third_edition.cards.deck import Play
from third_edition.cards.healing import injuries_so_far
from third_edition.casualties import SERIOUS_INJURY


def at_risk(play: Play) -> list[Player]:
    """The opponents whom chance can pick. After the game, not those who died in it or sat out."""
    team = play.opponent
    if play.details.player:
        return play.lineup(team)
    absent = [line.number for line in play.match.report_of(team).players if line.absent]
    return [
        player
        for player in play.lineup(team)
        if player.number not in absent
        and not any(one.dead for one in injuries_so_far(play, team, player))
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
    if injury != "cured":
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
    unhurt = [p for p in play.lineup(team) if not tabletop.open_case(play.match, team, p)]
    player = play.chosen(team, unhurt)
    roll, told = play.roll()
    injury = Injury(roll=roll, name=play.card.name, misses=int(roll >= 3), dead=roll >= 5)
    play.say(f"{told}, {player} of {team} is carried off: {injury.effect}")
    settled = play.afterwards and play.details.roll is not None
    casualty = Casualty(play.match, team, player, injuries=[injury], settled=settled)
    tabletop.suffer(play.ctx, casualty)
