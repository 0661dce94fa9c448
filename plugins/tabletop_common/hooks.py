"""The hooks of the miniature game, for its bases and for any overlay that uses or needs it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish import hookspec

if TYPE_CHECKING:
    from collections.abc import Iterable

    from commish import Context, Line, Lines, Match, Player, Rules, Team, View
    from tabletop_common.casualties import Casualty
    from tabletop_common.concessions import Concession
    from tabletop_common.editions import Edition
    from tabletop_common.injuries import Injury
    from tabletop_common.shorthand import Word
    from tabletop_common.simulation import MatchModel


@hookspec(combine="last wins")
def edition(rules: Rules) -> Edition | None:
    """What the base does in its own way, such as its word for fans."""


@hookspec(combine="collected")
def injuries(rules: Rules) -> Iterable[Injury] | Injury | None:
    """Every injury that a report can name."""


@hookspec(combine="collected")
def shorthand(rules: Rules) -> Iterable[Word] | Word | None:
    """The words in which a side's match can be told in a line. See `in_a_line`."""


@hookspec(combine="last wins")
def roll_injury(ctx: Context, casualty: Casualty) -> list[Injury] | None:
    """What befalls a casualty whose injury was not named in full."""


@hookspec(combine="last wins")
def regeneration_roll(view: View, match: Match | None, team: Team, player: Player) -> int | None:
    """The D6 roll that a player with the skill needs; 7 if he cannot."""


@hookspec(combine="last wins")
def characteristic_limits(view: View, player: Player, stat: str) -> range | None:
    """Bounds that nothing may take a characteristic past, on top of the base's."""


@hookspec(combine="last wins")
def save_staff(ctx: Context, match: Match, team: Team, item: str) -> bool | None:
    """When a staff member is hurt in a match: True if he is none the worse."""


@hookspec(combine="last wins")
def treats_off_pitch(view: View) -> bool | None:
    """True if the apothecary may treat a player hurt in training, and then misses the match."""


@hookspec(combine="last wins")
def concedes_free(view: View, able_players: int) -> bool | None:
    """Whether a team that can field only so many may give up without penalty."""


@hookspec(combine="told")
def forfeit_penalised(ctx: Context, team: Team) -> None:
    """When a plugin makes a team pay for a game not played as it would for conceding."""


@hookspec(combine="last wins")
def finds_own_club(view: View, player: Player) -> bool | None:
    """True if the base has its own way to place this player once he is released."""


@hookspec(combine="told")
def free_agent_signed(ctx: Context, team: Team, player: Player, old_team: Team, price: int) -> None:
    """After the base's own market has placed a player who once left `old_team`, which got nothing."""


@hookspec(combine="told")
def injured(ctx: Context, match: Match, casualty: Casualty) -> None:
    """In the 'injuries' step, for each casualty, healed or not, before the dead leave."""


@hookspec(combine="last wins")
def plays_for_anyone(view: View, player: Player) -> bool | None:
    """True for a player who will join a team of any race."""


@hookspec(combine="summed")
def rerolls(view: View, lines: Lines, match: Match, team: Team) -> Iterable[Line] | Line | None:
    """The team re-rolls that a side starts each half with. The first line is 'rerolls'."""


@hookspec(combine="summed")
def mvps(view: View, lines: Lines, match: Match, team: Team) -> Iterable[Line] | Line | None:
    """How many Most Valuable Player awards a side gets, before any concession."""


@hookspec(combine="last wins")
def may_be_mvp(view: View, match: Match, team: Team, player: Player) -> bool | None:
    """False to leave an available player out of the draw."""


@hookspec(combine="last wins")
def why_not_mvp(view: View, match: Match, team: Team, player: Player) -> str | None:
    """The reason to give for one whom `may_be_mvp` leaves out, like "he is dead"."""


@hookspec(combine="last wins")
def choose_mvp(ctx: Context, match: Match, team: Team, candidates: list[Player]) -> Player | None:
    """For each award that the report leaves open. Without an answer it is drawn."""


@hookspec(combine="last wins")
def earns_experience(view: View, team: Team, player: Player) -> bool | None:
    """False for a player who gains none."""


@hookspec(combine="last wins")
def concession_terms(view: View, match: Match, team: Team) -> Concession | None:
    """What it costs a team that conceded though it could have played on."""


@hookspec(combine="told")
def divert_winnings(ctx: Context, match: Match, purses: dict[Team, Lines]) -> None:
    """When both teams' winnings are known and before either is paid: add lines to them."""


@hookspec(combine="summed")
def fan_factor_modifier(
    view: View, lines: Lines, match: Match, team: Team
) -> Iterable[Line] | Line | None:
    """What is added to a team's fan factor roll."""


@hookspec(combine="collected")
def trophy_names(view: View) -> Iterable[str]:
    """The trophies that a team can hold, when `adjust` sets them."""


@hookspec(combine="last wins", simulation=True)
def match_model(rules: Rules) -> MatchModel | None:
    """The numbers behind imagined matches, in place of the usual ones."""


@hookspec(combine="summed", simulation=True)
def strength(view: View, lines: Lines, match: Match, team: Team) -> Iterable[Line] | Line | None:
    """What a side brings to an imagined match, in gold. The first line is 'players'."""
