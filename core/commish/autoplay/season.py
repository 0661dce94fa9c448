"""A season played by stand-in coaches, on imagined match reports."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby
from random import Random

from attrs import Factory, define, field

from commish.autoplay import names
from commish.autoplay.answers import stand_in_defaults
from commish.autoplay.scratch import ScratchLeague
from commish.competitions.actions import CloseCompetition, NextRound
from commish.competitions.fixtures import open_fixture, open_fixtures
from commish.competitions.meetings import objections_to_meeting
from commish.competitions.scheduling import DrawSchedule
from commish.competitions.seasons import NextSeason, StartPlayoffs
from commish.competitions.standings import format_of
from commish.engine.actions import Action
from commish.engine.chance import Defaults
from commish.engine.outcome import Outcome
from commish.engine.view import View
from commish.errors import CORE, Objection, Refused, refusal
from commish.formats.reports import Report, TeamReport
from commish.formats.team_files import Recruit, TeamFile
from commish.hooks import autoplay, income
from commish.league import League
from commish.loading.settings import MOST_ROUNDS
from commish.matches.actions import ForfeitMatch, StartMatch
from commish.matches.finishing import FinishMatch
from commish.model.seasons import LEAGUE, Fixture
from commish.model.teams import Team
from commish.teams.founding import AddTeams
from commish.teams.purchases import Hire
from commish.teams.settings import suggest_roster

MOST_MOVES = 200
FAULTS = {"plugin_error", "stuck"}
"""Refusals that are no rule's wish."""
MINUTE, WEEK = timedelta(minutes=1), timedelta(days=7)


