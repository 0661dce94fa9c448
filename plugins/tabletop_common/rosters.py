"""Who may be on a roster, how many, and what they are worth."""

from collections.abc import Iterator

from commish import (
    Context,
    Founding,
    Line,
    Match,
    Objection,
    Player,
    Rules,
    Step,
    Team,
    View,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.editions import FAN_FACTOR, edition_of
from tabletop_common.lists import STAR, Profile, list_of, profile_of
from tabletop_common.options import TabletopOptions


def roster_limits(view: View, team: Team) -> tuple[int, int]:
    options, team_list = view.options(TabletopOptions), list_of(view, team)
    return (
        team_list.min_players or options.min_players,
        team_list.max_players or options.max_players,
    )


def fit_players(view: View, team: Team) -> list[Player]:
    """The released name of `view.fit_players`."""
    return view.fit_players(team)


def home_position(view: View, team: Team, player: Player) -> Profile | None:
    """His position on this team's own list, if he could have come from it, as an Orc team's Goblin."""
    own = profile_of(view, player)
    wanted = (own.stats, own.skills, own.species)
    for position in list_of(view, team).positions:
        if position.name != own.name or not isinstance(position, Profile):
            continue
        if (position.stats, position.skills, position.species) == wanted:
            return position
    return None


def is_from_list(view: View, team: Team, player: Player) -> bool:
    return player.team_list == team.team_list or home_position(view, team, player) is not None


def plays_for_anyone(view: View, player: Player) -> bool:
    return bool(view.call(hooks.plays_for_anyone, player))


def finds_own_club(view: View, player: Player) -> bool:
    return bool(view.call(hooks.finds_own_club, player))


def room_for(view: View, team: Team, player: Player, counted: list[Player]) -> Iterator[Objection]:
    """The limits of the roster and of his position, counting the given players against them."""
    most, profile = roster_limits(view, team)[1], profile_of(view, player)
    if len(counted) >= most:
        yield Objection("roster_full", f"{team} may have {most} players at most.")
    namesakes = [other for other in counted if other.position == player.position]
    if is_from_list(view, team, player):
        if player.team_list != team.team_list:
            profile = home_position(view, team, player) or profile
        if view.rules.predate("0.3.0"):
            namesakes = [other for other in namesakes if other.team_list == team.team_list]
        taken = sum(is_from_list(view, team, other) for other in namesakes)
    else:
        taken = sum(other.team_list == player.team_list for other in namesakes)
    if taken >= profile.limit:
        message = f"{team} may have {profile.limit} {player.position} at most."
        yield Objection("position_limit", message)


def overfull(view: View, team: Team, counted: list[Player]) -> Iterator[Objection]:
    """The limits that these players break: those that the last of them should have met."""
    for place, player in enumerate(counted):
        yield from room_for(view, team, player, counted[:place])


def on_own_list(view: View, team: Team, player: Player) -> Iterator[Objection]:
    if STAR in player.tags:
        clubs = profile_of(view, player).plays_for
        if team.team_list not in clubs:
            message = f"{player.name} plays for {', '.join(clubs)} teams, not {team.team_list}."
            yield Objection("star_unwilling", message)
    elif not is_from_list(view, team, player):
        message = f"{team} hires from the {team.team_list} list, not the {player.team_list} list."
        yield Objection("not_on_list", message)


def claim_own_players(ctx: Context, founding: Founding) -> None:
    """Nothing, unless an entry from before 0.3.0 is being corrected."""
    for player in founding.team.players:
        signed(ctx, founding.team, player)


@hookimpl
def steps() -> Step:
    return Step("existing_team", "own_list", claim_own_players, after="players")


@hookimpl(codes=["starting_cash"])
def starting_cash(view: View) -> Line:
    return Line("starting cash", view.options(TabletopOptions).starting_cash)


@hookimpl(codes=["too_few_players"])
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    fewest = roster_limits(view, team)[0]
    if len(team.players) < fewest:
        message = f"{team} has {len(team.players)} players and needs {fewest}."
        yield Objection("too_few_players", message, fix="Add more.")


@hookimpl(codes=["team_count"])
def check_fixture(match: Match) -> Iterator[Objection]:
    if len(match.sides) != 2:
        yield Objection("team_count", f"A match is between two teams, not {len(match.sides)}.")


@hookimpl(codes=["bad_value"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    options = rules.options(TabletopOptions)
    for low, high in (
        ("min_players", "max_players"),
        ("min_fan_factor", "max_starting_fan_factor"),
        ("max_starting_fan_factor", "max_fan_factor"),
    ):
        if getattr(options, low) > getattr(options, high):
            message = f"{low} is more than {high}.".replace(FAN_FACTOR, edition_of(rules).fans)
            yield Objection("bad_value", message, place="league.toml", fix="Change one.")


@hookimpl
def signed(ctx: Context, team: Team, player: Player) -> None:
    # His race is his own. Earlier releases gave him that of any list that has his position.
    if ctx.rules.predate("0.3.0") and is_from_list(ctx, team, player):
        player.team_list = team.team_list


def worth_of_players(view: View, team: Team, players: list[Player]) -> Iterator[Line]:
    for player in players:
        value = view.player_value(team, player)
        source = value.lines[0].source if value.lines else "printed"
        yield Line(str(player), value.total, "players", source=source)


def worth_of_assets(view: View, team: Team, with_hired: bool = False) -> Iterator[Line]:
    """Each at its list price, whatever was paid; with those hired for a started match, if asked."""
    match = view.league.match_of(team) if with_hired else None
    hired = match.side(team).hired if match else {}
    for key, item in view.items(team).items():
        if number := team.has(key) + hired.get(key, 0):
            yield Line(f"{item.name} x{number}", number * item.cost, key, source=item.source)


@hookimpl(codes=["list_price"])
def player_value(view: View, player: Player) -> Line:
    position = view.position_of(player)
    if position is None:
        return Line("list price", player.cost)
    return Line("list price", position.cost, "list_price", source=position.source)
