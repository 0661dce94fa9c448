"""What players ask to be paid, and Contract Disputes."""

from commish import Context, Payment, Player, Team, hookimpl
from jaded_pbbl.charts import CONTRACT_DISPUTE
from jaded_pbbl.market.loans import leave
from jaded_pbbl.quirks.gaining import cheer_up, disillusion, keep_quirky, shed
from jaded_pbbl.quirks.quirk import DISILLUSIONED, TOP_DOG, holding, level_of, levels
from jaded_pbbl.records import Club, stars_of, talent
from jaded_pbbl.star_year import star_year


def demand(
    ctx: Context,
    team: Team,
    player: Player,
    amount: int,
    why: str,
    *,
    doubled: bool = False,
    usually: bool = True,
    cures: bool = False,
) -> int:
    """A player asks for money, with a Mercenary's extra. Returns what he was paid, or 0."""
    extra = levels(ctx, player, lambda quirk: quirk.surcharge)
    amount += amount if extra and doubled else extra
    if talent(player).star:
        star_year(ctx).demand(amount, team.treasury)
    asking = f"{why}: {player} wants {ctx.money(amount)}"
    prompt = f"{asking}, of the {ctx.money(team.treasury)} in hand. Pay him?"
    if amount <= team.treasury and ctx.confirm("pay", prompt, team, player, usually):
        ctx.say(f"{asking}, and is paid")
        # He is content before any Top Dog hears of the payment.
        if cures and (held := holding(player, DISILLUSIONED)):
            shed(ctx, player, held)
        ctx.pay(amount, f"{why}: {player.name}", by=team, to=player)
        if cures:
            keep_quirky(ctx, team, player)
        return amount
    ctx.say(f"{asking}, and {'is refused' if amount <= team.treasury else 'the club cannot pay'}")
    return 0


def _bonus_roll(ctx: Context, player: Player, each: int) -> int:
    roll = ctx.roll("D6", "bonus", player)
    ctx.say(f"The sum: {roll.told} x {ctx.money(each)}")
    return roll * each


def demand_bonus(ctx: Context, team: Team, player: Player, each: int, why: str) -> int:
    """He asks for D6 times `each`."""
    return demand(ctx, team, player, _bonus_roll(ctx, player, each), why)


def dispute(ctx: Context, team: Team, player: Player) -> None:
    result = ctx.table(CONTRACT_DISPUTE, player, title=f"Contract Dispute with {player}").result
    star_year(ctx).disputes += 1
    talent(player).stalled = result == "stalled"
    leaves = result == "loop-hole"
    if result in ("compensation", "showdown"):
        amount, cures = _bonus_roll(ctx, player, 10_000), result == "compensation"
        paid = demand(ctx, team, player, amount, "Contract Dispute", doubled=True, cures=cures)
        leaves = result == "showdown" and not paid
        star_year(ctx).priced_out += leaves
    elif result in ("deadlocked", "stalled"):
        again = ", and it is rolled again after the next match" if result == "stalled" else ""
        ctx.say(f"Nothing changes{again}")
    elif result == "resolved":
        cheer_up(ctx, team, player)
    if leaves and player in team.players:
        ctx.say(f"{player} walks out on {team}.")
        talent(player).moved_by_event |= team.state(Club).in_events
        leave(ctx, team, player, "walked out")
    talent(player).itchy &= talent(player).stalled


@hookimpl
def paid(ctx: Context, team: Team, payment: Payment) -> None:
    """Top Dog: each payment is the next one's demand, until the coach says no."""
    if payment.player is None or payment.why.startswith(TOP_DOG):
        return
    best_paid, amount = payment.player, -payment.amount
    satisfied: list[Player] = []
    refused: list[Player] = []
    while dogs := [
        s for s in stars_of(team) if holding(s, TOP_DOG) and s.id != best_paid and s not in refused
    ]:
        dog = min(dogs, key=satisfied.count)
        wanted = amount + 10_000 * level_of(dog, TOP_DOG)
        # Left to itself, a coach pays each of them once.
        sum_paid = demand(ctx, team, dog, wanted, TOP_DOG, usually=dog not in satisfied)
        if sum_paid:
            best_paid, amount = dog.id, sum_paid
            satisfied.append(dog)
        else:
            refused.append(dog)
            disillusion(ctx, team, dog)
