"""What a coach or the commissioner can do about a Star, and how Stars are shown."""

from collections.abc import Iterator
from typing import Any

from attrs import define

import tabletop_common as tabletop
from commish import (
    Action,
    Adjustment,
    Context,
    Founding,
    Grid,
    Page,
    Player,
    PlayerRef,
    Query,
    Team,
    TeamRef,
    View,
    adjusted_list,
    adjusted_number,
    between_matches,
    find_in,
    fold,
    hookimpl,
)
from jaded_pbbl import charts, contracts
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.quirks.base import (
    abilities_become_quirks,
    gain_random_quirk,
    keep_quirky,
    known_quirks,
    quirks_of,
    shed,
)
from jaded_pbbl.records import (
    FREEBOOTER,
    JOURNEYMAN,
    MERCENARY,
    Club,
    Held,
    is_rookie,
    level_earned,
    rank_earned,
    stars_of,
    talent,
)


@define
class _AboutAStar(Action):
    team: TeamRef
    number: PlayerRef
    """His shirt number."""

    def star(self, ctx: Context) -> tuple[Team, Player]:
        team = ctx.league.team(self.team)
        player = team.player(self.number)
        if not talent(player).star:
            ctx.refuse("not_a_star", f"{player} is not a Star. See `commish star list`.")
        return team, player


@define
class ForceDispute(_AboutAStar):
    """Force a Contract Dispute with a Star, once between matches."""

    command = "star dispute"
    example = '"Brine Rats" 4'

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

    def run(self, ctx: Context) -> None:
        team, star = self.star(ctx)
        between_matches(ctx, team)
        ctx.say(f"{team} let {star} go.")
        ctx.release(team, star, "released")


@define
class StrikeQuirk(_AboutAStar):
    """The commissioner deletes a Quirk. What it has already done stands."""

    command = "star strike"
    example = '"Brine Rats" 4 Frenzy --reroll'

    quirk: str
    reroll: bool = False
    """Roll another in its place."""

    def run(self, ctx: Context) -> None:
        team, star = self.star(ctx)
        quirks = quirks_of(ctx, star)
        named = [held for _, held in quirks if fold(held.name) == fold(self.quirk)]
        titles = {quirk.title(held): held for quirk, held in quirks}
        shed(
            ctx,
            star,
            named[0] if len(named) == 1 else find_in(self.quirk, titles, "Quirk"),
            whole=True,
        )
        if self.reroll:
            gain_random_quirk(ctx, team, star)
        keep_quirky(ctx, team, star)


@define
class ListStars(Query):
    """List every club's Stars, and the Hall of Fame."""

    command = "star list"

    def show(self, view: View) -> Page:
        data: list[dict[str, Any]] = [
            {"team": team.name, "number": star.number, "name": star.name, "position": star.position}
            | {"level": talent(star).level, "experience": star.experience}
            | {"quirks": [quirk.title(held) for quirk, held in quirks_of(view, star)]}
            for team in view.league.teams()
            for star in stars_of(team)
        ]
        rows = [[*list(row.values())[:-1], ", ".join(row["quirks"])] for row in data]
        page = Page(
            data,
            [
                Grid(["Team", "#", "Star", "Position", "Level", "EPs", "Quirks"], rows)
                if rows
                else "No club has a Star yet."
            ],
        )
        if famous := market_of(view).hall_of_fame:
            page.blocks.append(f"Hall of Fame: {', '.join(famous)}")
        return page


def _adjust_quirks(ctx: Context, team: Team, player: Player, typed: str) -> str:
    star = talent(player)
    now = [held.name for held in star.quirks for _ in range(held.level)]
    names = adjusted_list(now, typed, known_quirks(ctx.rules), "Quirk")
    if not star.star:
        star.star, star.level = True, level_earned(ctx, player)
    kept = {held.name: held for held in star.quirks}
    star.quirks = [kept.get(name) or Held(name) for name in dict.fromkeys(names)]
    for held in star.quirks:
        held.level = names.count(held.name)
    abilities_become_quirks(ctx, player)
    return ", ".join(quirk.title(held) for quirk, held in quirks_of(ctx, player)) or "none"


