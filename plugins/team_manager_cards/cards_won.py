"""Asking for, and checking, what a report says of the cards won."""

from collections.abc import Iterator

from commish import (
    Context,
    Keys,
    Match,
    Objection,
    Refused,
    Team,
    TeamReport,
    View,
    at,
    find,
    fold,
    hookimpl,
)
from team_manager_cards.haul import POINTS, CardKeys, card_name, declines
from team_manager_cards.locker import UPGRADES, Locker
from team_manager_cards.pre_game import Wallet
from team_manager_cards.stars import objections_to_star
from team_manager_cards.team_lists import star_cards


def cards_gained(match: Match, team: Team) -> dict[str, int]:
    told, wallet = match.report_of(team).keys(CardKeys), match.side(team).state(Wallet)
    return {kind: getattr(told, kind) + wallet.kept(kind) for kind in POINTS}


@hookimpl
def keys() -> Keys:
    return Keys("report.team", CardKeys, blanks=("team_upgrades", "staff_upgrades", "stars"))


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    for kind in POINTS:
        prompt = f"How many {kind.replace('_', ' ')} did {team} win, apart from any induced?"
        report.extra[kind] = ctx.ask_number(kind, prompt, range(100), team)


def _check(view: View, match: Match, team: Team, told: CardKeys) -> Iterator[str]:
    gained = cards_gained(match, team)
    for kind in UPGRADES:
        try:
            keeps = bool(card_name(getattr(told, f"keep_{kind}_upgrade")))
        except ValueError as fault:
            yield f"keep_{kind}_upgrade: {fault}"
            continue
        if keeps and not gained[f"{kind}_upgrades"]:
            yield f"it keeps a {kind} upgrade, but won none. Set {kind}_upgrades."
        out, carried = getattr(told, f"replace_{kind}_upgrade"), team.state(Locker).upgrades(kind)
        if out and not (keeps and fold(out) in map(fold, carried)):
            names = ", ".join(carried) or "none carried"
            yield f"replace_{kind}_upgrade needs a card to keep, and one of: {names}."
    if not declines(told.buy_star):
        card = find(told.buy_star, star_cards(view), "star")
        if not gained["stars"]:
            yield f"it buys {card.name}, but won no star. Set stars."
        if not card.race:
            yield f"{card.name} cannot be bought."
        yield from (objection.message for objection in objections_to_star(view, team, card))
    for number in (*told.mvps, told.cut):
        if number:
            team.player(number)


@hookimpl(codes=["bad_cards", "not_on_list", "star_taken"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        report = match.report_of(team)
        try:
            for fault in _check(view, match, team, report.keys(CardKeys)):
                yield Objection("bad_cards", at(report.where, fault))
        except Refused as refused:
            yield Objection(refused.codes[0], at(report.where, str(refused)))
