"""Quirks that matter during a match."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Match, Player, Team, View
from jaded_pbbl.charts import CROWDPLEASER
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.quirk import NO_LIMIT, Quirk
from jaded_pbbl.records import Held, Mood, is_foreign


def _behind(match: Match, team: Team) -> bool:
    own, other = (match.side(one).state(Mood).score for one in (team, match.opponent(team)))
    return own < other


def _up_to(level: int) -> str:
    return "1" if level == 1 else f"1-{level}"


class BloodLust(Quirk):
    def shuns(self, view: View, team: Team, player: Player, held: Held) -> bool:
        return is_foreign(view, team, player)  # there would be no Thralls to bite


class Consistent(Quirk):
    def open_to(self, view: View, team: Team, player: Player) -> bool:
        return True  # a third is ignored, not rolled again

    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        return held.level - 1

    def steady(self, form: int, held: Held) -> int:
        return form + 1 if form < 0 and held.level == 1 else form


class Crowdpleaser(Quirk):
    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        by_level = view.look_up(CROWDPLEASER, match.side(team).state(Mood).fans // 1000).form
        return by_level[min(held.level, len(by_level)) - 1]


class Defeatist(Quirk):
    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        return -held.level if _behind(match, team) else 0


class Determined(Quirk):
    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        return held.level if _behind(match, team) else 0


class FairWeather(Quirk):
    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        weather = tabletop.weather_of(view, match)
        return -held.level if weather and not weather.nice else 0


class Flair(Quirk):
    def kick_off(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> Iterator[str]:
        roll = ctx.roll(f"D{2 * held.level + 2}", "flair", player)
        match.side(team).state(Mood).flair[player.id] = form = roll - held.level - 1
        yield f"Flair: {roll.told} gives {form:+} for the match"

    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        return match.side(team).state(Mood).flair.get(player.id, 0)


class Superstitious(Quirk):
    def kick_off(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> Iterator[str]:
        if held.detail or ctx.options(Options).superstition_rituals:
            ritual = held.detail or "as the coaches agreed"
            forfeit = "if it is left out, the other coach may have him sit out the first drive"
            yield f"His coach's ritual, of level {held.level}: {ritual}; {forfeit}"
            return
        roll = ctx.roll("D6", "superstition", player)
        verdict = "he misses the first drive" if roll <= held.level else "all is well"
        yield f"His ritual: {roll.told}, {verdict}"


QUIRKS = (
    Quirk(
        name="All-weather", text="for him the weather is always Nice", opposites=("Fair-weather",)
    ),
    Quirk(
        name="Always Hungry",
        text="when he throws a team-mate, a 1 on a D6 is a fumble, and a second 1 has him eaten",
        abilities=("Always Hungry",),
        opposites=("Rational", "Very Intelligent"),
    ),
    Quirk(
        name="Argumentative",
        levels=6,
        text=lambda n: (
            f"if he is on the pitch when a team-mate is sent off, he goes too on a D6 of {_up_to(n)}"
        ),
    ),
    Quirk(
        name="Bad Reputation",
        text="he is sent off in place of any guilty team-mate within three squares",
        opposites=("Good Reputation",),
    ),
    BloodLust(
        name="Blood Lust",
        text="on a 1 on a D6 before he acts, he must bite a Thrall or leave the pitch, a turnover",
        abilities=("Blood Lust",),
        opposites=("Paragon", "Rational"),
    ),
    Quirk(
        name="Bone-Head",
        levels=2,
        text=lambda n: (
            "he loses his action and his tackle zone on a D6 of 1"
            + (" to 3, or only 1 with a sensible team-mate beside him" if n > 1 else "")
        ),
        abilities=("Bone-head", "Really Stupid"),
        opposites=("Very Intelligent",),
    ),
    Consistent(
        name="Consistent",
        levels=2,
        text=lambda n: "one Star Penalty fewer" if n == 1 else "one Star Bonus in every match",
        opposites=("Flair", "Crowdpleaser"),
    ),
    Crowdpleaser(name="Crowdpleaser", levels=3, text="his form follows the number of his own fans"),
    Defeatist(
        name="Defeatist",
        levels=2,
        text=lambda n: f"Star Penalties while behind: {n}",
        opposites=("Determined",),
    ),
    Quirk(name="Despised", text="a thrown rock finds him, and a pitch invasion stuns him unrolled"),
    Determined(
        name="Determined",
        levels=2,
        text=lambda n: f"Star Bonuses while behind: {n}",
        opposites=("Take Root",),
    ),
    FairWeather(
        name="Fair-weather", levels=2, text=lambda n: f"Star Penalties unless it is Nice: {n}"
    ),
    Flair(
        name="Flair", levels=4, text=lambda n: f"his form for a match is D{2 * n + 2} less {n + 1}"
    ),
    Quirk(
        name="Frenzy",
        levels=2,
        text=lambda n: (
            "he must follow up, and block again if the first block only pushes"
            + ("; and he acts only on a D6 of 4+, or 2+ to block or blitz" if n > 1 else "")
        ),
        abilities=("Frenzy", "Wild Animal"),
        opposites=("Rational",),
    ),
    Quirk(
        name="Good Reputation",
        text="when he would be sent off, on an odd D6 the nearest team-mate within three squares goes",
    ),
    Quirk(
        name="Loner",
        levels=4,
        text=lambda n: f"a team re-roll works for him on {n + 3}+" if n < 4 else "no team re-rolls",
        abilities=("Loner",),
        opposites=("Team-player",),
    ),
    Quirk(
        name="Lucky",
        levels=NO_LIMIT,
        text=lambda n: f"re-rolls of his own each match: {n}",
        opposites=("Unlucky",),
    ),
    Quirk(
        name="Official Dislike",
        text="whoever fouls him is sent off only on a double 6",
        opposites=("Wise Guy",),
    ),
    Quirk(
        name="Paragon",
        levels=2,
        text=lambda n: (
            "he takes no part in a foul or Dirty Trick"
            + (", and has any team-mate who does within three squares sent off" if n > 1 else "")
        ),
        opposites=("Vindictive",),
    ),
    Quirk(
        name="Rational",
        levels=3,
        text=lambda n: f"he uses no magic, and ignores enemy magic and Hypnotic Gaze on {5 - n}+",
        opposites=("Superstitious",),
    ),
    Superstitious(
        name="Superstitious",
        levels=3,
        text=lambda n: (
            f"he misses the first drive on a D6 of {_up_to(n)}, unless it is played as a ritual"
        ),
    ),
    Quirk(
        name="Take Root",
        text="on a 1 on a D6 before he acts, he is stuck until he falls or the drive ends",
        abilities=("Take Root",),
    ),
    Quirk(name="Team-player", text="a team re-roll used on him is not spent, if the team has one"),
    Quirk(
        name="Unlucky",
        levels=NO_LIMIT,
        text=lambda n: f"rolls of his that the other coach may have taken again: {n}",
    ),
    Quirk(
        name="Vindictive",
        levels=3,
        text=lambda n: (
            f"starting beside a prone opponent, on a D6 of {_up_to(n)} he can only foul, and nobody else may"
        ),
    ),
    Quirk(name="Wise Guy", text="whoever fouls him is also sent off if the armour breaks"),
)
