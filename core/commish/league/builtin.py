"""The core's own hook implementations. It is the first plugin of every league."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from commish.engine.actions import Adjustment, TieBreak
from commish.engine.plugins import Loaded, Plugin
from commish.engine.rules import Rules
from commish.engine.steps import Step
from commish.engine.view import View
from commish.hooks import hookimpl
from commish.league import matchday, team_settings
from commish.league import tie_breaks as ranking
from commish.league.commands import COMMANDS
from commish.model.catalogue import Item, Purchase
from commish.model.errors import CORE, Objection
from commish.model.lines import Line
from commish.model.matches import Showing
from commish.model.words import hint
from commish.version import __version__

PLUGIN = Plugin(
    sequences=("new_team", "existing_team", "pre_match", "half_time", "post_match", "forfeit")
)

arrange_match = hookimpl(matchday.arrange_match)
check_fixture = hookimpl(matchday.check_fixture)
released = hookimpl(specname="released")(team_settings.refund)


def compose(
    config: Mapping[str, Any], folder: Path, texts: Mapping[str, str] | None = None
) -> Rules:
    core = Loaded(CORE, sys.modules[__name__], PLUGIN, __version__)
    return Rules(config, folder, core, COMMANDS, texts or {})


@hookimpl
def steps() -> tuple[Step, ...]:
    from commish.league import adoption, founding

    return (*founding.STEPS, *adoption.STEPS)


@hookimpl
def adjustments() -> tuple[Adjustment, ...]:
    from commish.league import adjust

    return adjust.ADJUSTMENTS


@hookimpl
def tie_breaks() -> tuple[TieBreak, ...]:
    return ranking.TIE_BREAKS


@hookimpl
def check_rules(rules: Rules) -> Iterator[Objection]:
    known = ranking.available(rules)
    for name in (rules.settings.standings.rank_by, *rules.settings.standings.tie_breaks):
        if name not in known:
            message = f'league.toml, standings: "{name}" is no way to rank. {hint(name, known)}'
            yield Objection("unknown_tie_break", message)


@hookimpl
def price(purchase: Purchase) -> Line:
    return Line("list price", purchase.what.cost, source=purchase.what.source)


@hookimpl
def check_purchase(purchase: Purchase) -> Iterator[Objection]:
    team, item, match = purchase.team, purchase.what, purchase.match
    if isinstance(item, Item) and item.limit is not None:
        held = match.has(team, item.key) if match else team.has(item.key)
        if held + purchase.count > item.limit:
            limit = f"at most {item.limit}" if item.limit else "none"
            yield Objection("item_limit", f"{item.name}: {team} may have {limit}.")


@hookimpl
def league_points(view: View, side: Showing) -> Line:
    return Line(side.outcome, getattr(view.rules.settings.standings.points, side.outcome))
