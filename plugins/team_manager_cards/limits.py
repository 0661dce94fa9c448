"""What must hold of every team, however it came by its players and cards."""

from collections import defaultdict
from collections.abc import Iterator

from commish import Context, Founding, Objection, Team, View, hookimpl, listed
from team_manager_cards.locker import UPGRADES, objections_to_upgrades
from team_manager_cards.options import Options
from team_manager_cards.rosters import objections_to_place, objections_to_team_list
from team_manager_cards.team_lists import STAR


def _objections_to_levels(view: View, team: Team) -> Iterator[Objection]:
    top = view.options(Options).max_level
    for player in team.players:
        if (level := len(player.advances)) > top and STAR not in player.tags:
            message = f"{player} of {team} is at Level {level}, and the highest is {top}."
            yield Objection("level_limit", message, fix="Give him fewer `advances`.")


def check_existing(ctx: Context, founding: Founding) -> None:
    """A team that has played before needs a race that is free, and nobody past the top level."""
    team, where = founding.team, founding.roster.where
    ctx.require([*objections_to_team_list(ctx, team), *_objections_to_levels(ctx, team)], where)


@hookimpl(
    codes=[
        "item_limit",
        "level_limit",
        "not_on_list",
        "position_limit",
        "race_taken",
        "roster_full",
        "upgrade_limit",
    ]
)
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    for place, player in enumerate(team.players):
        yield from objections_to_place(view, team, player, team.players[:place])
    for key, item in view.items(team).items():
        if item.limit is not None and team.has(key) > item.limit:
            message = f"{item.name}: {team} has {team.has(key)}, and may have {item.limit}."
            yield Objection("item_limit", message, fix="Lower it with `commish adjust`.")
    for kind in UPGRADES:
        yield from objections_to_upgrades(view, team, kind)
    yield from objections_to_team_list(view, team)
    yield from _objections_to_levels(view, team)


@hookimpl(codes=["star_taken"])
def invariants(view: View) -> Iterator[Objection]:
    owners = defaultdict(list)
    for team in view.league.teams():
        for player in team.players:
            if STAR in player.tags:
                owners[player.position].append(team)
    for star, teams in owners.items():
        if len(teams) > 1:
            yield Objection("star_taken", f"{star} plays for {listed(teams)}.", fix="Cut one.")
