"""Who joins a club after a match: a Freebooter, the dead, a journeyman."""

import tabletop_common as tabletop
from commish import Context, Player, Purchase, Team, hire, may_buy, take_advances
from jaded_pbbl.club_business import Business
from jaded_pbbl.market import departures
from jaded_pbbl.market.bidding import sign_wins
from jaded_pbbl.market.lots import market_of, match_fee
from jaded_pbbl.market.placing import objections_to_placing, place
from jaded_pbbl.market.rookies import OFF_THE_LIST
from jaded_pbbl.quirks.gaining import keep_quirky, shed
from jaded_pbbl.quirks.quirk import holding
from jaded_pbbl.records import FREEBOOTER, JOURNEYMAN, talent


def settle_down(ctx: Context, business: Business) -> None:
    """After a win, a Freebooter offers on a 6 to stay, for one more match fee."""
    team, market = business.team, market_of(ctx)
    for star in business.freebooters(ctx):
        del market.engaged[star.id]
        if business.match.winner is not team:
            continue
        roll, fee = ctx.roll("D6", "settling down", star), match_fee(ctx, team, star)
        terms = f", for {ctx.money(fee)}" if roll == 6 else ""
        ctx.say(f"{star.name} offers to stay on a 6: {roll.told}{terms}")
        if roll == 6 and (objections := objections_to_placing(ctx, team, star, fee)):
            ctx.say(f"{team} may not sign him. {objections[0].cause}")
            continue
        prompt = f"Sign {star.name} for {ctx.money(fee)}?"
        if roll < 6 or fee > team.treasury or not ctx.confirm("settle", prompt, team, star):
            continue
        if departures.make_room(ctx, team, star, "settled") and fee <= team.treasury:
            ctx.pay(fee, f"{star.name} settles down", by=team)
            market.freebooters.remove(star)
            star.tags.remove(FREEBOOTER)
            if held := holding(star, "Loner"):
                shed(ctx, star, held)
            keep_quirky(ctx, team, star)
            ctx.say(f"{star.name} signs for {team}.")
            place(ctx, team, star, fee, "settled")


def _recruit_the_dead(ctx: Context, team: Team, position: str, names: list[str]) -> None:
    for name in names:
        purchase = Purchase(team, ctx.position(team, position))
        if may_buy(ctx, purchase, price=0):
            hire(ctx, purchase, price=0, name=name)
        else:
            ctx.say(f"{team} have no room for {name} as a {position}.")


def take_recruits(ctx: Context, business: Business) -> None:
    """The dead are raised or rot, journeymen may be kept, and auction wins are signed."""
    team, aftermath, told = business.team, business.aftermath, business.aftermath.told
    offered = [position.name for position in tabletop.list_of(ctx, team).positions]
    if aftermath.raisable and told.raise_zombie is not False and "Zombie" in offered:
        options: list[str | None] = [*aftermath.raisable, None]
        prompt = "Whom does the Necromancer raise?"
        name = options[0] if told.raise_zombie else ctx.ask("zombie", prompt, options, team)
        _recruit_the_dead(ctx, team, "Zombie", [name] if name else [])
    if aftermath.rottable and "Rotter" in offered:
        most = len(aftermath.rottable)
        prompt = f"How many of {', '.join(aftermath.rottable)} did a player with Nurgle's Rot kill?"
        if (number := told.rotters) is None:
            number = ctx.ask_number("rotters", prompt, range(most + 1), team, default=most)
        _recruit_the_dead(ctx, team, "Rotter", aftermath.rottable[:number])
    lineup = ctx.league.lineup(business.match, team)
    for number in sorted(set(told.keep or ()) - {p.number for p in lineup if JOURNEYMAN in p.tags}):
        ctx.say(f"{team} had no journeyman #{number} to keep.")
    for player in lineup:
        if JOURNEYMAN in player.tags and player.left == "end of hire":
            _offer_journeyman(ctx, team, player, told.keep)
    sign_wins(ctx, team)
    take_advances(ctx, team)


def _offer_journeyman(ctx: Context, team: Team, player: Player, keep: list[int] | None) -> None:
    purchase = Purchase(team, tabletop.profile_of(ctx, player))
    price = ctx.price(purchase).total
    named = keep is not None and player.number in keep
    if not may_buy(ctx, purchase):
        if named:
            ctx.say(f"{team} have no room or no money for {player}.")
        return
    prompt = f"Keep {player}, on {player.experience} EPs, for {ctx.money(price)}?"
    if named or (keep is None and ctx.confirm("keep journeyman", prompt, team, player)):
        ctx.pay(price, f"{player.position}, a journeyman", by=team)
        player.tags.remove(JOURNEYMAN)
        player.skills = [skill for skill in player.skills if skill != "Loner"]
        player.temporary, talent(player).potential = False, OFF_THE_LIST
        ctx.say(f"{team} keep {player} for {ctx.money(price)}.")
        ctx.sign(team, player, "kept")
