"""Checking the figures that a roster prints against those that the rules work out."""

from collections import Counter
from collections.abc import Mapping

from commish.engine.context import Context
from commish.errors import Objection
from commish.formats.team_files import Recruit, TeamFile
from commish.formats.words import fold, heading, listed
from commish.model.teams import Player, Team

_EXISTING = "If the team has played already, pass --existing."


def increases(key: str) -> str:
    """The printed figure for how often a roster lists an increase, such as +MA, among the skills."""
    return f"+{key.upper()}"


def check_printed(
    ctx: Context,
    team: Team,
    roster: TeamFile,
    entries: Mapping[Player, Recruit],
    existing: bool = False,
) -> None:
    """Money that disagrees is only named. A new team is refused for what it could not yet have."""
    past: dict[str, list[str]] = {}
    for player, entry in entries.items():
        for key, printed in entry.printed.items():
            if key == "value":
                value = ctx.player_value(team, player).total
                # One line may stand for several players, and give their price together.
                if printed != value * entry.count:
                    _compare(ctx, f"{player}'s value", printed, value)
            elif key in player.stats:
                _check_characteristic(ctx, player, key, printed, entry.where)
            elif _beyond_start(player, key, printed) and not existing:
                past.setdefault(key, []).append(f"#{player.number}")
    worked_out = {"treasury": team.treasury, "team_value": ctx.team_value(team).total}
    for key, printed in roster.printed.items():
        if key in worked_out:
            _compare(ctx, f"The {heading(key).lower()}", printed, worked_out[key])
        elif key == "rating":
            _compare(ctx, "The rating", printed, ctx.team_rating(team).total, money=False)
        elif _states(printed):
            past[key] = []
    if past:
        has = listed(f"{k} ({', '.join(who)})" if who else k for k, who in past.items())
        message = f"it has what no new team has: {has}."
        fix = f"{_EXISTING} If not, clear those cells."
        ctx.require([Objection("not_a_new_team", message, fix=fix, waivable=False)], roster.where)


def _states(printed: int | str) -> bool:
    return fold(str(printed)) not in ("", "0", "no", "n", "false")


def _beyond_start(player: Player, key: str, printed: int | str) -> bool:
    if key == "skills":
        named = Counter(filter(None, map(fold, str(printed).split(","))))
        return bool(named - Counter(map(fold, player.skills)))
    return _states(printed)


def _check_characteristic(
    ctx: Context, player: Player, key: str, printed: int | str, where: str
) -> None:
    if str(printed).removesuffix("+") != str(player.stats[key]):
        has = f"a new {player.position} has {ctx.rules.written(player.stats)[key]}"
        message = f"{heading(key)} is printed as {printed}, and {has}."
        ctx.require([Objection("printed_figure", message, fix=f"Correct it. {_EXISTING}")], where)


def _compare(ctx: Context, what: str, printed: int | str, ours: int, money: bool = True) -> None:
    # A value is often printed in thousands, even beside a treasury that is not.
    if printed == ours or (money and ours and printed == ours / 1000):
        return
    theirs = ctx.money(printed) if money and isinstance(printed, int) else printed
    ctx.say(
        f"{what} is printed as {theirs}; the rules make it {ctx.money(ours) if money else ours}."
    )


def mention_unexplained(
    ctx: Context, player: Player, before: Mapping[str, int], entry: Recruit
) -> None:
    """A stated characteristic stands, but it may be a slip as easily as an improvement."""
    for key, was in before.items():
        figure, gains = ctx.rules.characteristic(key), int(entry.printed.get(increases(key), 0))
        explained = was + gains * figure.step
        if player.stats[key] != explained and not ctx.rules.predate("0.3.0"):
            causes = f"position, {increases(key)}" if gains else "position"
            ctx.say(
                f"{player} has {heading(key)} {figure.written(player.stats[key])}, where his "
                f"{causes} and injuries give {figure.written(explained)}. It is taken as written."
            )
