"""What a report of a miniature game says, and how it is asked for when there is no file."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from attrs import frozen

from commish import (
    Between,
    Context,
    Count,
    FinishMatch,
    Keys,
    Match,
    Money,
    Objection,
    OneOf,
    Player,
    Report,
    Rolled,
    Rules,
    Team,
    TeamReport,
    TieBreak,
    View,
    count,
    hookimpl,
    listed,
)
from tabletop_common.editions import FAN_FACTOR, edition_of
from tabletop_common.injuries import known_injuries
from tabletop_common.weather import MatchKeys

ROLL = "roll"
FEATS = ("touchdowns", "completions", "interceptions", "casualties")
Number = Annotated[int, Between(1, 99)]


@frozen(kw_only=True)
class _KeysOfAnyEdition:
    able_players: Count | None = None
    """With `conceded = true`: how many players it could still field. The default is all who
    played and were not carried off."""
    other_casualties: Count = 0
    """Casualties that it caused for which no player is credited."""
    mvp: Annotated[Number | tuple[Number, ...], Rolled()] = ()
    """The shirt number of the MVP that the coaches drew, or a list such as [3, 7]."""
    winnings: Annotated[Money | None, Rolled()] = None
    """The winnings that the coach rolled, in gold."""


@frozen(kw_only=True)
class TeamKeys(_KeysOfAnyEdition):
    fan_factor_change: Annotated[int | None, Between(-1, 1), Rolled()] = None
    """What came of the coach's own fan factor roll: -1, 0 or 1."""


@frozen(kw_only=True)
class FeatKeys:
    touchdowns: Count = 0
    completions: Count = 0
    interceptions: Count = 0
    casualties: Count = 0


@frozen(kw_only=True)
class InjuryKeys:
    injury: Annotated[str, OneOf(lambda view, _: [*known_injuries(view.rules), ROLL])] = ""
    """What he suffered: a result by name, "badly hurt", "dead", or "roll" to have it rolled.
    A result named in a report is final, unless the next two keys say more."""
    apothecary: bool | Literal["yes", "no", "cured", "failed"] | None = None
    """Write "yes" to have him rolled for, "cured" or "failed" if that was done, or "no"."""
    regenerate: bool | Literal["yes", "no", "roll"] | None = None
    """Whether he regenerated: "yes", "no", or "roll"."""


def _shirts(match: Match, team: Team, most: int | None, typed: str) -> list[Player]:
    words = re.split(r"[\s,]+", typed.strip())
    players = [team.player(word) for word in words if word.lower() not in ("", "none", "0")]
    for player in players:
        if why := match.side(team).absent.get(player.id):
            raise ValueError(f"{player} was out of this match ({why}).")
    if most is not None and len(players) > most:
        raise ValueError(f"{team} scored {count(most, 'touchdown')}, not {len(players)}.")
    return players


def in_a_line(ctx: Context) -> bool:
    """Whether each side's part is told in one line, so that what `shorthand` covers is not asked."""
    return isinstance(ctx.action, FinishMatch) and ctx.action.in_a_line


def ask_players(
    ctx: Context, match: Match, team: Team, label: str, prompt: str, most: int | None = None
) -> list[Player]:
    """Ask for shirt numbers, such as '1 1 7'."""
    return ctx.ask_text(label, prompt, partial(_shirts, match, team, most), team, default="none")


@hookimpl
def keys(rules: Rules) -> Iterator[Keys]:
    yield Keys("report", MatchKeys)
    # A base that counts its fans in another way has a key of its own for them.
    has_fan_factor = edition_of(rules).fans == FAN_FACTOR
    yield Keys("report.team", TeamKeys if has_fan_factor else _KeysOfAnyEdition)
    yield Keys("report.player", FeatKeys, blanks=FEATS)
    yield Keys("report.player", InjuryKeys, blanks=("injury",))
    yield Keys("match casualty", InjuryKeys)


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if in_a_line(ctx):
        return
    ctx.aside(f"{team}: " + ", ".join(map(str, ctx.league.lineup(match, team))))
    for feat in FEATS if report.score else FEATS[1:]:
        prompt = f"{feat.capitalize()} by {team}? A shirt number for each, like 1 1 7."
        most = report.score if feat == "touchdowns" else None
        for player in ask_players(ctx, match, team, feat, prompt, most):
            figures = report.line(player.number).extra
            figures[feat] = figures.get(feat, 0) + 1


@hookimpl(codes=["bad_value", "too_many_casualties", "too_many_touchdowns"])
def check_report(view: View, match: Match, report: Report) -> Iterator[Objection]:
    for part, other in zip(report.teams, reversed(report.teams), strict=True):
        if (gold := part.keys(TeamKeys).winnings) and gold < 1000:
            fix = f'For {gold},000 write "{gold}k".'
            yield Objection("bad_value", "winnings are in gold.", place=part.where, fix=fix)
        # Healed players come back, so the bound is only against slips of the finger.
        most = 2 * len(match.side(view.league.team(other.id)).lineup)
        feats = [line.keys(FeatKeys) for line in part.players]
        if (caused := sum(one.casualties for one in feats)) > most:
            message = f"{caused} casualties is more than {other.name} could suffer."
            yield Objection("too_many_casualties", message, place=part.where, fix="Correct it.")
        credited = sum(one.touchdowns for one in feats)
        if credited > part.score:
            message = (
                f"its players have {count(credited, 'touchdown')}, but its score is {part.score}."
            )
            yield Objection("too_many_touchdowns", message, place=part.where, fix="Correct one.")


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    """What a report leaves out costs players their experience, so it is pointed out."""
    report = match.report
    if not (report and ctx.watched) or ctx.rules.predate("0.3.0"):
        return
    gaps = []
    for team in match.teams if not any(part.conceded for part in report.teams) else ():
        side, other = match.side(team), match.report_of(match.opponent(team))
        named = sum(one.tallies.get("touchdowns", 0) for one in side.lineup.values())
        if named < side.score:
            gaps.append(f"no scorer for {count(side.score - named, 'touchdown')} of {team}")
        # One injury may well be from a fall, or from the crowd.
        hurt = sum(bool(line.extra.get("injury")) for line in other.players)
        if hurt > 1 and not side.total("casualties"):
            gaps.append(f"nobody of {team} for the {hurt} casualties on the other side")
    if gaps:
        ctx.say(
            f"The report looks incomplete: it names {listed(gaps)}, so nobody has "
            f"{ctx.rules.terms.experience} for that. `commish amend --match {match.id}` adds it."
        )


@hookimpl
def leader_boards(view: View) -> dict[str, str]:
    boards = {feat: feat.capitalize() for feat in FEATS}
    return boards | {"mvps": "MVPs", "experience": view.rules.terms.experience}


@hookimpl
def tie_breaks() -> TieBreak:
    return TieBreak(
        "casualty_difference",
        "casualties caused, less those suffered",
        lambda _, rows, __: {
            row.id: row.tallies_for.get("casualties", 0) - row.tallies_against.get("casualties", 0)
            for row in rows
        },
    )
