"""What every draw of rounds goes through, whatever its format."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from commish.competitions.schedules import Numbered, id_stem, numbered
from commish.competitions.timetable import Timetable
from commish.engine.context import Context, execution_of
from commish.engine.league_state import documents_of, schedule_key
from commish.engine.view import View
from commish.errors import Objection
from commish.hooks import competition as hooks
from commish.model.seasons import Competition, Schedule
from commish.model.state import from_plain, to_plain


def objections_to_pairing(view: View, one: str, other: str) -> list[Objection]:
    return view.call(hooks.check_pairing, view.league.team(one), view.league.team(other))


def shuffled(ctx: Context, ids: list[str], about: str = "") -> list[str]:
    rest, drawn = sorted(map(ctx.league.team, ids), key=lambda team: team.id), []
    while rest:
        rest.remove(team := ctx.pick("draw", rest, about or None))
        drawn.append(team.id)
    return drawn


def leave_out_barred(ctx: Context, timetable: Timetable, among: set[str] | None = None) -> None:
    """Of the new fixtures, or of those that some teams have to play."""
    told, barred = set(), []
    for fixture in timetable.fixtures:
        meant = not among.isdisjoint(fixture.teams) if among else not (fixture.id or fixture.pinned)
        if meant and fixture.open and (objections := objections_to_pairing(ctx, *fixture.teams)):
            barred.append(fixture)
            if (pair := frozenset(fixture.teams)) not in told:
                told.add(pair)
                names = " v ".join(ctx.league.names[id] for id in fixture.teams)
                ctx.say(f"{names} is left out: {objections[0].message}")
    timetable.remove(*barred)


@contextmanager
def drawing(ctx: Context, competition: Competition) -> Iterator[Timetable]:
    past = execution_of(ctx).chance.past
    before = to_plain(ctx.league.schedule(competition.number, competition.name)) if past else None
    with Timetable.of(ctx, competition) as timetable:
        yield timetable
        leave_out_barred(ctx, timetable)
        ctx.call(hooks.shape_draw, competition, timetable)
    if before:
        keep_as_drawn(ctx, competition, from_plain(before, Schedule))


def kept_fixtures_then(ctx: Context, competition: Competition) -> bool:
    """In a replay, whether this draw built on the last, though its reason may have been voided."""
    past, key = execution_of(ctx).chance.past, schedule_key(competition.number, competition.name)
    if not (past and past.origin):
        return False
    before, after = (from_plain(one or {}, Schedule) for one in (past.before(key), past.after(key)))
    return not numbered(before).keys().isdisjoint(numbered(after))


def keep_as_drawn(ctx: Context, competition: Competition, now: Schedule) -> None:
    """In a replay, a draw comes out as it did, less any team that is no longer in the league.

    `now` is the schedule as this run found it.
    """
    past, key = execution_of(ctx).chance.past, schedule_key(competition.number, competition.name)
    if not (past and past.origin and (plain := past.after(key))):
        return
    then, after = from_plain(past.before(key) or {}, Schedule), from_plain(plain, Schedule)
    slots = numbered(after)
    if now != then and now.rounds and after.numbers:
        slots, after = _with_changes(now, then, after)
    # A fixture that was called off to make way for this draw may now have been played.
    new = {f"{id_stem(competition)}{n}" for n in slots.keys() - numbered(then).keys()}
    called_off = ctx.league.schedule(competition.number, competition.name).dropped
    after.dropped = [id for id in called_off if id not in new] + [
        id for id in after.dropped if id in new
    ]
    known = set(ctx.league.names)
    rounds: list[Numbered] = [{} for _ in range(max([0, *(r for r, _ in slots.values())]))]
    rounds += [{} for _ in after.rounds[len(rounds) :]]
    for number, (round, teams) in slots.items():
        if known.issuperset(teams):
            rounds[round - 1][number] = round, teams
    after.set_rounds(
        [[teams for _, teams in round.values()] for round in rounds],
        [list(round) for round in rounds] if after.numbers else [],
    )
    documents_of(ctx.league).add(key, after)


def _with_changes(now: Schedule, then: Schedule, after: Schedule) -> tuple[Numbered, Schedule]:
    """The correction has changed the schedule, so only what the draw itself did is done again."""
    was, drawn = numbered(then), numbered(after)
    slots = {n: slot for n, slot in numbered(now).items() if n in drawn or n not in was}
    slots |= {number: slot for number, slot in drawn.items() if was.get(number) != slot}
    return slots, evolve(
        after,
        dues=now.dues | {id: day for id, day in after.dues.items() if then.dues.get(id) != day},
        pinned=now.pinned + [id for id in after.pinned if id not in then.pinned + now.pinned],
    )
