"""Events that befall Stars."""

import tabletop_common as tabletop
from commish import Context, Player, Team, hookimpl
from jaded_pbbl import casualties, charts
from jaded_pbbl.bank import exact
from jaded_pbbl.contracts import demand_bonus
from jaded_pbbl.draws import by_lot, happens_on
from jaded_pbbl.events.event import (
    Event,
    NoEffect,
    at_random,
    best_of,
    event_roll,
    fickle_stars,
    note_for_match,
    noticed_stars,
)
from jaded_pbbl.events.players import contemplate_retirement
from jaded_pbbl.market.listings import list_for_sale, thwart
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.quirks.gaining import disillusion, gain_quirk, gain_random_quirk, keep_quirky, shed
from jaded_pbbl.quirks.quirk import is_loyal, levels, quirks_of
from jaded_pbbl.records import talent


def _sulks_on(ctx: Context, team: Team, star: Player, needed: int, why: str, plus: int = 0) -> None:
    if star in team.players:
        roll = event_roll(ctx, star)
        level = f", +{plus} level" if plus else ""
        ctx.say(f"{star} {why} on {needed}+: {roll.told}{level}")
        if roll + plus >= needed:
            disillusion(ctx, team, star)


def _publicity_minded(ctx: Context, team: Team) -> list[Player]:
    return [
        star
        for star in noticed_stars(ctx, team)
        if not levels(ctx, star, lambda q: q.shuns_publicity)
    ]


def _vain(ctx: Context, star: Player) -> bool:
    return bool(levels(ctx, star, lambda quirk: quirk.craves_publicity))


def _saleable(ctx: Context, team: Team) -> list[Player]:
    return [star for star in fickle_stars(ctx, team) if not talent(star).owner]


def assassination(ctx: Context, team: Team) -> None:
    """A random Star is unharmed, misses the first drive, or takes a Casualty roll."""
    star = at_random(ctx, team, noticed_stars(ctx, team))
    result = ctx.table(charts.ASSASSINATION, star, title=f"The attempt on {star}")
    if result.first_drive:
        note_for_match(ctx, team, f"{star} misses the first drive")
    if result.casualty:
        casualties.hurt_off_the_pitch(ctx, team, star, in_training=False)


def bad_influences(ctx: Context, team: Team) -> None:
    """A Star who is not Loyal gains a Quirk, unless warned off; a warning may leave him Disillusioned."""
    star = at_random(ctx, team, fickle_stars(ctx, team))
    prompt = f"{star} keeps bad company. Warn him off it?"
    if ctx.confirm("advise", prompt, team, star, default=True):
        roll = event_roll(ctx, star)
        ctx.say(f"{star} is warned: {roll.told}, he {'ignores it' if roll == 6 else 'listens'}")
        if roll >= 4:
            disillusion(ctx, team, star)
        if roll < 6:
            return
    if star in team.players:
        gain_random_quirk(ctx, team, star)


def extreme_behaviour(ctx: Context, team: Team) -> None:
    """One of a random Star's Quirks goes up a level; if none can, he gains another."""
    star = at_random(ctx, team, noticed_stars(ctx, team))
    growing = [(quirk, held) for quirk, held in quirks_of(ctx, star) if quirk.can_deepen(held)]
    if not growing:
        gain_random_quirk(ctx, team, star)
        return
    held = by_lot(ctx, "which quirk", [held for _, held in growing], star)
    held.level += 1
    ctx.say(f"{star} now has {next(quirk for quirk, one in growing if one is held).title(held)}")


def hall_of_fame(ctx: Context, team: Team) -> None:
    """The greatest Legend is honoured: +D3 Fan Factor, he gains Top Dog, and the others may sulk."""
    top = len(ctx.rows(charts.STAR_LEVELS)) - 1
    legends = [
        s for s in noticed_stars(ctx, team) if talent(s).level >= top and not talent(s).famous
    ]
    legend = best_of(ctx, team, legends, lambda star: star.experience)
    talent(legend).famous = True
    market_of(ctx).hall_of_fame.append(f"{legend.name} of {team}")
    roll = event_roll(ctx, team, "D3")
    tabletop.change_fan_factor(ctx, team, roll, f"{legend} enters the Hall of Fame, {roll.told}")
    gain_quirk(ctx, team, legend, "Top Dog")
    for star in noticed_stars(ctx, team):
        if star is not legend:
            _sulks_on(ctx, team, star, 8, "is jealous", plus=talent(star).level)


