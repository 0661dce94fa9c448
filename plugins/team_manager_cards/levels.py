"""MVPs, levels, and the skills and icons that come with them."""

from collections.abc import Collection, Iterator

from commish import (
    Advance,
    Context,
    Player,
    Rules,
    Ruling,
    Team,
    View,
    allowed_advances,
    count,
    hookimpl,
    record_advance,
)
from team_manager_cards import charts
from team_manager_cards.haul import Haul
from team_manager_cards.locker import Locker
from team_manager_cards.options import Options
from team_manager_cards.team_lists import POWER, STAR, card_of

DOWNED = " (D)"
MORE_POWER = Advance(name="+1 Star Power", kind="increase", category=POWER)
NOTHING = Advance(name="nothing", kind="nothing")


def mvps_for(level: int) -> int:
    """All that it takes to reach a level: each costs its own number."""
    return level * (level + 1) // 2


def level_at(view: View, mvps: int) -> int:
    level, top = 0, view.options(Options).max_level
    while level < top and mvps_for(level + 1) <= mvps:
        level += 1
    return level


def growing(view: View, team: Team) -> list[Player]:
    """Those who can still gain a level."""
    top = view.options(Options).max_level
    return [p for p in team.players if STAR not in p.tags and level_at(view, p.experience) < top]


def may_take_mvp(view: View, team: Team) -> list[Player]:
    spread = view.options(Options).level_spread
    levels = [level_at(view, p.experience) for p in team.players if STAR not in p.tags]
    if not levels:
        return []
    lowest, highest, players = min(levels), max(levels), growing(view, team)
    if highest - lowest > spread:  # the stragglers take everything until they catch up
        return [p for p in players if level_at(view, p.experience) < highest - spread]
    return [p for p in players if level_at(view, p.experience + 1) <= lowest + spread]


def assign_mvps(ctx: Context, team: Team, haul: Haul) -> dict[Player, int]:
    """Hand out all that a team has in hand. Those that nobody may take wait for the next game."""
    locker, given, wishes = team.state(Locker), dict[Player, int](), list(haul.told.mvps)

    def needs(player: Player) -> int:
        return mvps_for(level_at(ctx, player.experience) + 1) - player.experience

    while locker.mvps and (takers := may_take_mvp(ctx, team)):
        takers.sort(key=lambda player: (needs(player), -player.cost))
        wish = wishes.pop(0) if wishes else None
        named = haul.meant_by(wish, takers)
        if wish is not None and not named:
            ctx.say(f"#{wish} may not take an MVP just now")
        prompt = f"Who takes an MVP? {count(locker.mvps, 'MVP')} to give."
        player = ctx.ask("mvp", prompt, named or takers, team)
        player.experience += 1
        locker.mvps -= 1
        given[player] = given.get(player, 0) + 1
    for player, number in given.items():
        ctx.say(f"MVPs for {player}: +{number}, making {player.experience}")
    if locker.mvps:
        held = count(locker.mvps, "MVP")
        ctx.say(f"Held over for the next game, as nobody may take one: {held}.")
    return given


def _sides(skill: charts.Skill) -> list[str]:
    """The marks of the sides of a card that it can go on."""
    sides = [] if skill.downed_only else [""]
    return [*sides, DOWNED] if skill.icon else sides


def learnable(
    view: View, team: Team, player: Player, skills: Collection[str], icons: Collection[str]
) -> Iterator[Advance]:
    """The skills and icons of the categories with these initials that he may have."""
    known = {name.partition(" (")[0] for name in player.skills}
    for skill in sorted(view.rows(charts.SKILLS), key=lambda skill: skill.icon):
        in_reach = skill.category[0] in (icons if skill.icon else skills)
        fits = not skill.races or team.team_list in skill.races
        strong = player.stats.get(POWER, 0) >= skill.min_star_power
        if not (in_reach and fits and strong) or (skill.name in known and not skill.icon):
            continue
        kind = "icon" if skill.icon else "skill"
        for side in _sides(skill):
            aliases = tuple(name + side for name in skill.aliases)
            if skill.downed_only:
                aliases += (skill.name, *skill.aliases)
            yield Advance(
                name=skill.name + side, aliases=aliases, kind=kind, category=skill.category
            )


def choose_advance(ctx: Context, team: Team, player: Player, offered: list[Advance]) -> None:
    options = allowed_advances(ctx, team, player, offered) or [NOTHING]
    advance = ctx.ask("skill", f"What does {player} take?", options, team, player)
    if advance is MORE_POWER:
        player.stats[POWER] += 1
    elif advance is not NOTHING:
        player.skills.append(advance.name)
    ctx.say(f"{player} takes: {advance.name}")
    record_advance(ctx, team, player, advance)


@hookimpl
def skills(rules: Rules) -> list[str]:
    return [skill.name + side for skill in rules.rows(charts.SKILLS) for side in _sides(skill)]


@hookimpl
def advance_due(view: View, player: Player) -> bool:
    level = min(level_at(view, player.experience) + player.granted, view.options(Options).max_level)
    return STAR not in player.tags and level > len(player.advances)


@hookimpl
def advance(ctx: Context, team: Team, player: Player) -> bool:
    title = f"{player} reaches Level {len(player.advances) + 1}"
    row = charts.roll_on(ctx, charts.LEVEL_UP, title, player)
    card = card_of(ctx, player)
    reach = {"none": "", "normal": card.normal, "any": card.normal + card.other}
    offered = [MORE_POWER] if row.star_power else []
    offered += learnable(ctx, team, player, reach[row.skills], reach[row.icons])
    choose_advance(ctx, team, player, offered)
    return True


@hookimpl
def player_notes(view: View, player: Player) -> str | None:
    if STAR in player.tags:
        return card_of(view, player).tier
    return f"Level {len(player.advances)}" if player.advances else None


@hookimpl
def leader_boards() -> dict[str, str]:
    return {"mvps": "MVPs"}


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    for skill in view.rows(charts.SKILLS):
        kind = f"{skill.category} {'icon' if skill.icon else 'skill'}"
        if skill.races:
            kind += f", {', '.join(skill.races)} only"
        if skill.min_star_power:
            kind += f", Star Power {skill.min_star_power} or more"
        yield Ruling(skill.name, f"{kind}: {skill.text}.")
