"""Which sections are in force."""

from collections.abc import Iterator

from commish import Context, View, hookimpl, listed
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
        ctx.refuse(
            "section_off",
            f"The rules on {section} are switched off. To use them, take `{section} = false` "
            "out of [house_rules_2001] in league.toml.",
        )


@hookimpl
def rules_notes(view: View) -> Iterator[str]:
    options, miniatures = view.options(Options), view.rules.has(MINIATURES)
    usable = ANY_GAME + MINIATURES_ONLY * miniatures
    if off := [section for section in usable if not getattr(options, section)]:
        yield f"house_rules_2001 has these sections switched off: {listed(off)}."
    if not miniatures:
        why = "this base has no Star Player points, characteristics or fan factor"
        yield f"house_rules_2001 has these sections off, as {why}: {listed(MINIATURES_ONLY)}."
    changed = [
        one
        for one in ("forfeits", "regenerate", "overtime", "characteristics")
        if one in usable and one not in off
    ]
    if changed:
        yield f"house_rules_2001 overrides the base on {listed(changed)}."
