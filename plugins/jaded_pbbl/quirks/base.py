"""What a Quirk is, and how one is gained and lost."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from attrs import frozen

import tabletop_common as tabletop
from commish import Context, Match, Player, Rules, Team, View, find, hookimpl
from jaded_pbbl import hooks
from jaded_pbbl.charts import QUIRKS
from jaded_pbbl.draws import draw, weights_of
from jaded_pbbl.options import Options
from jaded_pbbl.records import Held, talent

DISILLUSIONED = "Disillusioned"
NO_LIMIT = 99
_MOST_ROLLS = 200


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
    held = talent(player).quirks
    known = known_quirks(view.rules) if held else {}
    return [(known.get(one.name) or Quirk(name=one.name, text=""), one) for one in held]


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


def gain_quirk(ctx: Context, team: Team, player: Player, name: str) -> None:
    """Give a Star a Quirk, by the rules for opposites and multiples."""
    quirk = quirk_called(ctx, name)
    opposed = [
        (q, held)
        for q, held in quirks_of(ctx, player)
        if q.name in quirk.opposites or quirk.name in q.opposites
    ]
    if opposed:
        roll = ctx.roll("D6", "opposites", player)
        against = " and ".join(old.title(held) for old, held in opposed)
        ctx.say(
            f"{quirk.name} against {against}: {roll.told}"
            + f", {player.name} stays as he is" * (roll % 2)
        )
        if roll % 2:
            return
        # While any of them has a level to spare, they are only worn down.
        stubborn = [held for _, held in opposed if held.level > 1]
        for held in stubborn or [held for _, held in opposed]:
            shed(ctx, player, held)
        if stubborn:
            return
    if had := holding(player, quirk.name):
        quirk.gained_again(ctx, team, player, had)
    else:
        add_quirk(ctx, team, player, quirk)


def add_quirk(ctx: Context, team: Team, player: Player, quirk: Quirk) -> None:
    held = Held(quirk.name)
    talent(player).quirks.append(held)
    ctx.say(f"{player.name} gains {quirk.name}: {quirk.describe(1)}")
    quirk.gained(ctx, team, player, held)


def gain_random_quirk(ctx: Context, team: Team, player: Player) -> None:
    weights = weights_of(ctx, QUIRKS, known_quirks(ctx.rules).values())
    ctx.tell(hooks.weigh_quirks, weights, player)
    for _ in range(_MOST_ROLLS):
        name, told = draw(ctx, QUIRKS, weights, player)
        quirk = quirk_called(ctx, name)
        takes = quirk.open_to(ctx, team, player)
        ctx.say(f"Quirk for {player.name}: {told}" + ("" if takes else "; roll again"))
        if takes:
            gain_quirk(ctx, team, player, quirk.name)
            return


def weaken(player: Player, held: Held, by: int = 1) -> None:
    held.level = max(0, held.level - by)
    talent(player).quirks = [one for one in talent(player).quirks if one.level]


def lose_quirk(ctx: Context, team: Team, player: Player, held: Held, whole: bool = False) -> None:
    """Take off one level, or all of them. A Star is never left without a Quirk."""
    shed(ctx, player, held, whole)
    keep_quirky(ctx, team, player)


def shed(ctx: Context, player: Player, held: Held, whole: bool = False) -> None:
    """As `lose_quirk`, for a rule that is not finished with him: it then calls `keep_quirky`."""
    quirk = next(quirk for quirk, one in quirks_of(ctx, player) if one is held)
    was = quirk.title(held)
    weaken(player, held, held.level if whole else 1)
    ctx.say(
        f"{player.name} drops to {quirk.title(held)}"
        if held.level
        else f"{player.name} loses {was}"
    )


def keep_quirky(ctx: Context, team: Team, player: Player) -> None:
    if not talent(player).quirks:
        gain_random_quirk(ctx, team, player)


def disillusion(ctx: Context, team: Team, player: Player) -> None:
    """Nothing happens to a Star who has no club to be tired of."""
    if player in team.players and not player.temporary:
        gain_quirk(ctx, team, player, DISILLUSIONED)


def cheer_up(ctx: Context, team: Team, player: Player) -> None:
    if held := holding(player, DISILLUSIONED):
        lose_quirk(ctx, team, player, held)


def abilities_become_quirks(view: View, player: Player) -> list[str]:
    """Move a Star's troublesome Extraordinary Abilities from his skills to his Quirks."""
    moved = []
    for quirk in known_quirks(view.rules).values():
        had = [level for level, name in enumerate(quirk.abilities, 1) if name in player.skills]
        if had:
            player.skills = [name for name in player.skills if name not in quirk.abilities]
            if not (held := holding(player, quirk.name)):
                talent(player).quirks.append(held := Held(quirk.name))
            held.level = max(held.level, *had)
            moved.append(quirk.title(held))
    return moved


@hookimpl
def weigh_quirks(view: View, weights: dict[str, int], player: Player) -> None:
    for team_list, own in view.options(Options).race_quirks.items():
        if view.rules.team_list(team_list).name == player.team_list:
            weights |= {quirk_called(view, name).name: weight for name, weight in own.items()}


@hookimpl
def check_rules(rules: Rules) -> None:
    names = [(rules.table_place(QUIRKS.name), row.name) for row in rules.rows(QUIRKS)]
    for team_list, own in rules.options(Options).race_quirks.items():
        rules.team_list(team_list, "league.toml, race_quirks")
        names += [("league.toml, race_quirks", name) for name in own]
    for where, name in names:
        find(name, known_quirks(rules).values(), "Quirk", where)


@hookimpl
def plays_for_anyone(view: View, player: Player) -> bool | None:
    return any(quirk.open_minded for quirk, _ in quirks_of(view, player)) or None
