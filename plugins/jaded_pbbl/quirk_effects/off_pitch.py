"""Quirks that matter between matches."""

from collections.abc import Callable

import tabletop_common as tabletop
from commish import Advance, Context, Match, Player, Team, View, hookimpl
from jaded_pbbl import contracts
from jaded_pbbl.charts import CASUALTY, figure
from jaded_pbbl.market import positions
from jaded_pbbl.quirk_effects import on_pitch
from jaded_pbbl.quirk_effects.grudges import Hatred, Xenophobe
from jaded_pbbl.quirks.gaining import disillusion, gain_quirk
from jaded_pbbl.quirks.quirk import DISILLUSIONED, NO_LIMIT, TOP_DOG, Quirk
from jaded_pbbl.records import Held

_LEARNABLE = ("General", "Agility", "Passing", "Strength", "Mutation")


class Repeating(Quirk):
    """Its whole effect comes when it is gained, and comes again each time."""

    def can_deepen(self, held: Held) -> bool:
        return False

    def gained_again(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        self.gained(ctx, team, player, held)


class Disillusioned(Quirk):
    def gained_again(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        contracts.dispute(ctx, team, player)

    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        return -1


class Doctoring(Quirk):
    def open_to(self, view: View, team: Team, player: Player) -> bool:
        own = view.rules.team_lists.get(player.team_list)
        treatable = not isinstance(own, tabletop.TabletopList) or own.apothecary
        return treatable and super().open_to(view, team, player)


class PersonalApothecary(Doctoring):
    def casualty_roll(
        self, ctx: Context, player: Player, roll: Callable[[], tabletop.Injury]
    ) -> tabletop.Injury:
        injury = min(roll(), roll(), key=ctx.rows(CASUALTY).index)
        ctx.say(f"His own apothecary keeps it to {injury.name}")
        return injury


class FansFavourite(Quirk):
    def after_match(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> None:
        earned = match.side(team).tally(player, "experience")
        change = 1 if earned >= 12 - 2 * held.level else -1 if earned < held.level else 0
        if change:
            why = f"{player.name}, a Fan's Favourite, earned {earned} EPs"
            tabletop.change_fan_factor(ctx, team, change, why)

    def fans_reaction(self, view: View, held: Held, move: str) -> int:
        return held.level * figure(view, f"{move}: each level of {self.name}")


class Loyal(Quirk):
    def gained_again(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        roll = ctx.roll("D6", "loyal again", player)
        ctx.say(f"Loyal again: {roll.told}")
        if roll <= 2:
            gain_quirk(ctx, team, player, TOP_DOG)
        else:
            super().gained_again(ctx, team, player, held)

    def fans_reaction(self, view: View, held: Held, move: str) -> int:
        return held.level * figure(view, "losing: each level of Loyal") if move == "losing" else 0


class RandomSkill(Repeating):
    def _skills(self, view: View, player: Player) -> list[Advance]:
        profile = tabletop.profile_of(view, player)
        return list(tabletop.new_skills(view, player, profile.access + profile.doubles))

    def open_to(self, view: View, team: Team, player: Player) -> bool:
        return bool(self._skills(view, player))

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        if skills := self._skills(ctx, player):
            skill = ctx.pick("random skill", skills, player)
            tabletop.apply_advance(ctx, player, skill)
            ctx.say(f"{player.name} turns out to have {skill.name}")


class Versatile(Repeating):
    def open_to(self, view: View, team: Team, player: Player) -> bool:
        return bool(positions.within_species(view, player))

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        wishes = positions.new_calling(ctx, player)
        if wishes and not positions.offer_retraining(ctx, team, player, wishes):
            roll = ctx.roll("D6", "versatile", player)
            ctx.say(f"{player.name} is not allowed to retrain: {roll.told}")
            if roll <= 3:
                disillusion(ctx, team, player)


class WastedTalent(Repeating):
    def _skills(self, view: View, player: Player) -> list[str]:
        learnable = {row.name for row in view.rows(tabletop.SKILLS) if row.category in _LEARNABLE}
        return [name for name in dict.fromkeys(player.skills) if name in learnable]

    def open_to(self, view: View, team: Team, player: Player) -> bool:
        return bool(self._skills(view, player))

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        if skills := self._skills(ctx, player):
            lost = ctx.pick("wasted skill", skills, player)
            player.skills.remove(lost)
            ctx.say(f"{player.name} loses {lost}")


@hookimpl
def quirks() -> tuple[Quirk, ...]:
    return (
        *on_pitch.QUIRKS,
        Quirk(
            name="Broad-minded",
            text="he will play for any race",
            open_minded=True,
            opposites=("Xenophobe",),
        ),
        Disillusioned(
            name=DISILLUSIONED,
            text="one Star Penalty; a second time starts a Contract Dispute",
            lost_by_freebooters=True,
        ),
        FansFavourite(
            name="Fan's Favourite",
            levels=3,
            text=lambda n: (
                f"+1 FAME at kick-offs while on the pitch; "
                f"Fan Factor rises if he earns {12 - 2 * n} EPs and falls under {n}"
            ),
            marketable=True,
            tied_to_club=True,
        ),
        Hatred(
            name="Hatred",
            text="beside one he hates, any action but a block on him is lost on 1-3; "
            "that block has Mighty Blow",
        ),
        Quirk(
            name="Low Profile",
            text="he brings no Random Event, and they tend to miss him",
            extra_events=-1,
            elusive=True,
            shuns_publicity=True,
            opposites=(TOP_DOG, "Troublemaker"),
        ),
        Loyal(
            name="Loyal",
            levels=NO_LIMIT,
            text="many bad events pass him by",
            loyal=True,
            tied_to_club=True,
            lost_by_freebooters=True,
            opposites=("Mercenary", DISILLUSIONED),
        ),
        Quirk(
            name="Mercenary",
            levels=NO_LIMIT,
            text=lambda n: f"every payment to him is {n}0,000 more",
            surcharge=10_000,
            wanderlust=1,
        ),
        Doctoring(
            name="No Doctors!",
            text="nobody may heal him",
            refuses_treatment=True,
            opposites=("Personal Apothecary",),
        ),
        PersonalApothecary(
            name="Personal Apothecary",
            text="the lower of two Casualty rolls, and no other healing",
            refuses_treatment=True,
        ),
        RandomSkill(name="Random Skill", text="a skill out of nowhere, which is no advance"),
        Quirk(
            name=TOP_DOG,
            levels=NO_LIMIT,
            text=lambda n: f"he wants {n}0,000 more than any team-mate is paid",
            craves_publicity=True,
            wanderlust=1,
        ),
        Quirk(
            name="Troublemaker",
            levels=NO_LIMIT,
            text=lambda n: f"extra Random Events, which tend to miss him: {n}",
            extra_events=1,
            elusive=True,
        ),
        Versatile(name="Versatile", text="he once wanted a new position"),
        Quirk(
            name="Very Intelligent",
            text="he counts as an assistant coach, and cannot be talked out of retiring",
            knows_when_to_quit=True,
        ),
        WastedTalent(name="Wasted Talent", text="he has let a skill go"),
        Xenophobe(
            name="Xenophobe",
            levels=2,
            text=lambda n: (
                "he may refuse to play beside a foreigner"
                + (", and has a Star Penalty while the club has one" if n > 1 else "")
            ),
        ),
    )
