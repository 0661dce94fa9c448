"""Blood Bowl's Third Season rules of 2025, with the errata of May 2026."""

from bb2025.options import Options
from commish import Plugin, __version__

PLUGIN = Plugin(
    role="base",
    version=__version__,
    needs=("tabletop_common",),
    options=Options,
    specs="hooks",
    parts=(
        "charts",
        "sequences",
        "lists",
        "affiliations",
        "captains",
        "rosters",
        "values",
        "skills",
        "progress",
        "advancement",
        "invariants",
        "pre_match",
        "journeymen",
        "hirelings",
        "wares",
        "petty_cash",
        "inducements",
        "prayers",
        "casualties",
        "getting_even",
        "retirement",
        "results",
        "winnings",
        "mvps",
        "spps",
        "business",
        "prizes",
        "off_season",
        "redraft",
        "reference",
        "pages",
    ),
    simulation_parts=("simulation.coaches", "simulation.match_model"),
    sequences=("after_match",),
    settings={
        "standings": {"tie_breaks": ["score_difference", "score_for", "casualty_difference"]}
    },
)
