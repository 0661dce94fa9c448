"""Stars and mercenaries, who are induced for one match."""

from collections.abc import Iterator

from attrs import evolve

import tabletop_common as tabletop
from bb2025.affiliations import ties_of
from bb2025.journeymen import JOURNEYMAN, MERCENARY, RIOTOUS, Extras
from bb2025.lists import Star, stars
from bb2025.options import Options
from bb2025.rosters import ONE_MATCH, room_for
from bb2025.skills import LONER, Skill, access, may_learn, plain, skill_table
from commish import (
    Line,
    Match,
    Objection,
    Player,
    Position,
    Purchase,
    Team,
    View,
    count,
    hookimpl,
    listed,
)
from tabletop_common import STAR

CODES = ["star_unavailable", "star_limit", "star_taken", "mercenary_limit"]


def plays_for(star: Star, ties: set[str]) -> bool:
    return ties.isdisjoint(star.not_for) and not (
        star.plays_for and ties.isdisjoint(star.plays_for)
    )


def clubs_of(star: Star) -> str:
    but = f" but those of the {listed(star.not_for)}" if star.not_for else ""
    return listed(star.plays_for) or f"any team{but}"


def with_partner(view: View, star: Star) -> list[Star]:
    """In the order of the table."""
    return [one for one in stars(view).values() if one.name in (star.name, star.pair)]


def mercenary(position: Position, skill: str | None = None) -> Position:
    own = (name for name in position.skills if plain(name) != plain(LONER))
    skills = (*own, LONER, *([skill] if skill else []))
    return evolve(position, skills=skills, tags=(*position.tags, MERCENARY))


def mercenary_skills(view: View, position: Position) -> dict[str, Skill]:
    rookie, table = position.rookie(), skill_table(view.rules)
    primary = (skill for skill in table.values() if access(view, rookie, skill) == "primary")
    return {skill.name: skill for skill in primary if may_learn(view, rookie, skill.name)}


def is_regular(view: View, player: Player) -> bool:
    """Whether he can be MVP, or come to hate anybody."""
    if MERCENARY in player.tags:
        return view.options(Options).mercenaries_are_regulars
    return STAR not in player.tags


def taking_places(match: Match, team: Team) -> list[Player]:
    """Those who count towards the sixteen: all who play, but for any who came on top of them."""
    side = match.side(team)
    extra = side.state(Extras).ids
    playing = (player for player in team.players if player.id in side.lineup)
    return [
        p for p in playing if p.id not in extra or (JOURNEYMAN in p.tags and RIOTOUS not in p.tags)
    ]


def _objections_to_star(
    view: View, match: Match, team: Team, star: Star, others: list[Player]
) -> Iterator[Objection]:
    options, everyone = view.options(Options), stars(view)
    if not plays_for(star, set(ties_of(view, team))):
        message = f"{star.name} plays for {clubs_of(star)}, and not for {team}."
        yield Objection("star_unavailable", message)
    here = [
        everyone[one.position] for one in others if STAR in one.tags and one.position in everyone
    ]
    rivals = [] if options.shared_stars else match.opponent(team).players
    if star in here or any(STAR in one.tags and one.position == star.name for one in rivals):
        yield Objection("star_taken", f"{star.name} is in this match already.")
    if (
        len({frozenset((one.name, one.pair or one.name)) for one in (*here, star)})
        > options.max_stars
    ):
        yield Objection(
            "star_limit", f"{team} may induce {count(options.max_stars, 'star')} at most."
        )
    if len(others) >= (most := tabletop.roster_limits(view, team)[1]):
        yield Objection("roster_full", f"{team} may field {most} players at most, stars included.")


def objections_to_hireling(
    view: View, match: Match, team: Team, player: Player
) -> Iterator[Objection]:
    others = [other for other in taking_places(match, team) if other is not player]
    if isinstance(star := view.position_of(player), Star):
        yield from _objections_to_star(view, match, team, star, others)
    elif MERCENARY in player.tags:
        most = view.options(Options).max_mercenaries
        if sum(MERCENARY in other.tags for other in others) >= most:
            message = f"{team} may induce {count(most, 'mercenary', 'mercenaries')} at most."
            yield Objection("mercenary_limit", message)
        yield from room_for(view, team, player, others)


@hookimpl(codes=CODES)
def check_signing(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    if why == ONE_MATCH and (match := view.league.match_of(team)):
        yield from objections_to_hireling(view, match, team, player)


@hookimpl(codes=["mercenary", "mercenary_skill"])
def price(view: View, purchase: Purchase) -> Iterator[Line]:
    what, options = purchase.what, view.options(Options)
    if not (isinstance(what, Position) and MERCENARY in what.tags):
        return
    yield Line("as a mercenary", options.mercenary_fee, "mercenary")
    if skill := skill_table(view.rules).get(what.skills[-1]):  # if not, it is his Loner
        elite = options.mercenary_elite_fee if skill.elite else 0
        yield Line(skill.name, options.mercenary_skill_fee + elite, "mercenary_skill")


@hookimpl
def earns_experience(player: Player) -> bool | None:
    return False if MERCENARY in player.tags else None


@hookimpl
def player_notes(view: View, player: Player) -> str | None:
    if isinstance(star := view.position_of(player), Star):
        return f"{STAR}: {star.special_rule}" if star.special_rule else STAR
    return MERCENARY if MERCENARY in player.tags else None
