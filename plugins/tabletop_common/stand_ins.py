"""A sensible first roster, a plausible match, and what a coach does with his money."""

from random import Random

from commish import (
    Action,
    Buy,
    Match,
    Player,
    Position,
    Purchase,
    Recruit,
    Report,
    Team,
    TeamFile,
    TeamReport,
    View,
    hookimpl,
    may_buy,
)
from tabletop_common.fans import FAN_FACTOR
from tabletop_common.lists import BIG_GUY, list_of
from tabletop_common.options import TabletopOptions
from tabletop_common.rosters import APOTHECARY, REROLLS, roster_limits

# A side's usual haul in a match, as the chance of 0, 1, 2... of each.
_TOUCHDOWNS = (22, 36, 27, 11, 4)
_CASUALTIES = (25, 32, 24, 12, 7)
_COMPLETIONS = (35, 30, 20, 10, 5)
_INTERCEPTIONS = (95, 5)


def lineman(view: View, team: Team) -> Position:
    """The position that a list allows most of."""
    return max(list_of(view, team).positions, key=lambda position: position.limit)


@hookimpl
def suggest_roster(view: View, team: Team, roster: TeamFile) -> None:
    options, items, filler = view.options(TabletopOptions), view.items(team), lineman(view, team)

    def cost(what: Position | str) -> int:
        found = items[what] if isinstance(what, str) else what
        return view.price(Purchase(team, found, founding=True)).total

    signed = [player.position for player in team.players]
    squad = {filler.name: roster_limits(view, team)[0] - len(signed)}
    roster.buy = {REROLLS: 0, FAN_FACTOR: options.min_fan_factor, APOTHECARY: 0}
    left = (
        team.treasury
        - squad[filler.name] * cost(filler)
        - roster.buy[FAN_FACTOR] * cost(FAN_FACTOR)
    )

    def stock(key: str, wanted: int) -> None:
        nonlocal left
        most = items[key].limit
        limit = (
            min(options.max_starting_fan_factor, 99 if most is None else most)
            if key == FAN_FACTOR
            else most or 0
        )
        while roster.buy[key] < min(wanted, limit) and cost(key) <= left:
            roster.buy[key] += 1
            left -= cost(key)

    stock(REROLLS, 2)
    stock(FAN_FACTOR, 3)
    specialists = [
        p for p in list_of(view, team).positions if p is not filler and p.cost >= filler.cost
    ]
    specialists = [p for p in specialists if "Secret Weapon" not in p.skills]
    for round_ in range(max((position.limit for position in specialists), default=0)):
        for position in sorted(specialists, key=lambda p: (BIG_GUY in p.tags, -p.cost)):
            extra = cost(position) - cost(filler)
            if (
                round_ < position.limit - signed.count(position.name)
                and extra <= left
                and squad[filler.name] > 3
            ):
                squad[position.name] = squad.get(position.name, 0) + 1
                squad[filler.name] -= 1
                left -= extra
    for key, wanted in (
        (REROLLS, 3),
        (FAN_FACTOR, 6),
        (APOTHECARY, 1),
        (FAN_FACTOR, 9),
        (REROLLS, 4),
    ):
        stock(key, wanted)
    most = min(14, roster_limits(view, team)[1]) - len(signed)
    while cost(filler) <= left and squad[filler.name] < filler.limit and sum(squad.values()) < most:
        squad[filler.name] += 1
        left -= cost(filler)
    squad[filler.name] = squad.pop(filler.name)  # linemen take the high numbers
    roster.players = [Recruit(name, count=number) for name, number in squad.items()]
    roster.buy = {key: number for key, number in roster.buy.items() if number}


def _some(rng: Random, chances: tuple[int, ...]) -> int:
    return rng.choices(range(len(chances)), chances)[0]


def _credit(
    rng: Random, part: TeamReport, players: list[Player], feat: str, times: int, stat: str
) -> None:
    weights = [player.stats[stat] ** 3 for player in players]
    for player in rng.choices(players, weights, k=times) if players else ():
        figures = part.line(player.number).extra
        figures[feat] = figures.get(feat, 0) + 1


@hookimpl
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    lineups = [view.league.lineup(match, team) for team in match.teams]
    for part, players in zip(report.teams, lineups, strict=True):
        part.score = _some(rng, _TOUCHDOWNS) if players else 0
    if match.needs_winner and report.teams[0].score == report.teams[1].score:
        rng.choice(report.teams).score += 1  # in overtime
    for own, other in ((0, 1), (1, 0)):
        part, players, victims = report.teams[own], lineups[own], lineups[other]
        hurt = rng.sample(victims, min(len(victims), _some(rng, _CASUALTIES)))
        _credit(rng, part, players, "touchdowns", part.score, "ma")
        _credit(rng, part, players, "completions", _some(rng, _COMPLETIONS), "ag")
        _credit(rng, part, players, "interceptions", _some(rng, _INTERCEPTIONS), "ag")
        _credit(rng, part, players, "casualties", len(hurt), "st")
        for player in hurt:
            report.teams[other].line(player.number).extra["injury"] = "roll"


def shop(view: View, team: Team, key: str, wanted: int) -> Action | None:
    """Buy one more of an item, if the team has too few and can pay."""
    if team.has(key) < wanted and may_buy(view, Purchase(team, view.items(team)[key])):
        return Buy(team.id, key)
    return None
