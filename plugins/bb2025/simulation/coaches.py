"""How a coach who cannot be asked answers this edition's questions."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import tabletop_common as tabletop
from bb2025.captains import NameCaptain, candidates
from bb2025.lists import stars
from bb2025.options import Options
from bb2025.petty_cash import Budget
from bb2025.progress import next_level, unspent
from commish import Action, Advance, Item, Player, Position, Rules, Team, View, hookimpl

RESERVES, REROLLS_WANTED = 2, 4
_FAVOURITE_SKILLS = ("Block", "Dodge", "Guard", "Mighty Blow", "Sidestep", "Tackle", "Stand Firm")
_FAVOURITE_WARES = (
    "Wizard",
    "Extra Team Training",
    "Bribes",
    "Blitzer's Best Kegs",
    "Prayers to Nuffle",
)


def _who_advances(view: View, team: Team, _: object, options: Sequence[Player | None]) -> Any:
    """He saves for a skill of his choice."""
    players = (one for one in options if one and not one.temporary)
    return next((p for p in players if unspent(p) >= next_level(view, p).primary), None)


def _advancement(view: View, team: Team, _: object, options: Sequence[Advance | None]) -> Any:
    skills = {one.name: one for one in options if one and one.kind == "skill"}
    primaries = [name for name, one in skills.items() if "primary" in one.tags]
    liked = [name for name in _FAVOURITE_SKILLS if name in primaries]
    return next((skills[name] for name in (*liked, *skills)), options[0])


def _short(view: View, team: Team) -> int:
    return tabletop.roster_limits(view, team)[0] - len(team.players)


def _hire(view: View, team: Team, _: object, options: Sequence[Position | None]) -> Any:
    """Journeymen stand in for linemen, so specialists come first."""
    filled = [player.position for player in team.players]
    lineman = tabletop.lineman(view, team)
    dearer = (one for one in tabletop.specialists(view, team) if one.limit < lineman.limit)
    vacancies = [one for one in dearer if filled.count(one.name) < one.limit]
    if _short(view, team) <= -RESERVES - 1 or _wants_apothecary(view, team):
        return None
    if affordable := [one for one in vacancies if one in options]:
        return max(affordable, key=lambda position: position.cost)
    wanted = _short(view, team) > (0 if team.treasury < 2 * lineman.cost else -RESERVES)
    return lineman if wanted and lineman in options else None


def _wants_apothecary(view: View, team: Team) -> bool:
    return tabletop.shop(view, team, tabletop.APOTHECARY, 1) is not None


def _staff(view: View, team: Team, _: object, options: Sequence[str | None]) -> Any:
    wanted = {tabletop.APOTHECARY: 1, tabletop.REROLLS: REROLLS_WANTED}
    names = (
        item.name for key, item in view.items(team).items() if team.has(key) < wanted.get(key, 0)
    )
    return next((name for name in reversed([*names]) if name in options), None)


def _fire(view: View, team: Team, _: object, options: Sequence[Player | None]) -> Any:
    def spent(player: Player) -> bool:
        harm = tabletop.niggles(view, player) + tabletop.points_lost(view, player)
        return harm >= 2 + len(player.advances) // 2

    return next((one for one in options if one and one.injuries and spent(one)), None)


def _sign(view: View, team: Team, player: Player, options: Sequence[bool]) -> bool:
    return options[0] or (player.experience > 0 and not player.injuries)


def _inducement(view: View, team: Team, _: object, options: Sequence[Item | None]) -> Any:
    """He spends his petty cash, on a star if he can, and none of his own."""
    match = view.league.match_of(team)
    left = match.side(team).state(Budget).petty_cash_left if match else 0
    wanted = {*stars(view), *_FAVOURITE_WARES} if left else set()
    able = (one for one in options if one and one.name in wanted and one.cost <= left)
    return max(able, key=lambda one: one.cost, default=None)


@hookimpl
def coach_answers() -> dict[str, Callable[..., Any]]:
    return {
        "who advances": _who_advances,
        "advancement": _advancement,
        "hire": _hire,
        "fire": _fire,
        "staff": _staff,
        "sign": _sign,
        "inducement": _inducement,
    }


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    able = [] if view.league.match_of(team) else candidates(view, team)
    return NameCaptain(team.id, able[0].id) if able else None


@hookimpl
def assumptions(rules: Rules) -> Iterator[str]:
    yield (
        "After a match a coach buys an apothecary, then missing specialists, then up to "
        f"{RESERVES} reserves and {REROLLS_WANTED} re-rolls. He signs a journeyman who has earned SPPs, "
        "and fires a player with two lasting injuries and few skills. A player saves for a chosen "
        "primary skill."
    )
    yield "Petty cash goes on the dearest star or on-pitch help that it covers. Nobody adds his own gold."
    yield "Nobody hires a mercenary, or retires an injured player for the season."
    if rules.options(Options).redraft:
        yield (
            "In a redraft a coach keeps, most valuable first, the players with SPPs or advancements "
            "whom he can afford beside his re-rolls and staff. Rookies replace the rest."
        )
