"""Cards that leave a lasting mark on one player."""

from collections.abc import Iterator
from typing import Any

from attrs import define

import tabletop_common as tabletop
from commish import (
    Action,
    Adjustment,
    Context,
    Match,
    Player,
    PlayerRef,
    Step,
    Team,
    TeamRef,
    View,
    adjusted_number,
    hookimpl,
    owe_advances,
)
from third_edition.advancement import PEAKED, tag_adjustment, take_back_spps
from third_edition.cards.injuries import at_risk
from third_edition.deck import Play, played
from third_edition.giving_up import gains_nothing
from third_edition.options import Options
from third_edition.pre_match import roll_niggles_of

HELMET = "magic helmet"


def peak(play: Play) -> None:
    team = play.opponent
    earners = [p for p in team.players if tabletop.gains_experience(play.ctx, team, p)]
    player = play.chosen(team, earners)
    player.tags.append(PEAKED)
    play.say(f"{player} of {team} will gain no more SPPs")


def inspiration(play: Play) -> None:
    ctx, team = play.ctx, play.team
    earners = [p for p in play.present(team) if tabletop.gains_experience(ctx, team, p)]
    player = play.chosen(team, earners)
    award = ctx.options(Options).mvp_award
    play.record.player = player.id
    player.experience += award
    play.match.side(team).credit(player, "experience", award)
    play.say(f"{player} gains {award} SPPs, making {player.experience}")
    owe_advances(ctx, team)


def helmet(play: Play) -> None:
    player = play.chosen(play.team, [p for p in play.team.players if HELMET not in p.tags])
    player.tags.append(HELMET)
    raised = tabletop.increase(play.ctx, player, "av")
    play.say(f"{player} {'goes up to' if raised else 'stays at'} AV {player.stats['av']}")


def secret_way(play: Play) -> None:
    if play.details.player:
        player: Player | None = play.chosen(play.team, play.present(play.team))
    else:
        prompt = f"{play.card.name}: who, if anybody, found no free square?"
        player = play.ctx.ask("card player", prompt, [None, *play.present(play.team)], play.team)
    play.record.player = player.id if player else None
    play.say(f"{player or 'nobody'} is lost")


def count_inspiration(ctx: Context, match: Match) -> None:
    """An Inspiration goes on the record as an MVP, or is taken back from a team that conceded."""
    award = ctx.options(Options).mvp_award
    for team in match.teams:
        for card, record in played(ctx, match, team, "inspiration"):
            player = ctx.league.player(team, record.player or "")
            if gains_nothing(ctx, match, team):
                ctx.say(f"{card.name}: {team} conceded, so {player} loses its {award} SPPs")
                match.side(team).credit(player, "experience", -award)
                take_back_spps(ctx, player, award)
            else:
                match.side(team).credit(player, "mvps")


def lose_the_teleported(ctx: Context, match: Match) -> None:
    """Whoever took The Secret Way and never arrived is struck off."""
    for team in match.teams:
        lost = [record.player for _, record in played(ctx, match, team, "secret_way")]
        for player in [player for player in team.players if player.id in lost]:
            ctx.say(f"{player} of {team} is never seen again.")
            ctx.release(team, player, "lost")


@define
class Jail:
    bail: int = 0


def arrest(play: Play) -> None:
    team = play.opponent
    player = play.drawn(team, [p for p in at_risk(play) if not p.state(Jail).bail])
    player.state(Jail).bail = play.card.amount
    play.say(f"{player} of {team} is in jail until {play.ctx.money(play.card.amount)} is paid")
    play.ctx.suggest(Bail(team.name, player.number))


@define
class Bail(Action):
    """Pay to get a player out of jail."""

    command = "team bail"
    example = '"Brine Rats" 3'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """His shirt number."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        player = team.player(self.number)
        jail = player.state(Jail)
        if not jail.bail:
            ctx.refuse("not_in_jail", f"{player} is not in jail.", waivable=False)
        ctx.pay(jail.bail, f"bail for {player.name}", by=team)
        ctx.say(f"{team} pay {ctx.money(jail.bail)}, and {player} is free.")
        jailed, match = absence(ctx, player), ctx.league.match_of(team)
        jail.bail = 0
        if match and match.side(team).absent.get(player.id) == jailed:
            match.side(team).field(player)
            roll_niggles_of(ctx, match, team, player)
        return {"treasury": team.treasury}


@hookimpl
def steps() -> Iterator[Step]:
    yield Step("post_match", "inspiration", count_inspiration, after="experience")
    yield Step("post_match", "secret_way", lose_the_teleported, after="injuries")


@hookimpl
def commands() -> type[Action]:
    return Bail


def _adjust_bail(ctx: Context, team: Team, player: Player, typed: str) -> str:
    jail = player.state(Jail)
    old, jail.bail = jail.bail, adjusted_number(jail.bail, typed, high=10_000_000)
    return f"{ctx.money(old)} to {ctx.money(jail.bail)}"


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    yield tag_adjustment("helmet", HELMET, "whether he has a Magic Helmet; `av` is set apart")
    yield Adjustment(
        "bail",
        "player",
        "what it costs to get him out of jail",
        _adjust_bail,
        lambda v, t, player: player.state(Jail).bail or None,
    )


@hookimpl
def absence(view: View, player: Player) -> str | None:
    bail = player.state(Jail).bail
    return f"in jail, bail {view.money(bail)}" if bail else None


@hookimpl
def player_notes(player: Player) -> str | None:
    return "Magic Helmet" if HELMET in player.tags else None
