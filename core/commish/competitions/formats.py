"""The formats that every league has, but for the Swiss."""

from commish.competitions.bracket import bracket_of, is_upset
from commish.competitions.divisions import place_in_divisions
from commish.competitions.drawing import kept_fixtures_then
from commish.competitions.redraw import fill_vacancies, redraw
from commish.competitions.round_robin import draw_afresh, groups_of, turned
from commish.competitions.schedules import results_in, schedule_of
from commish.competitions.seeding import as_it_was, open_bracket
from commish.competitions.timetable import Timetable
from commish.engine.competition_format import Format
from commish.engine.context import Context
from commish.engine.view import View
from commish.errors import refusal
from commish.hooks import competition as hooks
from commish.model.matches import THIRD_PLACE, Result
from commish.model.seasons import Competition, Standing


class RoundRobin(Format):
    """Everybody plays everybody, or everybody in the same group."""

    name = "round_robin"
    takes = ("legs", "groups", "playoffs")

    def draw(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        competition.legs = competition.legs or 1
        ctx.require(ctx.call(hooks.check_schedule, competition.legs))
        self.admit(ctx, competition, timetable)

    def admit(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        """If nothing has been played or pinned, there is nothing to keep."""
        pinned = any(fixture.pinned for fixture in timetable.fixtures)
        if timetable.begun or pinned or kept_fixtures_then(ctx, competition):
            fill_vacancies(ctx, competition, timetable)
            place_in_divisions(ctx, competition, timetable)
            redraw(ctx, competition, timetable)
        else:
            timetable.remove(*timetable.fixtures)
            place_in_divisions(ctx, competition, timetable)
            groups = [turned(group, competition.number) for group in groups_of(competition)]
            draw_afresh(ctx, competition, timetable, groups)


class Knockout(Format):
    """The loser goes out. The best seed meets the worst, and the top seeds take any byes."""

    name = "knockout"
    takes = ()

    def draw(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        schedule, then = schedule_of(ctx, competition), as_it_was(ctx, competition)
        seeds = competition.seeds + [
            id
            for id in competition.entrants
            if id not in map(competition.holder, competition.seeds)
        ]
        if then and set(then.seeds) == set(seeds):
            seeds = then.seeds
        open_bracket(ctx, competition, seeds, schedule.start, schedule.every)

    def admit(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        """A latecomer is the last seed, if that upsets no tie that has been played or begun."""
        before = {tie.id: tie for tie in bracket_of(ctx, competition).ties}
        self.draw(ctx, competition, timetable)
        dues = ctx.league.schedule(competition.number, competition.name).dues
        for tie in bracket_of(ctx, competition).ties:
            # The commissioner may have moved it.
            if (was := before.get(tie.id)) and was.due and was.open and was.teams == tie.teams:
                dues[tie.id] = was.due
        if is_upset(ctx, competition):
            message = f"{competition} has begun, and has no bye left for a newcomer to fill."
            raise refusal("too_late", message, "It can take a team's place: see `team replace`.")

    def in_table(self, result: Result) -> bool:
        return True

    def rank(self, view: View, competition: Competition, table: list[Standing]) -> list[Standing]:
        """By how far each has got."""
        bracket, reached = bracket_of(view, competition), dict[str, float]()
        rounds = list(dict.fromkeys(tie.round for tie in bracket.ties))
        for tie in bracket.ties:
            for id in tie.teams:
                won = bool(tie.result and tie.result.winner == id)
                if tie.round != THIRD_PLACE or tie.result:
                    reached[id] = reached[competition.holder(id)] = (
                        rounds.index(tie.round) + won / 2
                    )
        return sorted(table, key=lambda row: (row.id != bracket.winner, -reached.get(row.id, 0)))


class FreePlay(Format):
    """Any two entrants may play, until the commissioner closes it."""

    name = "free"
    free_play = True
    takes = ("playoffs",)


class Ladder(FreePlay):
    """Any two may play. A team that beats one above it takes that rung, and the rest step down."""

    name = "ladder"

    def rank(self, view: View, competition: Competition, table: list[Standing]) -> list[Standing]:
        rungs = list(dict.fromkeys(map(competition.holder, competition.teams)))
        for result in results_in(view, competition):
            if result.winner and not result.is_tie and result.teams.isdisjoint(competition.struck):
                met = [
                    rungs.index(id) for id in map(competition.holder, result.teams) if id in rungs
                ]
                if (winner := competition.holder(result.winner)) in rungs:
                    rungs.remove(winner)
                    rungs.insert(min(met), winner)
        return sorted(table, key=lambda row: (row.retired, rungs.index(competition.holder(row.id))))
