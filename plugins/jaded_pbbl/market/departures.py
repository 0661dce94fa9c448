"""The ways in which a player leaves a club, and where a Star goes next."""

from attrs import define

import tabletop_common as tabletop
from commish import Action, Context, Line, Player, Position, Team, View, hookimpl
from jaded_pbbl.draws import modified
from jaded_pbbl.market import loans
from jaded_pbbl.market.lots import become_freebooter, market_of, offer_free_agent
from jaded_pbbl.market.moves import ROOM, bars_to, lose_star
from jaded_pbbl.market.staff import make_coach, offer_as_coach
from jaded_pbbl.quirks.quirk import levels, quirks_of
from jaded_pbbl.records import LET_GO, Club, FollowUp, own_players, place_of, stars_of, talent

RETIRES_ON = 9
FREEBOOTS_ON = 7


def retire(ctx: Context, team: Team, player: Player) -> None:
    """He hangs up his boots of his own accord."""
    ctx.say(f"{player} retires.")
    offer_as_coach(ctx, loans.leave(ctx, team, player, "retired"), player)


def sack(ctx: Context, team: Team, player: Player, why: str) -> None:
    """He is told to retire, in the course of some other business. If he does, he may coach."""
    ctx.release(team, player, why)
    if player not in market_of(ctx).unattached() and not ctx.rules.predate("0.3.0"):
        offer_as_coach(ctx, team, player)


def sackable(team: Team) -> list[Player]:
    return [player for player in own_players(team) if not talent(player).owner]


def make_room(ctx: Context, team: Team, newcomer: Player, why: str) -> bool:
    """Whether he can be signed, after giving the coach the chance to sack somebody for him."""
    codes = bars_to(ctx, team, newcomer, why)
    if not codes or not codes <= ROOM:
        return not codes
    position = place_of(ctx, team, newcomer) if "position_limit" in codes else None
    return sack_for(ctx, team, position) and not ctx.objections_to_signing(team, newcomer, why)


def sack_for(
    ctx: Context, team: Team, position: Position | None, keeping: Player | None = None
) -> bool:
    match = ctx.league.match_of(team)
    if match and not team.state(Club).in_events:
        return False
    among = [
        p for p in sackable(team) if p is not keeping and position in (None, place_of(ctx, team, p))
    ]
    prompt = f"{team} have no room for another {position.name if position else 'player'}. Who goes?"
    leaver = ctx.ask("make room", prompt, [None, *among], team)
    if leaver:
        ctx.say(f"{team} sack {leaver}.")
        sack(ctx, team, leaver, "fired")
    return leaver is not None


def _asked_to_retire(ctx: Context, player: Player) -> bool:
    if not talent(player).star:
        return True
    roll = ctx.roll("D6", "retirement", player)
    wounds = sum(injury.lasting for injury in tabletop.injuries_of(ctx, player))
    total = modified(roll, Line("level", talent(player).level), Line("injuries", wounds))
    verdict = "he retires" if total.total >= RETIRES_ON else "he will not hear of it"
    ctx.say(f"{player.name} is asked to retire: {ctx.working(total, money=False)}, {verdict}")
    return total.total >= RETIRES_ON


def _go_free(ctx: Context, team: Team, player: Player) -> None:
    star = talent(player)
    lose_star(ctx, team, player, False, stars_of(team))
    freeboots = star.itchy
    if not freeboots:
        roll = ctx.roll("D6", "free agent", player)
        greed = levels(ctx, player, lambda quirk: quirk.wanderlust)
        total = modified(roll, Line("level", star.level), Line("Quirks", greed))
        ctx.say(f"Free Agent roll: {ctx.working(total, money=False)}")
        freeboots = total.total >= FREEBOOTS_ON
    star.itchy = star.stalled = False
    if freeboots:
        become_freebooter(ctx, team, player)
    else:
        offer_free_agent(ctx, team, player)


@define
class Forget(FollowUp):
    """A club's Stars get over somebody who has left the game."""

    command = "star forget"

    gone: str

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        _forget(ctx, team, stars_of(team), self.gone)


def _forget(ctx: Context, team: Team, stars: list[Player], gone: str) -> None:
    for star in stars:
        for quirk, held in quirks_of(ctx, star):
            quirk.gone_for_good(ctx, team, star, held, gone)


def _minds(view: View, star: Player, gone: str) -> bool:
    return any(held.target == gone for _, held in quirks_of(view, star))


def gone_for_good(ctx: Context, club: Team, id: str) -> None:
    for team in ctx.league.teams():
        if any(_minds(ctx, star, id) for star in stars_of(team)):
            ctx.follow_up(team, Forget(team.id, id))
        _forget(ctx, team, [player for player in team.players if player.temporary], id)
    _forget(ctx, club, market_of(ctx).unattached(), id)


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    star = talent(player)
    match = ctx.league.match_of(team)
    if match and player.id in match.side(team).lineup:
        match.side(team).bench(player, "has left the club")
    if why in (loans.LENT, loans.LOAN_ENDED, "end of hire", "outbid"):
        return
    if loans.returns_home(player, why) and not ctx.rules.predate("0.3.0"):
        loans.take_back(ctx, player, ctx.league.team(star.owner))
        return
    star.owner, star.last_club = "", team.id
    star.moved_by_event |= team.state(Club).in_events
    retires = why == "retired" or (why in ("fired", "cut") and _asked_to_retire(ctx, player))
    if why == "fired" and retires:
        team.state(Club).retired_a_player = True
        if ctx.keys(tabletop.FireKeys).as_coach:
            make_coach(ctx, team, player)
    if star.star and (retires or why == "dead"):
        gone_for_good(ctx, team, player.id)
    elif star.star and why != "sold":
        star.let_go = why in LET_GO and not ctx.rules.predate("0.3.0")
        _go_free(ctx, team, player)


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    for id in (team.id, *(star.id for star in stars_of(team) if not talent(star).owner)):
        gone_for_good(ctx, team, id)


@hookimpl
def finds_own_club(player: Player) -> bool:
    return talent(player).star


@hookimpl
def commands() -> type[Action]:
    return Forget
