"""Means with confidence intervals, kept in constant memory."""

from math import sqrt
from statistics import NormalDist

from attrs import define, frozen

_Z = NormalDist().inv_cdf(0.975)
_FEW = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365)


@frozen
class Estimate:
    """A mean over seasons, with its 95% confidence interval. One season gives no interval."""

    mean: float
    low: float | None
    high: float | None
    seasons: int

    @property
    def band(self) -> tuple[float, float, float]:
        """The mean and the two ends, which meet where there is no interval."""
        if self.low is None or self.high is None:
            return self.mean, self.mean, self.mean
        return self.mean, self.low, self.high

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def students_t(freedom: int) -> float:
    """The 97.5th percentile: from the table for a few, then by the Cornish-Fisher expansion."""
    if freedom <= len(_FEW):
        return _FEW[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


@define
class Running:
    """Welford's running mean and spread."""

    seen: int = 0
    mean: float = 0
    _squares: float = 0

    def add(self, value: float) -> None:
        self.seen += 1
        step = value - self.mean
        self.mean += step / self.seen
        self._squares += step * (value - self.mean)

    def estimate(self) -> Estimate | None:
        if self.seen < 2:
            return Estimate(self.mean, None, None, 1) if self.seen else None
        margin = students_t(self.seen - 1) * sqrt(self._squares / (self.seen - 1) / self.seen)
        return Estimate(self.mean, self.mean - margin, self.mean + margin, self.seen)
