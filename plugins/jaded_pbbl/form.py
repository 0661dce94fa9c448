"""Star Bonuses and Penalties: rolled at the kick-off and each half, and kept in step with the game."""

import re
from collections.abc import Iterator
from typing import Annotated

from attrs import Factory, define, frozen

import tabletop_common as tabletop
from commish import (
    Action,
    Argument,
    Context,
    Keys,
    Match,
    OneOf,
    Player,
    Rolled,
    Team,
    TeamRef,
    View,
    hookimpl,
    under_way,
)
from jaded_pbbl.charts import STAR_BONUS, STAR_PENALTY
from jaded_pbbl.playing_on import set_playing_on
from jaded_pbbl.quirks.quirk import quirks_of
from jaded_pbbl.records import Mood, talent

_MOST_ROLLS = 20
_WEATHERS = OneOf(lambda view, _: [row.name for row in view.rows(tabletop.WEATHER)])
Score = Annotated[str, OneOf(lambda *_: [f"{a}-{b}" for a in range(10) for b in range(10)])]


@define
class StarForm:
    net: int = 0
    """Bonuses less Penalties."""
    effects: list[str] = Factory(list)
    notes: list[str] = Factory(list)


@define
class Form:
    stars: dict[str, StarForm] = Factory(dict)


def _playing_stars(view: View, match: Match, team: Team) -> list[Player]:
    return [player for player in view.league.lineup(match, team) if talent(player).star]


def form_of(match: Match, team: Team, star: Player) -> StarForm:
    return match.side(team).state(Form).stars.setdefault(star.id, StarForm())


def _roll_effect(ctx: Context, match: Match, team: Team, star: Player, bonus: bool) -> str:
    table, held = STAR_BONUS if bonus else STAR_PENALTY, form_of(match, team, star).effects

    def new(name: str) -> bool:
        return not any(effect.startswith(f"{name}:") for effect in held)

    for _ in range(_MOST_ROLLS):
        row = ctx.table(table, star, title=f"Star {'Bonus' if bonus else 'Penalty'} for {star}")
        if row.choose:
            options = [one for one in ctx.rows(table) if one.choosable and new(one.name)] or [row]
            chooser = team if bonus else match.opponent(team)
            prompt = f"Which does {star} get?"
            row = ctx.ask("form", prompt, options, chooser, star, detail=lambda one: one.effect)
        if new(row.name):
            break
    his = (skill for skill in ctx.rows(tabletop.SKILLS) if skill.name in star.skills)
    skills = [skill.name for skill in his if skill.category != "Extraordinary"]
    lost = f" ({ctx.pick('lost skill', skills, star)})" if row.loses_skill and skills else ""
    return f"{row.name}: {row.effect}{lost}"


def update_form(ctx: Context, match: Match, team: Team, star: Player) -> None:
    quirks, form = quirks_of(ctx, star), form_of(match, team, star)
    net = sum(quirk.form(ctx, match, team, star, held) for quirk, held in quirks)
    for quirk, held in quirks:
        net = quirk.steady(net, held)
    keep = abs(net) if net * form.net > 0 else 0
    for effect in form.effects[keep:]:
        ctx.say(f"{star} is no longer {effect.partition(':')[0]}")
    form.net, form.effects = net, form.effects[:keep]
    while len(form.effects) < abs(net):
        form.effects.append(_roll_effect(ctx, match, team, star, net > 0))
        ctx.say(f"{star}, {form.effects[-1]}")
    lasting = tuple(f"{row.name}:" for row in ctx.rows(STAR_BONUS) if row.plays_on)
    has_bonus = net > 0 and any(effect.startswith(lasting) for effect in form.effects)
    set_playing_on(ctx, match, team, star, has_bonus)


def warm_up(ctx: Context, match: Match, team: Team, star: Player) -> None:
    for quirk, held in quirks_of(ctx, star):
        for note in quirk.kick_off(ctx, match, team, star, held):
            form_of(match, team, star).notes.append(note)
            ctx.say(f"{star}, {note}")
    update_form(ctx, match, team, star)


