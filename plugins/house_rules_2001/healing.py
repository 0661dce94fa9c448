"""What else the apothecary may treat, and who regenerates."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Match, Player, Rules, Step, Team, View, hookimpl
from house_rules_2001.options import Options

_OWN_MAGIC = ("Troll", "Snow Troll", "Vampire")


def _treat(ctx: Context, match: Match, team: Team, patient: str, about: Player | None) -> bool:
    prompt = f"Use the apothecary on {patient}, and do without him afterwards?"
    on_call = tabletop.apothecaries_left(match, team) >= 1
    if not (on_call and ctx.confirm("use apothecary", prompt, team, about, default=False)):
        return False
    match.side(team).state(tabletop.Infirmary).apothecaries_used += 1
    roll, needed = ctx.roll("D6", "apothecary", about or team), ctx.options(Options).apothecary_on
    verdict = "fit" if roll >= needed else "no better"
    ctx.say(f"Apothecary, on {needed}+: {roll.told}, {patient} is {verdict}")
    return roll >= needed


def treat_niggles(ctx: Context, match: Match) -> None:
    """The apothecary may treat a player whom just one niggling injury keeps out."""
    for team in match.teams:
        for id, flared in match.side(team).state(tabletop.Infirmary).niggled.items():
            player = team.player(id)
            if flared == 1 and _treat(ctx, match, team, str(player), player):
                match.side(team).field(player)


@hookimpl
def save_staff(ctx: Context, match: Match, team: Team, item: str) -> bool | None:
    if not ctx.options(Options).apothecary or item == tabletop.APOTHECARY or match.report:
        return None
    return _treat(ctx, match, team, f"the {ctx.items(team)[item].name.lower()}", None)


@hookimpl
def treats_off_pitch(view: View) -> bool | None:
    return view.options(Options).apothecary or None


@hookimpl
def regeneration_roll(view: View, match: Match | None, team: Team, player: Player) -> int | None:
    options, profile = view.options(Options), tabletop.profile_of(view, player)
    if not options.regenerate:
        return None
    undead = tabletop.NECROMANCER in tabletop.list_of(view, team).tags
    innate = any(skill.startswith("Regenerat") for skill in profile.skills)
    # He keeps his race when he is sold, so an Undead Zombie may be on a Necromantic team.
    own_list = view.rules.team_lists.get(player.team_list)
    kindred = own_list is not None and tabletop.NECROMANCER in own_list.tags
    if view.rules.predate("0.3.0"):
        kindred = player.team_list == team.team_list
    raised = undead and kindred and profile.species not in _OWN_MAGIC
    if match and team in match.teams:
        present = match.has(team, tabletop.NECROMANCER)
    else:
        present = team.has(tabletop.NECROMANCER)
    return 7 if raised and innate and not present else options.regenerate_on


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if rules.options(Options).apothecary:
        yield Step(
            "pre_match",
            "treat_niggles",
            treat_niggles,
            after="niggling_injuries",
            optional=True,
            otherwise="no niggling injury keeps a player out under this base",
        )
