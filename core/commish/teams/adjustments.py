"""The figures that the commissioner can set by hand."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from commish.competitions.points import points_line
from commish.competitions.standings import standings
from commish.engine.actions import Adjustment
from commish.engine.context import Context
from commish.engine.view import View
from commish.errors import CORE, refusal
from commish.formats.fields import HIGHEST_NUMBER, parse_amount
from commish.formats.words import find_in, fold, tidy_name
from commish.hooks import rosters, setup
from commish.model.teams import Player, Team
from commish.teams.coach_records import hand_over
from commish.teams.founding import free_name


def adjusted_number(now: int, typed: str, low: int = 0, high: int = 999) -> int:
    """'5' sets a number; '+5' and '-5' change it."""
    sign = {"+": 1, "-": -1}.get(typed[:1], 0)
    try:
        amount = parse_amount(typed[abs(sign) :])
    except ValueError:
        message = f'"{typed}" is not a whole number.'
        fix = "Write 5 to set it, or +5 or -5 to change it."
        raise refusal("bad_value", message, fix) from None
    new = now + sign * amount if sign else amount
    if not low <= new <= high:
        raise refusal("bad_value", f"That would make it {new:,}. It must be {low:,} to {high:,}.")
    return new


def adjusted_list(now: list[str], typed: str, known: Iterable[str], what: str) -> list[str]:
    """'A,B' sets a list; '+A,-B' changes it."""
    words = [word.strip() for word in typed.split(",") if word.strip()]
    names = {name: name for name in (*known, *now)}
    new = list(now) if any(word[0] in "+-" for word in words) else []
    for word in words:
        name = find_in(word.lstrip("+-"), names, what)
        if word[0] != "-":
            new.append(name)
        elif name in new:
            new.remove(name)
        else:
            raise refusal("bad_value", f"He does not have {name}.")
    return new


def _why(ctx: Context) -> str:
    return str(getattr(ctx.action, "why", "brought forward"))


def _treasury(ctx: Context, team: Team, _: None, typed: str) -> str:
    old = team.treasury
    change = adjusted_number(old, typed, high=1_000_000_000) - old
    why = f"commissioner: {_why(ctx)}"
    # A sum that is given is income. A figure that is set has to come out as set.
    debt = 0 if typed.startswith("+") else team.debt
    team.debt -= debt
    ctx.pay(abs(change), why, to=team if change > 0 else None, by=None if change > 0 else team)
    team.debt += debt
    return f"{ctx.money(old)} to {ctx.money(team.treasury)}"


def _debt(ctx: Context, team: Team, _: None, typed: str) -> str:
    old, team.debt = team.debt, adjusted_number(team.debt, typed, high=1_000_000_000)
    return f"{ctx.money(old)} to {ctx.money(team.debt)}"


def _points(ctx: Context, team: Team, _: None, typed: str) -> str:
    row = next((row for row in standings(ctx) if row.id == team.id), None)
    if row is None:
        raise refusal("team_retired", f"{team} is not in this season's table.")
    old = sum(line.amount for line in row.lines)
    if re.fullmatch(r"[+-]?[0-9]{0,6}\.[0-9]{1,2}", typed):
        change = round(float(typed) - (0 if typed[0] in "+-" else old), 2)
    else:
        change = adjusted_number(old, typed, -1_000_000, 1_000_000) - old
    change = int(change) if change == int(change) else change
    line = points_line(_why(ctx), change, "adjustment")
    ctx.league.season.points.setdefault(team.id, []).append(line)
    return f"{old:g} to {old + change:g}"


def _asset(key: str, ctx: Context, team: Team, _: None, typed: str) -> str:
    old = team.has(key)
    team.assets[key] = adjusted_number(old, typed)
    return f"{old} to {team.has(key)}"


def _stat(key: str, ctx: Context, team: Team, player: Player, typed: str) -> str:
    old, stat = player.stats[key], ctx.rules.characteristic(key)
    typed = typed.removesuffix("+") if stat.target else typed
    player.stats[key] = adjusted_number(old, typed, high=99)
    return f"{stat.written(old)} to {stat.written(player.stats[key])}"


def _setter(field: str, read: Callable[[Context, Team, Any, str], object]) -> Callable[..., str]:
    def apply(ctx: Context, team: Team, player: Player | None, typed: str) -> str:
        holder = player or team
        old, new = getattr(holder, field), read(ctx, team, player, typed)
        setattr(holder, field, new)
        return " to ".join(
            (", ".join(v) or "none") if isinstance(v, list) else str(v) for v in (old, new)
        )

    return apply


def _number(ctx: Context, team: Team, player: Player, typed: str) -> int:
    number = adjusted_number(player.number, typed, 1, HIGHEST_NUMBER)
    for other in team.players:
        if other.number == number and other is not player:
            raise refusal("number_taken", f"{other.name} has that number.", "Choose another.")
    return number


def _skills(ctx: Context, team: Team, player: Player, typed: str) -> list[str]:
    known = [skill for _, skill in ctx.rules.declared(rosters.skills)]
    return adjusted_list(player.skills, typed, known, "skill")


def _skills_held(view: View, team: Team, player: Player) -> list[str] | None:
    position = view.position_of(player)
    lost = Counter(position.skills if position else ()) - Counter(player.skills)
    return [*player.skills, *(f"-{skill}" for skill in lost.elements())] or None


def _advances(ctx: Context, team: Team, player: Player, typed: str) -> list[str]:
    named = [word.strip() for word in typed.split(",")]
    # An advance may be called "+1 MA", so the list can only be set whole.
    return [tidy_name(name, "advance") for name in named if name]


def _advances_taken(view: View, team: Team, player: Player) -> list[str] | None:
    position = view.position_of(player)
    as_signed = position and (list(position.skills), position.stats) == (
        player.skills,
        player.stats,
    )
    return None if as_signed and not player.advances else player.advances


def _coach(ctx: Context, team: Team, _: None, typed: str) -> str:
    """A team that passes to a coach whom the league knows takes his name as it is spelt."""
    name = tidy_name(typed, "coach")
    if ctx.rules.predate("0.3.0") or fold(name) == fold(team.coach):
        return name
    hand_over(ctx, team)
    return next((one.name for one in ctx.league.coaches() if fold(one.name) == fold(name)), name)


def _team_name(ctx: Context, team: Team, _: None, typed: str) -> str:
    return free_name(ctx, typed, but=team)


ADJUSTMENTS = (
    Adjustment(
        "treasury",
        "team",
        "money in hand",
        _treasury,
        lambda v, team, p: team.treasury,
        headings=("gold", "cash", "money", "funds"),
        money=True,
    ),
    Adjustment(
        "debt", "team", "money owed", _debt, lambda v, team, p: team.debt or None, money=True
    ),
    Adjustment("points", "team", "league points this season", _points),
    Adjustment("name", "team", "its name", _setter("name", _team_name)),
    Adjustment("coach", "team", "its coach", _setter("coach", _coach)),
    Adjustment(
        "name", "player", "his name", _setter("name", lambda c, t, p, v: tidy_name(v, "player"))
    ),
    Adjustment("number", "player", "his shirt number", _setter("number", _number)),
    Adjustment(
        "experience",
        "player",
        "his experience",
        _setter("experience", lambda c, t, p, v: adjusted_number(p.experience, v, high=99_999)),
        lambda v, t, player: player.experience or None,
        headings=("SPP", "SPPs", "total SPP", "star player points", "XP", "exp"),
    ),
    Adjustment(
        "skills",
        "player",
        "his skills",
        _setter("skills", _skills),
        _skills_held,
        headings=(
            "skill",
            "starting skills",
            "new skills",
            "extra skills",
            "additional skills",
            "gained skills",
            "improvements",
            "learned skills",
            "skills & traits",
            "skills and traits",
            "traits",
        ),
    ),
    Adjustment(
        "advances",
        "player",
        "the improvements that he has taken",
        _setter("advances", _advances),
        _advances_taken,
    ),
    Adjustment(
        "misses",
        "player",
        "matches that he has to miss",
        _setter("misses", lambda c, t, p, v: adjusted_number(p.misses, v)),
        lambda v, t, player: player.misses or None,
        headings=("MNG", "miss next game", "miss"),
    ),
)


def adjustments_for(
    view: View, team: Team, player: Player | None
) -> dict[str, tuple[str, Adjustment]]:
    """Each key with its plugin. Characteristics come last, since injuries and the like move them."""
    if player:
        found = [Adjustment(key, "player", key, partial(_stat, key)) for key in player.stats]
    else:
        found = [Adjustment(key, "team", key, partial(_asset, key)) for key in view.items(team)]
    of = "player" if player else "team"
    declared = view.rules.declared(setup.adjustments)
    known = {one.key: (plugin, one) for plugin, one in declared if one.of == of}
    return known | {one.key: (CORE, one) for one in found if one.key not in known}
