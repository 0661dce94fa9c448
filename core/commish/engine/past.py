"""What an entry has to keep to when a correction runs it again."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from attrs import Factory, define

from commish.formats.reports import Report
from commish.model.journal import Allowances, Draw
from commish.model.matches import Result
from commish.model.state import Plain

Lookup = Callable[[str], Plain | None]


@define(kw_only=True)
class Past:
    correction: int
    reserved: set[tuple[str, int]]
    """Occasions of the entries that are still to run."""
    highest: dict[str, int]
    """The numbers, such as matches', that had been given out."""
    results: Sequence[Result]
    """Those that stood when the correction began, but for any that it takes out."""
    before: Lookup
    after: Lookup
    """A document as the entry found it and left it at the time."""
    latest: Lookup
    """A document as it stood when the correction began."""
    worn: Callable[[str], dict[str, int]]
    """By team id: the shirts of all who were on it at the entry's end, or left it in the entry."""
    in_turn: Callable[[str], Draw | None]
    """The next recorded draw of a key's kind, whichever entry it was in."""
    checking: bool = False
    """Nothing is being corrected: this only shows whether the code still does as it did."""
    improving: str = ""
    """The id of the player who is taking an improvement."""
    origin: int | None = None
    """None for a late report, and for a follow-up that did not arise at the time."""
    teams: Sequence[str] = ()
    """The ids of those that it named or changed."""
    draws: dict[str, Draw] = Factory(dict)
    amended: bool = False
    settled: bool = False
    """It comes after what is being corrected, so it has to stand as it was."""
    unasked: bool = False
    """It is too late for a question that was not put at the time."""
    keeping: str = ""
    """If so, any objection is set aside, for this reason."""
    everyone: bool = False
    """All who were on the roster are let into its match, and not only those of whom it tells."""
    allowances: Allowances = Factory(Allowances)
    missing: list[str] = Factory(list)
    """Those who played in its match, and now could not have."""
    report: Report | None = None
    """What `match finish` went by, whether it was given or asked for."""

    @contextmanager
    def improves(self, player: str) -> Iterator[None]:
        self.improving = player
        yield
        self.improving = ""

    def draw(self, key: str) -> Draw | None:
        """A player's improvements are the ones that he took, in order, whenever they fall due."""
        if self.improving and f"|{self.improving}|" in key:
            return self.in_turn(key)
        return self.draws.get(key)


def players_in(team: Plain | None) -> dict[str, Plain]:
    return {player["id"]: player for player in team["players"]} if team else {}


def player_after(past: Past, team: str, player: str) -> Plain | None:
    """As the entry left him at the time, on the team or off it."""
    on_team = players_in(past.after(f"team/{team}")).get(player)
    return on_team or past.after(f"former/{team}/{player}")
