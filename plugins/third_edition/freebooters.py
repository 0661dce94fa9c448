"""Freebooters: players and staff hired for one match."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from attrs import Factory, frozen

from commish import (
    Context,
    Flag,
    Item,
    Keys,
    Line,
    Lines,
    Match,
    Objection,
    OneOf,
    Position,
    Purchase,
    Refused,
    Team,
    View,
    buy,
    hire,
    hookimpl,
    may_buy,
)
from tabletop_common import APOTHECARY
from third_edition.options import Options
from third_edition.rosters import ALCHEMIST, MASTER_CHEF, WIZARD
from third_edition.signings import (
    Signing,
    offer,
    position_called,
    position_names,
    positions_by_name,
    signing,
)

FREELANCE_STAFF = (APOTHECARY, WIZARD, ALCHEMIST, MASTER_CHEF)


def _for_hire(view: View, team: Team | None) -> list[str]:
    if team is None:
        return []
    staff = [item.name for key, item in view.items(team).items() if key in FREELANCE_STAFF]
    return [*position_names(view, team), *staff]


def _as_options(view: View, team: Team | None) -> list[str]:
    teams = [team] if team else view.league.teams()
    return [f"{one.name}={name}" for one in teams for name in _for_hire(view, one)]


@frozen(kw_only=True)
class ReportKeys:
    freebooters: tuple[Annotated[str, OneOf(_for_hire)] | Signing, ...] = ()
    """For a match that was never started here: who was hired for it, like ["Apothecary",
    { position = "Catcher", from = "Human", number = 12 }]. A player without a number takes the
    lowest free one."""


@frozen(kw_only=True)
class StartKeys:
    freebooter: Annotated[list[str], Flag("--freebooter"), OneOf(_as_options)] = Factory(list)
    """Hire one without being asked, as "TEAM=POSITION" or "TEAM=POSITION from LIST". May be
    repeated."""


def hire_freebooters(ctx: Context, match: Match) -> None:
    """Hire freebooters: players, stars or staff, for this match only."""
    named: dict[Team, list[str]] = {team: [] for team in match.teams}
    for typed in ctx.keys(StartKeys).freebooter:
        name, _, what = typed.rpartition("=")
        if not name or ctx.league.team(name) not in named:
            ctx.refuse("bad_value", f'--freebooter "{typed}" must be TEAM=POSITION, for {match}.')
        named[ctx.league.team(name)].append(what)
    offered = ctx.options(Options).offer_freebooters and not match.elsewhere
    for team in match.teams:
        # A coach's own list does not speak for the other side.
        his = ctx.actor is None or ctx.actor.runs(team)
        asking = offered and not (any(named.values()) if his else named[team])
        report = match.report_of(team)
        for asked in map(signing, [*named[team], *report.keys(ReportKeys).freebooters]):
            with ctx.noting():
                found = _named(ctx, team, asked, report.where)
                _take_on(ctx, Purchase(team, found, match=match), asked, report.where)
        while asking and ctx.worth_asking("freebooter") and (choice := _ask(ctx, match, team)):
            _take_on(ctx, Purchase(team, choice, match=match), signing(choice.name))


def _ask(ctx: Context, match: Match, team: Team) -> Position | Item | None:
    def purchase(what: Position | Item) -> Purchase:
        return Purchase(team, what, match=match)

    everyone: dict[str, Position | Item] = {**positions_by_name(ctx, team)}
    everyone |= {item.name: item for item in ctx.items(team).values()}
    wares = {name: one for name, one in everyone.items() if may_buy(ctx, purchase(one))}
    prompt = f"Hire a freebooter, with {ctx.money(team.treasury)} in hand?"
    return offer(ctx, team, "freebooter", prompt, wares, lambda one: ctx.price(purchase(one)).total)


def _named(view: View, team: Team, asked: Signing, where: str) -> Position | Item:
    if asked.from_list is None:
        with suppress(Refused):
            return view.item(team, asked.position)
    return position_called(view, team, asked.position, asked.from_list, where)


def _take_on(ctx: Context, purchase: Purchase, asked: Signing, where: str = "") -> None:
    if isinstance(purchase.what, Item):
        buy(ctx, purchase, where=where)
    else:
        hire(ctx, purchase, name=asked.name, number=asked.number, where=where)


@hookimpl
def keys() -> list[Keys]:
    return [Keys("report.team", ReportKeys), Keys("match start", StartKeys)]


@hookimpl(codes=["freebooter"])
def price(view: View, lines: Lines, purchase: Purchase) -> Line | None:
    if purchase.match is None:
        return None
    fee = lines.total * view.options(Options).freebooter_percent // 100
    return Line("as a freebooter", fee - lines.total, "freebooter")


@hookimpl(codes=["not_a_freebooter"])
def check_purchase(purchase: Purchase) -> Iterator[Objection]:
    what = purchase.what
    if purchase.match and isinstance(what, Item) and what.key not in FREELANCE_STAFF:
        yield Objection("not_a_freebooter", f"{what.name} cannot be hired for one match.")


@hookimpl(codes=["too_late"])
def check_report(match: Match) -> Iterator[Objection]:
    for report in map(match.report_of, match.teams):
        if report.keys(ReportKeys).freebooters and not match.elsewhere:
            message = "this match's freebooters were hired at `match start`."
            yield Objection("too_late", message, place=report.where, fix="Take the key out.")


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    for team in match.teams:
        # What was borrowed to pay a fee is booked as income, in the same words.
        own = (one for one in ctx.league.ledger(team) if one.match == match.id and one.amount < 0)
        if fees := -sum(one.amount for one in own if one.why.endswith(" for one match")):
            ctx.pay(fees, "freebooters' fees returned", to=team)
            ctx.say(f"{team} get {ctx.money(fees)} back from their freebooters.")
