"""After a game: keeping cards, buying a star, and turning the rest into MVPs."""

from collections.abc import Iterator

from attrs import define, frozen

from commish import (
    Action,
    Context,
    Keys,
    Match,
    Objection,
    Refused,
    Team,
    TeamRef,
    TeamReport,
    View,
    at,
    award_experience,
    count,
    find,
    fold,
    hookimpl,
    listed,
    take_advances,
)
from team_manager_cards import earnings, injuries, levels, prizes
from team_manager_cards.haul import NONE, CardKeys, Haul, card_name, declines, haul_of
from team_manager_cards.options import Options
from team_manager_cards.pre_game import Wallet
from team_manager_cards.rosters import (
    Card,
    Locker,
    fill_roster,
    objections_to_star,
    sign_star,
    star_cards,
)
from team_manager_cards.tournaments import TOURNAMENT

POINTS = {"team_upgrades": 3, "stars": 2, "staff_upgrades": 1}


@frozen
class Business:
    """The subject of the 'after_game' sequence: one team, after one game."""

    match: Match
    team: Team

    @property
    def haul(self) -> Haul:
        return haul_of(self.match, self.team)


def _pools(match: Match, team: Team) -> dict[str, int]:
    if earnings.gave_up(match, team) or earnings.walkover(match):
        return dict.fromkeys(POINTS, 0)
    return _gained(match, team)


def _gained(match: Match, team: Team) -> dict[str, int]:
    told, wallet = match.report_of(team).keys(CardKeys), match.side(team).state(Wallet)
    return {kind: getattr(told, kind) + wallet.kept(kind) for kind in POINTS}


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


def lose_skills(ctx: Context, business: Business) -> None:
    """The owner picks what each Fractured Skull costs."""
    injuries.lose_skills(ctx, business.match, business.team)


def collect_prize(ctx: Context, business: Business) -> None:
    """The winner of a Tournament Game takes its prize."""
    if business.match.stage == TOURNAMENT and business.match.winner is business.team:
        prizes.collect_prize(ctx, business.match, business.team)


def _carried(team: Team, kind: str) -> list[str]:
    locker = team.state(Locker)
    return locker.team_upgrades if kind == "team" else locker.staff_upgrades


def _keep(ctx: Context, business: Business, kind: str, most: int) -> None:
    team, haul, title = business.team, business.haul, f"{kind.capitalize()} Upgrade"
    carried, pool = _carried(team, kind), f"{kind}_upgrades"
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
    ctx.say(f"{team} keep {name}" + f", in place of {old}" * bool(old))


def keep_upgrades(ctx: Context, business: Business) -> None:
    """One Team Upgrade and one Staff Upgrade may be kept."""
    options = ctx.options(Options)
    _keep(
        ctx,
        business,
        "team",
        options.max_team_upgrades + business.team.state(Locker).extra_team_upgrades,
    )
    _keep(ctx, business, "staff", options.max_staff_upgrades)


def _for_sale(view: View, team: Team) -> list[Card]:
    return [
        c
        for c in star_cards(view)
        if c.race == team.team_list and not list(objections_to_star(view, team, c))
    ]


def buy_star(ctx: Context, business: Business) -> None:
    """One Star Player of the team's own race may be bought."""
    team, haul = business.team, business.haul
    if not haul.pools["stars"] or (haul.told.buy_star and declines(haul.told.buy_star)):
        return
    if len(team.players) < (least := ctx.options(Options).min_players):
        ctx.say(f"{team} may not buy a star until they are back to {least} players.")
        return
    offers = [card for card in _for_sale(ctx, team) if card.cost <= team.treasury]
    card: Card | None = (
        find(haul.told.buy_star, star_cards(ctx), "star") if haul.told.buy_star else None
    )
    if card and card not in offers:
        ctx.say(f"{card.name} costs {ctx.money(card.cost)}, and {team} cannot have him now.")
        card = None
    elif card is None:
        prices = "; ".join(f"{one.name} {ctx.money(one.cost)}" for one in offers)
        card = ctx.ask(
            "buy star", f"Buy a star whom you had in this game? ({prices})", [None, *offers], team
        )
    if card:
        haul.pools["stars"] -= 1
        sign_star(ctx, team, card, card.cost, "bought", haul.meant_by(haul.told.cut, team.players))


