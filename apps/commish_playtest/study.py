"""Playing the same seeds under each configuration, and adding up what came of them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite
from threading import Lock
from time import perf_counter

from attrs import Factory, define

from commish import Measure, Objection
from commish.loading.mistakes import fault
from commish.model.measures import Unit
from commish_playtest.configs import Config, naming
from commish_playtest.estimates import Running
from commish_playtest.season import Plan, Sample, play
from commish_playtest.workers import Workers

MOST_MEASURES = 200
ONE_AT_A_TIME = Lock()  # a Dask worker may have threads, and rules are not written for them
_LARGEST_BATCH = 4  # seasons: enough to outweigh sending them, and few to wait for at the end
Key = tuple[str, str]  # a measure's plugin and label


@define
class Figure:
    plugin: str
    label: str
    unit: Unit
    own: Running = Factory(Running)
    difference: Running = Factory(Running)
    """From the first configuration, season by season."""


@define
class Findings:
    """All that is kept of one configuration's seasons."""

    config: Config
    matches: int = 0
    seconds: float = 0
    by_year: dict[int, dict[Key, Figure]] = Factory(dict)
    """From year 1."""
    by_round: dict[str, dict[int, Running]] = Factory(lambda: defaultdict(dict))
    refusals: dict[tuple[str, str], tuple[Objection, int]] = Factory(dict)
    """By command and code: the first such refusal, and how many there were."""

    @property
    def figures(self) -> dict[Key, Figure]:
        """Of the last year."""
        return self.by_year[max(self.by_year)]

    def add(self, sample: Sample) -> dict[tuple[int, Key], float]:
        """Returns the sample's own figures, by year and measure."""
        self.matches += sample.matches
        self.seconds += sample.seconds
        for number, figures in enumerate(sample.by_round):
            for label, figure in figures.items():
                self.by_round[label].setdefault(number, Running()).add(figure)
        for command, reason in sample.refusals:
            first, times = self.refusals.get((command, reason.code), (reason, 0))
            self.refusals[command, reason.code] = (first, times + 1)
        return {
            (year, key): value
            for year, measures in enumerate(sample.by_year, 1)
            for key, value in self._add_year(year, measures).items()
        }

    def _add_year(self, year: int, measures: list[tuple[str, Measure]]) -> dict[Key, float]:
        figures, values, named = self.by_year.setdefault(year, {}), {}, set()
        for plugin, measure in measures:
            key = (plugin, measure.label)
            if key in named or len(figures) > MOST_MEASURES:
                fix = "Give each figure one label of its own, the same in every season."
                raise fault(plugin, f'the measure "{measure.label}" is one too many.', fix)
            named.add(key)
            figures.setdefault(key, Figure(plugin, measure.label, measure.unit))
            if measure.value is not None and isfinite(measure.value):
                values[key] = measure.value
                figures[key].own.add(measure.value)
        return values

    def comparable(self, figure: Figure, other: "Findings") -> bool:
        """Gold pieces and dollars are not."""
        mine, theirs = self.config.rules().terms.money, other.config.rules().terms.money
        return figure.unit != "money" or mine == theirs


def study(
    configs: Sequence[Config], plan: Plan, workers: Workers, progress: Callable[[int, int], None]
) -> list[Findings]:
    """`progress` is told how many seasons are done, and of how many."""
    found, began, done = [Findings(config) for config in configs], perf_counter(), 0
    size = max(1, min(_LARGEST_BATCH, plan.seasons // (8 * workers.size)))
    batches = (range(plan.seasons)[start : start + size] for start in range(0, plan.seasons, size))
    # Added up in the seasons' own order, so that not even a rounding depends on the workers.
    for batch in workers.map(partial(_play_batch, configs, plan), batches):
        for samples in batch:
            first, *others = (one.add(sample) for one, sample in zip(found, samples, strict=True))
            for findings, values in zip(found[1:], others, strict=True):
                for year, key in values.keys() & first.keys():
                    if findings.comparable(figure := findings.by_year[year][key], found[0]):
                        figure.difference.add(values[year, key] - first[year, key])
        done += len(batch)
        progress(done, plan.seasons)
    scale = (perf_counter() - began) / sum(findings.seconds for findings in found)
    for findings in found:
        findings.seconds *= scale
    return found


def _play_batch(configs: Sequence[Config], plan: Plan, numbers: range) -> list[list[Sample]]:
    with ONE_AT_A_TIME:
        return [[_play(config, plan, number) for config in configs] for number in numbers]


def _play(config: Config, plan: Plan, number: int) -> Sample:
    with naming(config.path, f", {'season' if plan.years == 1 else 'league'} {number + 1}"):
        return play(config.rules(), plan, number)