def head_doctor(ctx: Context, team: Team) -> None:
    """For 10,000 a Star may be treated. He may lose a Quirk, swap one, or gain one."""
    if not noticed_stars(ctx, team) or team.treasury < 10_000:
        raise NoEffect
    prompt = "Send a Star to the clinic, for 10,000?"
    star = ctx.ask("patient", prompt, [None, *noticed_stars(ctx, team)], team)
    if star is None:
        ctx.say("Nobody goes.")
        return
    ctx.pay(10_000, "Head-doctor", by=team)
    roll = event_roll(ctx, star)
    ctx.say(f"{star} is treated: {roll.told}")
    by_title = {quirk.title(held): held for quirk, held in quirks_of(ctx, star)}
    if roll == 1 and by_title:
        treated = ctx.ask("cure", "Which Quirk is treated?", list(by_title), team, star)
        shed(ctx, star, by_title[treated])
    elif roll <= 5 and by_title:
        shed(ctx, star, by_title[ctx.pick("which quirk", list(by_title), star)])
    if roll >= 4:
        gain_random_quirk(ctx, team, star)
    keep_quirky(ctx, team, star)


def itchy_feet(ctx: Context, team: Team) -> None:
    """A Star who is not Loyal asks to be put up for sale. Refused, he is Disillusioned on 4-6."""
    star = at_random(ctx, team, _saleable(ctx, team))
    prompt = f"{star} wants to move on. Invite reasonable bids?"
    if ctx.confirm("invite bids", prompt, team, star, default=True):
        list_for_sale(ctx, team, star)
    elif happens_on(ctx, 4, "event", star, f"{star} is told no, and minds"):
        thwart(ctx, team, star, itchy=True)


def personality_clash(ctx: Context, team: Team) -> None:
    """Two Stars will not share the field for a match, unless one or both are disciplined."""
    if len(noticed_stars(ctx, team)) < 2 or not fickle_stars(ctx, team):
        raise NoEffect
    first = at_random(ctx, team, noticed_stars(ctx, team))
    rest = fickle_stars(ctx, team) if is_loyal(ctx, first) else noticed_stars(ctx, team)
    second = at_random(ctx, team, [star for star in rest if star is not first])
    options: list[Player | str] = ["neither", "both", first, second]
    prompt = f"{first} and {second} have fought. Discipline whom?"
    choice = ctx.ask("discipline", prompt, options, team)
    if isinstance(choice, Player):
        disillusion(ctx, team, choice)
    elif choice == "both":
        for star in (first, second):
            _sulks_on(ctx, team, star, 5, "resents it")
    else:
        note_for_match(ctx, team, f"{first} and {second} will not take the field together")


def press_coverage(ctx: Context, team: Team) -> None:
    """An interview brings 20,000 and +1 Fan Factor, and may change him. Refusing costs 1."""
    if not noticed_stars(ctx, team):
        raise NoEffect
    willing = sorted(_publicity_minded(ctx, team), key=lambda star: not _vain(ctx, star))
    star = ctx.ask("interview", "Spike! wants an interview. Who gives it?", [*willing, None], team)
    if star is None:
        tabletop.change_fan_factor(ctx, team, -1, "No interview")
        return
    ctx.pay(20_000, "Press Coverage", to=team)
    tabletop.change_fan_factor(ctx, team, 1, f"{star} is interviewed, for 20,000")
    passed_over = [
        other for other in noticed_stars(ctx, team) if other is not star and _vain(ctx, other)
    ]
    quirk = ctx.table(charts.PRESS_COVERAGE, star, title="The interview").quirk
    if quirk == "random":
        gain_random_quirk(ctx, team, star)
    elif quirk:
        gain_quirk(ctx, team, star, quirk)
    for other in passed_over:
        disillusion(ctx, team, other)


def senior_star(ctx: Context, team: Team) -> None:
    """The senior Star, if past 100 EPs, stays on 1-2, stays for D6 x 10,000 on 3-4, and retires on 5-6."""
    seniors = [star for star in noticed_stars(ctx, team) if star.experience > 100]
    star = best_of(ctx, team, seniors, lambda star: star.experience)
    resolved = bool(levels(ctx, star, lambda quirk: quirk.knows_when_to_quit))
    contemplate_retirement(ctx, team, star, 10_000, resolved)


