"""A modelled match has fewer casualties than those that the model is fitted to."""

from commish import Plugin, hookimpl
from tabletop_common import MatchModel

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def match_model() -> MatchModel:
    return MatchModel(casualties=1.5)
