"""Roster limits, re-rolls and staff."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve, frozen

from commish import (
    Context,
    Founding,
    Item,
    Keys,
    Line,
    Lines,
    Match,
    Objection,
    Player,
    Purchase,
    Rules,
    Step,
    Team,
    View,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.fans import FAN_FACTOR
from tabletop_common.lists import STAR, Profile, TabletopList, list_of, profile_of
from tabletop_common.options import TabletopOptions

REROLLS, APOTHECARY, NECROMANCER = "rerolls", "apothecary", "necromancer"
ASSISTANT_COACHES, CHEERLEADERS = "assistant_coaches", "cheerleaders"


def roster_limits(view: View, team: Team) -> tuple[int, int]:
    options, team_list = view.options(TabletopOptions), list_of(view, team)
    return (
        team_list.min_players or options.min_players,
        team_list.max_players or options.max_players,
    )


def fit_players(view: View, team: Team) -> list[Player]:
    """Those who can play the next match."""
    return [player for player in team.players if not view.absence(team, player)]


def same_position(one: Player, other: Player) -> bool:
    return (one.team_list, one.position) == (other.team_list, other.position)


def home_position(view: View, team: Team, player: Player) -> Profile | None:
    """His position on this team's own list, if he could have come from it, as an Orc team's Goblin."""
    own = profile_of(view, player)
    for position in list_of(view, team).positions:
        if position.name != own.name or not isinstance(position, Profile):
            continue
        if (position.stats, position.skills, position.species) == (
            own.stats,
            own.skills,
            own.species,
        ):
            return position
    return None


def is_from_list(view: View, team: Team, player: Player) -> bool:
    return player.team_list == team.team_list or home_position(view, team, player) is not None


def plays_for_anyone(view: View, player: Player) -> bool:
    return bool(view.decide(hooks.plays_for_anyone, player))


def finds_own_club(view: View, player: Player) -> bool:
    return bool(view.decide(hooks.finds_own_club, player))


def staff_saved(ctx: Context, match: Match, team: Team, item: str) -> bool:
    return bool(ctx.decide(hooks.save_staff, match, team, item))


def room_for(view: View, team: Team, player: Player, counted: list[Player]) -> Iterator[Objection]:
    """The limits of the roster and of his position, counting the given players against them."""
    if player.team_list != team.team_list and is_from_list(view, team, player):
        player = evolve(player, team_list=team.team_list)
    most, profile = roster_limits(view, team)[1], profile_of(view, player)
    if len(counted) >= most:
        yield Objection("roster_full", f"{team} may have {most} players at most.")
    namesakes = [other for other in counted if other.position == player.position]
    if sum(same_position(player, other) for other in namesakes) >= profile.limit:
        yield Objection(
            "position_limit", f"{team} may have {profile.limit} {player.position} at most."
        )


def on_own_list(view: View, team: Team, player: Player) -> Iterator[Objection]:
    if STAR in player.tags:
        clubs = profile_of(view, player).plays_for
        if team.team_list not in clubs:
            message = f"{player.name} plays for {', '.join(clubs)} teams, not {team.team_list}."
            yield Objection("star_unwilling", message)
    elif not is_from_list(view, team, player):
        message = f"{team} hires from the {team.team_list} list, not the {player.team_list} list."
        yield Objection("not_on_list", message)


def team_rerolls(view: View, match: Match, team: Team) -> Lines:
    return view.total(hooks.rerolls, match, team)


def worth_of_assets(view: View, team: Team, with_hired: bool = False) -> Iterator[Line]:
    """Each at its list price, whatever was paid; with those hired for a started match, if asked."""
    match = view.league.match_of(team) if with_hired else None
    hired = match.side(team).hired if match else {}
    for key, item in view.items(team).items():
        if number := team.has(key) + hired.get(key, 0):
            yield Line(f"{item.name} x{number}", number * item.cost, key, source=item.source)


def appoint_necromancer(ctx: Context, founding: Founding) -> None:
    """A team that is led by a Necromancer has him for free."""
    if NECROMANCER in list_of(ctx, founding.team).tags:
        founding.team.assets[NECROMANCER] = 1


def claim_own_players(ctx: Context, founding: Founding) -> None:
    """A player who could have come from the team's own list counts as from it."""
    for player in founding.team.players:
        signed(ctx, founding.team, player)


@frozen(kw_only=True)
class FireKeys:
    as_coach: bool = False
    """Keep him on as an assistant coach, at no cost."""


