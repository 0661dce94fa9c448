"""Who will join whom, and what the coming and going of a Star does to a club."""

from collections.abc import Iterator

from attrs import evolve

import tabletop_common as tabletop
from commish import Context, Line, Objection, Player, Table, Team, View, caveat, hookimpl, kind_of
from jaded_pbbl import charts
from jaded_pbbl.charts import figure
from jaded_pbbl.draws import happens_on, modified
from jaded_pbbl.market.loans import LENT, LOAN_ENDED
from jaded_pbbl.market.lots import market_of, on_loan, take_off_list
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.gaining import cheer_up, disillusion, keep_quirky, shed
from jaded_pbbl.quirks.quirk import DISILLUSIONED, holding, quirks_of
from jaded_pbbl.records import (
    JOURNEYMAN,
    ONE_MATCH,
    Club,
    is_foreign,
    on_the_books,
    own_players,
    stars_of,
    talent,
)

ROOM = {"roster_full", "position_limit"}
RETRAINED = "retrained"
"""Why a player is signed, when the rules are asked whether he may change position."""
RICHER, FAR_RICHER = 500_000, 1_000_000
TOO_FAMOUS_TO_WORRY = 50


def _willing(view: View, team: Team, player: Player) -> Iterator[Objection]:
    who = player.name or f"The {kind_of(player.team_list, player.position)}"
    if tabletop.STAR in player.tags:
        yield from tabletop.on_own_list(view, team, player)
        return
    quirks = quirks_of(view, player)
    for quirk, held in quirks:
        if quirk.shuns(view, team, player, held):
            yield Objection("unwilling", f"{who} will not join {team}: {quirk.title(held)}.")
    if not is_foreign(view, team, player) or any(quirk.open_minded for quirk, _ in quirks):
        return
    if "Blood Lust" in player.skills:
        yield Objection("unwilling", f"{who} cannot join {team}, who have no Thralls.")
    rows = (row for row in view.rows(charts.ALLIED_TEAMS) if row.name == player.team_list)
    if not any(team.team_list in row.joins for row in rows):
        message = f"{who} will not join {team.team_list} teams. [reconstructed]"
        yield Objection("not_on_list", message)
    elif not (talent(player).star or view.options(Options).multi_race):
        message = f"{who} joins only {player.team_list} teams, not being a Star."
        yield Objection("not_on_list", message)


