"""Shirt numbers in a replay. A number must name the man whom it named at the time."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from commish.engine.past import Past, players_in
from commish.model.teams import Player, Team


def shirt_for(past: Past | None, team: Team, player: Player, reserved: Collection[int]) -> int:
    """For one who is joining: what he wore at the time, or his own, or else the lowest free."""
    taken, wanted = {*reserved, *(other.number for other in team.players)}, [player.number]
    worn = past.worn(team.id) if past else {}
    if past and player.id in worn:
        wanted.insert(0 if past.settled else 1, worn[player.id])
        if past.settled and all(other.number != wanted[0] for other in team.players):
            return wanted[0]  # even if a correction has reserved it since
    elif past and past.settled:
        # He was not there, so no number of the time may come to mean him.
        taken |= _named(past, team)
    if number := next((one for one in wanted if one and one not in taken), None):
        return number
    if past and past.settled:
        return _spare(past, team, reserved)
    return next(number for number in count(1) if number not in taken)


def _named(past: Past, team: Team) -> set[int]:
    """The numbers that may have meant somebody in the entry."""
    before = players_in(past.before(f"team/{team.id}")).values()
    guests = past.allowances.guests.get(team.id, ())
    return {
        *past.worn(team.id).values(),
        *(one["number"] for one in before),
        *(one.number for one in guests),
    }


@contextmanager
def worn_as_then(past: Past, teams: Iterable[Team], notes: list[str]) -> Iterator[None]:
    """Everybody wears his number of the time, and one who was not there stays out of the way.

    Afterwards each has his own back, unless it has gone to somebody who wore it later on.
    """
    changed = [(team, *one) for team in teams for one in _change_shirts(past, team)]
    yield
    changed = [(t, p, own, worn) for t, p, own, worn in changed if p.number == worn]
    moving = [player for _, player, _, _ in changed]
    for team, player, own, _ in changed:
        if any(other.number == own and other not in moving for other in team.players):
            notes.append(f"{team}: {player.name} gives up #{own}, and is now #{player.number}.")
        else:
            player.number = own
        team.players.sort(key=lambda one: one.number)


def _change_shirts(past: Past, team: Team) -> Iterator[tuple[Player, int, int]]:
    before = {id: one["number"] for id, one in players_in(past.before(f"team/{team.id}")).items()}
    then = past.allowances.shirts.pop(team.id, before)
    worn, claimed = past.worn(team.id), _named(past, team) | set(then.values())
    own = {player: player.number for player in team.players}
    for player in team.players:
        if player.id in then:
            player.number = then[player.id]
    for player in team.players:
        if player.id not in then and player.id not in worn and player.number in claimed:
            player.number = _spare(past, team, claimed)
    for player, number in own.items():
        if player.number != number:
            past.allowances.shirts[team.id] = then | {p.id: p.number for p in team.players}
            yield player, number, player.number
    team.players.sort(key=lambda one: one.number)


def _spare(past: Past, team: Team, claimed: Iterable[int] = ()) -> int:
    """A number that nobody has, had then, or has by the time of the correction."""
    taken = {one["number"] for one in players_in(past.latest(f"team/{team.id}")).values()}
    taken |= {*_named(past, team), *claimed, *(player.number for player in team.players)}
    return next(number for number in count(1) if number not in taken)
