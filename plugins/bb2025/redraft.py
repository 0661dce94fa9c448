"""The redraft: each team is bought afresh, and pays to keep its players."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import define, evolve

import tabletop_common as tabletop
from bb2025 import affiliations, hooks
from bb2025.captains import offer_captaincy
from bb2025.lists import DEDICATED_FANS
from bb2025.off_season import Service
from bb2025.options import Options
from bb2025.progress import unspent
from bb2025.rosters import too_insignificant
from bb2025.shirts import read_shirts
from commish import (
    Action,
    Context,
    Line,
    Player,
    Position,
    Purchase,
    Season,
    Source,
    Team,
    TeamRef,
    View,
    buy,
    count,
    hire,
    hookimpl,
    listed,
    may_buy,
)


def _agent_fee(view: View, player: Player) -> int:
    return player.state(Service).seasons * view.options(Options).agent_fee


def keeping_fee(view: View, team: Team, player: Player) -> int:
    return view.player_value(team, player).total + _agent_fee(view, player)


def _price(view: View, team: Team, what: Any) -> int:
    return view.price(Purchase(team, what, founding=True)).total


def _completion(view: View, team: Team, players: list[Player]) -> list[Position] | None:
    """The cheapest rookies who would make these players a legal draft, if any would."""
    trial, added = evolve(team, players=list(players)), list[Position]()
    fewest = tabletop.roster_limits(view, team)[0]
    by_price = sorted(tabletop.list_of(view, team).positions, key=partial(_price, view, team))
    while len(trial.players) < fewest or too_insignificant(trial.players):
        small = sum("Insignificant" in player.skills for player in trial.players)
        for position in by_price:
            full = "Insignificant" in position.skills and 2 * (small + 1) > fewest
            if not full and may_buy(view, Purchase(trial, position, founding=True), price=0):
                trial.players.append(position.rookie(f"trial{len(added)}"))
                added.append(position)
                break
        else:
            return None
    return added


def _to_complete(view: View, team: Team, players: list[Player]) -> int | None:
    rookies = _completion(view, team, players)
    return None if rookies is None else sum(_price(view, team, one) for one in rookies)


def _read_kept(view: View, team: Team, typed: str) -> list[Player]:
    everyone = typed.strip().lower() == "all"
    kept = list(team.players if everyone else dict.fromkeys(read_shirts(team, typed, "none")))
    fees, rest = sum(keeping_fee(view, team, one) for one in kept), _to_complete(view, team, kept)
    if kept and rest is None:
        raise ValueError("No legal roster has all of them. Keep fewer.")
    if kept and fees + (rest or 0) > team.treasury:
        more = (
            f", and the cheapest rookies to make a team of them {view.money(rest)}" if rest else ""
        )
        has = view.money(team.treasury)
        raise ValueError(f"They cost {view.money(fees)}{more}. {team} has {has}. Keep fewer.")
    return kept


def _worth_keeping(view: View, team: Team, reserve: int) -> list[Player]:
    """The default: the most valuable first, while there is enough left for the rest of the team."""
    kept: list[Player] = []
    for player in sorted(team.players, key=lambda one: -view.player_value(team, one).total):
        if not (player.advances or player.experience):
            continue  # a rookie is the same, and cheaper
        trial = [*kept, player]
        fees, rest = (
            sum(keeping_fee(view, team, one) for one in trial),
            _to_complete(view, team, trial),
        )
        if rest is not None and fees + rest + reserve <= team.treasury:
            kept = trial
    return sorted(kept, key=lambda one: one.number)


def _terms(view: View, team: Team, player: Player) -> str:
    """All that a coach weighs in keeping him."""
    about = [", ".join([player.position, *player.advances])]
    about += [f"{unspent(player)} SPPs unspent"] if unspent(player) else []
    about += [f"injuries: {', '.join(player.injuries)}"] if player.injuries else []
    fee, agent = keeping_fee(view, team, player), _agent_fee(view, player)
    split = f"value {view.money(fee - agent)} + agent's fee {view.money(agent)}"
    return f"{player} ({'; '.join(about)}): {split} = {view.money(fee)}"


def _staff_list(view: View, team: Team, numbers: dict[str, int]) -> str:
    items = view.items(team)
    return listed(f"{items[key].name} x{number}" for key, number in numbers.items() if number > 0)


def _keep_players(ctx: Context, team: Team, had: dict[str, int], reserve: int) -> list[Player]:
    """Returns those who go."""
    for player in team.players:
        ctx.aside(_terms(ctx, team, player))
    usual = " ".join(str(player.number) for player in _worth_keeping(ctx, team, reserve)) or "none"
    prompt = f"Whom do {team} keep, with {ctx.money(team.treasury)}?"
    prompt += ' Shirt numbers like "1-8 11", "all" or "none".'
    prompt += f" All would cost {ctx.money(sum(keeping_fee(ctx, team, p) for p in team.players))}."
    if reserve:
        prompt += f" Leave {ctx.money(reserve)} to buy back {_staff_list(ctx, team, had)}."
    kept = ctx.ask_text("keep", prompt, partial(_read_kept, ctx, team), team, default=usual)
    for player in kept:
        fee = keeping_fee(ctx, team, player)
        ctx.pay(fee, f"keeping {player.name}", by=team)
        ctx.say(f"{team} keep {player}: {ctx.money(fee)}")
    if gone := [player for player in team.players if player not in kept]:
        ctx.say(f"Not kept: {listed(gone)}")
    for player in gone:
        ctx.release(team, player, "not redrafted")
    return gone


def _within_means(view: View, team: Team, position: Position, reserve: int = 0) -> bool:
    if not may_buy(view, Purchase(team, position, founding=True)):
        return False
    rest = _to_complete(view, team, [*team.players, position.rookie("trial")])
    return rest is not None and _price(view, team, position) + rest + reserve <= team.treasury


def _hire_rookies(ctx: Context, team: Team, gone: list[Player], reserve: int) -> None:
    """The defaults replace those who went, like for like or else with linemen, as money allows."""
    size = len(team.players) + len(gone)
    places = [player.position for player in sorted(gone, key=lambda one: -one.cost)]
    prices = (f"{one.name} {ctx.money(_price(ctx, team, one))}" for one in ctx.positions(team))
    ctx.aside("; ".join(prices))
    while True:
        able = {one.name: one for one in ctx.positions(team) if _within_means(ctx, team, one)}
        needed = [*(_completion(ctx, team, team.players) or ())]
        short = needed or len(team.players) < size
        wanted = [*places, tabletop.lineman(ctx, team).name] if short else []
        usual = (
            able[n] for n in wanted if n in able and _within_means(ctx, team, able[n], reserve)
        )
        first = next(usual, None) or next((one for one in needed if one.name in able), None)
        offers = [first, *(one for one in able.values() if one is not first)]
        if first and not needed:
            offers.append(None)
        has = f"{count(len(team.players), 'player')} and {ctx.money(team.treasury)}"
        prompt = f"Whom do {team} draft, with {has}?"
        position = ctx.ask(
            "draft", prompt, offers, team, detail=lambda p: ctx.money(_price(ctx, team, p))
        )
        if position is None:
            return
        if position.name in places:
            places.remove(position.name)
        price = _price(ctx, team, position)
        player = hire(ctx, Purchase(team, position, founding=True))
        ctx.say(f"{team} draft {player}: {ctx.money(price)}")


def _buy_staff(ctx: Context, team: Team, had: dict[str, int]) -> None:
    options, lacking = ctx.options(Options), dict(had)
    for key, item in ctx.items(team).items():
        if key not in had:
            continue
        limit = options.max_starting_dedicated_fans if key == DEDICATED_FANS else item.limit
        each, room = _price(ctx, team, item), (99 if limit is None else limit) - team.has(key)
        most = max(0, min(room, team.treasury // each) if each else room)
        if most and not may_buy(ctx, Purchase(team, item, founding=True)):
            continue
        prompt = f"How many: {item.name} at {ctx.money(each)}? (0-{most}; {ctx.money(team.treasury)} left)"
        if number := ctx.ask_number("how many", prompt, range(most + 1), team, key, had[key]):
            buy(ctx, Purchase(team, item, number, founding=True))
            ctx.say(f"{team} buy {item.name} x{number}: {ctx.money(number * each)}")
            lacking[key] -= number
    if lost := _staff_list(ctx, team, lacking):
        ctx.say(f"Not bought back: {lost}")


def _clear_assets(ctx: Context, team: Team) -> dict[str, int]:
    """Returns what has to be bought again."""
    options, free, had = ctx.options(Options), ctx.rules.settings.teams.free_assets, {}
    for key, item in ctx.items(team).items():
        if item.cost and not (key == DEDICATED_FANS and options.redraft_keeps_fans):
            given = free.get(key, 0) + (options.min_dedicated_fans if key == DEDICATED_FANS else 0)
            left = min(team.has(key), given)
            had[key], team.assets[key] = team.has(key) - left, left
    return had


@define
class Redraft(Action):
    """Draft a team afresh, out of what its last season has earned it."""

    command = "team redraft"
    hidden = True
    cancellable = False

    team: TeamRef

    def run(self, ctx: Context) -> None:
        team, options = ctx.league.team(self.team), ctx.options(Options)
        ctx.heading(f"Redraft: {team}")
        lines = ctx.call(
            hooks.redraft_budget, team, ctx.league.season_of(ctx.league.season.number - 1)
        )
        if lines.total > options.redraft_cap:
            lines.add(Line("over the cap", options.redraft_cap - lines.total))
        ctx.say(f"Budget: {ctx.working(lines).removeprefix('+')}")
        change = max(0, lines.total) - team.treasury
        ctx.pay(
            abs(change),
            "redraft budget",
            to=team if change > 0 else None,
            by=None if change > 0 else team,
        )
        had, items = _clear_assets(ctx, team), ctx.items(team)
        reserve = sum(number * _price(ctx, team, items[key]) for key, number in had.items())
        if options.redraft_keeps_fans:
            ctx.say(f"Dedicated Fans carry over: {team.has(DEDICATED_FANS)} [unverified]")
        if options.redraft_changes_league:
            affiliations.choose(ctx, team, affiliations.TeamKeys())
        _hire_rookies(ctx, team, _keep_players(ctx, team, had, reserve), reserve)
        _buy_staff(ctx, team, had)
        offer_captaincy(ctx, team)
        value = ctx.money(ctx.team_value(team).total)
        ctx.say(f"{team}: treasury {ctx.money(team.treasury)}, Team Value {value}")


@hookimpl(codes=["starting_cash", "treasury", "games", "wins", "draws"])
def redraft_budget(view: View, team: Team, season: Season) -> Iterator[Line]:
    options = view.options(Options)
    left_out = ("friendly",) if options.redraft_counts_playoffs else ("friendly", "play-off")
    results = [one for one in view.league.results(season, team) if one.stage not in left_out]
    results = [one for one in results if options.redraft_counts_cups or not one.competition]
    outcomes = [side.outcome for one in results if (side := one.side(team))]
    beyond = any(one.stage == "play-off" or one.competition for one in results)
    source: Source = "unverified" if beyond else "printed"
    yield Line("starting cash", options.starting_cash)
    yield Line("treasury", team.treasury)
    for what, number, each in (
        ("game", sum(not one.forfeited for one in results), options.redraft_per_game),
        ("win", outcomes.count("win"), options.redraft_per_win),
        ("draw", outcomes.count("draw"), options.redraft_per_draw),
    ):
        if number:
            yield Line(f"for {count(number, what)}", number * each, f"{what}s", source=source)


@hookimpl
def carries_over(view: View) -> str | None:
    options = view.options(Options)
    if options.redraft:
        return (
            "the players whom they pay to keep in the redraft. Each treasury goes into its "
            "team's budget, and re-rolls and staff have to be bought again"
        )
    if options.recovery:
        return "their treasuries, assets, players, SPPs, advancements and unhealed injuries"
    return None


@hookimpl
def season_started(ctx: Context) -> None:
    if ctx.options(Options).redraft:
        for team in ctx.league.teams():
            ctx.follow_up(team, Redraft(team.id))
    else:
        ctx.say("There is no redraft. That takes `redraft = true` under [bb2025] in league.toml.")


@hookimpl
def commands() -> type[Action]:
    return Redraft
