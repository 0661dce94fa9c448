"""The four tournaments: their prizes, and what holding a trophy is worth."""

from collections.abc import Iterator

from attrs import frozen

import tabletop_common as tabletop
from commish import (
    Context,
    Count,
    Line,
    Match,
    Money,
    Purchase,
    Row,
    Season,
    Table,
    Team,
    View,
    caveat,
    hookimpl,
    may_buy,
    owe_advances,
)
from third_edition.giving_up import gains_nothing
from third_edition.options import Options
from third_edition.rosters import magician

SHARE = 10_000
"""A pot is split in shares of this size, each going either way on the toss of a coin."""


@frozen(kw_only=True)
class Trophy(Row):
    name: str
    winner: Money = 0
    runner_up: Money = 0
    pot: Money = 0
    fan_factor: Count = 0
    medals: bool = False
    wizard: bool = False
    extra_card: bool = False
    rerolls: Count = 1


TROPHIES = Table("trophies", Trophy, "the tournaments and their prizes")


def held_by(view: View, team: Team) -> list[Trophy]:
    names = tabletop.trophies_of(view, team)
    return [trophy for trophy in view.rows(TROPHIES) if trophy.name in names] if names else []


def _at_stake(view: View, match: Match) -> Trophy | None:
    if not match.is_final:
        return None
    return next((t for t in view.rows(TROPHIES) if t.name == view.league.season.trophy), None)


def award_prizes(ctx: Context, match: Match) -> None:
    """After a final, the prizes and the trophy are handed over."""
    trophy, winner = _at_stake(ctx, match), match.winner
    if trophy is None or winner is None:
        return
    loser = match.opponent(winner)
    prizes = {winner: trophy.winner, loser: trophy.runner_up}
    if coins := trophy.pot // SHARE:
        heads = ctx.roll(f"{coins}D2", "pot") - coins
        ctx.say(f"The pot of {ctx.money(trophy.pot)}: {heads} of {coins} coins fall to the winners")
        prizes[winner] += heads * SHARE
        prizes[loser] += trophy.pot - heads * SHARE
    for team, prize in prizes.items():
        if gains_nothing(ctx, match, team):
            ctx.say(f"{trophy.name} prize: nothing for {team}, who gave up")
            continue
        ctx.pay(prize, f"{trophy.name} prize", to=team)
        ctx.say(f"{trophy.name} prize: {ctx.money(prize)} for {team}{caveat(trophy.source)}")
        if match.status == "forfeited" and not ctx.rules.predate("0.3.0"):
            _send_medals(ctx, match, team)
    _hand_over(ctx, trophy, winner)


@hookimpl
def crowned(ctx: Context, season: Season, champion: Team, final: Match) -> None:
    """With nobody left to play in the final, the champion has its prize and the whole pot."""
    trophy = next((one for one in ctx.rows(TROPHIES) if one.name == season.trophy), None)
    if trophy and not final.is_final:
        ctx.pay(prize := trophy.winner + trophy.pot, f"{trophy.name} prize", to=champion)
        ctx.say(f"{trophy.name} prize: {ctx.money(prize)} for {champion}{caveat(trophy.source)}")
        _hand_over(ctx, trophy, champion)


def _hand_over(ctx: Context, trophy: Trophy, winner: Team) -> None:
    tabletop.hand_over(ctx, trophy.name, winner)
    if trophy.fan_factor:
        why = trophy.name + caveat(trophy.source)
        tabletop.change_fan_factor(ctx, winner, trophy.fan_factor, why)
    if trophy.wizard:
        _give_wizard(ctx, winner)


def _give_wizard(ctx: Context, team: Team) -> None:
    key = magician(ctx, team)
    if key == tabletop.NECROMANCER or team.has(key):
        return
    if may_buy(ctx, Purchase(team, ctx.item(team, key)), price=0):
        team.gain(key)
        ctx.say(f"The Colleges of Magic give {team} a free {key.replace('_', ' ')}.")


def _medal(view: View, match: Match, team: Team) -> Line | None:
    trophy = _at_stake(view, match)
    if trophy and trophy.medals and not gains_nothing(view, match, team):
        return Line("medal", view.options(Options).mvp_award, source=trophy.source)
    return None


def _send_medals(ctx: Context, match: Match, team: Team) -> None:
    """A final that is not played has no SPP step, so they go to those who were fit for it."""
    if not (medal := _medal(ctx, match, team)):
        return
    for player in ctx.fit_players(team):
        if tabletop.gains_experience(ctx, team, player):
            player.experience += medal.amount
            match.side(team).credit(player, "experience", medal.amount)
    ctx.say(f"Medals: {medal.amount} SPPs for each fit player of {team}{caveat(medal.source)}")
    owe_advances(ctx, team)


@hookimpl
def trophies(view: View) -> list[str]:
    return [trophy.name for trophy in view.rows(TROPHIES)]


@hookimpl
def trophy_names(view: View) -> list[str]:
    return trophies(view)


@hookimpl(codes=["medal"])
def experience(ctx: Context, match: Match, team: Team) -> Line | None:
    return _medal(ctx, match, team)


@hookimpl(codes=["trophy"])
def rerolls(view: View, team: Team) -> Iterator[Line]:
    for trophy in held_by(view, team):
        yield Line(trophy.name, trophy.rerolls, "trophy", source="unverified")
