"""What Stars and inducements add to an imagined match."""

from collections.abc import Iterator
from random import Random

import tabletop_common as tabletop
from commish import Line, Match, Player, Report, Rules, Team, View, hookimpl
from jaded_pbbl.casualties import IGOR
from jaded_pbbl.charts import INDUCEMENTS
from jaded_pbbl.form import Form
from jaded_pbbl.quirks.quirk import quirk_called
from jaded_pbbl.records import talent

QUIRK_IN_SKILLS = 0.5
# Quirks that act through Star Bonuses and Penalties are in neither list: the form counts them.
_HELPS = {"Determined", "Good Reputation", "Lucky", "Team-player", "Wise Guy"}
_HINDERS = {
    "Always Hungry",
    "Argumentative",
    "Bad Reputation",
    "Blood Lust",
    "Bone-Head",
    "Defeatist",
    "Despised",
    "Hatred",
    "Loner",
    "Official Dislike",
    "Paragon",
    "Superstitious",
    "Take Root",
    "Unlucky",
    "Vindictive",
}
# These keep players alive, which the rules themselves see to; re-rolls have their own line.
_COUNTED_ELSEWHERE = (tabletop.APOTHECARY, IGOR, tabletop.REROLLS)


def quirks_in_skills(view: View, star: Player) -> float:
    """What his Quirks do on the pitch. One that his position is born with is in its price."""
    levels = 0
    for held in talent(star).quirks:
        if held.name in _HELPS:
            levels += held.level
        elif held.name in _HINDERS:
            born_with = tabletop.profile_of(view, star).skills
            abilities = quirk_called(view, held.name).abilities
            innate = max((n for n, name in enumerate(abilities, 1) if name in born_with), default=0)
            levels -= held.level - innate
    return levels * QUIRK_IN_SKILLS


@hookimpl(codes=["form", "quirks", "extras"])
def strength(view: View, match: Match, team: Team) -> Iterator[Line]:
    model, side = tabletop.model_in_force(view.rules), match.side(team)
    if forms := side.state(Form).stars:
        stars = [star for star in team.players if star.id in forms and star.id in side.lineup]
        yield Line("form", sum(forms[star.id].net for star in stars) * model.skill, "form")
        quirks = sum(quirks_in_skills(view, star) for star in stars)
        yield Line("Quirks", round(quirks * model.skill), "quirks")
    if side.hired:
        rows = (row for row in view.rows(INDUCEMENTS) if row.key not in _COUNTED_ELSEWHERE)
        price = sum(row.cost * side.hired.get(row.key, 0) for row in rows)
        yield Line("inducements", round(price * model.extras), "extras")


@hookimpl
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    for team, part in zip(match.teams, report.teams, strict=True):
        lineup = view.league.lineup(match, team)
        for player in rng.sample(lineup, min(2, len(lineup))):
            part.line(player.number).extra["held_ball"] = True


@hookimpl
def assumptions(rules: Rules) -> str:
    model = tabletop.model_in_force(rules)
    return (
        f"A Star Bonus or Penalty at the kick-off counts as {model.skill:,} of strength, a level of "
        f"a Quirk that helps or hinders on the pitch as {QUIRK_IN_SKILLS * model.skill:,.0f}, and "
        f"induced extras as {model.extras:.0%} of their price."
    )
