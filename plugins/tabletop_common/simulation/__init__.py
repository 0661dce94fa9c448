"""Stand-in coaches and imagined matches, for a league that plays itself."""

from tabletop_common.simulation.coaches import sack_cripple, shop, specialists
from tabletop_common.simulation.match_model import MatchModel, model_in_force
from tabletop_common.simulation.measures import season_winnings

__all__ = ["MatchModel", "model_in_force", "sack_cripple", "season_winnings", "shop", "specialists"]