def late_arrival(ctx: Context, match: Match, team: Team, newcomer: Player) -> None:
    for star in _playing_stars(ctx, match, team):
        if star is newcomer:
            warm_up(ctx, match, team, star)
            continue
        for quirk, _ in quirks_of(ctx, star):
            form_of(match, team, star).notes += quirk.joined_by(ctx, team, star, newcomer)
        update_form(ctx, match, team, star)


def kick_off(ctx: Context, match: Match) -> None:
    """Each Star makes his Quirks' rolls, and rolls his Bonuses or Penalties."""
    if match.elsewhere:
        return
    for team in match.teams:
        for star in _playing_stars(ctx, match, team):
            warm_up(ctx, match, team, star)


def _update_all(ctx: Context, match: Match) -> None:
    for team in match.teams:
        for star in _playing_stars(ctx, match, team):
            update_form(ctx, match, team, star)


def _set_score(ctx: Context, match: Match, team: Team, score: str) -> None:
    found = re.fullmatch(r"\s*([0-9]{1,2})\s*[-:]\s*([0-9]{1,2})\s*", score)
    if not found:
        ctx.refuse(
            "bad_score", f'"{score}" is not a score.', f"Write it like 0-1, with {team} first."
        )
    for one, goals in zip((team, match.opponent(team)), found.groups(), strict=True):
        mood = match.side(one).state(Mood)
        if int(goals) < mood.score:  # going to and fro would roll the Stars' form again
            ctx.ask_consent(*match.teams)
        mood.score = int(goals)
    ctx.say(f"{team} {found[1]}, {match.opponent(team)} {found[2]}")


@frozen(kw_only=True)
class HalfKeys:
    score: Score = ""
    """The score, like 0-1, with the named team's first."""


def new_half(ctx: Context, match: Match) -> None:
    """Every Star's Bonuses and Penalties are rolled afresh."""
    if match.period > 3:
        ctx.refuse("no_more_halves", f"Match {match.id} is in overtime already.", waivable=False)
    ctx.say("Second half." if match.period == 2 else "Overtime.")
    if score := ctx.keys(HalfKeys).score:
        _set_score(ctx, match, ctx.league.team(ctx.teams[0]), score)
    for side in match.sides:
        for form in side.state(Form).stars.values():
            form.net, form.effects = 0, []
    for team in match.teams:
        for star in _playing_stars(ctx, match, team):
            set_playing_on(ctx, match, team, star, has_bonus=False)
    _update_all(ctx, match)


@define
class TellScore(Action):
    """Give the score of a started match, so that the Stars' form can follow it."""

    command = "match score"
    example = '"Brine Rats" 0-1'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    score: Score
    """This team's touchdowns first."""

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        match = under_way(ctx, team)
        ctx.involve(*match.teams)
        _set_score(ctx, match, team, self.score)
        _update_all(ctx, match)


@define
class ChangeWeather(Action):
    """Change the weather of a started match, so that the Stars' form can follow it."""

    command = "match weather"
    example = '"Brine Rats" Blizzard'
    for_coach_of = "team"

    team: TeamRef
    """Either team."""
    weather: Annotated[str | None, Argument("WEATHER"), _WEATHERS, Rolled()] = None
    """Left out, it is rolled."""

    def run(self, ctx: Context) -> None:
        match = under_way(ctx, ctx.league.team(self.team))
        ctx.involve(*match.teams)
        tabletop.change_weather(ctx, match, self.weather)
        _update_all(ctx, match)


@hookimpl
def keys() -> Keys:
    return Keys("match half", HalfKeys)


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    for star in _playing_stars(view, match, team):
        form = match.side(team).state(Form).stars.get(star.id, StarForm())
        yield f"{star}, a Star:"
        for quirk, held in quirks_of(view, star):
            yield f"  {quirk.title(held)}: {quirk.describe(held.level)}"
        yield from (f"  {note}" for note in form.notes)
        for effect in form.effects:
            yield f"  {'Bonus' if form.net > 0 else 'Penalty'}, {effect}"


@hookimpl
def commands() -> list[type[Action]]:
    return [TellScore, ChangeWeather]
