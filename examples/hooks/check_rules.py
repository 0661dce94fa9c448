"""However the options are set, a touchdown must earn more experience than a casualty."""

from commish import Objection, Plugin, Rules, hookimpl
from tabletop_common import TabletopOptions

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["ball_first"])
def check_rules(rules: Rules) -> Objection | None:
    options = rules.options(TabletopOptions)
    if options.touchdown_award <= options.casualty_award:
        message = "touchdown_award must be more than casualty_award."
        return Objection("ball_first", message, place="league.toml", fix="Change one.")
    return None
