"""Which allies a team may sign, and how many."""

from collections.abc import Iterator

from attrs import evolve

import tabletop_common as tabletop
from commish import Objection, Player, Team, View, hookimpl, kind_of
from mixed_race.allies import (
    Welcome,
    allied_races,
    ally_limit,
    is_ally,
    place_of,
    race_of,
    side_of,
    squad_of,
)
from mixed_race.options import Options
from tabletop_common import NECROMANCER, STAR

_OFF_THE_LIST = ("founding", "hired", "one match", "existing", "retrained", "kept")


def _lacks_necromancer(view: View, team: Team, player: Player, why: str) -> bool:
    race = view.rules.team_lists.get(player.team_list)
    if race is None or NECROMANCER not in race.tags:
        return False
    if not view.options(Options).undead_need_necromancer:
        return is_ally(view, team, player) and NECROMANCER not in tabletop.list_of(view, team).tags
    its_own = why in _OFF_THE_LIST and player.team_list == team.team_list
    return not (its_own or team.has(NECROMANCER))


def _of_the_wrong_race(view: View, team: Team, player: Player) -> Iterator[Objection]:
    race = race_of(view, player)
    if not race:
        for objection in tabletop.on_own_list(view, team, player):
            yield evolve(objection, code="not_an_ally")
    if not is_ally(view, team, player) or race in (allowed := allied_races(view, team)):
        return
    if not tabletop.plays_for_anyone(view, player):
        kind = f"{side_of(view, team)} {team.team_list}".strip()
        others = f"Theirs are: {', '.join(allowed)}." if allowed else "They have none."
        yield Objection("not_an_ally", f"{race} players are not allies of {kind} teams. {others}")


def _one_too_many(
    view: View, team: Team, player: Player, squad: list[Player]
) -> Iterator[Objection]:
    if not (place := place_of(view, team, player)):
        return
    ally = is_ally(view, team, player)
    limit = ally_limit(view, place) if ally else place.limit
    likely = (other for other in squad if other.position == place.name or STAR in other.tags)
    filling = [other for other in likely if place_of(view, team, other) is place]
    # The base counts an ordinary position for itself, unless a star is among those who fill it.
    if len(filling) >= limit and (ally or any(STAR in one.tags for one in (player, *filling))):
        what = (
            f"{kind_of(place.team_list, place.name)} as allies"
            if ally
            else f"{place.name}, stars included"
        )
        lent = (
            " Those out on loan count." if any(one not in team.players for one in filling) else ""
        )
        yield Objection("position_limit", f"{team} may have {limit} {what}.{lent}")


@hookimpl
def waive(objection: Objection) -> bool | None:
    return objection.code in ("not_on_list", "star_unwilling") or None


@hookimpl(codes=["not_an_ally", "position_limit"])
def check_signing(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    if why == "loan ended":  # he has counted here all along
        return
    if why == "one match" and tabletop.edition_of(view.rules).induces_players:
        return
    if _lacks_necromancer(view, team, player, why):
        message = (
            f"{player.team_list} players cannot do without a Necromancer, and {team} has none."
        )
        yield Objection("not_an_ally", message)
    else:
        yield from _of_the_wrong_race(view, team, player)
    others = [one for one in squad_of(view, team) if one is not player]
    yield from _one_too_many(view, team, player, others)


@hookimpl(codes=["not_an_ally", "position_limit"])
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    squad = squad_of(view, team)
    for place, player in enumerate(squad):
        if is_ally(view, team, player) or STAR in player.tags:
            found = (
                [] if player.state(Welcome).for_anyone else _of_the_wrong_race(view, team, player)
            )
            others = squad[:place] + squad[place + 1 :]
            for objection in (*found, *_one_too_many(view, team, player, others)):
                yield evolve(objection, message=f"{team} has {player}. {objection.cause}")
