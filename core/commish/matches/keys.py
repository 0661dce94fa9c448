"""Naming a match's competition. It is a key like a plugin's, so one that had the name first keeps it."""

from attrs import frozen

from commish.competitions.fields import CompetitionName


@frozen(kw_only=True)
class CompetitionKeys:
    competition: CompetitionName | None = None
    """The competition that it counts in, if it could count in several."""
