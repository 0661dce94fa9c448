"""What can be bought off the list, trophies, and team value."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import (
    Context,
    Item,
    Line,
    Lines,
    Objection,
    Player,
    Position,
    Purchase,
    Season,
    Team,
    View,
    hookimpl,
    kind_of,
)
from jaded_pbbl.bank import Bank as Bank  # its home in earlier releases
from jaded_pbbl.charts import TROPHIES
from jaded_pbbl.market.staff import specialists_of
from jaded_pbbl.options import Options
from jaded_pbbl.records import ONE_MATCH, Club, Outlook, is_foreign, is_lineman, on_the_books

GOLD_PER_POINT = 10_000


def _for_hire_only(name: str) -> Objection:
    return Objection("freebooters_only", f"{name} can only be induced, match by match.")


@hookimpl(codes=["freebooters_only"])
def check_signing(player: Player, why: str) -> Iterator[Objection]:
    if tabletop.STAR in player.tags and why != ONE_MATCH:
        yield _for_hire_only(player.position)


@hookimpl(codes=["freebooters_only", "auction_only"])
def check_purchase(purchase: Purchase) -> Iterator[Objection]:
    what, team = purchase.what, purchase.team
    if isinstance(what, Position):
        if tabletop.STAR in what.tags:
            yield _for_hire_only(what.name)
        elif what.team_list != team.team_list or not (purchase.founding or is_lineman(what)):
            kind = kind_of(what.team_list, what.name)
            message = f"The {kind} has to be won at auction, or got from another team."
            yield Objection("auction_only", message)


@hookimpl(codes=["foreigners"])
def price(view: View, purchase: Purchase) -> Line | None:
    each = view.options(Options).foreigner_reroll_surcharge
    if each and isinstance(purchase.what, Item) and purchase.what.key == tabletop.REROLLS:
        team = purchase.team
        counted = team.players if view.rules.predate("0.3.0") else on_the_books(view, team)
        foreigners = sum(is_foreign(view, team, player) for player in counted)
        return Line("foreigners", each * foreigners)
    return None


@hookimpl(codes=["journeymen"])
def fieldable(view: View, lines: Lines) -> Line | None:
    short = view.options(Options).journeymen_up_to - lines.total
    return Line("journeymen", short) if short > 0 else None


@hookimpl(codes=["players", "journeymen", "trophy", "treasury"])
def team_value(view: View, team: Team) -> Iterator[Line]:
    options = view.options(Options)
    fit = [player for player in view.fit_players(team) if not player.temporary]
    yield from tabletop.worth_of_players(view, team, fit)
    if (short := options.journeymen_up_to - len(fit)) > 0:
        yield Line(f"journeymen x{short}", short * tabletop.lineman(view, team).cost, "journeymen")
    yield from tabletop.worth_of_assets(view, team)
    for trophy in tabletop.trophies_of(view, team):
        yield Line(f"{trophy} re-roll", tabletop.list_of(view, team).reroll_cost, "trophy")
    yield Line("treasury", team.treasury, source="unverified")


@hookimpl(codes=["worth"])
def team_rating(view: View, team: Team) -> Line:
    value = view.team_value(team).total
    return Line(f"for a value of {view.money(value)}", value // GOLD_PER_POINT, "worth")


@hookimpl
def trophies(view: View) -> list[str]:
    return [trophy.name for trophy in view.rows(TROPHIES)]


@hookimpl
def trophy_names(view: View) -> list[str]:
    return trophies(view)


@hookimpl
def crowned(ctx: Context, season: Season, champion: Team) -> None:
    tabletop.hand_over(ctx, season.trophy, champion)


@hookimpl(codes=["trophy"])
def rerolls(view: View, team: Team) -> list[Line]:
    return [Line(trophy, 1, "trophy") for trophy in tabletop.trophies_of(view, team)]


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    club, outlook = team.state(Club), team.state(Outlook)
    yield f"Bank {view.money(club.bank)}"
    if specialists := specialists_of(team):
        yield f"Specialist coaches: {', '.join(specialists)}"
    if club.pre_contracts:
        yield "Has a Pre-contract Agreement for the next auction."
    if club.banned:
        yield "Banned from the next auction."
    yield from (f"Next match: {note}" for note in outlook.notes)