def _adjuster(field: str, low: int, high: Any) -> Any:
    def apply(ctx: Context, team: Team, player: Player | None, typed: str) -> str:
        record = talent(player) if player else team.state(Club)
        if field == "level" and not (player and talent(player).star):
            ctx.refuse("not_a_star", "Only a Star has a level. `quirks=NAME` makes him one.")
        old = getattr(record, field)
        top = high if isinstance(high, int) else len(ctx.rows(high)) - 1
        setattr(record, field, adjusted_number(old, typed, low, top))
        return f"{old} to {getattr(record, field)}"

    return apply


def _quirks_held(view: View, team: Team, player: Player) -> list[str] | None:
    star = talent(player)
    return [held.name for held in star.quirks for _ in range(held.level)] if star.star else None


def _adjust_gains(ctx: Context, team: Team, player: Player, typed: str) -> str:
    kinds = ("normal", "double", *player.stats)
    talent(player).gains = adjusted_list(talent(player).gains, typed, kinds, "kind of advance")
    return ", ".join(talent(player).gains) or "none"


def settle_records(ctx: Context, founding: Founding) -> None:
    """What the file leaves out is worked out: ranks from EPs, and values from advances."""
    categories = {skill.name: skill.category for skill in ctx.rows(tabletop.SKILLS)}
    for player, entry in founding.entries.items():
        record, access = talent(player), tabletop.profile_of(ctx, player).access
        record.first_club = founding.team.id
        if "rank" not in entry.extra:
            record.rank = rank_earned(ctx, player)
        for name in () if "gains" in entry.extra else player.advances:
            if (stat := name.removeprefix("+1 ").lower()) in player.stats:
                record.gains.append(stat)
            else:
                record.gains.append("normal" if categories.get(name) in access else "double")


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    yield Adjustment(
        "bank",
        "team",
        "money in the bank",
        _adjuster("bank", 0, 10**9),
        lambda v, team, p: team.state(Club).bank or None,
    )
    yield Adjustment(
        "potential",
        "player",
        "Star Potential",
        _adjuster("potential", -9, 9),
        lambda v, t, player: talent(player).potential or None,
    )
    yield Adjustment(
        "rank",
        "player",
        "Pro ranks already resolved",
        _adjuster("rank", 0, charts.PRO_RANKS),
        lambda v, t, player: talent(player).rank,
    )
    # A file's keys are set in this order, and only a Star has a level.
    yield Adjustment(
        "quirks",
        "player",
        "his Quirks, once for each level; it makes him a Star",
        _adjust_quirks,
        _quirks_held,
    )
    yield Adjustment(
        "level",
        "player",
        "Star levels already resolved",
        _adjuster("level", 0, charts.STAR_LEVELS),
        lambda v, t, player: talent(player).level if talent(player).star else None,
    )
    yield Adjustment(
        "gains",
        "player",
        "what each advance adds to his value: normal, double or a characteristic",
        _adjust_gains,
        lambda v, t, player: (
            talent(player).gains if player.advances or talent(player).gains else None
        ),
    )


@hookimpl
def player_notes(view: View, player: Player) -> Iterator[str]:
    record = talent(player)
    if hired_as := [
        tag for tag in (JOURNEYMAN, MERCENARY, FREEBOOTER, tabletop.STAR) if tag in player.tags
    ]:
        yield hired_as[0]
    if record.star:
        levels = view.rows(charts.STAR_LEVELS)
        yield f"*{levels[min(record.level, len(levels) - 1)].name} (Level {record.level})"
        yield from (quirk.title(held) for quirk, held in quirks_of(view, player))
    elif not hired_as:
        ranks = view.rows(charts.PRO_RANKS)
        potential = f" ({record.potential:+} SP)" * (is_rookie(player) or bool(record.potential))
        yield ranks[min(record.rank, len(ranks) - 1)].name + potential
    if record.stalled:
        yield "dispute stalled"
    if record.owner:
        yield f"on loan from {view.league.names[record.owner]}"
