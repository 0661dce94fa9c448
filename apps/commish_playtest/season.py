"""One simulated league, and what was measured in each of its seasons."""

from datetime import UTC, datetime
from itertools import islice
from math import ceil
from random import Random
from statistics import fmean
from time import perf_counter

from attrs import Factory, define, frozen

from commish import (
    Action,
    AddTeams,
    DrawSchedule,
    League,
    Measure,
    Objection,
    Refused,
    Rules,
    View,
    count,
    standings,
)
from commish.autoplay.scratch import ScratchLeague, Spoilt
from commish.autoplay.season import FAULTS, Autoplay, reworded
from commish.engine.rules import composition_of
from commish.errors import CORE, refusal
from commish.hooks import autoplay
from commish.journal.database import MemoryDatabase
from commish.loading.settings import MOST_LEGS

_OPENING_DAY = datetime(2001, 1, 1, tzinfo=UTC)
VALUE, TREASURY, GAP = "Team value", "Treasury", "Top-to-bottom value gap"


@frozen(kw_only=True)
class Plan:
    seasons: int = 100
    """How many leagues are founded, and so how many seasons each year's figures rest on."""
    years: int = 1
    teams: int = 8
    rounds: int | None = None
    """By default, the round robin that the league would draw."""
    seed: int = 0


@define
class Sample:
    matches: int = 0
    seconds: float = 0
    by_round: list[dict[str, float]] = Factory(list)
    """Of the last year. The first is of the teams as they began it."""
    by_year: list[list[tuple[str, Measure]]] = Factory(list)
    """Each measure with its plugin."""
    refusals: list[tuple[str, Objection]] = Factory(list)
    """What the rules would not let the stand-ins do, by command."""


@define
class _Observed(Autoplay):
    sample: Sample = Factory(Sample)
    short: list[tuple[str, bool]] = Factory(list)
    earlier_deaths: int = 0

    def begin_year(self, year: int) -> None:
        with self.league.view(self.now) as view:
            self.earlier_deaths, opened = _deaths(view), view.league.season.number >= year
        self.short.clear()
        self.sample.by_round.clear()
        if not opened:  # as a rule may have done
            self.next_season()

    def put_up_with(self, action: Action, refused: Refused) -> None:
        if FAULTS.intersection(refused.codes):
            raise refused
        self.sample.refusals.append((action.command, refused.reasons[0]))

    def do_without(self, team_list: str, refused: Refused) -> None:
        first = refused.reasons[0]
        message = f"Other lists took the place of {team_list}, which may skew every figure."
        reason = Objection("list_left_out", f'{message} "{first.message}"', first.plugin)
        self.sample.refusals.append((AddTeams.command, reason))

    def before_kick_off(self, teams: list[str]) -> None:
        with self.league.view(self.now) as view:
            for team in map(view.league.team, teams):
                if full := view.call(autoplay.full_roster, team):
                    self.short.append((team.id, len(view.fit_players(team)) < full))

    def take_stock(self) -> None:
        with self.league.view(self.now) as view:
            # If every team has retired, they stand as they were.
            teams = view.league.teams() or view.league.teams(retired=True)
            values = [view.team_value(team).total for team in teams]
            cash = fmean([team.treasury for team in teams])
        self.sample.by_round.append(
            {VALUE: fmean(values), TREASURY: cash, GAP: max(values) - min(values)}
        )


def play(rules: Rules, plan: Plan, number: int) -> Sample:
    """A new league's first years. They depend on nothing but the rules, the plan and its number."""
    seed, began = f"{plan.seed}/{number}", perf_counter()
    try:
        sample = play_in(ScratchLeague(rules, seed), plan, seed)
    except Spoilt:
        # Slower, but it can take an action back, and explain what went wrong.
        sample = play_in(League(MemoryDatabase(seed), rules), plan, seed)
    sample.seconds = perf_counter() - began
    return sample


def play_in(league: League | ScratchLeague, plan: Plan, seed: str) -> Sample:
    coaches = _Observed(league, Random(seed), _OPENING_DAY)
    coaches.found_teams(plan.teams)
    _play_year(coaches, plan, 1)
    for year in range(2, plan.years + 1):
        coaches.begin_year(year)
        _play_year(coaches, plan, year)
    return coaches.sample


def _play_year(coaches: _Observed, plan: Plan, year: int) -> None:
    if not coaches.is_drawn():
        _draw(coaches, plan)
    coaches.take_stock()
    for _ in islice(coaches.rounds(), plan.rounds):
        coaches.take_stock()
    coaches.play_off()
    with coaches.league.view(coaches.now) as view:
        coaches.sample.matches = len(view.league.results())
        common = [(CORE, measure) for measure in _common(view, coaches, year)]
        hook = composition_of(view.rules).registry.hook(autoplay.measures)
        coaches.sample.by_year.append([*common, *hook.attributed(view)])


def _draw(coaches: Autoplay, plan: Plan) -> None:
    legs, fix = coaches.league.rules.settings.season.legs, "Lower `legs` under [season]."
    asked = f"The season has {count(legs, 'leg')}"
    if plan.rounds is not None:
        size = max(2, ceil(plan.teams / (len(coaches.league.rules.settings.season.divisions) or 1)))
        legs = ceil(plan.rounds / (size - 1 + size % 2))
        asked = f"{count(plan.rounds, 'round')} of {plan.teams} teams take {count(legs, 'leg')}"
        fix = "Ask for fewer --rounds or more --teams."
    if legs > MOST_LEGS:
        raise refusal("too_many_rounds", f"{asked}, and a season has {MOST_LEGS} at most.", fix)
    try:
        coaches.do(DrawSchedule(legs))
    except Refused as refused:
        for reason in refused.reasons:
            reason.fix = ""  # it is for `schedule`
        raise reworded(refused, f"{asked}, and the rules say", fix) from refused.__cause__


def _deaths(view: View) -> int:
    """Since the league began: a player's record does not say in which season he left."""
    teams = view.league.teams(retired=True)
    former = (player for team in teams for player in view.league.former_players(team))
    return sum(player.left == "dead" and not player.temporary for player in former)


def _common(view: View, coaches: _Observed, year: int) -> list[Measure]:
    teams, results = view.league.season_of(year).teams, view.league.results(year)
    points = [row.points for row in standings(view, year)]
    scores = [side.score for result in results if not result.forfeited for side in result.sides]
    deaths = _deaths(view) - coaches.earlier_deaths
    short = [team for team, so in coaches.short if so]
    kick_offs = len(coaches.short)
    return [
        *(Measure(label, figure, "money") for label, figure in coaches.sample.by_round[-1].items()),
        Measure("Top-to-bottom points gap", max(points) - min(points)),
        Measure(
            "Kick-offs short of a full roster",
            len(short) / kick_offs if kick_offs else None,
            "share",
        ),
        Measure(
            "Teams that were ever short",
            len(set(short)) / len(teams) if kick_offs else None,
            "share",
        ),
        Measure("Deaths a team", deaths / len(teams)),
        Measure(f"{view.rules.terms.score.capitalize()} a side", fmean(scores) if scores else None),
    ]
