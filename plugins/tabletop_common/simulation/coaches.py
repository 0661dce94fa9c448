"""A sensible first roster, and what a coach does with his money."""

from attrs import evolve

from commish import (
    Action,
    Buy,
    Fire,
    Player,
    Position,
    Purchase,
    Recruit,
    Team,
    TeamFile,
    View,
    hookimpl,
    may_buy,
)
from tabletop_common.editions import edition_of
from tabletop_common.injuries import niggles, points_lost
from tabletop_common.lists import BIG_GUY, lineman, list_of
from tabletop_common.options import TabletopOptions
from tabletop_common.rosters import roster_limits
from tabletop_common.staff import APOTHECARY, REROLLS


def specialists(view: View, team: Team) -> list[Position]:
    """The positions that a coach would rather have than a lineman."""
    filler = lineman(view, team)
    dearer = (p for p in list_of(view, team).positions if p is not filler and p.cost >= filler.cost)
    return [position for position in dearer if "Secret Weapon" not in position.skills]


@hookimpl
def suggest_roster(view: View, team: Team, roster: TeamFile) -> None:
    options, items, filler = view.options(TabletopOptions), view.items(team), lineman(view, team)
    edition = edition_of(view.rules)
    fans, free = edition.fans, options.min_fan_factor if edition.free_fans else 0
    prices: dict[str, int] = {}

    def cost(what: Position | str) -> int:
        found = items[what] if isinstance(what, str) else what
        if found.name not in prices:
            prices[found.name] = view.price(Purchase(team, found, founding=True)).total
        return prices[found.name]

    signed = [player.position for player in team.players]
    squad = {filler.name: roster_limits(view, team)[0] - len(signed)}
    roster.buy = {REROLLS: 0, fans: options.min_fan_factor - free, APOTHECARY: 0}
    left = team.treasury - squad[filler.name] * cost(filler)
    left -= roster.buy[fans] * cost(fans)

    def stock(key: str, wanted: int) -> None:
        nonlocal left
        if (limit := items[key].limit) is not None:
            wanted = min(wanted, limit)
        if key == fans:
            wanted = min(wanted, options.max_starting_fan_factor) - free
        while roster.buy[key] < wanted and cost(key) <= left:
            roster.buy[key] += 1
            left -= cost(key)

    trial = evolve(team, players=list(team.players))

    def fits(position: Position) -> bool:
        """A base with lists of its own may limit several positions together, such as Big Guys."""
        rookie = position.rookie(f"trial{len(trial.players)}")
        if edition.own_lists and view.objections_to_signing(trial, rookie, "founding"):
            return False
        trial.players.append(rookie)
        return True

    stock(REROLLS, 2)
    stock(fans, 3)
    wanted = specialists(view, team)
    for round_ in range(max((position.limit for position in wanted), default=0)):
        for position in sorted(wanted, key=lambda p: (BIG_GUY in p.tags, -p.cost)):
            extra = cost(position) - cost(filler)
            vacant = round_ < position.limit - signed.count(position.name)
            if vacant and extra <= left and squad[filler.name] > 3 and fits(position):
                squad[position.name] = squad.get(position.name, 0) + 1
                squad[filler.name] -= 1
                left -= extra
    stock(REROLLS, 3)
    stock(fans, 6)
    stock(APOTHECARY, 1)
    stock(fans, 9)
    stock(REROLLS, 4)
    most = min(14, roster_limits(view, team)[1]) - len(signed)
    while cost(filler) <= left and squad[filler.name] < filler.limit and sum(squad.values()) < most:
        squad[filler.name] += 1
        left -= cost(filler)
    squad[filler.name] = squad.pop(filler.name)  # linemen take the high numbers
    roster.players = [Recruit(name, count=number) for name, number in squad.items()]
    roster.buy = {key: number for key, number in roster.buy.items() if number}


def shop(view: View, team: Team, key: str, wanted: int, budget: int | None = None) -> Action | None:
    """Buy one more of an item, if the team has too few and can pay, within a budget if given."""
    if team.has(key) >= wanted:
        return None
    budget = team.treasury if budget is None else budget
    options, team_list = view.options(TabletopOptions), list_of(view, team)
    # The two that coaches save up for are ruled out at their usual prices, as asking is slow.
    if key == APOTHECARY and (budget < options.apothecary_price or not team_list.apothecary):
        return None
    if key == REROLLS and budget * 100 < team_list.reroll_cost * options.later_reroll_percent:
        return None
    purchase = Purchase(team, view.items(team)[key])
    price = view.price(purchase).total
    return Buy(team.id, key) if price <= budget and may_buy(view, purchase, price) else None


def sack_cripple(view: View, team: Team, among: list[Player], budget: int) -> Action | None:
    """Fire one with two lasting injuries, unless his skills make up for them or cash is short."""
    for player in among:
        too_many = 2 + len(player.advances) // 2
        if (
            len(player.injuries) >= too_many
            and player.cost <= budget
            and niggles(view, player) + points_lost(view, player) >= too_many
            and not view.objections_to_release(team, player, "fired")
        ):
            return Fire(team.id, player.id)
    return None


@hookimpl
def full_roster(view: View, team: Team) -> int:
    return roster_limits(view, team)[0]
