"""A manager's business after a game: keeping cards, buying a star, and the rest as MVPs."""

from collections.abc import Iterable

from attrs import define

from commish import (
    Action,
    Context,
    Match,
    Position,
    Purchase,
    Refused,
    Team,
    TeamRef,
    award_experience,
    count,
    find,
    fold,
    hire,
    take_advances,
)
from team_manager_cards.calendar import TOURNAMENT
from team_manager_cards.charts import UPGRADE_CARDS
from team_manager_cards.forfeits import gave_up, walkover
from team_manager_cards.haul import POINTS, Business, CardKeys, card_name, cards_gained, haul_of
from team_manager_cards.lasting_injuries import lose_skills
from team_manager_cards.levels import assign_mvps
from team_manager_cards.locker import NONE, UPGRADES, Locker, declines, most_upgrades
from team_manager_cards.options import Options
from team_manager_cards.rosters import forced_hires, free_stars, shortfall, sign_star
from team_manager_cards.team_lists import Card, star_cards


def _pools(match: Match, team: Team) -> dict[str, int]:
    if gave_up(match, team) or walkover(match):
        return dict.fromkeys(POINTS, 0)
    return cards_gained(match, team)


def hand_out_business(ctx: Context, match: Match) -> None:
    """Each manager is left his own improvements: the 'after_game' sequence."""
    for team in match.teams:
        haul = haul_of(match, team)
        haul.told, haul.pools = match.report_of(team).keys(CardKeys), _pools(match, team)
        haul.shirts = {player.id: player.number for player in team.players}
        for player in ctx.league.lineup(match, team):
            award_experience(ctx, match, team, player)
        ctx.follow_up(team, AfterGame(team.id, match.id))


def hand_out_prize(ctx: Context, match: Match) -> None:
    """The only team to come to a Tournament Game takes its prize."""
    if match.stage == TOURNAMENT and (team := match.winner):
        haul_of(match, team).pools = _pools(match, team)
        ctx.follow_up(team, AfterGame(team.id, match.id))


@define
class AfterGame(Action):
    """One manager's own business after a game."""

    command = "after game"
    hidden = True
    cancellable = False

    team: TeamRef
    match: int

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        ctx.heading(f"After the game: {team}")
        ctx.run("after_game", Business(ctx.league.match(self.match), team))
        value = ctx.money(ctx.team_value(team).total)
        ctx.say(f"Team Value {value}, with {ctx.money(team.treasury)} in the treasury")


def pick_lost_skills(ctx: Context, business: Business) -> None:
    """The owner picks what each Fractured Skull costs."""
    lose_skills(ctx, business.match, business.team)


def _keep(ctx: Context, business: Business, kind: str) -> None:
    team, haul, title = business.team, business.haul, f"{kind.capitalize()} Upgrade"
    carried, pool = team.state(Locker).upgrades(kind), f"{kind}_upgrades"
    most = most_upgrades(ctx, team, kind)
    if not haul.pools[pool] or not most:
        return
    prompt = (
        f"Keep a {title}? Its name, or {NONE}. It is worth {POINTS[pool]} toward MVPs if not kept."
    )
    if told := getattr(haul.told, f"keep_{kind}_upgrade"):
        name = card_name(told)
    else:
        name = ctx.ask_text(f"keep {kind} upgrade", prompt, card_name, team, default=NONE)
    if not name:
        return
    out = getattr(haul.told, f"replace_{kind}_upgrade")
    if not out and len(carried) >= most:
        out = ctx.ask("replace", f"Which {title} makes way for {name}?", list(carried), team)
    old = next((card for card in carried if fold(card) == fold(out)), None)
    if old:
        carried.remove(old)
    else:
        haul.pools[pool] -= 1  # a card that is replaced takes the new one's place in the pool
    carried.append(name)
    ctx.say(f"{team} keep {name}, in place of {old}" if old else f"{team} keep {name}")
    if not ctx.watched:
        return
    try:
        find(name, ctx.rows(UPGRADE_CARDS), "upgrade of the base game")
    except Refused as refused:
        # It may be an expansion's, so it stands.
        if not ctx.rules.predate("0.3.0"):
            ctx.say(f"{refused.reasons[0].cause} It is kept as typed; `adjust` can change it.")


def keep_upgrades(ctx: Context, business: Business) -> None:
    """One Team Upgrade and one Staff Upgrade may be kept."""
    for kind in UPGRADES:
        _keep(ctx, business, kind)


def _prices(ctx: Context, offers: Iterable[Position]) -> str:
    return "; ".join(f"{one.name} {ctx.money(one.cost)}" for one in offers)


def buy_star(ctx: Context, business: Business) -> None:
    """One Star Player of the team's own race may be bought."""
    team, haul = business.team, business.haul
    if not haul.pools["stars"] or (haul.told.buy_star and declines(haul.told.buy_star)):
        return
    if len(team.players) < (least := ctx.options(Options).min_players):
        ctx.say(f"{team} may not buy a star until they are back to {least} players.")
        return
    offers = [card for card in free_stars(ctx, team) if card.race and card.cost <= team.treasury]
    card: Card | None
    if haul.told.buy_star:
        card = find(haul.told.buy_star, star_cards(ctx), "star")
        if card not in offers:
            ctx.say(f"{card.name} costs {ctx.money(card.cost)}, and {team} cannot have him now.")
            return
    else:
        prompt = f"Buy a star whom you had in this game? ({_prices(ctx, offers)})"
        card = ctx.ask(
            "buy star", prompt, [None, *offers], team, detail=lambda p: ctx.money(p.cost)
        )
    if card:
        haul.pools["stars"] -= 1
        sign_star(ctx, team, card, card.cost, "bought", haul.meant_by(haul.told.cut, team.players))


def improve_players(ctx: Context, business: Business) -> None:
    """The cards that are left become MVPs, and players gain levels."""
    match, team, pools = business.match, business.team, business.haul.pools
    if gave_up(match, team) or walkover(match):
        ctx.say("There are no improvements after this forfeit.")
        return
    points = sum(POINTS[kind] * number for kind, number in pools.items())
    earned = points // ctx.options(Options).points_per_mvp
    left = ", ".join(
        count(n, kind.replace("_", " ").removesuffix("s")) for kind, n in pools.items()
    )
    ctx.say(f"Cards left: {left} = {count(points, 'point')}, for {count(earned, 'MVP')}")
    locker, named = team.state(Locker), len(business.haul.told.mvps)
    if named > earned + locker.mvps:
        waiting = f" and had {locker.mvps} waiting" if locker.mvps else ""
        ctx.say(f"You named {named} for MVPs, but {team} earned {earned}{waiting}.")
    locker.mvps += earned
    for player, number in assign_mvps(ctx, team, business.haul).items():
        match.side(team).credit(player, "mvps", number)
    take_advances(ctx, team)


def fill_roster(ctx: Context, business: Business) -> None:
    """A team below the least roster must buy players while it can."""
    team = business.team
    while offers := forced_hires(ctx, team):
        size = count(len(team.players), "player")
        prompt = f"{team} have {size}, and must buy one. Which? ({_prices(ctx, offers)})"
        wanted = ctx.ask("forced hire", prompt, offers, team, detail=lambda p: ctx.money(p.cost))
        hire(ctx, Purchase(team, wanted))
    for line in shortfall(ctx, team):
        ctx.say(line)
