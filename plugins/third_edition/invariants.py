"""What is always true of a team, however it came by its players and staff."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Objection, Player, Team, View, hookimpl
from third_edition.cards.players import HELMET
from third_edition.options import Options
from third_edition.rosters import ROSTER_CODES, objections_to_joining


def _extras(view: View, player: Player, stat: str) -> int:
    """The points from a Magic Helmet or Spikes, which the cap on improvements does not bind."""
    skills = sum(
        one.raises == stat and one.name in player.skills for one in view.rows(tabletop.SKILLS)
    )
    return skills + (stat == "av" and HELMET in player.tags)


def _out_of_bounds(view: View, team: Team, player: Player) -> Iterator[Objection]:
    options = view.options(Options)
    for stat, start in tabletop.profile_of(view, player).stats.items():
        if (value := player.stats[stat]) == start:
            continue
        low = max(start - options.max_decrease, options.min_characteristic)
        high = start + options.max_increase + _extras(view, player, stat)
        low, high = min(low, start), max(min(high, options.max_characteristic), start)
        if not low <= value <= high:
            message = f"{player} of {team} has {stat.upper()} {value}, outside {low} to {high}."
            helmet = stat == "av" and value > high and HELMET not in player.tags
            fix = (
                "Correct it, or set `helmet` if he has a Magic Helmet." if helmet else "Correct it."
            )
            yield Objection("characteristic_limit", message, fix=fix)
    for skill in view.rows(tabletop.SKILLS):
        if skill.raises and player.skills.count(skill.name) > 1:
            message = f"{player} of {team} may have {skill.name} only once."
            yield Objection("characteristic_limit", message, fix="Correct it.")


@hookimpl(codes=["characteristic_limit"])
def check_signing(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    # Only a file can state his characteristics: anyone else got his under these rules.
    if why == "existing" and not view.rules.predate("0.3.0"):
        yield from _out_of_bounds(view, team, player)


@hookimpl(codes=[*ROSTER_CODES, "characteristic_limit", "item_limit"])
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    for place, player in enumerate(team.players):
        yield from objections_to_joining(view, team, player, team.players[:place])
        yield from _out_of_bounds(view, team, player)
    match = view.league.match_of(team)
    for key, item in view.items(team).items():
        held = max(team.has(key), match.has(team, key) if match else 0)
        if item.limit is not None and held > item.limit:
            message = f"{item.name}: {team} has {held}, and may have {item.limit} at most."
            yield Objection("item_limit", message)
