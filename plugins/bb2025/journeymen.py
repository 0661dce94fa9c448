"""Journeymen: linemen who fill a side for one match, and may be signed after it."""

from collections.abc import Iterator
from typing import Annotated

from attrs import Factory, define, evolve, frozen

import tabletop_common as tabletop
from bb2025.lists import linemen
from bb2025.rosters import ONE_MATCH
from bb2025.skills import LONER
from commish import (
    Between,
    Context,
    Keys,
    Line,
    Lines,
    Match,
    Objection,
    OneOf,
    Player,
    Position,
    Team,
    View,
    count,
    find,
    hookimpl,
    listed,
)

JOURNEYMAN, RIOTOUS, RAISED, INFECTED = "journeyman", "riotous rookie", "raised", "infected"
MERCENARY = "mercenary"
_TAGS = (JOURNEYMAN, RIOTOUS, RAISED, INFECTED)

Shirt = Annotated[int, Between(1, 99)]
LinemanName = Annotated[
    str, OneOf(lambda view, team: [one.name for one in linemen(view, team)] if team else [])
]


@frozen(kw_only=True)
class Journeyman:
    position: LinemanName | None = None
    number: Shirt | None = None


@frozen(kw_only=True)
class JourneymanKeys:
    journeymen: tuple[LinemanName | Journeyman, ...] = ()
    """For a match that was never started here, where it matters: like ["Zombie Lineman",
    { number = 14 }]. They come whether or not they are named, and take the lowest free numbers."""


@define
class Extras:
    """The players of one side who could be signed after the match."""

    ids: list[str] = Factory(list)


def _named(match: Match, team: Team) -> list[Journeyman]:
    entries = match.report_of(team).keys(JourneymanKeys).journeymen if match.elsewhere else ()
    return [Journeyman(position=one) if isinstance(one, str) else one for one in entries]


def lend(
    ctx: Context, match: Match, team: Team, position: Position, tags: list[str], number: int = 0
) -> Player:
    """A rookie joins for this match, at no cost."""
    player = ctx.recruit(position, about=f"{team.id} {tags[-1]}")
    player.temporary, player.number = True, number
    player.tags += tags
    if JOURNEYMAN in tags:
        player.skills.append(LONER)
    ctx.sign(team, player, ONE_MATCH)
    match.side(team).state(Extras).ids.append(player.id)
    return player


def choose_lineman(ctx: Context, team: Team, label: str) -> Position:
    return ctx.ask(label, f"Which kind of {label} joins {team}?", linemen(ctx, team), team)


def add_journeymen(ctx: Context, match: Match, team: Team, number: int, *tags: str) -> None:
    side, where, joined = match.side(team), match.report_of(team).where, []
    for _ in range(number):
        asked = next(iter(_named(match, team)[len(side.state(Extras).ids) :]), Journeyman())
        if asked.position:
            position = find(asked.position, linemen(ctx, team), "journeyman", where)
        else:
            position = choose_lineman(ctx, team, JOURNEYMAN)
        if holder := next((one for one in team.players if one.number == asked.number), None):
            message = f"{holder.name} has the number {asked.number} already."
            ctx.refuse("number_taken", message, "Choose another.", where, waivable=False)
        joined.append(lend(ctx, match, team, position, [JOURNEYMAN, *tags], asked.number or 0))
        side.field(joined[-1])
    if joined:
        ctx.say(f"{count(number, 'journeyman', 'journeymen')} for {team}: {listed(joined)}")


def fill_sides(ctx: Context, match: Match) -> None:
    """Journeymen bring each side up to eleven."""
    for team in match.teams:
        short = tabletop.roster_limits(ctx, team)[0] - len(match.side(team).lineup)
        with ctx.noting():
            add_journeymen(ctx, match, team, short)


def signable(view: View, match: Match, team: Team) -> list[Player]:
    """Those who came through the match, once they have left the roster."""
    side = match.side(team)
    # After a correction, the line-up may have one who played and would not now have been needed.
    ids = dict.fromkeys([*side.state(Extras).ids, *side.lineup])
    gone = (one for id in ids if (one := view.league.player(team, id)).left == "end of hire")
    return [player for player in gone if {tabletop.STAR, MERCENARY}.isdisjoint(player.tags)]


def fee_for(view: View, team: Team, player: Player) -> int:
    return 0 if RAISED in player.tags else view.player_value(team, player).total


def _as_signed(player: Player) -> Player:
    skills = list(player.skills)
    if JOURNEYMAN in player.tags and LONER in skills:
        skills.remove(LONER)
    tags = [tag for tag in player.tags if tag not in _TAGS]
    return evolve(player, temporary=False, tags=tags, skills=skills)


def may_sign(view: View, team: Team, player: Player) -> bool:
    if fee_for(view, team, player) > team.treasury:
        return False
    return not view.objections_to_signing(team, _as_signed(player), "kept")


def sign(ctx: Context, team: Team, player: Player, where: str = "") -> None:
    fee, signed = fee_for(ctx, team, player), _as_signed(player)
    ctx.pay(fee, f"signing {player.name}", by=team, where=where)
    player.temporary, player.tags, player.skills = False, signed.tags, signed.skills
    ctx.sign(team, player, "kept", where)
    ctx.say(f"{team} sign {player}: {ctx.money(fee) if fee else 'free'}")


@hookimpl
def keys() -> Keys:
    return Keys("report.team", JourneymanKeys)


@hookimpl(codes=["too_late"])
def check_report(match: Match) -> Iterator[Objection]:
    for team in match.teams:
        part = match.report_of(team)
        if part.keys(JourneymanKeys).journeymen and not match.elsewhere:
            message = "this match's journeymen joined at `match start`."
            yield Objection("too_late", message, place=part.where, fix="Take the key out.")


def check_named(ctx: Context, match: Match, team: Team) -> None:
    """Once all who are due have joined."""
    named, came = len(_named(match, team)), len(match.side(team).state(Extras).ids)
    if named > came:
        message = f"`journeymen` names {named}, and {team} gets {came}."
        ctx.require(
            [Objection("too_many_journeymen", message, fix="Correct it.")],
            match.report_of(team).where,
        )


@hookimpl(codes=["journeymen"])
def fieldable(view: View, lines: Lines, team: Team) -> Line | None:
    short = tabletop.roster_limits(view, team)[0] - lines.total
    return Line("journeymen", short) if short > 0 else None


@hookimpl
def player_notes(player: Player) -> list[str]:
    return [tag for tag in _TAGS if tag in player.tags][-1:]
