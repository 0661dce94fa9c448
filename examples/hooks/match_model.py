"""We play on until somebody wins, so an imagined match is never a draw."""

from commish import Plugin, hookimpl
from tabletop_common import MatchModel

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def match_model() -> MatchModel:
    return MatchModel(draw_within=0)
