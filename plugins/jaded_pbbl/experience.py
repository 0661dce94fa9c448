"""Earning EPs in a match."""

from collections.abc import Iterator

from attrs import frozen

import tabletop_common as tabletop
from commish import (
    Context,
    Count,
    Keys,
    Line,
    Match,
    Objection,
    Player,
    Team,
    TeamReport,
    View,
    hookimpl,
)
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.quirk import quirks_of
from jaded_pbbl.records import MERCENARY, stars_of


@frozen(kw_only=True)
class ExperienceKeys:
    held_ball: bool = False
    """true if he held the ball. A touchdown, completion or interception says so already."""
    appeared: bool | None = None
    """false if he was available and never took the field."""
    kicking: Count = 0
    """EPs from kicking, if the league has the `kicking` option."""


@hookimpl
def keys() -> Keys:
    return Keys("report.player", ExperienceKeys, blanks=("held_ball",))


@hookimpl
def shorthand() -> Iterator[tabletop.Word]:
    yield tabletop.Word("held_ball", ("held", "held ball", "ball"), value=True)
    yield tabletop.Word("appeared", ("bench", "benched"), value=False)


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if tabletop.in_a_line(ctx):
        return
    prompt = f"Who else of {team} held the ball?"
    for player in tabletop.ask_players(ctx, match, team, "held ball", prompt):
        report.line(player.number).extra["held_ball"] = True
    prompt = f"Who of {team} never took the field?"
    for player in tabletop.ask_players(ctx, match, team, "bench", prompt):
        report.line(player.number).extra["appeared"] = False


@hookimpl(codes=["no_kicking", "bad_value"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for line in (line for team in match.teams for line in match.report_of(team).players):
        told = line.keys(ExperienceKeys)
        if told.kicking and not view.options(Options).kicking:
            fix = "Take the key out, or set `kicking = true`."
            yield Objection(
                "no_kicking", "this league has no kicking EPs.", place=line.where, fix=fix
            )
        if told.appeared is False and any(v for key, v in line.extra.items() if key != "injury"):
            yield Objection("bad_value", "he has figures, yet appeared = false.", place=line.where)


@hookimpl
def earns_experience(player: Player) -> bool | None:
    return False if MERCENARY in player.tags else None


@hookimpl(codes=["appearing", "ball", "kicking"])
def experience(ctx: Context, match: Match, team: Team, player: Player) -> Iterator[Line]:
    options, told = ctx.options(Options), match.line_of(team, player).keys(ExperienceKeys)
    side = match.side(team)
    if told.appeared is False:
        side.credit(player, "appearances", -1)
    else:
        yield Line("appearing", options.appearance_award)
    feats = ("touchdowns", "completions", "interceptions")
    if told.held_ball or any(side.tally(player, feat) for feat in feats):
        yield Line("the ball", options.ball_award, "ball")
    if told.kicking:
        yield Line("kicking", told.kicking)


def allocate_eps(ctx: Context, match: Match) -> None:
    """Allocate MVPs and EPs."""
    for team in match.teams:
        for player, earned in tabletop.allocate_experience(ctx, match, team).items():
            if [line.code for line in earned] not in ([], ["appearing"]):
                tabletop.tell_experience(ctx, player, earned)
        lineup, hires_too = (
            ctx.league.lineup(match, team),
            ctx.options(Options).freebooters_draw_fans,
        )
        fallen = [p for p in lineup if p.left == "dead" and not p.temporary]
        hired = [p for p in lineup if p.temporary and hires_too]
        for star in stars_of(team) + fallen + hired:
            for quirk, held in quirks_of(ctx, star):
                quirk.after_match(ctx, match, team, star, held)
