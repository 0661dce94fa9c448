"""The commissioner's own pairings, from a spreadsheet."""

from collections import Counter, defaultdict

from commish.competitions.drawing import objections_to_pairing
from commish.competitions.fields import checked_date
from commish.competitions.pairing_sheets import Pairing as Pairing
from commish.competitions.timetable import Timetable
from commish.engine.context import Context
from commish.errors import Objection, refusal
from commish.formats.words import fold
from commish.model.seasons import Competition, Fixture


def _is_nobody(ctx: Context, name: str) -> bool:
    bye = fold(name) == "bye" and "bye" not in map(fold, ctx.league.names.values())
    return bye or not name


def check_still_in(ctx: Context, competition: Competition, ids: list[str], where: str = "") -> None:
    for id in ids:
        if id in competition.gone:
            message = f"{ctx.league.names[id]} has left {competition.name or 'this season'}."
            raise refusal("not_entered", message, "Leave it out.", where)


def teams_of(ctx: Context, competition: Competition, pairing: Pairing) -> list[str]:
    """Their ids, once the rules have had their say."""
    names = [name for name in (pairing.home, pairing.away) if not _is_nobody(ctx, name)]
    teams = [ctx.league.team(name, pairing.where) for name in names]
    if not teams:
        raise refusal("bad_teams", "No team is named.", "Name one, or two.", pairing.where)
    if len(set(teams)) < len(teams):
        raise refusal("bad_teams", f"{teams[0]} is on both sides.", "Change one.", pairing.where)
    for team in teams:
        if team.id not in competition.teams:
            message = f"{team} is not in {competition.name or 'this season'}."
            raise refusal("not_entered", message, "Leave it out.", pairing.where)
    if pairing.due:
        checked_date(pairing.due, pairing.where)
    ids = [team.id for team in teams]
    if len(ids) == 2:
        ctx.require(objections_to_pairing(ctx, *ids), pairing.where)
    return ids


def take_pairings(
    ctx: Context, competition: Competition, timetable: Timetable, pairings: list[Pairing]
) -> int:
    """In place of all that is still to be played. Returns the most times that any pair meets."""
    old: dict[frozenset[str], list[Fixture]] = defaultdict(list)
    for fixture in timetable.fixtures:
        old[frozenset(fixture.teams)].append(fixture)
    rows, booked = [], set()
    with ctx.gathering():
        for pairing in pairings:
            with ctx.noting():
                ids = teams_of(ctx, competition, pairing)
                if not old[frozenset(ids)]:  # `fixtures` lists a leaver's too
                    check_still_in(ctx, competition, ids, pairing.where)
                rows.append((pairing, ids))
                for id in ids:
                    if (pairing.round, id) in booked:
                        message = f"{ctx.league.names[id]} is in round {pairing.round} twice."
                        twice = Objection("double_booked", message, fix="Move one of its games.")
                        ctx.require([twice], pairing.where)
                    booked.add((pairing.round, id))
    # A row in the very round of a fixture stands for that one.
    rows.sort(key=lambda row: all(f.round != str(row[0].round) for f in old[frozenset(row[1])]))
    wanted = Counter(frozenset(ids) for _, ids in rows)
    for pairing, ids in rows:
        theirs = old[key := frozenset(ids)]
        # A file may list only what is left, so a played game takes a row only if it is in its round,
        # or if there are rows enough for every fixture of theirs.
        whole = wanted[key] >= sum(set(one.teams) == key for one in timetable.fixtures)
        same = (one for one in theirs if one.round == str(pairing.round))
        others = (one for one in theirs if whole or not timetable.is_fixed(one))
        if found := next(same, None) or next(others, None):
            theirs.remove(found)
        fixture = found or timetable.add(pairing.round, *ids)
        if not timetable.is_fixed(fixture):
            fixture.teams = ids
            timetable.move(fixture, pairing.round, pairing.due)
    timetable.remove(*(f for theirs in old.values() for f in theirs if not timetable.is_fixed(f)))
    meetings = Counter(frozenset(one.teams) for one in timetable.fixtures if len(one.teams) == 2)
    return max(meetings.values(), default=1)
