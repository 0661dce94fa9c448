"""Matches, and the slim results that tables are made from."""

from collections.abc import Callable
from datetime import date
from typing import Literal

from attrs import Factory, define, field

from commish.formats.reports import PlayerReport, Report, TeamReport
from commish.model.state import Stateful
from commish.model.teams import Player, Team

Verdict = Literal["win", "draw", "loss", "concession", "forfeit"]

REGULAR, PLAYOFF, FRIENDLY = "regular", "play-off", "friendly"
COMPETITION = "competition"
FINAL, THIRD_PLACE = "final", "third place"


def _is_tie(stage: str, round: str) -> bool:
    return stage == PLAYOFF or (stage == COMPETITION and bool(round) and not round.isdigit())


@define
class Appearance:
    """What a player did in one match."""

    number: int
    name: str
    tallies: dict[str, int] = Factory(dict)


@define(eq=False, kw_only=True)
class Side(Stateful):
    """One team's part in a match."""

    team: str
    """Its id."""
    score: int = 0
    outcome: Verdict | None = None
    counts_as: int = 1
    """How many wins, draws or losses it is in the table. It is still one match played."""
    lineup: dict[str, Appearance] = Factory(dict)
    """Who is available, by player id."""
    absent: dict[str, str] = Factory(dict)
    """Who is not, and why."""
    serving: list[str] = Factory(list)
    """The absentees for whom this is one of the matches that they have to miss."""
    hired: dict[str, int] = Factory(dict)
    """Items that the team has for this match only."""
    unavailable: dict[str, int] = Factory(dict)
    """Items that it owns and must do without."""
    tallies: dict[str, int] = Factory(dict)
    """Team figures for the table, such as those that tie-breaks use."""

    def field(self, player: Player) -> None:
        """Make a player available."""
        self.absent.pop(player.id, None)
        self.lineup.setdefault(player.id, Appearance(player.number, player.name, {}))

    def bench(self, player: Player, why: str) -> None:
        """Rule a player out of this match."""
        self.lineup.pop(player.id, None)
        self.absent[player.id] = why

    def tally(self, player: Player, what: str) -> int:
        appearance = self.lineup.get(player.id)
        return appearance.tallies.get(what, 0) if appearance else 0

    def total(self, what: str) -> int:
        """The whole team's figure: its own, if it keeps one, or the sum of its players'."""
        each = (appearance.tallies.get(what, 0) for appearance in self.lineup.values())
        return self.tallies.get(what, sum(each))

    def credit(self, player: Player, what: str, number: int = 1) -> None:
        """Add to a player's figures, for this match and for his career."""
        if number:
            player.career[what] = player.career.get(what, 0) + number
            if appearance := self.lineup.get(player.id):
                appearance.tallies[what] = appearance.tallies.get(what, 0) + number


@define(eq=False, kw_only=True)
class Match(Stateful):
    id: int
    season: int
    sides: list[Side]
    played: date
    """The date of its report, as soon as there is one. Otherwise the day on which it was entered."""
    stage: str = REGULAR
    """'regular' counts in the league's table. The rest are its 'play-off', 'competition' for any
    other, 'friendly', and a plugin's own."""
    competition: str = ""
    """The name of the one that it counts in, if that is not the league itself."""
    round: str = ""
    """'3' in a schedule; 'semi-final', 'final' and so on in the play-offs."""
    needs_winner: bool = False
    status: Literal["started", "played", "forfeited", "cancelled"] = "started"
    period: int = 1
    elsewhere: bool = False
    """It was never started here: the pre-match sequence runs with the report already in."""
    occasion: tuple[str, int] | None = None
    """What its pre-match dice were keyed on, so that a restart gets the same ones."""
    report: Report | None = field(init=False, default=None)
    """Present only while `match finish` runs."""
    lining_up: bool = field(init=False, default=False)
    """Its report is in, and its pre-match sequence may yet bring players and staff."""
    find_team: Callable[[str], Team] = field(init=False, repr=False)

    def __str__(self) -> str:
        return " v ".join(team.name for team in self.teams)

    @property
    def teams(self) -> list[Team]:
        return [self.find_team(side.team) for side in self.sides]

    @property
    def winner(self) -> Team | None:
        for side in self.sides:
            if side.outcome == "win":
                return self.find_team(side.team)
        return None

    @property
    def is_final(self) -> bool:
        """Whether it is the league's own final."""
        return self.stage == PLAYOFF and self.round == FINAL

    @property
    def is_tie(self) -> bool:
        """Whether it belongs to a knockout, in any competition."""
        return _is_tie(self.stage, self.round)

    def side(self, team: Team) -> Side:
        for side in self.sides:
            if side.team == team.id:
                return side
        raise LookupError(f"{team} is not in match {self.id}")

    def opponent(self, team: Team) -> Team:
        """The other team in a match of two."""
        [other] = [side.team for side in self.sides if side.team != team.id]
        return self.find_team(other)

    def has(self, team: Team, item: str) -> int:
        """How many of an item the team has here, owned or hired."""
        side = self.side(team)
        return max(0, team.has(item) - side.unavailable.get(item, 0)) + side.hired.get(item, 0)

    def report_of(self, team: Team) -> TeamReport:
        """What the report says of a team: nothing, while there is no report."""
        for part in self.report.teams if self.report else ():
            if part.id == team.id:
                return part
        return TeamReport(team.name, 0)

    def line_of(self, team: Team, player: Player) -> PlayerReport:
        """What the report says of a player, which may be nothing."""
        for line in self.report_of(team).players:
            if line.id == player.id:
                return line
        return PlayerReport(player.number)


@define
class Showing:
    """One team's part in a result."""

    team: str
    """Its id."""
    score: int
    outcome: Verdict
    tallies: dict[str, int] = Factory(dict)
    counts_as: int = 1


@define
class Result:
    match: int
    season: int
    stage: str
    round: str
    played: date
    forfeited: bool
    """No game took place."""
    sides: list[Showing]
    competition: str = ""

    @classmethod
    def of(cls, match: Match) -> "Result":
        sides = [
            Showing(s.team, s.score, s.outcome or "loss", dict(s.tallies), s.counts_as)
            for s in match.sides
        ]
        forfeited = match.status == "forfeited"
        when = match.season, match.stage, match.round, match.played
        return cls(match.id, *when, forfeited, sides, match.competition)

    @property
    def is_tie(self) -> bool:
        return _is_tie(self.stage, self.round)

    @property
    def teams(self) -> frozenset[str]:
        """Their ids."""
        return frozenset([side.team for side in self.sides])

    @property
    def winner(self) -> str | None:
        """The id of the team that won."""
        return next((side.team for side in self.sides if side.outcome == "win"), None)

    def side(self, team: Team) -> Showing | None:
        """A team's part in it, if it had one."""
        return next((side for side in self.sides if side.team == team.id), None)
