"""Who caused a casualty, and the Hatred that may come of it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from attrs import Factory, define, frozen

from bb2025.hirelings import is_regular
from bb2025.lists import ROLES, keywords_of
from bb2025.options import Options
from bb2025.skills import hateable
from commish import (
    Between,
    Context,
    Keys,
    Match,
    Objection,
    OneOf,
    Player,
    Refused,
    Rolled,
    Team,
    TeamReport,
    View,
    find_in,
    fold,
    hookimpl,
    listed,
)
from tabletop_common import Casualty, InjuryKeys

NONE = "none"
Cause = Literal["block", "foul", "crowd", "other"]


@frozen(kw_only=True)
class CauseKeys:
    hurt_by: Annotated[int, Between(0, 99)] = 0
    """The shirt number of the opponent who hurt him. Without it there is no roll for Hatred."""
    cause: Cause = "block"
    """How: "block", "foul", "crowd" or "other". Plague Ridden needs a block."""
    hatred: Annotated[str, OneOf(lambda view, _: [*hateable(view.rules), NONE]), Rolled()] = ""
    """If Getting Even was rolled at the table: the keyword that he now hates, or "none"."""


@define
class Blame:
    culprit: str = ""
    cause: Cause = "block"
    hatred: str = ""


@define
class Grudges:
    """What `match casualty` was told, by the victim's id."""

    blames: dict[str, Blame] = Factory(dict)


def _read(view: View, match: Match, team: Team, told: CauseKeys, where: str = "") -> Blame:
    """Refuses what cannot be meant."""
    blame, opponent = Blame(cause=told.cause), match.opponent(team)
    if told.hurt_by:
        shirts = {one.number: id for id, one in match.side(opponent).lineup.items()}
        if told.hurt_by not in shirts:
            message = (
                f"`hurt_by` is {told.hurt_by}, and nobody in that shirt played for {opponent}."
            )
            fix = f"Its numbers were {listed(sorted(shirts))}."
            raise Refused([Objection("unknown_player", message, place=where, fix=fix)])
        blame.culprit = shirts[told.hurt_by]
    if fold(told.hatred) == NONE:
        blame.hatred = NONE
    elif told.hatred:
        words = _keywords(view, opponent, blame) if blame.culprit else hateable(view.rules)
        blame.hatred = find_in(
            told.hatred, {word: word for word in words}, "keyword to hate", where
        )
    return blame


def _keywords(view: View, opponent: Team, blame: Blame) -> list[str]:
    culprit = view.league.player(opponent, blame.culprit)
    return [word for word in keywords_of(view, culprit) if word not in ROLES]


def blame_for(view: View, casualty: Casualty) -> Blame:
    match, team, player = casualty.match, casualty.team, casualty.player
    line = match.line_of(team, player)
    reported = _read(view, match, team, line.keys(CauseKeys), line.where)
    earlier = match.side(team).state(Grudges).blames.get(player.id, Blame())
    return Blame(
        reported.culprit or earlier.culprit,
        reported.cause if "cause" in line.extra else earlier.cause,
        reported.hatred or earlier.hatred,
    )


def note_culprit(ctx: Context, casualty: Casualty) -> None:
    """Whoever caused it is noted, for Getting Even and Plague Ridden."""
    match, team = casualty.match, casualty.team
    if match.report is None:
        blame = _read(ctx, match, team, ctx.keys(CauseKeys))
        match.side(team).state(Grudges).blames[casualty.player.id] = blame


def _roll(ctx: Context, team: Team, player: Player, words: list[str]) -> str:
    roll, needed = ctx.roll("D6", "getting even", player), ctx.options(Options).hatred_on
    ctx.say(f"Getting Even for {player}, on {needed}+: {roll.told}")
    return (
        ctx.ask("hatred", f"Whom does {player} hate?", words, team, player)
        if roll >= needed
        else NONE
    )


def get_even(ctx: Context, casualty: Casualty) -> None:
    """A player who will miss the next game may come to hate the kind who did it."""
    team, player, injuries = casualty.team, casualty.player, casualty.injuries
    if not any(one.misses for one in injuries) or not is_regular(ctx, player):
        return
    blame = blame_for(ctx, casualty)
    hated = blame.hatred
    if not hated and blame.culprit:
        words = _keywords(ctx, casualty.match.opponent(team), blame)
        words = [word for word in words if f"Hatred ({word})" not in player.skills]
        hated = _roll(ctx, team, player, words) if words else NONE
    if hated not in ("", NONE) and (trait := f"Hatred ({hated})") not in player.skills:
        player.skills.append(trait)
        ctx.say(f"{player} gains {trait}.")


@hookimpl
def keys() -> list[Keys]:
    return [
        Keys("report.player", CauseKeys, blanks=("hurt_by",)),
        Keys("match casualty", CauseKeys),
    ]


@hookimpl(codes=["no_injury", "unknown_player"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        recorded = match.side(team).state(Grudges).blames
        for line in match.report_of(team).players:
            if (told := line.keys(CauseKeys)) == CauseKeys():
                continue
            if not (line.keys(InjuryKeys).injury or line.id in recorded):
                message = "it says how he was hurt, and gives no `injury`."
                yield Objection("no_injury", message, place=line.where, fix="Add it.")
            if match.lining_up:
                continue
            try:
                _read(view, match, team, told, line.where)
            except Refused as refused:
                yield from refused.reasons


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    opponents = ctx.league.lineup(match, match.opponent(team))
    for line in report.players:
        if line.extra.get("injury") not in (None, "Badly Hurt"):
            victim = team.player(line.number)
            if by := ctx.ask("hurt by", f"Who hurt {victim}?", [None, *opponents], team, victim):
                line.extra["hurt_by"] = by.number
