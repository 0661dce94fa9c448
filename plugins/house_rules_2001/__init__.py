"""An online league's house rules of 2001: challenges, forfeits, sales and many rulings."""

from commish import Plugin, __version__
from house_rules_2001.options import Options

PLUGIN = Plugin(
    version=__version__,
    uses=("tabletop_common",),
    options=Options,
    parts=(
        "sections",
        "teams",
        "rematches",
        "challenge_rules",
        "challenges",
        "challenge_list",
        "chat",
        "forfeits",
        "disputes",
    ),
    parts_with={
        "tabletop_common": ("sales", "market", "healing", "feats", "concessions", "game", "rulings")
    },
    simulation_parts=("simulation.challenges",),
    simulation_parts_with={"tabletop_common": ("simulation.market",)},
)
