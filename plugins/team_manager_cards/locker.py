"""The upgrades and MVPs that a team carries from game to game."""

from collections.abc import Iterator

from attrs import Factory, define

from commish import Adjustment, Context, Team, View, adjusted_number, hookimpl
from team_manager_cards.haul import declines
from team_manager_cards.options import Options

UPGRADES = ("team", "staff")


@define
class Locker:
    """What a team keeps from game to game, apart from its players and Team Improvements."""

    team_upgrades: list[str] = Factory(list)
    staff_upgrades: list[str] = Factory(list)
    extra_team_upgrades: int = 0
    mvps: int = 0
    """Those that nobody could take."""
    bench: list[str] = Factory(list)
    invaded: str = ""
    """The occasion of the last game in which a Pitch Invasion did it lasting harm."""

    def upgrades(self, kind: str) -> list[str]:
        return self.team_upgrades if kind == "team" else self.staff_upgrades


def most_upgrades(view: View, team: Team, kind: str) -> int:
    options = view.options(Options)
    if kind == "staff":
        return options.max_staff_upgrades
    return options.max_team_upgrades + team.state(Locker).extra_team_upgrades


def carried_cards(team: Team) -> Iterator[str]:
    for kind in UPGRADES:
        if names := team.state(Locker).upgrades(kind):
            yield f"{kind.capitalize()} Upgrades: {', '.join(names)}"


def _adjustment(field: str, about: str) -> Adjustment:
    """For a field of the locker: a number, or a list of cards."""

    def apply(ctx: Context, team: Team, _: None, typed: str) -> str:
        locker = team.state(Locker)
        if isinstance(old := getattr(locker, field), int):
            setattr(locker, field, new := adjusted_number(old, typed))
            return f"{old} to {new}"
        names = [" ".join(name.split()) for name in typed.split(",") if not declines(name)]
        setattr(locker, field, names)
        return ", ".join(names) or "none"

    return Adjustment(
        field, "team", about, apply, lambda v, team, p: getattr(team.state(Locker), field) or None
    )


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    for kind in UPGRADES:
        yield _adjustment(f"{kind}_upgrades", "the cards that it carries, with commas between")
    yield _adjustment("extra_team_upgrades", "how many more Team Upgrades it may carry")
    yield _adjustment("mvps", "MVPs waiting for a taker")
