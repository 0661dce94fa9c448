"""Cards that fall on the other side's staff."""

from collections.abc import Iterator

from attrs import Factory, define

import tabletop_common as tabletop
from commish import Context, Item, Match, Purchase, Team, View, hookimpl
from third_edition.deck import Play, is_staff

_WORK = {tabletop.APOTHECARY: "apothecary", tabletop.NECROMANCER: "regenerate"}
"""The report key that tells of each one's work."""


@define
class SickBay:
    staff: dict[str, int] = Factory(dict)
    """How many of each kind must miss the next match: on a side until it ends, then on the team."""


@define
class Struck:
    staff: list[str] = Factory(list)
    """Those of a side's staff who began the match and were put out of it."""


def recall_the_struck(view: View, match: Match) -> None:
    """They may have done their work before they were hit, if the report says that they did."""
    for team in match.teams:
        side = match.side(team)
        for key in side.state(Struck).staff:
            if key in _WORK and (_credited(match, team, key) or view.rules.predate("0.3.0")):
                side.hired[key] = side.hired.get(key, 0) + 1


def _credited(match: Match, team: Team, key: str) -> bool:
    told = (line.keys(tabletop.InjuryKeys) for line in match.report_of(team).players)
    return any(getattr(one, _WORK[key]) not in (None, False, "no") for one in told)


def _staff_member(play: Play) -> Item:
    victim = play.opponent
    items = (item for key, item in play.ctx.items(victim).items() if play.match.has(victim, key))
    staff = [item for item in items if is_staff(item.key)]
    if not staff:
        play.refuse(f"{victim} have no staff at this match.", "A head coach needs no recording.")
    by_name = {item.name: item for item in sorted(staff, key=lambda item: -item.cost)}
    return by_name[play.choose(f"which of the staff of {victim}?", list(by_name))]


def _lose_staff(play: Play, item: Item) -> None:
    hired = play.match.side(play.opponent).hired
    if hired.get(item.key):
        hired[item.key] -= 1
    else:
        play.opponent.gain(item.key, -1)


def poach_staff(play: Play) -> None:
    ctx, victim, item = play.ctx, play.opponent, _staff_member(play)
    roll, told = play.roll()
    demand = item.cost + roll * play.card.amount
    prompt = f"{play.card.name}: pay {ctx.money(demand)} to keep the {item.name.lower()}?"
    if demand <= victim.treasury and ctx.confirm("keep staff", prompt, victim):
        ctx.pay(demand, play.card.name, by=victim)
        play.say(f"{told}, {victim} pay {ctx.money(demand)} and keep their {item.name.lower()}")
    else:
        _lose_staff(play, item)
        play.say(f"{told}, the {item.name.lower()} wants {ctx.money(demand)} and leaves {victim}")


def hit_staff(play: Play) -> None:
    victim, item = play.opponent, _staff_member(play)
    (roll, told), side = play.roll(), play.match.side(victim)
    if tabletop.staff_saved(play.ctx, play.match, victim, item.key):
        play.say(f"{told}, but the {item.name.lower()} of {victim} is none the worse")
        return
    side.state(Struck).staff.append(item.key)
    if roll >= 5 or side.hired.get(item.key):
        _lose_staff(play, item)
    else:
        side.unavailable[item.key] = side.unavailable.get(item.key, 0) + 1
        if roll >= 3:
            laid_up = side.state(SickBay).staff
            laid_up[item.key] = laid_up.get(item.key, 0) + 1
    out_of = "this match and the next" if roll >= 3 else "this match"
    fate = "is dead" if roll >= 5 else f"is out of {out_of}"
    play.say(f"{told}, the {item.name.lower()} of {victim} {fate}")


@hookimpl
def arrange_match(match: Match) -> None:
    for team in match.teams:
        match.side(team).unavailable.update(team.state(SickBay).staff)


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    for key in team.state(SickBay).staff:
        yield f"Misses the next match: {key.replace('_', ' ')}"


@hookimpl
def bought(ctx: Context, purchase: Purchase) -> None:
    # If the one who was laid up has gone, his replacement is in good health.
    team, what = purchase.team, purchase.what
    for_good = not purchase.match or ctx.rules.predate("0.3.0")
    if for_good and isinstance(what, Item) and team.has(what.key) == purchase.count:
        team.state(SickBay).staff.pop(what.key, None)


@hookimpl
def side_notes(match: Match, team: Team) -> list[str]:
    return [f"Without: {key.replace('_', ' ')}" for key in match.side(team).unavailable]