@define
class Autoplay:
    league: League | ScratchLeague
    rng: Random
    now: datetime
    _salt: float = field(init=False, default=Factory(lambda me: me.rng.random(), takes_self=True))
    _meetings: Counter[str] = field(init=False, factory=Counter)
    _defaults: Defaults = field(
        init=False, default=Factory(lambda me: stand_in_defaults(me.league.rules), takes_self=True)
    )

    def do(self, action: Action) -> Outcome:
        self.now += MINUTE
        outcome = self.league.do(
            action, auto=True, dice="engine", now=self.now, defaults=self._defaults
        )
        for job in outcome.waiting:
            raise refusal("stuck", f'"{job.action}" could not be done: {job.problem}')
        return outcome

    def put_up_with(self, action: Action, refused: Refused) -> None:
        """A season could go on without this action. By default it does not."""
        raise refused

    def do_without(self, team_list: str, refused: Refused) -> None:
        """No team could be founded on this list, and another is tried."""

    def before_kick_off(self, teams: list[str]) -> None:
        """The coaches have done what they can for a fixture."""

    def next_round_begins(self) -> datetime:
        return self.now + WEEK

    def found_teams(self, number: int = len(names.TEAMS)) -> None:
        lists = list(self.league.rules.open_lists)
        self.rng.shuffle(lists)
        kinds = max(2, number * 3 // 4)  # some teams should compete for the same players
        for place in range(number):
            name, coach = names.TEAMS[place % len(names.TEAMS)]
            suffix = f" {place // len(names.TEAMS) + 1}" if place >= len(names.TEAMS) else ""
            while True:
                team_list = lists[place % min(kinds, len(lists))]
                try:
                    self.found_team(name + suffix, coach + suffix, team_list)
                    break
                except Refused as refused:
                    # A house rule may leave a list with no legal roster.
                    lists.remove(team_list)
                    if "plugin_error" in refused.codes:
                        raise
                    if not lists:
                        lead = f"The stand-in coaches could found only {place} of {number} teams"
                        fix = "Ask for fewer teams, or look at the starting cash and roster size."
                        raise reworded(refused, f"{lead}. The last refusal", fix) from None
                    self.do_without(team_list, refused)

    def found_team(self, name: str, coach: str, team_list: str) -> None:
        roster = TeamFile(name, coach, team_list)
        with self.league.view(self.now) as view:
            team = Team(id="", name=name, coach=coach, team_list=team_list)
            team.treasury = view.call(income.starting_cash, team).total
            suggest_roster(view, team, roster)
        roster.players = [
            Recruit(
                one.position, names.player_name(self.rng), None, 1, one.from_list, extra=one.extra
            )
            for one in roster.players
            for _ in range(one.count)
        ]
        self.do(AddTeams([roster]))

    def play_season(self) -> None:
        """A round robin, then the play-offs; and beside them, any other competitions."""
        if not self.is_drawn():
            self.do(DrawSchedule())
        for _ in self.rounds():
            pass
        self.play_off()

    def is_drawn(self) -> bool:
        """A rule may have drawn the fixtures as the season opened."""
        with self.league.view(self.now) as view:
            return bool(view.league.season.legs)

    def rounds(self) -> Iterator[None]:
        """Play the schedule, pausing after each round. Each other competition has a round too."""
        for _, drawn in groupby(self._unplayed(), key=lambda fixture: fixture.round):
            self._play_round(list(drawn))
            self._play_beside(ending=False)
            yield

    def play_off(self) -> None:
        for _ in range(MOST_ROUNDS):
            if not self._play_beside(ending=True):
                break
        with self.league.view(self.now) as view:
            seeded = view.league.season.phase != "regular"
        held = self.league.rules.settings.season.has_playoffs
        if seeded or (held and self._attempt(StartPlayoffs(drop_unplayed=True))):
            played: list[Fixture] = []
            while (ties := self._unplayed()) and ties != played:
                self._play_round([tie for tie in ties if tie.round == ties[0].round])
                played = ties

    def next_season(self) -> None:
        # No week passes: what the commissioner opened in it would close before a coach moved.
        self._commission()
        try:
            self.do(NextSeason(drop_unplayed=True))
        except Refused as refused:
            fix = "A rule that needs something done first must do it, in `commissioner_move`."
            raise reworded(refused, "The season could not be closed", fix) from refused.__cause__

    def _play_beside(self, ending: bool) -> bool:
        """Returns whether any competition got further."""
        with self.league.view(self.now) as view:
            names = [one.name for one in view.league.season.competitions if one.final_table is None]
        return any([self._advance(name, ending) for name in names])  # noqa: C419

    def _advance(self, name: str, ending: bool) -> bool:
        with self.league.view(self.now) as view:
            competition = view.league.competition(name)
            over, to_play = competition.phase == "over", open_fixtures(view, competition)
            free = competition.phase == "regular" and format_of(view, competition).free_play
            entrants, knockout = competition.entrants, competition.playoff_teams
        if over and not to_play:
            return False
        if free and not ending:
            self.rng.shuffle(entrants)
            for pair in zip(entrants[::2], entrants[1::2], strict=False):
                if self._may_meet(pair, name):
                    self.play(StartMatch(list(pair), extra={"competition": name}))
            return True
        if not to_play:
            action = CloseCompetition(name) if free and not knockout else NextRound(name)
            if not self._attempt(action):
                return False
            to_play = self._unplayed(name)
        for fixture in (one for one in to_play if one.round == to_play[0].round):
            self.play(self._start(fixture), fixture.round)
        return not to_play or self._unplayed(name) != to_play

    def _may_meet(self, ids: tuple[str, str], competition: str) -> bool:
        with self.league.view(self.now) as view:
            one, other = map(view.league.team, ids)
            return not objections_to_meeting(view, one, other, competition)

    def _start(self, fixture: Fixture) -> StartMatch:
        with self.league.view(self.now) as view:
            several = view.league.season.competitions
        extra = {"competition": fixture.competition or LEAGUE} if several else {}
        return StartMatch(list(fixture.teams), extra=extra)

    def _unplayed(self, competition: str = "") -> list[Fixture]:
        with self.league.view(self.now) as view:
            return open_fixtures(view, view.league.competition(competition))

    def _play_round(self, drawn: list[Fixture]) -> None:
        self.now = self.next_round_begins()
        self._commission()
        for fixture in drawn:
            self.play(self._start(fixture), fixture.round)

    def _commission(self) -> None:
        self._moves(lambda view: view.call(autoplay.commissioner_move, self.rng))
        self.finish_started()

    def finish_started(self) -> None:
        with self.league.view(self.now) as view:
            started = [match.id for match in view.league.started_matches()]
        for match_id in started:
            self.finish(match_id)

    def play(self, start: StartMatch, round: str | None = None) -> None:
        """With a `round`, only if that fixture is still open: a move may be to forfeit it."""
        for id in start.teams:
            self._moves(partial(self._coach_move, id))
        name = start.extra.get("competition")
        if round is not None:
            with self.league.view(self.now) as view:
                teams = [view.league.team(id) for id in start.teams]
                fixture = open_fixture(view, teams, view.league.competition(name))
            if fixture is None or fixture.round != round:
                return
        self.before_kick_off(start.teams)
        try:
            match_id = self.do(start).data["id"]
        except Refused as refused:
            if "cannot_field" not in refused.codes:
                self.put_up_with(start, refused)
                return
            with self.league.view(self.now) as view:
                fit = {id: len(view.fit_players(view.league.team(id))) for id in start.teams}
            short, other = sorted(fit, key=fit.__getitem__)
            self._attempt(ForfeitMatch(short, other, competition=name))
        else:
            self.finish(match_id)

    def finish(self, match_id: int) -> None:
        with self.league.view(self.now) as view:
            ids = [side.team for side in view.league.match(match_id).sides]
        for id in ids:
            self._moves(partial(self._coach_move, id))
        # The same meeting has the same luck under any rules, which sharpens a comparison.
        self._meetings[meeting := " ".join(ids)] += 1
        self.rng.seed(f"{self._salt} {meeting} {self._meetings[meeting]}")
        with self.league.view(self.now) as view:
            report = imagine_report(view, match_id, self.rng)
        try:
            self.do(FinishMatch(report))
        except Refused as refused:
            fix = "A rule that needs more of a report must fill it in, in `imagine_report`."
            raise reworded(refused, "An imagined report was refused", fix) from refused.__cause__

    def _coach_move(self, id: str, view: View) -> Action | None:
        team = view.league.team(id)
        move = view.call(autoplay.coach_move, team, self.rng)
        if isinstance(move, Hire):
            position = view.position(team, move.position, move.from_list)
            move.name = None if position.individual else move.name or names.player_name(self.rng)
        return move

    def _attempt(self, action: Action) -> bool:
        try:
            self.do(action)
        except Refused as refused:
            self.put_up_with(action, refused)
            return False
        return True

    def _moves(self, next_move: Callable[[View], Action | None]) -> None:
        for _move in range(MOST_MOVES):
            with self.league.view(self.now) as view:
                move = next_move(view)
            if move is None or not self._attempt(move):
                return
        assert move is not None
        plugin, _ = self.league.rules.commands.get(move.command, (CORE, None))
        message = f'A stand-in made {MOST_MOVES} moves running, the last "{move.command}".'
        fix = "`coach_move` and `commissioner_move` must give None once there is no more to do."
        raise Refused([Objection("plugin_error", f"{message} {fix}", plugin)])


def imagine_report(view: View, match_id: int, rng: Random) -> Report:
    match = view.league.match(match_id)
    report = Report([TeamReport(team.name, 0, id=team.id) for team in match.teams], match.id)
    view.call(autoplay.imagine_report, match, report, rng)
    return report


def reworded(refused: Refused, lead: str, fix: str) -> Refused:
    """A rule's advice is for somebody at the command line. Quote it, and give our own."""
    for reason in refused.reasons:
        if reason.code not in FAULTS:
            reason.place, reason.cause, reason.fix = "", f'{lead}: "{reason.message}"', fix
            reason.waivable = False
    return refused
