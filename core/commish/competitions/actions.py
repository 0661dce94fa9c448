"""The `competition` commands that change one."""

from datetime import date
from typing import Annotated, Any

from attrs import Factory, define

from commish.competitions.advice import loose_ends, suggest_next
from commish.competitions.drawing import drawing
from commish.competitions.endings import close_by_table, close_if_over
from commish.competitions.fields import CompetitionName
from commish.competitions.fixtures import fixtures_of, open_fixtures, pairing
from commish.competitions.opening import check_entrants, open_competition, say_round
from commish.competitions.schedules import round_due, schedule_of
from commish.competitions.seeding import as_seeded, open_bracket, qualifiers
from commish.competitions.standings import format_of, formats, table_of
from commish.engine.actions import Action
from commish.engine.context import Context
from commish.engine.view import View
from commish.errors import refusal
from commish.formats.fields import Argument, Flag, Money, OneOf, TeamRef
from commish.formats.words import listed
from commish.loading.settings import CompetitionSettings, Days, Groups, Legs, PlayoffTeams, Round
from commish.model.seasons import Competition, Fixture


def running(view: View, name: str, instead: str) -> Competition:
    """One other than the league, for which there is another command `instead`."""
    competition = view.league.competition(name)
    if not competition.name:
        raise refusal("bad_request", "That is the league itself.", f"Use `commish {instead}`.")
    if competition.phase == "over":
        raise refusal("competition_over", f"{competition} is over.", "See `competition list`.")
    return competition


def _summary(ctx: Context, competition: Competition) -> dict[str, Any]:
    suggest_next(ctx, competition)
    ctx.suggest("fixtures", competition=competition.name)
    return {
        "name": competition.name,
        "format": competition.format,
        "teams": [ctx.league.names[id] for id in competition.entrants],
        "rounds": len(schedule_of(ctx, competition).rounds),
        "champion": ctx.league.names.get(competition.champion or ""),
    }


@define
class NewCompetition(Action):
    """Open a competition beside the league, and draw what can be drawn.

    Rosters, money and injuries are shared. Its table, its champion and its prizes are its own.
    """

    command = "competition new"
    example = "Cup --format knockout --prize 100k --prize 50k"

    name: str
    format: Annotated[str, Flag("--format"), OneOf(lambda view, _: formats(view.rules))]
    """round_robin, swiss, knockout, ladder, free, or a plugin's."""
    teams: Annotated[list[TeamRef], Flag("--team")] = Factory(list)
    """An entrant, the top seed first. May be repeated. With none, all enter, seeded by the table."""
    rounds: Round | None = None
    """How many a Swiss has. The default is enough to leave one team unbeaten."""
    legs: Legs | None = None
    """How often each pair meets in a round robin."""
    groups: Groups | None = None
    """Split a round robin into so many groups."""
    playoffs: PlayoffTeams | None = None
    """How many teams go on to a knockout. With groups, the default is two from each."""
    third_place: bool = False
    """The losing semi-finalists play for third place."""
    shuffle: bool = False
    """Seed the teams at random."""
    trophy: str | None = None
    """What they play for. One that league.toml names brings its prizes."""
    prizes: Annotated[list[Money], Flag("--prize")] = Factory(list)
    """For first place; again for second, and so on."""
    start: date | None = None
    """The day on which the first round is due, like 2001-10-31."""
    every: Days = 7
    """The days from one round to the next."""

    def run(self, ctx: Context) -> dict[str, Any]:
        settings = CompetitionSettings(
            name=self.name,
            format=self.format,
            rounds=self.rounds,
            legs=self.legs,
            groups=self.groups,
            playoffs=self.playoffs,
            third_place=self.third_place,
            shuffle=self.shuffle,
            trophy=self.trophy,
            prizes=tuple(self.prizes),
        )
        return _summary(ctx, open_competition(ctx, settings, self.teams, self.start, self.every))


