"""Quirks that matter between matches."""

from collections.abc import Callable, Iterator

import tabletop_common as tabletop
from commish import Advance, Context, Match, Payment, Player, Team, View, hookimpl
from jaded_pbbl import contracts, positions
from jaded_pbbl.charts import CASUALTY, figure
from jaded_pbbl.quirks import on_pitch
from jaded_pbbl.quirks.base import (
    DISILLUSIONED,
    NO_LIMIT,
    Quirk,
    add_quirk,
    disillusion,
    gain_quirk,
    holding,
    lose_quirk,
    quirks_of,
)
from jaded_pbbl.records import Held, is_foreign, stars_of, talent

TOP_DOG = "Top Dog"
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


class Hatred(Quirk):
    def _targets(self, view: View, team: Team, player: Player) -> list[dict[str, str]]:
        """Races, teams and Stars that he could come to hate: each a description by its id."""
        others = [other for other in view.league.teams() if other is not team]
        races = {t.team_list: f"{t.team_list} players" for t in view.league.teams()}
        races.pop(player.team_list, None)
        stars = {star.id: f"{star.name} of {other}" for other in others for star in stars_of(other)}
        hated = [held.target for held in talent(player).quirks if held.name == self.name]
        kinds = (races, {other.id: other.name for other in others}, stars)
        return [{id: text for id, text in kind.items() if id not in hated} for kind in kinds]

    def open_to(self, view: View, team: Team, player: Player) -> bool:
        return any(self._targets(view, team, player))

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        races, teams, stars = self._targets(ctx, team, player)
        roll = ctx.roll("D6", "hatred", player)
        kind = (races if roll == 1 else teams if roll <= 3 else stars) or teams or races or stars
        if not kind:
            return
        ids = {text: id for id, text in kind.items()}
        drawn = ctx.pick("hatred target", list(ids), player)
        prompt = f"Whom does {player.name} hate? Chance says {drawn}, unless you know of a grudge."
        held.detail = ctx.ask("grudge", prompt, list(dict.fromkeys([drawn, *ids])), about=player)
        held.target = ids[held.detail]
        ctx.say(f"Hatred: {roll.told}, {player.name} hates {held.detail}")

    def gained_again(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        add_quirk(ctx, team, player, self)

    def shuns(self, view: View, team: Team, player: Player, held: Held) -> bool:
        return held.target == team.id or any(
            held.target in (p.id, p.team_list) for p in team.players
        )

    def team_mate_signed(
        self, ctx: Context, team: Team, player: Player, held: Held, newcomer: Player
    ) -> None:
        if held.target in (newcomer.id, newcomer.team_list):
            ctx.say(f"{player.name} hates {newcomer.name}")
            disillusion(ctx, team, player)

    def gone_for_good(self, ctx: Context, team: Team, player: Player, held: Held, id: str) -> None:
        if held.target == id:
            lose_quirk(ctx, team, player, held)

    def kick_off(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> Iterator[str]:
        opponent = match.opponent(team)
        here = [
            str(p.number)
            for p in ctx.league.lineup(match, opponent)
            if held.target in (p.id, p.team_list, opponent.id)
        ]
        if here:
            yield f"Today he hates: {', '.join(here)}"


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
        learnable = {
            skill.name for skill in view.rows(tabletop.SKILLS) if skill.category in _LEARNABLE
        }
        return [name for name in dict.fromkeys(player.skills) if name in learnable]

    def open_to(self, view: View, team: Team, player: Player) -> bool:
        return bool(self._skills(view, player))

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        if skills := self._skills(ctx, player):
            lost = ctx.pick("wasted skill", skills, player)
            player.skills.remove(lost)
            ctx.say(f"{player.name} loses {lost}")


class Xenophobe(Quirk):
    def _strangers(
        self, view: View, team: Team, player: Player, among: list[Player]
    ) -> list[Player]:
        at_home = not is_foreign(view, team, player)
        return [
            other
            for other in among
            if other.team_list != player.team_list
            and (not at_home or is_foreign(view, team, other))
        ]

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        if player in stars_of(team) and is_foreign(ctx, team, player):
            already = holding(player, DISILLUSIONED)
            disillusion(ctx, team, player)
            if not already and player in team.players and holding(player, DISILLUSIONED):
                contracts.dispute(ctx, team, player)

    def shuns(self, view: View, team: Team, player: Player, held: Held) -> bool:
        return tabletop.home_position(view, team, player) is None

    def kick_off(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> Iterator[str]:
        for other in ctx.league.lineup(match, team):
            yield from self.joined_by(ctx, team, player, other)

    def joined_by(
        self, ctx: Context, team: Team, player: Player, newcomer: Player
    ) -> Iterator[str]:
        for other in self._strangers(ctx, team, player, [newcomer]):
            roll = ctx.roll("D6", "xenophobia", player)
            yield f"{roll.told}: he will {'not ' * (roll <= 2)}take the field with {other}"

    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        return -1 if held.level > 1 and self._strangers(view, team, player, team.players) else 0


@hookimpl
def paid(ctx: Context, team: Team, payment: Payment) -> None:
    """Top Dog: each payment is the next one's demand, until the coach says no."""
    if payment.player is None or payment.why.startswith(TOP_DOG):
        return
    best_paid, amount = payment.player, -payment.amount
    satisfied: list[Player] = []
    refused: list[Player] = []
    while dogs := [
        s for s in stars_of(team) if holding(s, TOP_DOG) and s.id != best_paid and s not in refused
    ]:
        dog = min(dogs, key=satisfied.count)
        [level] = (held.level for _, held in quirks_of(ctx, dog) if held.name == TOP_DOG)
        # Left to itself, a coach pays each of them once.
        sum_paid = contracts.demand(
            ctx, team, dog, amount + 10_000 * level, TOP_DOG, usually=dog not in satisfied
        )
        if sum_paid:
            best_paid, amount = dog.id, sum_paid
            satisfied.append(dog)
        else:
            refused.append(dog)
            disillusion(ctx, team, dog)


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
                + ", and has a Star Penalty while the club has one" * (n > 1)
            ),
        ),
    )