def keep_as_coach(ctx: Context, team: Team, player: Player) -> None:
    team.gain(ASSISTANT_COACHES)
    ctx.say(f"{player.name} stays on as an assistant coach.")


def list_price(view: View, player: Player) -> Line:
    position = view.position_of(player)
    if position is None:
        return Line("list price", player.cost)
    return Line("list price", position.cost, "list_price", source=position.source)


def worth_of_players(view: View, team: Team, players: list[Player]) -> Iterator[Line]:
    for player in players:
        value = view.player_value(team, player)
        source = value.lines[0].source if value.lines else "printed"
        yield Line(str(player), value.total, "players", source=source)


@hookimpl
def steps() -> Iterator[Step]:
    yield Step("new_team", "necromancer", appoint_necromancer, after="purchases")
    yield Step("existing_team", "necromancer", appoint_necromancer, before="figures")
    yield Step("existing_team", "own_list", claim_own_players, after="players")


@hookimpl
def keys() -> Keys:
    return Keys("team fire", FireKeys)


@hookimpl
def player_value(view: View, player: Player) -> Line:
    return list_price(view, player)


@hookimpl
def starting_cash(view: View) -> Line:
    return Line("starting cash", view.options(TabletopOptions).starting_cash)


@hookimpl
def items(view: View, team: Team) -> tuple[Item, ...]:
    return _items_by_list(view.rules)[list_of(view, team).name]


@lru_cache(maxsize=4)
def _items_by_list(rules: Rules) -> dict[str, tuple[Item, ...]]:
    options, lists = rules.options(TabletopOptions), rules.team_lists.values()
    return {one.name: tuple(_items(options, one)) for one in lists if isinstance(one, TabletopList)}


def _items(options: TabletopOptions, team_list: TabletopList) -> Iterator[Item]:
    yield Item(
        key=REROLLS,
        name="Re-roll",
        cost=team_list.reroll_cost,
        limit=options.max_rerolls,
        aliases=("team re-roll",),
        source=team_list.source,
    )
    yield Item(
        key=FAN_FACTOR,
        name="Fan factor",
        cost=options.fan_factor_price,
        dismissable=False,
        aliases=("ff",),
    )
    yield Item(
        key=ASSISTANT_COACHES,
        name="Assistant coach",
        cost=options.assistant_coach_price,
        aliases=("coach", "assistant"),
    )
    yield Item(key=CHEERLEADERS, name="Cheerleader", cost=options.cheerleader_price)
    yield Item(
        key=APOTHECARY,
        name="Apothecary",
        cost=options.apothecary_price,
        limit=int(team_list.apothecary),
    )
    if NECROMANCER in team_list.tags:
        yield Item(key=NECROMANCER, name="Necromancer", cost=0, limit=1, dismissable=False)


@hookimpl
def price(view: View, lines: Lines, purchase: Purchase) -> Line | None:
    if isinstance(purchase.what, Item) and purchase.what.key == REROLLS and not purchase.founding:
        extra = view.options(TabletopOptions).later_reroll_percent - 100
        return Line("after founding", lines.total * extra // 100, "later_reroll")
    return None


@hookimpl
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    fewest = roster_limits(view, team)[0]
    if len(team.players) < fewest:
        message = f"{team} has {len(team.players)} players and needs {fewest}. Add more."
        yield Objection("too_few_players", message)


@hookimpl
def check_fixture(match: Match) -> Iterator[Objection]:
    if len(match.sides) != 2:
        yield Objection("team_count", f"A match is between two teams, not {len(match.sides)}.")


@hookimpl
def rerolls(match: Match, team: Team) -> Line:
    return Line("owned", match.has(team, REROLLS), REROLLS, f"{match.has(team, REROLLS)} owned")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    lines = team_rerolls(view, match, team)
    if [line.code for line in lines] != [REROLLS]:
        yield f"Re-rolls each half: {view.working(lines, money=False)}"


@hookimpl
def check_rules(rules: Rules) -> Iterator[Objection]:
    options = rules.options(TabletopOptions)
    for low, high in (
        ("min_players", "max_players"),
        ("min_fan_factor", "max_starting_fan_factor"),
        ("max_starting_fan_factor", "max_fan_factor"),
    ):
        if getattr(options, low) > getattr(options, high):
            yield Objection("bad_value", f"league.toml: {low} is more than {high}. Change one.")


@hookimpl
def signed(ctx: Context, team: Team, player: Player) -> None:
    if is_from_list(ctx, team, player):
        player.team_list = team.team_list
