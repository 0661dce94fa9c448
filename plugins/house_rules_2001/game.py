"""Short changes to the miniature game: characteristics, Stunty, overtime and Merchandising."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import (
    Advance,
    Context,
    Lines,
    Match,
    Objection,
    Player,
    Rules,
    Step,
    Team,
    View,
    hookimpl,
)
from house_rules_2001.options import Options

_ANY = 100


@hookimpl
def characteristic_limits(view: View, player: Player, stat: str) -> range | None:
    options, kind = view.options(Options), view.rules.characteristic(stat)
    start = tabletop.profile_of(view, player).stats.get(stat)
    if not options.characteristics or start is None:
        return None
    best = start + options.max_increase * kind.step
    if kind.target:  # the floor and the ceiling are not on its scale
        return range(best + 1) if kind.step > 0 else range(best, _ANY)
    return range(options.min_characteristic, min(best, options.max_characteristic) + 1)


def _out_of_bounds(view: View, team: Team, player: Player) -> Iterator[Objection]:
    for stat, start in tabletop.profile_of(view, player).stats.items():
        value = player.stats[stat]
        if value != start and (limits := characteristic_limits(view, player, stat)):
            low, high = min(limits[0], start), max(limits[-1], start)
            if not low <= value <= high:
                message = (
                    f"{player} of {team} has {stat.upper()} {value}, "
                    f"and the house rules allow {low} to {high}."
                )
                yield Objection("characteristic_limit", message, fix="Correct it.")


@hookimpl(codes=["characteristic_limit"])
def check_signing(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    # Only a file can state his characteristics: anyone else got his within the limits.
    if why == "existing" and not view.rules.predate("0.3.0"):
        yield from _out_of_bounds(view, team, player)


@hookimpl(codes=["characteristic_limit"])
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    for player in team.players:
        yield from _out_of_bounds(view, team, player)


def _too_strong(view: View, player: Player) -> bool:
    options = view.options(Options)
    classic = tabletop.edition_of(view.rules).classic_pitch
    return options.skills and classic and player.stats["st"] > options.stunty_up_to


@hookimpl(codes=["too_strong_for_stunty"])
def check_advance(view: View, player: Player, advance: Advance) -> Iterator[Objection]:
    if advance.name == "Stunty" and _too_strong(view, player):
        most = view.options(Options).stunty_up_to
        yield Objection("too_strong_for_stunty", f"Stunty is for ST {most} or less.")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    for player in view.league.lineup(match, team):
        if "Stunty" in player.skills and _too_strong(view, player):
            yield f"{player} is too strong to use Stunty."


def allow_overtime(ctx: Context, match: Match) -> None:
    """There is overtime only in the play-offs. A coin decides who receives."""
    if match.period > 2 and not match.needs_winner:
        ctx.refuse(
            "no_overtime", "Only a play-off match has overtime.", "Run `commish match finish`."
        )
    if match.period > 2:
        receivers = ctx.pick("coin", match.teams)
        ctx.say(f"{receivers} win the toss and receive. Unused re-rolls carry over.")


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if rules.options(Options).overtime:
        # Ahead of whatever comes first, so that nobody is asked anything and then refused.
        yield Step("half_time", "overtime", allow_overtime, after="start")


@hookimpl
def winnings(ctx: Context, lines: Lines, team: Team) -> None:
    """The Merchandising card pays even when the fans are banned."""
    options, cards = ctx.options(Options), sum(line.code == "merchandising" for line in lines)
    if options.cards and cards and not lines.amount("merchandising"):
        each = team.has(tabletop.FAN_FACTOR) * options.merchandising_per_point
        lines.change("merchandising", cards * each)
