"""Cards that fall on one player."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import Factory, define

import tabletop_common as tabletop
from commish import (
    Action,
    Context,
    Match,
    Player,
    PlayerRef,
    Refused,
    Step,
    Team,
    TeamRef,
    View,
    hookimpl,
    owe_advances,
    quoted,
)
from tabletop_common import Casualty, Injury, InjuryKeys
from third_edition.advancement import PEAKED
from third_edition.cards.deck import Effect, Play, played
from third_edition.casualties import SERIOUS_INJURY
from third_edition.options import Options
from third_edition.pre_match import roll_niggles_of

HELMET = "magic helmet"
HEALING = ("heal", "patch_up")


@define
class Jail:
    bail: int = 0


@define
class Remedies:
    """Healing that one side played on players whose injuries are still to come in the report."""

    waiting: dict[str, str] = Factory(dict)


def _lineup(play: Play, team: Team) -> list[Player]:
    return play.ctx.league.lineup(play.match, team)


def _hurts(play: Play, team: Team, player: Player) -> list[Injury]:
    """What a player has suffered, by `match casualty` or in the report that is being read."""
    if case := tabletop.open_case(play.match, team, player):
        return case.injuries
    for line in play.match.report_of(team).players:
        if line.number == player.number and (named := line.keys(InjuryKeys).injury):
            with suppress(Refused):
                return [tabletop.injury_called(play.ctx, named)]
            return [Injury(roll=0, name=named, misses=1)]  # still to be rolled
    return []


def _at_risk(play: Play) -> list[Player]:
    """The opponents whom chance can pick. After the game, not those who died in it or sat out."""
    team = play.opponent
    if play.details.player:
        return _lineup(play, team)
    absent = [line.number for line in play.match.report_of(team).players if line.absent]
    return [
        player
        for player in _lineup(play, team)
        if player.number not in absent and not any(one.dead for one in _hurts(play, team, player))
    ]


def _keep_out(play: Play, player: Player) -> str:
    """Out of this match; but a report decides who played, so a victim drawn now misses the next."""
    if play.afterwards and player.number not in play.details.player:
        player.rule_out(play.card.name)
        return "misses the next match"
    play.match.side(play.opponent).bench(player, play.card.name)
    return "misses this match"


def _peak(play: Play) -> None:
    team = play.opponent
    player = play.chosen(
        team, [p for p in team.players if tabletop.gains_experience(play.ctx, team, p)]
    )
    player.tags.append(PEAKED)
    play.say(f"{player} of {team} will gain no more SPPs")


def _flu(play: Play) -> None:
    well = _at_risk(play)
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


def _practice_injury(play: Play) -> None:
    ctx, team, details = play.ctx, play.opponent, play.details
    player = play.drawn(team, _at_risk(play))
    injury = ctx.look_up(SERIOUS_INJURY, details.roll).name if details.roll else details.choice
    if injury == "cured" and not tabletop.apothecaries_left(play.match, team):
        play.refuse(f"{team} had no apothecary to cure him.")
    told = (
        InjuryKeys(injury="Badly Hurt", apothecary="cured")
        if injury == "cured"
        else InjuryKeys(injury=injury or "serious", apothecary="no" if play.afterwards else None)
    )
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


def _press_gang(play: Play) -> None:
    player = play.drawn(play.opponent, _at_risk(play))
    roll, told = play.roll()
    fate = "misses the first half" if roll <= 2 else _keep_out(play, player)
    if roll >= 5:
        player.rule_out(play.card.name, player.misses + 1)
        fate += " and the one after"
    play.say(f"{told}, {player} of {play.opponent} {fate}")


def _jail(play: Play) -> None:
    team = play.opponent
    player = play.drawn(team, [p for p in _at_risk(play) if not p.state(Jail).bail])
    player.state(Jail).bail = play.card.amount
    play.say(f"{player} of {team} is in jail until {play.ctx.money(play.card.amount)} is paid")
    play.ctx.suggest(f"team bail {quoted(team.name)} {player.number}")


def _inspiration(play: Play) -> None:
    ctx, team = play.ctx, play.team
    player = play.chosen(
        team, [p for p in _lineup(play, team) if tabletop.gains_experience(ctx, team, p)]
    )
    award = ctx.options(Options).mvp_award
    play.record.player = player.id
    player.experience += award
    play.match.side(team).credit(player, "experience", award)
    play.say(f"{player} gains {award} SPPs, making {player.experience}")
    owe_advances(ctx, team)


def _helmet(play: Play) -> None:
    player = play.chosen(play.team, [p for p in play.team.players if HELMET not in p.tags])
    player.tags.append(HELMET)
    raised = tabletop.increase(play.ctx, player, "av")
    play.say(f"{player} {'goes up to' if raised else 'stays at'} AV {player.stats['av']}")


def _foul(play: Play) -> None:
    team = play.opponent
    player = play.chosen(
        team, [p for p in _lineup(play, team) if not tabletop.open_case(play.match, team, p)]
    )
    roll, told = play.roll()
    injury = Injury(roll=roll, name=play.card.name, misses=int(roll >= 3), dead=roll >= 5)
    play.say(f"{told}, {player} of {team} is carried off: {injury.effect}")
    settled = play.afterwards and play.details.roll is not None
    tabletop.suffer(
        play.ctx, Casualty(play.match, team, player, injuries=[injury], settled=settled)
    )


def _cures(effect: str, injuries: list[Injury]) -> bool:
    return effect == "heal" or not any(injury.dead for injury in injuries)


def _heal(play: Play) -> None:
    match, team = play.match, play.team

    def urgency(player: Player) -> list[bool]:
        injuries = _hurts(play, team, player)
        if not injuries or not _cures(play.card.effect, injuries):
            return []
        return [injuries[0].dead, injuries[0].lasting, bool(injuries[0].misses)]

    player = play.chosen(team, sorted(_lineup(play, team), key=urgency, reverse=True))
    case = tabletop.open_case(match, team, player)
    if case is None:
        match.side(team).state(Remedies).waiting[player.id] = play.card.effect
        play.say(f"it cancels whatever injury the report gives {player}")
    elif not _cures(play.card.effect, case.injuries):
        play.refuse(f"{player} is dead, and past its help.")
    else:
        case.injuries = []
        play.say(f"{player} is back in the reserves, none the worse")


def _secret_way(play: Play) -> None:
    if play.details.player:
        player: Player | None = play.chosen(play.team, _lineup(play, play.team))
    else:
        prompt = f"{play.card.name}: who, if anybody, found no free square?"
        player = play.ctx.ask("card player", prompt, [None, *_lineup(play, play.team)], play.team)
    play.record.player = player.id if player else None
    play.say(f"{player or 'nobody'} is lost")


EFFECTS: dict[str, Effect] = {
    "peak": _peak,
    "flu": _flu,
    "practice_injury": _practice_injury,
    "press_gang": _press_gang,
    "jail": _jail,
    "inspiration": _inspiration,
    "helmet": _helmet,
    "foul": _foul,
    "heal": _heal,
    "patch_up": _heal,
    "secret_way": _secret_way,
}


def apply_remedy(ctx: Context, casualty: Casualty) -> None:
    """A healing card that was played on him cancels the injury that the report gives."""
    waiting = casualty.match.side(casualty.team).state(Remedies).waiting
    if casualty.match.report and casualty.injuries and casualty.player.id in waiting:
        effect = waiting.pop(casualty.player.id)
        cured = _cures(effect, casualty.injuries)
        ctx.say(f"The card {'heals' if cured else 'cannot help'} {casualty.player}")
        casualty.injuries = [] if cured else casualty.injuries


def count_inspiration(ctx: Context, match: Match) -> None:
    """An Inspiration goes on the record as an MVP. Its SPPs were given when it was played."""
    for team in match.teams:
        for _, record in played(ctx, match, team, "inspiration"):
            match.side(team).credit(ctx.league.player(team, record.player or ""), "mvps")


def lose_the_teleported(ctx: Context, match: Match) -> None:
    """Whoever took The Secret Way and never arrived is struck off."""
    for team in match.teams:
        lost = [record.player for _, record in played(ctx, match, team, "secret_way")]
        for player in [player for player in team.players if player.id in lost]:
            ctx.say(f"{player} of {team} is never seen again.")
            ctx.release(team, player, "lost")


@define
class Bail(Action):
    """Pay to get a player out of jail."""

    command = "team bail"
    example = '"Brine Rats" 3'

    team: TeamRef
    number: PlayerRef
    """His shirt number."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        player = team.player(self.number)
        jail = player.state(Jail)
        if not jail.bail:
            ctx.refuse("not_in_jail", f"{player} is not in jail.")
        ctx.pay(jail.bail, f"bail for {player.name}", by=team)
        ctx.say(f"{team} pay {ctx.money(jail.bail)}, and {player} is free.")
        jail.bail = 0
        match = ctx.league.match_of(team)
        if match and match.side(team).absent.get(player.id, "").startswith("in jail"):
            match.side(team).field(player)
            roll_niggles_of(ctx, match, team, player)
        return {"treasury": team.treasury}


@hookimpl
def steps() -> Iterator[Step]:
    yield Step("casualty", "healing_cards", apply_remedy, before="apothecary")
    yield Step("post_match", "inspiration", count_inspiration, after="experience")
    yield Step("post_match", "secret_way", lose_the_teleported, after="injuries")


@hookimpl
def commands() -> type[Action]:
    return Bail


@hookimpl
def absence(view: View, player: Player) -> str | None:
    bail = player.state(Jail).bail
    return f"in jail, bail {view.money(bail)}" if bail else None


@hookimpl
def player_notes(player: Player) -> str | None:
    return "Magic Helmet" if HELMET in player.tags else None
