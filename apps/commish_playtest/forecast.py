"""Playing out what is left of a real league's season, many times, and adding up the odds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta
from functools import partial
from random import Random

from attrs import Factory, define, frozen

from commish import (
    Action,
    DrawSchedule,
    League,
    NextSeason,
    Objection,
    Refused,
    Rules,
    StartMatch,
    standings,
)
from commish.autoplay.answers import stand_in_defaults
from commish.autoplay.scratch import ScratchLeague, Spoilt
from commish.autoplay.season import FAULTS, Autoplay, reworded
from commish.autoplay.snapshot import Snapshot
from commish.competitions.cut_offs import TOSS
from commish.competitions.fixtures import open_fixtures
from commish.engine.chance import Defaults
from commish.errors import refusal
from commish.model.journal import DEAD_LEVEL
from commish_playtest.configs import Config, naming
from commish_playtest.estimates import Running
from commish_playtest.study import ONE_AT_A_TIME
from commish_playtest.workers import Workers

FIGURES = ("points", "playoffs", "champion")
_LARGEST_BATCH = 20  # seasons: the whole league is sent with each batch


@frozen
class Ending:
    """One way in which the season could end."""

    figures: dict[tuple[str, str], float]
    """By the team's name and one of `FIGURES`."""
    divisions: dict[str, str | None]
    refusals: list[tuple[str, Objection]]


@define
class Odds:
    """All that is kept of one configuration's endings."""

    config: Config
    divisions: dict[str, str | None] = Factory(dict)
    """Of every team in the table."""
    figures: dict[tuple[str, str], Running] = Factory(lambda: defaultdict(Running))
    changes: dict[tuple[str, str], Running] = Factory(lambda: defaultdict(Running))
    """From the first configuration, season by season."""
    refusals: Counter[tuple[str, str]] = Factory(Counter)
    """By command and code."""
    reasons: dict[tuple[str, str], str] = Factory(dict)

    def add(self, ending: Ending, first: Ending) -> None:
        self.divisions |= ending.divisions
        for key, figure in ending.figures.items():
            self.figures[key].add(figure)
            if key in first.figures:
                self.changes[key].add(figure - first.figures[key])
        for command, reason in ending.refusals:
            self.refusals[command, reason.code] += 1
            self.reasons.setdefault((command, reason.code), reason.message)


def _defaults(rules: Rules) -> Defaults:
    """Level teams toss for it. The usual default is the alphabet, which would favour the Anvils."""
    toss: Defaults = {DEAD_LEVEL: lambda view, team, about, options: options.index(TOSS)}
    return {**toss, **stand_in_defaults(rules)}


@define
class _StandIns(Autoplay):
    refusals: list[tuple[str, Objection]] = Factory(list)
    _begun: bool = False

    def __attrs_post_init__(self) -> None:
        self._defaults = _defaults(self.league.rules)

    def put_up_with(self, action: Action, refused: Refused) -> None:
        if FAULTS.intersection(refused.codes):
            raise refused
        self.refusals.append((action.command, refused.reasons[0]))

    def next_round_begins(self) -> datetime:
        """When the next fixture is due, though never two rounds a day. With no dates, a week on."""
        with self.league.view(self.now) as view:
            competitions, zone = view.league.competitions(), view.now.tzinfo
            dues = [
                one.due for each in competitions for one in open_fixtures(view, each) if one.due
            ]
        soonest = self.now + timedelta(days=1) if self._begun else self.now
        self._begun = True
        if not dues:
            return super().next_round_begins()
        return max(soonest, datetime.combine(min(dues), time(), zone))

    def play_out(self, number: int) -> None:
        if self._phase(number) == "over":
            return
        self.finish_started()
        if self._phase(number) == "regular":
            if not self.is_drawn():
                self._draw()
            self._play_fixtures()
        self.play_off()
        if self._phase(number) == "regular":  # there are no play-offs, so the table decides
            self._attempt(NextSeason(drop_unplayed=True))

    def _draw(self) -> None:
        try:
            self.do(DrawSchedule())
        except Refused as refused:
            lead = "There are no fixtures to play out, and none can be drawn"
            raise reworded(refused, lead, "Put that right first.") from refused.__cause__

    def _play_fixtures(self) -> None:
        for _ in self.rounds():
            pass
        # A rule may only have put a fixture off. One that it forbids is refused, and noted, again.
        self.refusals = [one for one in self.refusals if one[0] != StartMatch.command]
        for _ in self.rounds():
            pass

    def _phase(self, number: int) -> str:
        with self.league.view(self.now) as view:
            return view.league.season_of(number).phase


def play(rules: Rules, snapshot: Snapshot, seed: str) -> Ending:
    # Settled afresh each time, or one roll of what waits would colour every season.
    start = snapshot.settled(rules, seed, _defaults(rules))
    try:
        return play_in(ScratchLeague(rules, seed, start), snapshot, seed)
    except Spoilt:
        return play_in(League(start.database(rules, seed), rules), snapshot, seed)


def play_in(league: League | ScratchLeague, snapshot: Snapshot, seed: str) -> Ending:
    coaches = _StandIns(league, Random(seed), snapshot.now)
    coaches.play_out(snapshot.season)
    with league.view(coaches.now) as view:
        season, table = view.league.season_of(snapshot.season), standings(view, snapshot.season)
    through, figures = set(map(season.holder, season.seeds)), dict[tuple[str, str], float]()
    for row in table:
        own = row.points, row.id in through, row.id == season.champion
        figures |= {(row.team, name): float(one) for name, one in zip(FIGURES, own, strict=True)}
    return Ending(figures, {row.team: row.division for row in table}, coaches.refusals)


def forecast(
    snapshot: Snapshot,
    configs: Sequence[Config],
    seasons: int,
    seed: int,
    workers: Workers,
    progress: Callable[[int, int], None],
) -> list[Odds]:
    found, done = [Odds(config) for config in configs], 0
    size = max(1, min(_LARGEST_BATCH, seasons // (8 * workers.size)))
    batches = (range(seasons)[start : start + size] for start in range(0, seasons, size))
    for batch in workers.map(partial(_play_batch, snapshot, configs, seed), batches):
        for endings in batch:
            for odds, ending in zip(found, endings, strict=True):
                odds.add(ending, endings[0])
        done += len(batch)
        progress(done, seasons)
    for odds in found:
        _check_it_ends(odds)
    return found


def _check_it_ends(odds: Odds) -> None:
    """Or every team would be given no chance of anything."""
    stopped = [why for (command, _), why in odds.reasons.items() if command == NextSeason.command]
    if stopped and not any(odds.figures[team, "champion"].mean for team in odds.divisions):
        message = f'the season could never be ended: "{stopped[0]}"'
        raise refusal("cannot_end", message, "Put that right first.", odds.config.typed)


def _play_batch(
    snapshot: Snapshot, configs: Sequence[Config], seed: int, numbers: range
) -> list[list[Ending]]:
    def ending(config: Config, number: int) -> Ending:
        with naming(config.path, f", forecast {number + 1}"):
            # No real league's seed has this shape, whatever `init --seed` was given.
            return play(config.rules(), snapshot, f"forecast/{seed}/{number}")

    with ONE_AT_A_TIME:
        return [[ending(config, number) for config in configs] for number in numbers]
