"""What a Quirk is, and which ones a Star has."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from attrs import frozen

import tabletop_common as tabletop
from commish import Cell, Context, Match, Player, Rules, Team, View, find, hookimpl
from jaded_pbbl import hooks
from jaded_pbbl.records import Held, talent

DISILLUSIONED = "Disillusioned"
TOP_DOG = "Top Dog"
NO_LIMIT = 99


@frozen(kw_only=True)
class Quirk:
    """One with only an on-pitch effect needs a name and a text. For more, override the methods."""

    name: str
    text: str | Callable[[int], str]
    """For the match sheet. A function is given the level."""
    levels: int = 1
    """Rolled again at its top level, it is re-rolled."""
    opposites: tuple[str, ...] = ()
    weight: int | None = None
    """Its chances against the table's 216, in place of those that the table gives it."""
    abilities: tuple[str, ...] = ()
    """The Extraordinary Abilities that it stands for, level by level."""

    # What other rules ask of a Star's Quirks. The figures are for each level.
    loyal: bool = False
    elusive: bool = False
    """A random pick that falls on him is made again."""
    shuns_publicity: bool = False
    craves_publicity: bool = False
    marketable: bool = False
    knows_when_to_quit: bool = False
    refuses_treatment: bool = False
    open_minded: bool = False
    """He will join a team of any race."""
    tied_to_club: bool = False
    """He may lose it when he moves."""
    lost_by_freebooters: bool = False
    extra_events: int = 0
    surcharge: int = 0
    wanderlust: int = 0
    """Added to the Free Agent roll."""

    def title(self, held: Held) -> str:
        if len(self.abilities) >= held.level > 1:
            return self.abilities[held.level - 1]
        level = f" {held.level}" if held.level > 1 else ""
        return self.name + level + (f" ({held.detail})" if held.detail else "")

    def describe(self, level: int) -> str:
        return self.text if isinstance(self.text, str) else self.text(level)

    def open_to(self, view: View, team: Team, player: Player) -> bool:
        """False to have it rolled again."""
        return level_of(player, self.name) < self.levels

    def can_deepen(self, held: Held) -> bool:
        return held.level < self.levels

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        """After he first gains it."""

    def gained_again(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        """When he has it already."""
        if self.can_deepen(held):
            held.level += 1
            ctx.say(f"{player.name} now has {self.title(held)}")

    def kick_off(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> Iterator[str]:
        """Make its rolls for a match, and yield any lines for the sheet."""
        yield from ()

    def joined_by(
        self, ctx: Context, team: Team, player: Player, newcomer: Player
    ) -> Iterator[str]:
        """As `kick_off`, for a team-mate who is induced after those rolls were made."""
        yield from ()

    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        """The Star Bonuses that it gives him just now; Penalties are negative."""
        return 0

    def steady(self, form: int, held: Held) -> int:
        """His form, once all his Quirks are added up."""
        return form

    def after_match(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> None:
        """Once the match's EPs are known, whether or not he played."""

    def casualty_roll(
        self, ctx: Context, player: Player, roll: Callable[[], tabletop.Injury]
    ) -> tabletop.Injury | None:
        """His injury, if the Quirk changes how it is rolled."""
        return None

    def shuns(self, view: View, team: Team, player: Player, held: Held) -> bool:
        """Whether it keeps him from signing for this team."""
        return False

    def team_mate_signed(
        self, ctx: Context, team: Team, player: Player, held: Held, newcomer: Player
    ) -> None:
        """After another player joins his club for good."""

    def gone_for_good(self, ctx: Context, team: Team, player: Player, held: Held, id: str) -> None:
        """After a team retires, or a Star dies or retires, anywhere in the league."""

    def fans_reaction(self, view: View, held: Held, move: str) -> int:
        """What it adds to the Fan Factor roll for 'losing' or 'signing' him."""
        return 0


@lru_cache(maxsize=4)
def known_quirks(rules: Rules) -> dict[str, Quirk]:
    return {quirk.name: quirk for _, quirk in rules.declared(hooks.quirks)}


def quirk_called(view: View, name: str) -> Quirk:
    known = known_quirks(view.rules)
    return known.get(name) or find(name, known.values(), "Quirk")


def quirks_of(view: View, player: Player) -> list[tuple[Quirk, Held]]:
    """A Quirk whose plugin has gone stays on his record, and does nothing."""
    known, held = known_quirks(view.rules), talent(player).quirks
    return [(known.get(one.name) or Quirk(name=one.name, text=""), one) for one in held]


def quirk_titles(view: View, player: Player) -> list[str]:
    return [quirk.title(held) for quirk, held in quirks_of(view, player)]


def quirk_cells(view: View, player: Player) -> list[str]:
    """Their titles, each knowing where the reference explains it."""
    titles = ((quirk, quirk.title(held)) for quirk, held in quirks_of(view, player))
    return [Cell.rule(title if title in q.abilities else q.name, title) for q, title in titles]


def holding(player: Player, name: str) -> Held | None:
    return next((held for held in talent(player).quirks if held.name == name), None)


def level_of(player: Player, name: str) -> int:
    held = holding(player, name)
    return held.level if held else 0


def levels(view: View, player: Player, trait: Callable[[Quirk], int]) -> int:
    """A trait summed over the levels of all his Quirks: `levels(view, star, lambda q: q.loyal)`."""
    return sum(trait(quirk) * held.level for quirk, held in quirks_of(view, player))


def is_loyal(view: View, player: Player) -> bool:
    return bool(levels(view, player, lambda quirk: quirk.loyal))


@hookimpl
def plays_for_anyone(view: View, player: Player) -> bool | None:
    return any(quirk.open_minded for quirk, _ in quirks_of(view, player)) or None