@hookimpl(codes=["unwilling", "not_on_list", "star_unwilling", "roster_full", "position_limit"])
def check_signing(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    if why == LOAN_ENDED or JOURNEYMAN in player.tags:
        return  # the one's place was kept for him, and the other needs none
    if why != RETRAINED:
        yield from _willing(view, team, player)
    match = view.league.match_of(team) if why == ONE_MATCH else None
    among = view.league.lineup(match, team) if match else on_the_books(view, team)
    some_lent = not match and len(among) > len(own_players(team))
    note = " Those out on loan count." if some_lent else ""
    for objection in tabletop.room_for(view, team, player, among):
        yield evolve(objection, message=objection.cause + note)


def bars_to(view: View, team: Team, player: Player, why: str = "auction") -> set[str]:
    """The codes of the objections to signing him."""
    return {objection.code for objection in view.objections_to_signing(team, player, why)}


def _fans_react(
    ctx: Context,
    team: Team,
    player: Player,
    move: str,
    table: Table[charts.FanReaction],
    true: dict[str, bool],
) -> None:
    roll = ctx.roll_on(table, player)
    lines = [Line("level", talent(player).level)]
    lines += [Line(what, figure(ctx, f"{move}: {what}")) for what, holds in true.items() if holds]
    lines += [
        Line(quirk.name, quirk.fans_reaction(ctx, held, move))
        for quirk, held in quirks_of(ctx, player)
    ]
    total = modified(roll, *(line for line in lines if line.amount))
    row = ctx.look_up(table, total.total)
    working = ctx.working(total, money=False)
    why = f"{move.capitalize()} {player.name}: {working}{caveat(row.source)}"
    tabletop.change_fan_factor(ctx, team, row.change, why)


def _most_experienced(player: Player, stars: list[Player]) -> bool:
    return all(player.experience >= other.experience for other in stars)


def lose_star(ctx: Context, team: Team, player: Player, rival: bool, stars: list[Player]) -> None:
    """The fans mourn him, and the other Stars may not. `stars` are those that the club had."""
    true = {
        "most experienced": _most_experienced(player, stars),
        "began here": talent(player).first_club == team.id,
        "to a rival": rival,
        "foreign": is_foreign(ctx, team, player),
    }
    _fans_react(ctx, team, player, "losing", charts.LOSING_A_STAR, true)
    if "Leader" in player.skills:
        return
    for other in stars_of(team):
        if not holding(other, DISILLUSIONED):
            continue
        if other.position != player.position:
            roll = ctx.roll("D6", "left behind", other)
            ctx.say(f"{other.name} cheers up on 1-3: {roll.told}")
            if roll > 3:
                continue
        cheer_up(ctx, team, other)


def _are_rivals(ctx: Context, old_club: Team, team: Team, player: Player) -> bool:
    return ctx.confirm("rivals", f"Are {old_club} and {team} rivals?", about=player)


def lose_sold_star(
    ctx: Context, seller: Team, buyer: Team, player: Player, stars: list[Player]
) -> None:
    """The seller's half of a sale, for a deal that sees to it before anybody signs."""
    rival = talent(player).to_a_rival = _are_rivals(ctx, seller, buyer, player)
    lose_star(ctx, seller, player, rival, stars)


def _settle_in(ctx: Context, team: Team, player: Player, old_club: Team | None) -> None:
    gap, talent(player).value_gap = talent(player).value_gap, None
    if gap is None:
        gap = ctx.team_value(team).total - ctx.team_value(old_club).total if old_club else 0
    if holding(player, DISILLUSIONED):
        club = "any other club"
        if gap >= RICHER or talent(player).moved_by_event:
            club = "a far richer club" if gap >= FAR_RICHER else "a richer club, or after an event,"
        elif gap <= -RICHER:
            club = "a poorer club"
        needed = figure(ctx, f"settles at {club} on")
        roll = ctx.roll("D6", "settling in", player) if needed > 1 else None
        if roll:
            ctx.say(f"{player.name} settles in on {needed}+ [reconstructed]: {roll.told}")
        if roll is None or roll >= needed:
            cheer_up(ctx, team, player)
    elif gap <= -RICHER:
        come_down = f"{player.name} has come down in the world, and minds"
        if happens_on(ctx, 5, "settling in", player, come_down):
            disillusion(ctx, team, player)
    for quirk, held in quirks_of(ctx, player):
        if quirk.tied_to_club:
            roll = ctx.roll("D6", "keeps quirk", player)
            most = figure(ctx, "keeps a Quirk of his old club up to")
            ctx.say(f"{player.name} keeps {quirk.name} on 1-{most}: {roll.told}")
            if roll > most:
                shed(ctx, player, held, whole=True)
    keep_quirky(ctx, team, player)


def _sign_star(ctx: Context, team: Team, player: Player, why: str) -> None:
    star = talent(player)
    old_club = ctx.league.team(star.last_club) if star.last_club not in ("", team.id) else None
    rival, star.to_a_rival = star.to_a_rival, None
    if rival is None:
        rival = old_club is not None and _are_rivals(ctx, old_club, team, player)
        if old_club and why == "sold":
            lose_star(ctx, old_club, player, rival, stars_of(old_club))
    listing = take_off_list(ctx, player)
    if listing and listing.buyer in ("", team.id) and not ctx.rules.predate("0.3.0"):
        star.moved_by_event = True
    _settle_in(ctx, team, player, old_club)
    star.last_club, star.moved_by_event, star.stalled, star.itchy = "", False, False, False
    star.let_go = False
    true = {
        "most experienced": _most_experienced(player, stars_of(team)),
        "from a rival": rival,
        "foreign": is_foreign(ctx, team, player),
    }
    _fans_react(ctx, team, player, "signing", charts.SIGNING_A_STAR, true)
    for other in stars_of(team):
        needed = 4 if other.position == player.position else 6
        if other.experience - player.experience > TOO_FAMOUS_TO_WORRY:
            needed += 1
        at_risk = other is not player and needed <= 6 and other in team.players
        if at_risk and happens_on(ctx, needed, "unsettled", other, f"{other.name} is unsettled"):
            disillusion(ctx, team, other)


def _foreign_signing(ctx: Context, team: Team, player: Player) -> None:
    options = ctx.options(Options)
    if options.foreigners_upset_fans:
        roll = ctx.roll("D6", "foreigner and fans", player)
        change = -1 if roll >= 4 else 0
        tabletop.change_fan_factor(ctx, team, change, f"A foreign signing, {roll.told}")
    if options.foreigners_upset_team:
        roll = ctx.roll("D6", "foreigner and team", player)
        team.gain(tabletop.REROLLS, -1 if roll >= 4 else 0)
        left = team.has(tabletop.REROLLS)
        ctx.say(f"A foreign signing, {roll.told}: {team} have {left} re-rolls")


def _team_mates(view: View, team: Team, lent_too: bool) -> list[tuple[Team, Player]]:
    """The club's Stars, each with the team that he is playing for."""
    loans = [loan for loan in market_of(view).loans if lent_too and loan.lender == team.id]
    away = [(view.league.team(loan.borrower), p) for loan in loans for p in on_loan(view, loan)]
    return [(team, star) for star in stars_of(team)] + away


@hookimpl
def signed(ctx: Context, team: Team, player: Player, why: str) -> None:
    if player.temporary:
        return
    talent(player).first_club = talent(player).first_club or team.id
    if match := ctx.league.match_of(team):
        side = match.side(team)
        if team.state(Club).in_events:
            side.field(player)
        else:
            side.bench(player, "signed since the kick-off")
    if why == LOAN_ENDED or (why == LENT and ctx.rules.predate("0.3.0")):
        return
    if talent(player).star and why != LENT:
        _sign_star(ctx, team, player, why)
    if is_foreign(ctx, team, player):
        _foreign_signing(ctx, team, player)
    lent_too = why != LENT and not ctx.rules.predate("0.3.0")
    for club, other in _team_mates(ctx, team, lent_too):
        if other is not player and other in club.players:
            for quirk, held in quirks_of(ctx, other):
                quirk.team_mate_signed(ctx, club, other, held, player)