@define
class NextRound(Action):
    """Draw a competition's next round; or, after its last, its knockout."""

    command = "competition next"
    example = "Open"

    name: CompetitionName
    drop_unplayed: bool = False
    """Drop the fixtures that are still unplayed."""

    def run(self, ctx: Context) -> dict[str, Any]:
        competition = running(ctx, self.name, "season playoffs")
        if competition.phase == "play-offs":
            ties = listed(pairing(ctx, tie) for tie in open_fixtures(ctx, competition))
            message = f"The knockout of {competition} draws itself. Still to be played: {ties}."
            raise refusal("unplayed_fixtures", message)
        format = format_of(ctx, competition)
        if format.free_play and not competition.playoff_teams:
            message, fix = f"{competition} has no draw.", "End it with `competition close`."
            raise refusal("nothing_to_draw", message, fix)
        ctx.heading(f"{competition} goes on")
        ctx.require(list(loose_ends(ctx, [competition], self.drop_unplayed)))
        # A leaver's too, or they would open again for a team that came to take its place.
        rounds = fixtures_of(ctx, competition)
        _call_off(ctx, competition, [one for one in rounds if one.dropped or self.drop_unplayed])
        if not (format.free_play or format.is_over(ctx, competition)):
            with drawing(ctx, competition) as timetable:
                next_round = timetable.last_round + 1
                format.draw(ctx, competition, timetable)
            say_round(ctx, competition, next_round)
            close_if_over(ctx, competition)
        elif competition.playoff_teams and len(competition.entrants) > 1:
            _start_knockout(ctx, competition)
        else:
            close_by_table(ctx, competition)
        return _summary(ctx, competition)


def _call_off(ctx: Context, competition: Competition, fixtures: list[Fixture]) -> None:
    """For good, but for byes and those that were played."""
    called_off = ctx.league.schedule(competition.number, competition.name).dropped
    for fixture in fixtures:
        if len(fixture.teams) > 1 and not fixture.result and fixture.id not in called_off:
            called_off.append(fixture.id)


def _start_knockout(ctx: Context, competition: Competition) -> None:
    table, schedule = table_of(ctx, competition), schedule_of(ctx, competition)
    able = [row for row in table if not row.retired]
    seeds = qualifiers(ctx, competition, table, able, min(competition.playoff_teams, len(able)))
    start = round_due(schedule, len(schedule.rounds) + 1)
    open_bracket(ctx, competition, as_seeded(ctx, competition, seeds), start, schedule.every)


@define
class CloseCompetition(Action):
    """End a competition as its table stands. A knockout that is cut short has no champion."""

    command = "competition close"
    example = "Ladder"

    name: CompetitionName
    drop_unplayed: bool = False
    """Drop the fixtures that are still unplayed."""

    def run(self, ctx: Context) -> dict[str, Any]:
        competition = running(ctx, self.name, "season next")
        ctx.require(list(loose_ends(ctx, [competition], self.drop_unplayed)))
        cut_short(ctx, competition)
        return _summary(ctx, competition)


def cut_short(ctx: Context, competition: Competition) -> None:
    # First, as a bye counts once its round is settled, and may decide the title.
    _call_off(ctx, competition, fixtures_of(ctx, competition))
    if competition.seeds or len(competition.divisions) > 1:
        competition.phase = "over"
        ctx.say(f"{competition} ends with no champion.")
    else:
        close_by_table(ctx, competition)


@define
class EnterCompetition(Action):
    """Enter teams late. In a Swiss they join the next round, on no points."""

    command = "competition enter"
    example = 'Open "Brine Rats"'

    name: CompetitionName
    teams: Annotated[list[TeamRef], Argument("TEAM")]

    def run(self, ctx: Context) -> dict[str, Any]:
        competition = running(ctx, self.name, "schedule --redraw")
        if not self.teams:
            raise refusal("bad_teams", "Name at least one team.")
        check_entrants(ctx, self.teams)
        if competition.seeds and competition.playoff_teams:
            raise refusal("too_late", f"{competition} has reached its knockout.")
        for id in self.teams:
            if id in competition.entrants:
                raise refusal("bad_teams", f"{ctx.league.names[id]} is in {competition} already.")
            if id in competition.seeds or id in competition.successors:
                raise refusal("too_late", f"{ctx.league.names[id]} has given up its place.")
            come_back(competition, id)
        ctx.say(f"{listed(ctx.league.names[id] for id in self.teams)} enter {competition}.")
        with drawing(ctx, competition) as timetable:
            format_of(ctx, competition).admit(ctx, competition, timetable)
        return _summary(ctx, competition)


def come_back(competition: Competition, team: str) -> None:
    competition.teams += [] if team in competition.teams else [team]
    competition.withdrawn = [id for id in competition.withdrawn if id != team]
    competition.struck = [id for id in competition.struck if id != team]
