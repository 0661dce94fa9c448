"""What a coach or the commissioner can do about a Star, and how Stars are shown."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define

import tabletop_common as tabletop
from commish import (
    Action,
    Cell,
    Context,
    Grid,
    OneOf,
    Page,
    Player,
    PlayerRef,
    Query,
    Team,
    TeamRef,
    View,
    between_matches,
    find_in,
    fold,
    hookimpl,
)
from jaded_pbbl import charts, contracts
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.quirks.gaining import gain_random_quirk, keep_quirky, shed
from jaded_pbbl.quirks.quirk import holding, quirk_cells, quirk_titles, quirks_of
from jaded_pbbl.records import FREEBOOTER, JOURNEYMAN, MERCENARY, is_rookie, stars_of, talent

LONGEST_RITUAL = 80


@define
class _AboutAStar(Action):
    team: TeamRef
    number: PlayerRef
    """His shirt number."""

    def star(self, ctx: Context) -> tuple[Team, Player]:
        team = ctx.league.team(self.team)
        player = team.player(self.number)
        if not talent(player).star:
            ctx.refuse(
                "not_a_star", f"{player} is not a Star.", "See `commish star list`.", waivable=False
            )
        return team, player


@define
class ForceDispute(_AboutAStar):
    """Force a Contract Dispute with a Star, once between matches."""

    command = "star dispute"
    example = '"Brine Rats" 4'
    for_coach_of = "team"

    def run(self, ctx: Context) -> None:
        team, star = self.star(ctx)
        between_matches(ctx, team)
        if talent(star).owner:
            ctx.refuse("on_loan", f"{star} is on loan, and his contract is not with {team}.")
        if talent(star).disputed or talent(star).stalled:
            ctx.refuse("already_disputed", f"The lawyers of {star} will talk after the next match.")
        talent(star).disputed = True
        contracts.dispute(ctx, team, star)


@define
class ReleaseStar(_AboutAStar):
    """Let a Star go as a Free Agent. `team fire` asks him to retire first."""

    command = "star release"
    example = '"Brine Rats" 4'
    for_coach_of = "team"

    def run(self, ctx: Context) -> None:
        team, star = self.star(ctx)
        between_matches(ctx, team)
        ctx.say(f"{team} let {star} go.")
        ctx.release(team, star, "released")


def _quirks_at(view: View, team: Team | None) -> list[str]:
    return [title for star in stars_of(team) for title in quirk_titles(view, star)] if team else []


@define
class StrikeQuirk(_AboutAStar):
    """The commissioner deletes a Quirk. What it has already done stands."""

    command = "star strike"
    example = '"Brine Rats" 4 Frenzy --reroll'

    quirk: Annotated[str, OneOf(_quirks_at)]
    reroll: bool = False
    """Roll another in its place."""

    def run(self, ctx: Context) -> None:
        team, star = self.star(ctx)
        quirks = quirks_of(ctx, star)
        named = [held for _, held in quirks if fold(held.name) == fold(self.quirk)]
        titles = {quirk.title(held): held for quirk, held in quirks}
        struck = named[0] if len(named) == 1 else find_in(self.quirk, titles, "Quirk")
        shed(ctx, star, struck, whole=True)
        if self.reroll:
            gain_random_quirk(ctx, team, star)
        keep_quirky(ctx, team, star)


@define
class AgreeRitual(_AboutAStar):
    """Agree what the coach of a Superstitious Star must do before each match, in place of the roll."""

    command = "star ritual"
    example = '"Brine Rats" 4 "touch wood"'

    ritual: str
    """It should grow with the Quirk's level. "none" goes back to the roll."""

    def run(self, ctx: Context) -> None:
        team, star = self.star(ctx)
        between_matches(ctx, team)
        held, ritual = holding(star, "Superstitious"), " ".join(self.ritual.split())
        if held is None:
            message, fix = f"{star} is not Superstitious.", "See `commish star list`."
            ctx.refuse("not_superstitious", message, fix, waivable=False)
        if len(ritual) > LONGEST_RITUAL or not ritual.isprintable():
            fix = f"Keep it to {LONGEST_RITUAL} printable characters."
            ctx.refuse("bad_value", "That ritual will not go on a match sheet.", fix)
        held.detail = "" if fold(ritual) in ("", "none") else ritual
        ctx.say(f"The ritual for {star}: {held.detail or 'none'}")


@define
class ListStars(Query):
    """List every club's Stars, and the Hall of Fame."""

    command = "star list"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        data, rows = [], []
        for team in view.league.teams():
            for star in stars_of(team):
                facts = {
                    "team": Cell.team(team),
                    "number": star.number,
                    "name": Cell.player(star),
                    "position": star.position,
                    "level": talent(star).level,
                    "experience": star.experience,
                }
                quirks = quirk_titles(view, star)
                data.append(facts | {"quirks": quirks})
                rows.append([*facts.values(), Cell.several(quirk_cells(view, star), ", ")])
        grid = Grid(["Team", "#", "Star", "Position", "Level", "EPs", "Quirks"], rows)
        page = Page(data, [grid if rows else "No club has a Star yet."])
        if famous := market_of(view).hall_of_fame:
            page.blocks.append(f"Hall of Fame: {', '.join(famous)}")
        return page


@hookimpl
def player_notes(view: View, player: Player) -> Iterator[str]:
    record = talent(player)
    hires = (JOURNEYMAN, MERCENARY, FREEBOOTER, tabletop.STAR)
    if hired_as := [tag for tag in hires if tag in player.tags]:
        yield hired_as[0]
    if record.star:
        levels = view.rows(charts.STAR_LEVELS)
        yield f"*{levels[min(record.level, len(levels) - 1)].name} (Level {record.level})"
        yield from quirk_titles(view, player)
    elif not hired_as:
        ranks = view.rows(charts.PRO_RANKS)
        potential = f" ({record.potential:+} SP)" if is_rookie(player) or record.potential else ""
        yield ranks[min(record.rank, len(ranks) - 1)].name + potential
    if record.stalled:
        yield "dispute stalled"
    if record.owner:
        yield f"on loan from {view.league.names[record.owner]}"


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [ListStars, ForceDispute, ReleaseStar, StrikeQuirk, AgreeRitual]
