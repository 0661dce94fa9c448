"""Which sections are in force, and what each says."""

from collections.abc import Iterator

from commish import Context, Ruling, View, hookimpl, listed
from house_rules_2001.options import Options

MINIATURES = "tabletop_common"
ANY_GAME = ("teams", "challenges", "rematches", "forfeits", "disputes")
MINIATURES_ONLY = (
    "sales",
    "overtime",
    "characteristics",
    "apothecary",
    "regenerate",
    "star_player_points",
    "skills",
    "cards",
    "rulings",
)


def require(ctx: Context, section: str) -> None:
    if not getattr(ctx.options(Options), section):
        fix = f"To use them, take `{section} = false` out of [house_rules_2001] in league.toml."
        ctx.refuse("section_off", f"The rules on {section} are switched off.", fix, waivable=False)


@hookimpl
def rules_notes(view: View) -> Iterator[str]:
    options, miniatures = view.options(Options), view.rules.has(MINIATURES)
    usable = ANY_GAME + MINIATURES_ONLY if miniatures else ANY_GAME
    if off := [section for section in usable if not getattr(options, section)]:
        yield f"house_rules_2001 has these sections switched off: {listed(off)}."
    if not miniatures:
        why = "this base has no Star Player points, characteristics or fan factor"
        yield f"house_rules_2001 has these sections off, as {why}: {listed(MINIATURES_ONLY)}."
    overriding = ("forfeits", "regenerate", "overtime", "characteristics")
    if changed := [one for one in overriding if one in usable and one not in off]:
        yield f"house_rules_2001 overrides the base on {listed(changed)}."


@hookimpl
def site_overruled_options(view: View) -> Iterator[str]:
    options = view.options(Options)
    if options.regenerate:
        yield "regenerate_on"
    if options.characteristics:
        yield from ("max_increase", "max_characteristic", "min_characteristic")


@hookimpl
def reference(view: View) -> list[Ruling]:
    options = view.options(Options)
    mighty = "challenger" if options.gap_waived_for == "challenger" else "challenged team"
    texts = {
        "teams": (
            f"A coach may add a team once his own is rated {options.second_team_rating} "
            f"({options.second_team_rating_big_guys} if it is all Big Guys), and they never meet. "
            f"A team may retire after {options.retire_after_matches} matches or with under "
            f"{options.retire_below_players} fit players, {options.retirements_per_season} "
            "a season for each coach."
            + (
                " Once the season is over, or if it cannot start a game, any team may."
                if options.always_a_way_out
                else ""
            )
        ),
        "disputes": (
            "After five minutes, ask a commissioner. With none at hand, "
            "have Commish toss for the dispute, and ask for a ruling later."
        ),
        "challenges": f"Within {options.response_hours} hours: agree a time, forfeit, or find a substitute. "
        f"Nobody may challenge a team rated {options.rating_gap} or "
        f"more below him, unless the {mighty} is on {options.gap_waived_from} or more.",
        "rematches": (
            f"{options.meetings_per_season} meetings in a regular season, "
            "and each team plays somebody else in between."
            + (" A friendly counts as a game." if options.friendlies_are_games else "")
        ),
        "forfeits": (
            f"No winnings, and {options.forfeit_losses} losses in the table. "
            f"With under {options.forfeit_free_below} players to field, it is an ordinary loss."
            + (
                " Level on points, fewer forfeits goes above."
                if options.forfeits_break_ties
                else ""
            )
        ),
    }
    in_force = [section for section in texts if getattr(options, section)]
    return [Ruling(section.capitalize(), texts[section]) for section in in_force]
