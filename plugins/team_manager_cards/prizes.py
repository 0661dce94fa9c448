"""What the winner of a Tournament Game takes home."""

from commish import Advance, Context, Match, Team, find, hookimpl
from team_manager_cards import charts, levels
from team_manager_cards.calendar import TOURNAMENT
from team_manager_cards.haul import Business, haul_of
from team_manager_cards.locker import Locker, declines, most_upgrades
from team_manager_cards.options import Options
from team_manager_cards.rosters import free_stars, sign_star
from team_manager_cards.team_lists import Card, star_cards

PRIZE = "prize"
CASH_PER_FAN = 10


def _sign_for_the_season(ctx: Context, match: Match, team: Team, card: Card) -> None:
    haul = haul_of(match, team)
    cut = haul.meant_by(haul.told.cut, team.players)
    sign_star(ctx, team, card, 0, PRIZE, cut).tags.append(PRIZE)


def _being_bought(ctx: Context, match: Match) -> list[Card]:
    """The stars whom the game's report buys, for teams that have the money."""
    cards = []
    for team in match.teams:
        haul = haul_of(match, team)
        if haul.pools.get("stars") and not declines(haul.told.buy_star):
            card = find(haul.told.buy_star, star_cards(ctx), "star")
            if card.cost <= team.treasury:
                cards.append(card)
    return cards


def _all_star(ctx: Context, match: Match, team: Team) -> None:
    free = [card for card in free_stars(ctx, team) if card.race and card.tier == "All Star"]
    if not free:
        ctx.say(f"No All Star of the {team.team_list} is free, so there is no prize.")
        return
    # The manager may still choose a star whom the report buys, but he is never the default.
    bought = [card for card in free if card in _being_bought(ctx, match)]
    others: list[Card | None] = [card for card in free if card not in bought]
    prompt = "Which All Star joins for the season?"
    if card := ctx.ask("prize star", prompt, [*(others or [None]), *bought], team):
        _sign_for_the_season(ctx, match, team, card)
    else:
        ctx.say("Every free All Star is being bought, so there is no prize.")


def _skeezy(ctx: Context, match: Match, team: Team) -> None:
    card = next((card for card in free_stars(ctx, team) if not card.race), None)
    if card is None:
        ctx.say("Skeezy has a team already, so there is no prize.")
    elif ctx.confirm("take skeezy", f"Take {card.name} for the season?", team, default=True):
        _sign_for_the_season(ctx, match, team, card)


def _mutations(ctx: Context, _: Match, team: Team) -> None:
    gifts = charts.roll_on(ctx, charts.CHAOS_GIFTS, "The gifts of Chaos", team).players
    candidates = levels.growing(ctx, team)
    mutations = [skill for skill in ctx.rows(charts.SKILLS) if skill.category == "Mutation"]
    for _gift in range(gifts):
        candidates = [p for p in candidates if any(s.name not in p.skills for s in mutations)]
        prompt = "Who takes a Mutation, and a level with it?"
        player = ctx.ask("mutant", prompt, [*candidates, None], team)
        if player is None:
            return
        candidates.remove(player)
        player.experience = levels.mvps_for(levels.level_at(ctx, player.experience) + 1)
        lacked = [skill for skill in mutations if skill.name not in player.skills]
        offered = [Advance(name=skill.name, category=skill.category) for skill in lacked]
        levels.choose_advance(ctx, team, player, offered)


def _third_upgrade(ctx: Context, _: Match, team: Team) -> None:
    team.state(Locker).extra_team_upgrades = 1
    ctx.say(f"{team} may carry {most_upgrades(ctx, team, 'team')} Team Upgrades this season.")


def _contract(ctx: Context, match: Match, team: Team) -> None:
    fans = haul_of(match, team).told.contract
    if fans is None:
        kinds = [str(row.fans) for row in ctx.rows(charts.CONTRACTS)]
        prompt = "How many fans does your Contract show?"
        named = ctx.ask("contract", prompt, ["draw one", *kinds], team)
        if named in kinds:
            fans = int(named)
        else:
            tokens = [row.fans for row in ctx.rows(charts.CONTRACTS) for _ in range(row.tokens)]
            fans = tokens[ctx.roll(f"D{len(tokens)}", "contract token", team) - 1]
    ctx.pay(fans * CASH_PER_FAN, "the Far Albion trophy, sold", to=team)
    ctx.say(f"A Contract of {fans} fans brings {ctx.money(fans * CASH_PER_FAN)}.")


_PRIZES = {
    "all star": _all_star,
    "skeezy": _skeezy,
    "mutations": _mutations,
    "third upgrade": _third_upgrade,
    "contract": _contract,
}


def collect_prize(ctx: Context, business: Business) -> None:
    """The winner of a Tournament Game takes its prize."""
    match, team = business.match, business.team
    if match.stage != TOURNAMENT or match.winner is not team:
        return
    ctx.say(f"{team} win the {match.round}.")
    if prize := _PRIZES.get(find(match.round, ctx.rows(charts.TOURNAMENTS), "tournament").prize):
        prize(ctx, match, team)


@hookimpl
def season_ended(ctx: Context) -> None:
    most = ctx.options(Options).max_team_upgrades
    for team in ctx.league.teams():
        for star in [player for player in team.players if PRIZE in player.tags]:
            ctx.release(team, star, "end of season")
            ctx.say(f"Expires: {star.name} leaves {team}.")
        locker = team.state(Locker)
        if locker.extra_team_upgrades:
            locker.extra_team_upgrades = 0
            ctx.say(f"Expires: the extra Team Upgrade place of {team}.")
        while len(locker.team_upgrades) > most:
            newest_first = locker.team_upgrades[::-1]
            card = ctx.ask("discard", "Which Team Upgrade goes?", newest_first, team)
            locker.team_upgrades.remove(card)
