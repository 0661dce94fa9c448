"""Blood Bowl's third edition of 1994, with the Death Zone league rules."""

from commish import Plugin, __version__
from third_edition.options import Options

PLUGIN = Plugin(
    role="base",
    version=__version__,
    needs=("tabletop_common",),
    options=Options,
    parts=(
        "charts",
        "sequences",
        "rosters",
        "freebooters",
        "pre_match",
        "winnings",
        "advancement",
        "post_match",
        "casualties",
        "necromancer",
        "trophies",
        "cards.play",
        "cards.money",
        "cards.club",
        "cards.staff",
        "cards.injuries",
        "cards.players",
        "invariants",
        "site",
    ),
    simulation_parts=("simulation.coaches",),
    settings={
        "standings": {"tie_breaks": ["score_difference", "casualty_difference", "score_for"]}
    },
)
