"""A season played by stand-in coaches, on imagined match reports."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from random import Random

from attrs import define, evolve

from commish.engine.actions import Action
from commish.engine.view import View
from commish.hooks import autoplay, income
from commish.league.finishing import FinishMatch
from commish.league.fixtures import fixtures
from commish.league.founding import AddTeams
from commish.league.league import League
from commish.league.matchday import ForfeitMatch, StartMatch
from commish.league.purchases import Hire
from commish.league.runner import Outcome
from commish.league.seasons import DrawSchedule, StartPlayoffs
from commish.league.team_settings import suggest_roster
from commish.model.errors import Refused, refusal
from commish.model.files import Report, TeamFile, TeamReport
from commish.model.seasons import Fixture
from commish.model.teams import Team
from commish.simulate import names

MOST_MOVES = 200


@define
class Autoplay:
    league: League
    rng: Random
    now: datetime

    def do(self, action: Action) -> Outcome:
        self.now += timedelta(minutes=1)
        outcome = self.league.do(action, auto=True, dice="engine", now=self.now)
        for job in outcome.waiting:
            raise refusal("stuck", f'"{job.action}" could not be done: {job.problem}')
        return outcome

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
                    if not lists or "plugin_error" in refused.codes:
                        raise

    def found_team(self, name: str, coach: str, team_list: str) -> None:
        roster = TeamFile(name, coach, team_list)
        with self.league.view(self.now) as view:
            team = Team(id="", name=name, coach=coach, team_list=team_list)
            team.treasury = view.total(income.starting_cash, team).total
            suggest_roster(view, team, roster)
        roster.players = [
            evolve(recruit, count=1, name=names.player_name(self.rng))
            for recruit in roster.players
            for _ in range(recruit.count)
        ]
        self.do(AddTeams([roster]))

    def play_season(self) -> None:
        """A round robin, then the play-offs."""
        self.do(DrawSchedule())
        self._play_fixtures()
        self.do(StartPlayoffs())
        self._play_fixtures()

    def _unplayed(self) -> list[Fixture]:
        with self.league.view(self.now) as view:
            return [fixture for fixture in fixtures(view) if fixture.open]

    def _play_fixtures(self) -> None:
        while self._unplayed():
            self.now += timedelta(days=7)
            self._moves(lambda view: view.decide(autoplay.commissioner_move, self.rng))
            with self.league.view(self.now) as view:
                arranged = [match.id for match in view.league.started_matches()]
            for match_id in arranged:
                self.finish(match_id)
            unplayed = self._unplayed()
            for fixture in (one for one in unplayed if one.round == unplayed[0].round):
                self.play(StartMatch(list(fixture.teams)))

    def play(self, start: StartMatch) -> None:
        for id in start.teams:
            self._moves(partial(self._coach_move, id))
        try:
            match_id = self.do(start).data["id"]
        except Refused as refused:
            if "cannot_field" not in refused.codes:
                raise
            with self.league.view(self.now) as view:
                teams = map(view.league.team, start.teams)
                fit = {
                    team.id: sum(not view.absence(team, p) for p in team.players) for team in teams
                }
            short, other = sorted(fit, key=fit.__getitem__)
            self.do(ForfeitMatch(short, other))
        else:
            self.finish(match_id)

    def finish(self, match_id: int) -> None:
        with self.league.view(self.now) as view:
            ids = [side.team for side in view.league.match(match_id).sides]
        for id in ids:
            self._moves(partial(self._coach_move, id))
        with self.league.view(self.now) as view:
            match = view.league.match(match_id)
            report = Report([TeamReport(t.name, 0, id=t.id) for t in match.teams], match.id)
            view.gather(autoplay.imagine_report, match, report, self.rng)
        self.do(FinishMatch(report))

    def _coach_move(self, id: str, view: View) -> Action | None:
        team = view.league.team(id)
        move = view.decide(autoplay.coach_move, team, self.rng)
        if isinstance(move, Hire):
            position = view.position(team, move.position, move.from_list)
            move.name = None if position.individual else move.name or names.player_name(self.rng)
        return move

    def _moves(self, next_move: Callable[[View], Action | None]) -> None:
        for _ in range(MOST_MOVES):
            with self.league.view(self.now) as view:
                move = next_move(view)
            if move is None:
                return
            self.do(move)
        raise refusal("plugin_error", f"A plugin's stand-in never runs out of moves: {move}")