def improve_players(ctx: Context, business: Business) -> None:
    """The cards that are left become MVPs, and players gain levels."""
    match, team, pools = business.match, business.team, business.haul.pools
    if earnings.gave_up(match, team) or earnings.walkover(match):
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
        waiting = f" and had {locker.mvps} waiting" * bool(locker.mvps)
        ctx.say(f"You named {named} for MVPs, but {team} earned {earned}{waiting}.")
    locker.mvps += earned
    for player, number in levels.assign_mvps(ctx, team, business.haul).items():
        match.side(team).credit(player, "mvps", number)
    take_advances(ctx, team)


def refill(ctx: Context, business: Business) -> None:
    """A team below the least roster must buy players while it can."""
    fill_roster(ctx, business.team)


@hookimpl
def keys() -> Keys:
    return Keys("report.team", CardKeys, blanks=("team_upgrades", "staff_upgrades", "stars"))


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    for kind in POINTS:
        prompt = f"How many {kind.replace('_', ' ')} did {team} win, apart from any induced?"
        report.extra[kind] = ctx.ask_number(kind, prompt, range(100), team)


def _check(view: View, match: Match, team: Team, told: CardKeys) -> Iterator[str]:
    gained = _gained(match, team)
    for kind in ("team", "staff"):
        try:
            keeps = bool(card_name(getattr(told, f"keep_{kind}_upgrade")))
        except ValueError as fault:
            yield f"keep_{kind}_upgrade: {fault}"
            continue
        if keeps and not gained[f"{kind}_upgrades"]:
            yield f"it keeps a {kind} upgrade, but won none. Set {kind}_upgrades."
        out = getattr(told, f"replace_{kind}_upgrade")
        if out and not (keeps and fold(out) in map(fold, _carried(team, kind))):
            yield (
                f"replace_{kind}_upgrade needs a card to keep, and one of: "
                f"{', '.join(_carried(team, kind)) or 'none carried'}."
            )
    if not declines(told.buy_star):
        card = find(told.buy_star, star_cards(view), "star")
        if not gained["stars"]:
            yield f"it buys {card.name}, but won no star. Set stars."
        if not card.race:
            yield f"{card.name} cannot be bought."
        yield from (objection.message for objection in objections_to_star(view, team, card))
    for number in [*told.mvps, *[told.cut] * bool(told.cut)]:
        team.player(number or 0)


def _cards_won(match: Match, team: Team) -> int:
    return sum(getattr(match.report_of(team).keys(CardKeys), kind) for kind in POINTS)


def _most_cards(match: Match, level: list[Team]) -> list[Team]:
    most = max(_cards_won(match, team) for team in level)
    return [team for team in level if _cards_won(match, team) == most]


def _check_winner(view: View, match: Match) -> Iterator[Objection]:
    """The commissioner decides only among those who are level on cards as well."""
    if not (match.report and match.report.winner and match.needs_winner):
        return
    named = view.league.team(match.report.winner, f"{match.report.where}, winner")
    fans = {t: match.report_of(t).score for t in match.teams if not match.report_of(t).conceded}
    level = [team for team in fans if fans[team] == max(fans.values())]
    if named in level and named not in (best := _most_cards(match, level)):
        message = (
            f"{listed(best)} won more cards than {named}, which decides when fans are level. "
            "Take `winner` out, or correct the cards."
        )
        yield Objection("wrong_winner", at(match.report.where, message))


@hookimpl
def check_report(view: View, match: Match) -> Iterator[Objection]:
    yield from _check_winner(view, match)
    for team in match.teams:
        report = match.report_of(team)
        try:
            for fault in _check(view, match, team, report.keys(CardKeys)):
                yield Objection("bad_cards", at(report.where, fault))
        except Refused as refused:
            yield Objection(refused.codes[0], at(report.where, str(refused)))


@hookimpl
def settle_draw(ctx: Context, match: Match, level: list[Team]) -> Team | None:
    best = _most_cards(match, level)
    if len(best) == 1:
        ctx.say(f"Level on fans, {best[0]} win with the most cards: {_cards_won(match, best[0])}")
        return best[0]
    if not match.needs_winner:
        return None
    lot = ctx.pick("lots", best)
    prompt = f"They are level on fans and on cards. Who wins? Drawing lots gives {lot}."
    winner = ctx.ask("winner", prompt, list(dict.fromkeys([lot, *best])))
    ctx.say(
        f"Level on fans and cards: the commissioner gives it to {winner}{', by lot' * (winner is lot)}"
    )
    return winner
