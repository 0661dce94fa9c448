"""What Jaded keeps on players and clubs, and the questions that every rule asks of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import Factory, define

import tabletop_common as tabletop
from commish import Action, Player, Position, Team, TeamRef, View
from jaded_pbbl.charts import PRO_RANKS, STAR_LEVELS

JOURNEYMAN, MERCENARY, FREEBOOTER = "journeyman", "mercenary", "freebooter"
"""Tags of one-match players. A Freebooter here is one of the league's own Stars."""
ONE_MATCH = "one match"
"""Why they are signed."""
LINEMAN_LIMIT = 16
LET_GO = ("released", "fired", "cut")
"""The reasons for leaving for which the club chooses who goes."""


@define
class Held:
    """A Quirk as one Star has it."""

    name: str
    level: int = 1
    target: str = ""
    """The id of whatever the Quirk is about."""
    detail: str = ""


@define
class Talent:
    potential: int = 0
    rank: int = 0
    """The highest Pro rank that has been resolved; 0 is a Rookie."""
    star: bool = False
    level: int = 0
    quirks: list[Held] = Factory(list)
    gains: list[str] = Factory(list)
    """What each advance adds to his value: 'normal', 'double' or a characteristic."""
    first_club: str = ""
    last_club: str = ""
    """The club that he has just left, until another signs him."""
    let_go: bool = False
    """That club chose to part with him."""
    to_a_rival: bool | None = None
    """While he is being sold, once his old club has taken his leaving: whether the two are rivals."""
    value_gap: int | None = None
    """While he is being sold: how much more the buyer was worth than the seller, beforehand."""
    moved_by_event: bool = False
    itchy: bool = False
    """If this dispute takes him from the club, he will freeboot."""
    stalled: bool = False
    disputed: bool = False
    """His coach has forced a dispute since the last match."""
    famous: bool = False
    owner: str = ""
    """The club that has lent him."""
    had_anyway: list[str] = Factory(list)
    """What his position gives that he had before he retrained to it, and so keeps if he moves on."""


@define
class Club:
    bank: int = 0
    banked_after: int | None = None
    """How many games it had played when it last used the bank."""
    matches_since_auction: int = 0
    had_first_rolls: bool = False
    """The Rookie rolls that come before the league's first game."""
    retired_a_player: bool = False
    pre_contracts: int = 0
    banned: bool = False
    """From the next Rookie auction."""
    specialists: list[str] = Factory(list)
    in_events: bool = False
    """True only while its Random Events are being resolved."""


@define
class Outlook:
    """What a club's Random Events have left for its next match."""

    rolled: bool = False
    notes: list[str] = Factory(list)
    half_price: int = 0
    apothecary_spent: bool = False


@define
class Mood:
    """What one side's Stars respond to, in one match."""

    fans: int = 0
    fame: int = 0
    score: int = 0
    flair: dict[str, int] = Factory(dict)


@define
class FollowUp(Action):
    """Something that a rule leaves one club to see through."""

    hidden = True
    cancellable = False

    team: TeamRef


def talent(player: Player) -> Talent:
    return player.state(Talent)


def own_players(team: Team) -> list[Player]:
    """The roster without its one-match hires."""
    return [player for player in team.players if not player.temporary]


@contextmanager
def set_aside(team: Team, player: Player) -> Iterator[None]:
    """Have him off the roster, to ask whether he could join it."""
    roster, team.players = team.players, [other for other in team.players if other is not player]
    try:
        yield
    finally:
        team.players = roster


def clubs_of(view: View, team: Team, player: Player) -> list[Team]:
    """The team that he plays for, and the one that has lent him, if any has."""
    owner = talent(player).owner
    return [team, view.league.team(owner)] if owner else [team]


def on_the_books(view: View, team: Team) -> list[Player]:
    """Everybody who takes up a place: its own players, here or on loan, and those it has borrowed."""
    return own_players(team) + view.lent_out(team)


def club_mates(view: View, team: Team, player: Player) -> dict[Team, list[Player]]:
    """Those beside whom he learns a skill, at each of his clubs."""
    if view.rules.predate("0.3.0"):
        return {team: own_players(team)}
    return {club: on_the_books(view, club) for club in clubs_of(view, team, player)}


def stars_of(team: Team) -> list[Player]:
    return [player for player in team.players if player.state(Talent).star and not player.temporary]


def is_rookie(player: Player) -> bool:
    return not talent(player).star and not talent(player).rank


def rank_earned(view: View, player: Player) -> int:
    return view.rows(PRO_RANKS).index(view.look_up(PRO_RANKS, player.experience))


def level_earned(view: View, player: Player) -> int:
    return view.rows(STAR_LEVELS).index(view.look_up(STAR_LEVELS, player.experience))


def is_lineman(position: Position) -> bool:
    return position.limit >= LINEMAN_LIMIT


def is_foreign(view: View, team: Team, player: Player) -> bool:
    if player.team_list == team.team_list:
        return False
    if tabletop.STAR in player.tags:
        return False  # a published star plays for whom he plays for
    return tabletop.home_position(view, team, player) is None


def foreigners(view: View, team: Team) -> list[Player]:
    return [player for player in team.players if is_foreign(view, team, player)]


def place_of(view: View, team: Team, player: Player) -> Position:
    """The position whose limit he counts against in this team."""
    return tabletop.home_position(view, team, player) or tabletop.profile_of(view, player)
