"""The part of league.toml that belongs to the core."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from attrs import Factory, field, frozen

from commish.formats.fields import Between, Count, Money
from commish.formats.words import hint
from commish.loading.table_edits import TableEdit

SETTINGS_FILE, JOURNAL_FILE = "league.toml", "league.db"

Score = Annotated[int | float, Between(-100_000, 100_000)]
Percent = Annotated[int, Between(0, 100)]
MOST_LEGS, MOST_ROUNDS = 20, 999
Legs = Annotated[int, Between(1, MOST_LEGS)]
Round = Annotated[int, Between(1, MOST_ROUNDS)]
Days = Annotated[int, Between(1, 365)]
PlayoffTeams = Annotated[int, Between(2, 256)]
Groups = Annotated[int, Between(1, 26)]
Few = Annotated[int, Between(0, 99)]


@frozen
class Points:
    win: Score = 3
    draw: Score = 1
    loss: Score = 0
    concession: Score = 0
    forfeit: Score = 0
    bye: Score = 0


@frozen
class Bonus:
    """It is earned in a game that meets all of its conditions."""

    points: Score = 1
    name: str = ""
    scored: Count | None = None
    """At least so many."""
    conceded: Count | None = None
    """At most."""
    casualties: Count | None = None
    """At least so many caused."""
    margin: Count | None = None
    """A win by at least so much."""
    lost_by: Count | None = None
    """A loss by at most so much."""

    def __attrs_post_init__(self) -> None:
        if {self.scored, self.conceded, self.casualties, self.margin, self.lost_by} == {None}:
            raise ValueError("needs one of scored, conceded, casualties, margin or lost_by")


@frozen
class StandingsSettings:
    points: Points = Factory(Points)
    """League points for each kind of result, halves too. A concession is a game given up once
    begun; a forfeit is one never played. The opponent scores a win for either."""
    rank_by: str = "points"
    """What orders the table first: points, or any tie-break, a plugin's too."""
    tie_breaks: tuple[str, ...] = ("score_difference", "score_for")
    """What parts level teams, in order. Checking the rules lists the choices."""
    bonus: tuple[Bonus, ...] = ()
    """Bonus points, like [{ points = 1, scored = 3 }, { points = 0.5, conceded = 0 }]. The other
    conditions are casualties, margin and lost_by."""
    swiss_bye: Score | None = None
    """The points for a bye in a Swiss, if not those for a win."""


@frozen
class Trophy:
    name: str
    prizes: tuple[Money, ...] = ()


@frozen
class Award:
    name: str
    player: str = ""
    """A tally that `stats` ranks."""
    team: str = ""
    """A way to rank teams."""
    lowest: bool = False
    division: str = ""
    prize: Money = 0

    def __attrs_post_init__(self) -> None:
        if bool(self.player) == bool(self.team):
            raise ValueError('needs either player = "touchdowns" or team = "wins", or the like')


@frozen
class CompetitionSettings:
    """As the options of `competition new`."""

    name: str
    format: str
    rounds: Round | None = None
    legs: Legs | None = None
    groups: Groups | None = None
    playoffs: PlayoffTeams | None = None
    third_place: bool = False
    shuffle: bool = False
    trophy: str | None = None
    prizes: tuple[Money, ...] = ()


@frozen
class SeasonSettings:
    legs: Legs = 1
    """How often each pair meets when the fixtures are drawn."""
    playoff_teams: Annotated[int, Between(0, 256)] = 4
    """How many teams go into the play-offs. With 0 or 1 there are none, and the table decides."""
    third_place: bool = False
    """The losing semi-finalists play for third place."""
    divisions: tuple[str, ...] = ()
    """Their names, the highest first. `schedule` deals out the teams that `division set` has not
    placed."""
    games_across: Few = 0
    """How many games each team has against other divisions."""
    wild_cards: Few = 0
    """At least so many play-off places go to the best of the rest, from any division."""
    promote: Few = 0
    """How many teams go up, and down, between each division and the next."""
    trophies: tuple[str | Trophy, ...] = ()
    """The league's own, like ["Tin Pot", { name = "Gold Cup", prizes = ["100k", "50k"] }]. The
    champions win the first, unless `season playoffs` names another."""
    awards: tuple[Award, ...] = ()
    """Given at the season's end, like [{ name = "Top Scorer", player = "touchdowns", prize = "20k" }]."""
    competitions: tuple[CompetitionSettings, ...] = ()
    """Those that `schedule` opens every season, like [{ name = "Cup", format = "knockout" }]."""

    @property
    def has_playoffs(self) -> bool:
        return self.playoff_teams > 1

    @property
    def own_trophies(self) -> dict[str, Trophy]:
        each = (Trophy(one) if isinstance(one, str) else one for one in self.trophies)
        return {one.name: one for one in each}


@frozen
class CoachSettings:
    elo_start: Annotated[int, Between(0, 10_000)] = 1500
    """A new coach's Elo rating."""
    elo_k: Annotated[int, Between(1, 1000)] = 32
    """The most that one game can move it."""
    approve_teams: bool = False
    """Every team that a coach enters himself waits for your approval, and not only a newcomer's."""
    private: bool = False
    """Under `commish serve`, only those who are signed in can read the league's pages."""


@frozen
class TeamSettings:
    allowed_lists: tuple[str, ...] = ()
    """The team lists that a new team may choose. With none named, it may choose any."""
    free_assets: dict[str, Count] = Factory(dict)
    """What every new team gets for nothing, like { rerolls = 1 }. It counts in value."""
    limits: dict[str, Count] = Factory(dict)
    """The most of an item that a team may buy, in place of the rule set's: { rerolls = 4 }."""
    refund_percent: Percent = 0
    """How much of a player's list price comes back when he is fired."""
    treasury_percent: Percent = 100
    """How much of the treasury counts in a team's value."""
    treasury_allowance: Money = 0
    """How much a team can hold before any of its treasury counts in its value."""


@frozen
class Settings:
    name: str
    rules: tuple[str, ...]
    former_rules: tuple[str, ...] = ()
    dice: Literal["engine", "table"] = "engine"
    standings: StandingsSettings = Factory(StandingsSettings)
    season: SeasonSettings = Factory(SeasonSettings)
    teams: TeamSettings = Factory(TeamSettings)
    tables: dict[str, TableEdit] = Factory(dict)
    coaches: CoachSettings = Factory(CoachSettings)
    timezone: str = field(default="")

    @timezone.validator
    def _is_known(self, _: object, name: str) -> None:
        try:
            _ = name and ZoneInfo(name)
        except (LookupError, ValueError, OSError):
            advice = hint(name, sorted(available_timezones()))
            advice = advice if advice.startswith("Did") else 'Write it like "Europe/Berlin".'
            raise ValueError(f'timezone: "{name}" is no time zone. {advice}') from None

    @property
    def zone(self) -> ZoneInfo | None:
        """None is this machine's."""
        return ZoneInfo(self.timezone) if self.timezone else None
