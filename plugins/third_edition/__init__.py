"""Blood Bowl's third edition with the Death Zone league rules."""

from commish import Plugin, __version__
from third_edition.options import Options

PLUGIN = Plugin(
    role="base",
    version=__version__,
    needs=("tabletop_common",),
    options=Options,
    parts=(
        "setup",
        "rosters",
        "freebooters",
        "pre_match",
        "winnings",
        "advancement",
        "post_match",
        "casualties",
        "trophies",
        "cards.play",
        "cards.money",
        "cards.club",
        "cards.players",
        "stand_ins",
        "site",
    ),
    settings={
        "standings": {"tie_breaks": ["score_difference", "casualty_difference", "score_for"]}
    },
)