def sponsorship(ctx: Context, team: Team) -> None:
    """100,000 for a Star's face: he becomes Despised, and others want a cut. Refusing may upset him."""

    def appeal(star: Player) -> int:
        return levels(ctx, star, lambda quirk: quirk.marketable)

    willing = _publicity_minded(ctx, team)
    appealing = [star for star in willing if appeal(star)]
    face = best_of(ctx, team, willing, appeal) if appealing else at_random(ctx, team, willing)
    prompt = f"Bloodweiser offer 100,000 for {face}. Agree?"
    if not ctx.confirm("sponsor", prompt, team, face, default=True):
        ctx.say("The deal is off.")
        if not is_loyal(ctx, face):
            _sulks_on(ctx, team, face, 4, "minds missing out")
        return
    ctx.pay(100_000, "Sponsorship Deal", to=team)
    ctx.say(f"{face} fronts the campaign, for 100,000")
    gain_quirk(ctx, team, face, "Despised")
    paid = {}
    for star in noticed_stars(ctx, team):
        senior = star.experience > face.experience and not is_loyal(ctx, star)
        if star is not face and star in team.players and (senior or _vain(ctx, star)):
            paid[star] = demand_bonus(ctx, team, star, 5_000, "His cut")
    for star in (star for star, amount in paid.items() if not amount):
        _sulks_on(ctx, team, star, 3 if any(paid.values()) else 5, "resents going unpaid")


def tapped_up(ctx: Context, team: Team) -> None:
    """A higher-rated club of the same list turns a Star's head. Sell or upset him; and you may sue."""
    rating = ctx.team_rating(team).total
    alike = (club for club in ctx.league.teams() if club.team_list == team.team_list)
    clubs = [club for club in alike if ctx.team_rating(club).total > rating]
    if not ctx.rules.predate("0.3.0"):
        clubs = [club for club in clubs if not club.shares_coach(team)]
    stars = _saleable(ctx, team)
    if not clubs or not stars:
        raise NoEffect
    club = by_lot(ctx, "tapping club", clubs, team)
    drawn = at_random(ctx, team, stars)
    prompt = (
        f"Which Star of {team} do {club} approach? If their coach is not here, chance says {drawn}."
    )
    star = ctx.ask("approach", prompt, list(dict.fromkeys([drawn, *stars])), club)
    ctx.say(f"{club} have turned the head of {star}")
    if ctx.confirm("agree to sell", f"Sell {star} to {club} when they can pay?", team, star, True):
        list_for_sale(ctx, team, star, club)
    else:
        thwart(ctx, team, star, itchy=False)
    if ctx.confirm("sue", f"Take {club} to court?", team):
        _sue(ctx, team, club)


def _sue(ctx: Context, team: Team, club: Team) -> None:
    roll = event_roll(ctx, team)
    if 1 < roll < 5:
        ctx.say(f"The case: {roll.told}, bogged down")
        return
    ctx.say(f"The case: {roll.told}, {'thrown out' if roll == 1 else 'won'}")
    payer, payee, each = (team, None, 5_000) if roll == 1 else (club, team, 10_000)
    damages = ctx.roll("D6", "damages", team)
    amount = exact(ctx, damages * each, f"{team} against {club} in court", by=payer, to=payee)
    ctx.say(f"{damages.told}: {payer} pay {ctx.money(amount)}")


def wage_demand(ctx: Context, team: Team) -> None:
    """A Star who is not Loyal wants D6 x 5,000, and is Disillusioned without it."""
    star = at_random(ctx, team, fickle_stars(ctx, team))
    if not demand_bonus(ctx, team, star, 5_000, "Wage Demand"):
        disillusion(ctx, team, star)


@hookimpl
def random_events() -> list[Event]:
    return [
        Event("Assassination Attempt!", assassination),
        Event("Bad Influences", bad_influences),
        Event("Extreme Behaviour", extreme_behaviour),
        Event("Hall of Fame", hall_of_fame),
        Event("Head-doctor", head_doctor),
        Event("Itchy Feet", itchy_feet),
        Event("Personality Clash", personality_clash),
        Event("Press Coverage", press_coverage),
        Event("Senior Star Contemplates Retirement", senior_star),
        Event("Sponsorship Deal", sponsorship),
        Event("Star Player Tapped Up", tapped_up),
        Event("Wage Demand", wage_demand),
    ]
