"""The `fixture` commands: moving one, adding one and dropping one."""

from datetime import date, timedelta
from typing import Any

from attrs import define

from commish.competitions.endings import close_if_over
from commish.competitions.fields import CompetitionName, checked_date
from commish.competitions.fixtures import fixtures_of, open_between, pairing
from commish.competitions.own_pairings import Pairing, check_still_in, teams_of
from commish.competitions.schedules import schedule_of
from commish.competitions.standings import format_of
from commish.competitions.timetable import Timetable
from commish.engine.actions import Action
from commish.engine.context import Context
from commish.errors import refusal
from commish.formats.fields import TeamRef
from commish.formats.words import listed
from commish.hooks import competition as hooks
from commish.loading.settings import Round
from commish.model.seasons import Competition, Fixture


def _find(
    ctx: Context, ids: list[str], told: str | None, in_round: int | None
) -> tuple[Competition, Fixture]:
    teams = [ctx.league.team(id) for id in ids]
    among = ctx.league.competitions() if told is None else [ctx.league.competition(told)]
    found = {}
    for one in among:
        theirs = (
            f for f in open_between(ctx, teams, one) if not in_round or f.round == str(in_round)
        )
        if fixture := next(theirs, None):
            found[str(one)] = one, fixture
    if not found:
        when = f" in round {in_round}" if in_round else ""
        message = f"{listed(teams)} have no fixture{when} that is still to be played."
        raise refusal("no_fixture", message, "What was played never moves. See `commish fixtures`.")
    prompt = f"{listed(teams)} are to meet in {listed(found)}. Which is meant?"
    return found[ctx.ask("competition", prompt, list(found))]


def _tell(ctx: Context, competition: Competition, fixture: Fixture, what: str) -> dict[str, Any]:
    due = f", due {fixture.due}" if fixture.due and not fixture.dropped else ""
    round = f"round {fixture.round}" if fixture.round.isdigit() else f"the {fixture.round}"
    ctx.say(f"{pairing(ctx, fixture)} {what} {round} of {competition.name or 'the league'}{due}.")
    ctx.suggest("fixtures", competition=competition.name or None)
    number = int(fixture.round) if fixture.round.isdigit() else fixture.round
    return {"id": fixture.id, "round": number, "due": fixture.due}


def _take_round(ctx: Context, timetable: Timetable, fixture: Fixture) -> None:
    """Two games in a round is the commissioner's business, but he should know."""
    for other in timetable.in_round(int(fixture.round)):
        if other is not fixture and not other.dropped and len(other.teams) == 2:
            for id in (id for id in fixture.teams if id in other.teams):
                ctx.say(f"{ctx.league.names[id]} also have {pairing(ctx, other)} in that round.")


def _doubt_date(ctx: Context, competition: Competition, due: date | None) -> None:
    """Only a warning, since an old season may be entered long after it was played."""
    if due is None:
        return
    first = min((one.due for one in fixtures_of(ctx, competition) if one.due), default=due)
    if first - due > timedelta(days=schedule_of(ctx, competition).every):
        ctx.say(f"{due} is long before the first fixture is due, on {first}. Check the date.")
    elif due < ctx.now.date():
        ctx.say(f"{due} is in the past, so the fixture is overdue at once. Check the date.")


@define
class _OfTwoTeams(Action):
    team: TeamRef
    opponent: TeamRef


@define
class MoveFixture(_OfTwoTeams):
    """Move two teams' next fixture to another round or date. No redraw will move it again."""

    command = "fixture move"
    example = '"Ashford Anvils" "Brine Rats" --round 5 --due 2001-11-30'

    round: Round | None = None
    """Its new round. It takes that round's date, unless --due is given."""
    due: date | None = None
    """Its new date, like 2001-10-31."""
    from_round: Round | None = None
    """The round that it is in now, if it is not their next."""
    competition: CompetitionName | None = None
    """Which, if they are to meet in several."""

    def run(self, ctx: Context) -> dict[str, Any]:
        if not (self.round or self.due):
            raise refusal("bad_request", "Say where it goes.", "Add --round N or --due DATE.")
        due = self.due and checked_date(self.due, "--due")
        competition, found = _find(
            ctx, [self.team, self.opponent], self.competition, self.from_round
        )
        _doubt_date(ctx, competition, due)
        if competition.phase != "regular":
            if self.round or not due:
                message = "A knockout tie stays in its round."
                raise refusal("bad_request", message, "Give it a date, with --due alone.")
            ctx.league.schedule(competition.number, competition.name).dues[found.id] = due
            found.due = due
            return _tell(ctx, competition, found, "stays in")
        with Timetable.of(ctx, competition) as timetable:
            if self.round and competition.rounds and self.round > timetable.last_round:
                message = f"Round {self.round} of {competition} is not drawn yet."
                raise refusal("bad_request", message, "Give it more time with --due.")
            [fixture] = [one for one in timetable.fixtures if one.id == found.id]
            timetable.move(fixture, self.round, due)
            data = _tell(ctx, competition, fixture, "moves to" if self.round else "stays in")
            if self.round:
                _take_round(ctx, timetable, fixture)
        return data


@define
class AddFixture(_OfTwoTeams):
    """Add one fixture to a draw, the home side first."""

    command = "fixture add"
    example = '"Ashford Anvils" "Brine Rats" --round 5'

    round: Round | None = None
    """The default is the last."""
    due: date | None = None
    """Its date, if not the round's."""
    competition: CompetitionName | None = None
    """Its name, if it is not the league itself."""

    def run(self, ctx: Context) -> dict[str, Any]:
        competition = ctx.league.competition(self.competition)
        if competition.phase != "regular":
            raise refusal("season_closed", f"{competition} has no rounds left to add to.")
        if format_of(ctx, competition).free_play:
            message = f"{competition} has no draw, so any two teams may play."
            raise refusal("not_scheduled", message, "For one, see `commish schedule --help`.")
        with Timetable.of(ctx, competition) as timetable:
            round = self.round or max(1, timetable.last_round)
            if competition.rounds and round > timetable.last_round:
                raise refusal("bad_request", f"Round {round} of {competition} is not drawn yet.")
            ids = teams_of(ctx, competition, Pairing(round, self.team, self.opponent, self.due))
            check_still_in(ctx, competition, ids)
            _doubt_date(ctx, competition, self.due)
            meetings = sum(set(f.teams) == set(ids) and not f.dropped for f in timetable.fixtures)
            ctx.require(ctx.call(hooks.check_schedule, meetings + 1))
            timetable.move(fixture := timetable.add(round, *ids), round, self.due)
        data = _tell(ctx, competition, fixture, "is added to")
        _take_round(ctx, timetable, fixture)
        return data


@define
class DropFixture(_OfTwoTeams):
    """Call off two teams' next fixture. Neither gets a result."""

    command = "fixture drop"
    example = '"Ashford Anvils" "Brine Rats"'

    round: Round | None = None
    """Its round, if it is not their next."""
    competition: CompetitionName | None = None
    """Which, if they are to meet in several."""

    def run(self, ctx: Context) -> dict[str, Any]:
        competition, found = _find(ctx, [self.team, self.opponent], self.competition, self.round)
        if competition.phase != "regular":
            fix = "Record a `match forfeit`; with --both, they both go out."
            raise refusal("bad_request", "A knockout tie cannot be dropped.", fix)
        with Timetable.of(ctx, competition) as timetable:
            [fixture] = [one for one in timetable.fixtures if one.id == found.id]
            timetable.drop(fixture)
        data = _tell(ctx, competition, fixture, "is dropped from")
        close_if_over(ctx, competition)
        return data
