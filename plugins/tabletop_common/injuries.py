"""Injuries, and the marks that they leave."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from attrs import Factory, define, frozen

from commish import (
    Adjustment,
    Context,
    Count,
    Line,
    Lines,
    Player,
    RolledRow,
    Rules,
    Team,
    View,
    adjusted_list,
    find_in,
    fold,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.lists import CHARACTERISTICS
from tabletop_common.options import TabletopOptions
from tabletop_common.players import decrease

_SHORTHAND = dict.fromkeys(("mng", "m", "missnextgame", "sh"), "miss")
_SHORTHAND |= dict.fromkeys(("ni", "n", "niggle", "niggling", "nigglinginjury"), "niggle")
_SHORTHAND |= {"bh": "none", "si": "serious", "rip": "dead", "died": "dead"}


@frozen(kw_only=True)
class Injury(RolledRow):
    name: str
    misses: Count = 0
    niggling: bool = False
    lowers: Literal["", "ma", "st", "ag", "pa", "av"] = ""
    dead: bool = False
    unfinished: bool = False
    """It only says that there is more to roll."""
    aliases: tuple[str, ...] = ()

    @property
    def lasting(self) -> bool:
        return self.dead or self.niggling or bool(self.lowers)

    @property
    def effect(self) -> str:
        if self.dead:
            return "dead"
        if self.unfinished:
            return "still to be rolled"
        parts = [f"-1 {self.lowers.upper()}"] if self.lowers else []
        if self.niggling:
            parts.append("niggling injury")
        if self.misses:
            parts.append("misses the next match")
        return ", ".join(parts) or "nothing lasting"


@define
class Scars:
    unfelt: list[str] = Factory(list)
    """Injuries that lowered nothing, because the characteristic could fall no further."""


@lru_cache(maxsize=4)
def known_injuries(rules: Rules) -> dict[str, Injury]:
    return {injury.name: injury for _, injury in rules.declared(hooks.injuries)}


def injury_called(view: View, name: str, where: str = "") -> Injury:
    known = known_injuries(view.rules)
    return _in_short(known, name) or find_in(name, known, "injury", where)


def _in_short(known: dict[str, Injury], typed: str) -> Injury | None:
    """MNG, -MA and the like mean the first injury with just that effect, unless one is called so."""
    word = fold(typed.replace("−", "-"))
    stat = word.strip("1")
    effect = _SHORTHAND.get(word) or (stat if stat in ("ma", "st", "ag", "pa", "av") else None)
    if not effect or any(word in map(fold, (one.name, *one.aliases)) for one in known.values()):
        return None
    if effect == "serious":
        return next((one for one in known.values() if fold(one.name) == "seriousinjury"), None)
    return next((one for one in known.values() if _kind(one) == effect), None)


def _kind(injury: Injury) -> str:
    if injury.dead or injury.unfinished:
        return "dead" if injury.dead else "unfinished"
    return injury.lowers or ("niggle" if injury.niggling else "miss" if injury.misses else "none")


def injuries_of(view: View, player: Player) -> list[Injury]:
    if not player.injuries:
        return []
    known = known_injuries(view.rules)
    return [known[name] for name in player.injuries if name in known]


def niggles(view: View, player: Player) -> int:
    return sum([injury.niggling for injury in injuries_of(view, player)])


def unfelt_injuries(player: Player) -> list[str]:
    """Those that lowered nothing, because the characteristic could fall no further."""
    return list(player.state(Scars).unfelt)


def points_lost(view: View, player: Player) -> int:
    """The characteristic points that injuries have really cost him."""
    lowered = sum(bool(one.lowers) for one in injuries_of(view, player))
    return lowered - len(player.state(Scars).unfelt)


def inflict(view: View, player: Player, injury: Injury) -> None:
    """Put an injury on a player's record, with its lasting effect. Missed matches are extra."""
    if injury.misses or injury.lasting:
        player.injuries.append(injury.name)
    if injury.lowers and not decrease(view, player, injury.lowers):
        player.state(Scars).unfelt.append(injury.name)


def heal(view: View, player: Player, name: str) -> None:
    """Take an injury off his record, with its lasting effect."""
    stat = next((one.lowers for one in injuries_of(view, player) if one.name == name), "")
    player.injuries.remove(name)
    if name in player.state(Scars).unfelt:
        player.state(Scars).unfelt.remove(name)
    elif stat in player.stats:
        player.stats[stat] += view.rules.characteristic(stat).step


def _adjust(ctx: Context, _: Team, player: Player, typed: str) -> str:
    every = known_injuries(ctx.rules).values()
    known = {one.name: one for one in every if (one.misses or one.lasting) and not one.dead}
    old, words = Counter(player.injuries), typed.split(",")
    for place, word in enumerate(words):
        # Shorthand always adds, since the dash of -MA is part of its name.
        if (meant := _in_short(known, word.strip())) is not None:
            words[place] = f"+{meant.name}"
            if _kind(meant) == "miss":
                player.rule_out(meant.name)
    typed = ",".join(words)
    new = Counter(adjusted_list(player.injuries, typed, known, "injury"))
    for name in (old - new).elements():
        heal(ctx, player, name)
    for name in (new - old).elements():
        inflict(ctx, player, known.get(name) or Injury(roll=0, name=name, misses=1))
    written = ctx.rules.written(player.stats)
    profile = " ".join(f"{key.upper()} {value}" for key, value in written.items())
    return f"{', '.join(player.injuries) or 'none'} ({profile}; `misses` is set apart)"


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment(
        "injuries",
        "player",
        "his injuries, with their effects",
        _adjust,
        lambda v, t, player: player.injuries or None,
        headings=("injury", "inj", "lasting injuries"),
    )


@hookimpl
def player_notes(view: View, player: Player) -> Iterator[str]:
    for injury in injuries_of(view, player):
        if injury.lasting:
            mark = "niggle" if injury.niggling else f"-1 {injury.lowers.upper()}"
            yield f"{injury.name} ({mark})"


def _discount(given: int | dict[str, int], injury: Injury) -> int:
    if isinstance(given, int):
        return given if injury.lasting else 0
    by_name = {fold(name): amount for name, amount in given.items()}
    return by_name.get(fold(injury.name), by_name.get(injury.lowers, 0))


@hookimpl(codes=["injuries"])
def player_value(view: View, lines: Lines, player: Player) -> Line | None:
    if given := view.options(TabletopOptions).injury_discount:
        lost = sum(_discount(given, injury) for injury in injuries_of(view, player))
        return Line("injuries", -min(lost, lines.total)) if lost else None
    return None


@hookimpl(codes=["unknown_injury"])
def check_rules(rules: Rules) -> None:
    given = rules.options(TabletopOptions).injury_discount
    if isinstance(given, dict):
        stats = rules.characteristics or CHARACTERISTICS
        known = {name: name for name in (*stats, *known_injuries(rules))}
        for name in given:
            find_in(name, known, "injury", "league.toml, injury_discount")
