"""Events that befall the club as a whole."""

import tabletop_common as tabletop
from commish import Context, Purchase, Team, buy, hookimpl, may_buy
from jaded_pbbl.events.event import Event, NoEffect, event_roll, note_for_match
from jaded_pbbl.market import departures, loans
from jaded_pbbl.market.rookies import carry_over, roll_rookie, sign_lot, would_join
from jaded_pbbl.records import Club, Outlook
from tabletop_common import REROLLS


def bad_publicity(ctx: Context, team: Team) -> None:
    """Fan Factor falls by 2 on a 1 and by 1 on 2-3, and rises by 1 on a 6."""
    roll = event_roll(ctx, team)
    tabletop.change_fan_factor(ctx, team, {1: -2, 2: -1, 3: -1, 6: 1}.get(roll, 0), roll.told)


def bankruptcy(ctx: Context, team: Team) -> None:
    """The club owes 2D6 x 10,000. All its cash goes, and players to the value of any shortfall."""
    roll, club = event_roll(ctx, team, "2D6"), team.state(Club)
    owed, held = roll * 10_000, team.treasury + club.bank
    ctx.say(f"{roll.told}: {team} owe {ctx.money(owed)}, and lose the {ctx.money(held)} they hold")
    ctx.pay(max(0, team.treasury), "Bankruptcy", by=team)
    club.bank, short = 0, owed - held
    while short > 0 and (players := departures.sackable(team) or loans.recall(ctx, team)):
        value = {player: ctx.player_value(team, player).total for player in players}
        players.sort(
            key=lambda player: (
                player.experience > 15,
                abs(value[player] - short) + (short if value[player] < short else 0),
                player.experience,
            )
        )
        worth = {player: f"{player.position}, {ctx.money(value[player])}" for player in players}
        prompt = f"{ctx.money(short)} of players must go. Who?"
        leaver = ctx.ask("wage bill", prompt, players, team, detail=worth.__getitem__)
        ctx.say(f"{leaver} goes, worth {ctx.money(value[leaver])}")
        departures.sack(ctx, team, leaver, "cut")
        short -= value[leaver]


def extra_training(ctx: Context, team: Team) -> None:
    """One chance, now, to buy a re-roll at list price."""
    purchase = Purchase(team, ctx.items(team)[REROLLS])
    price = purchase.what.cost
    prompt = f"Buy a re-roll for {ctx.money(price)}?"
    if may_buy(ctx, purchase, price) and ctx.confirm("buy reroll", prompt, team):
        buy(ctx, purchase, price=price)
    else:
        ctx.say("The chance goes by.")


def financial_irregularities(ctx: Context, team: Team) -> None:
    """D6 x 5,000 vanishes from the treasury."""
    roll = event_roll(ctx, team)
    lost = min(roll * 5_000, max(0, team.treasury))
    ctx.pay(lost, "Financial Irregularities", by=team)
    ctx.say(f"{roll.told}: {ctx.money(lost)} goes missing")


def poor_performance(ctx: Context, team: Team) -> None:
    """Pay a re-roll's list price, or lose one for good."""
    if not team.has(REROLLS):
        raise NoEffect
    price = ctx.items(team)[REROLLS].cost
    prompt = f"Pay {ctx.money(price)} to keep a re-roll?"
    if price <= team.treasury and ctx.confirm("keep reroll", prompt, team, default=True):
        ctx.pay(price, "Poor Performance in Training", by=team)
        ctx.say(f"{team} pay {ctx.money(price)} and keep their re-rolls")
    else:
        team.gain(REROLLS, -1)
        ctx.say(f"{team} are down to {team.has(REROLLS)} re-rolls")


def pre_contract(ctx: Context, team: Team) -> None:
    """First refusal of any one Rookie at the next auction, at his minimum bid."""
    team.state(Club).pre_contracts += 1
    ctx.say(f"{team} will have first refusal of one Rookie at the next auction")


def special_offer(ctx: Context, team: Team) -> None:
    """One Freebooter plays this match for half his fee."""
    team.state(Outlook).half_price += 1
    ctx.say(f"One Freebooter will play for {team} at half price")


def that_boy(ctx: Context, team: Team) -> None:
    """A free Rookie from the team's own list. If he is not wanted, he goes to the next auction."""
    lot = roll_rookie(ctx, team, team.team_list, big_guys=False)
    fits = would_join(ctx, team, lot, needs_room=True)
    wanted = ctx.confirm("take rookie", f"Sign the {lot.kind} for free?", team, default=fits)
    if not (wanted and sign_lot(ctx, team, lot, 0)):
        carry_over(ctx, lot)


def under_investigation(ctx: Context, team: Team) -> None:
    """For one match: no Secret Weapons, +2 to have fouls spotted, and Dirty Tricks are sent off."""
    text = "no Secret Weapons; fouls are spotted at +2; whoever plays a Dirty Trick is sent off"
    note_for_match(ctx, team, f"Under Investigation: {text}")


@hookimpl
def random_events() -> list[Event]:
    return [
        Event("Bad Publicity", bad_publicity),
        Event("Bankruptcy", bankruptcy, last=True),
        Event("Extra Training", extra_training),
        Event("Financial Irregularities", financial_irregularities),
        Event("Poor Performance in Training", poor_performance),
        Event("Pre-contract Agreement", pre_contract),
        Event("Special Offer", special_offer),
        Event("That Boy's Got Talent!", that_boy),
        Event("Under Investigation", under_investigation),
    ]
