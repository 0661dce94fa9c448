"""The core's own hook implementations. It is the first plugin of every league."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from commish.engine.actions import Action, Adjustment, Query, TieBreak
from commish.engine.plugins import Loaded, Plugin
from commish.engine.rules import Rules
from commish.engine.steps import Step
from commish.engine.view import View
from commish.hooks import hookimpl
from commish.league import (
    adjust,
    adoption,
    advancement,
    finishing,
    founding,
    matchday,
    past_results,
    purchases,
    reference,
    seasons,
    settling,
    team_settings,
)
from commish.league import tie_breaks as ranking
from commish.league.pages import competition, hooks, matches, rulebook, teams
from commish.model.catalogue import Item, Purchase
from commish.model.errors import CORE, Objection
from commish.model.lines import Line
from commish.model.matches import Showing
from commish.model.words import hint
from commish.version import __version__

PLUGIN = Plugin(
    sequences=("new_team", "existing_team", "pre_match", "half_time", "post_match", "forfeit")
)

COMMANDS: tuple[type[Action] | type[Query], ...] = (
    rulebook.CheckRules,
    rulebook.ShowSequences,
    hooks.ShowHooks,
    rulebook.ShowTable,
    reference.LookUp,
    reference.Note,
    founding.NewTeam,
    founding.AddTeams,
    adoption.AdoptTeams,
    teams.ShowTeam,
    teams.ListTeams,
    teams.ExplainTeam,
    teams.ShowPrices,
    purchases.Hire,
    purchases.Fire,
    purchases.Buy,
    purchases.Dismiss,
    purchases.Retire,
    advancement.Improve,
    seasons.DrawSchedule,
    competition.ShowFixtures,
    competition.ShowStandings,
    competition.ShowStats,
    past_results.ImportResults,
    settling.SettleTie,
    seasons.StartPlayoffs,
    seasons.NextSeason,
    matchday.StartMatch,
    matchday.HalfTime,
    matchday.RecordCasualty,
    matchday.PlayCard,
    finishing.FinishMatch,
    matchday.CancelMatch,
    matchday.ForfeitMatch,
    matches.ListMatches,
    matches.ShowMatch,
    adjust.Adjust,
)

arrange_match = hookimpl(matchday.arrange_match)
check_fixture = hookimpl(matchday.check_fixture)
released = hookimpl(specname="released")(team_settings.refund)


def compose(
    config: Mapping[str, Any], folder: Path, texts: Mapping[str, str] | None = None
) -> Rules:
    return Rules(
        config, folder, Loaded(CORE, sys.modules[__name__], PLUGIN, __version__), texts or {}
    )


@hookimpl
def commands() -> tuple[type[Action] | type[Query], ...]:
    return COMMANDS


@hookimpl
def steps() -> tuple[Step, ...]:
    return (*founding.STEPS, *adoption.STEPS)


@hookimpl
def adjustments() -> tuple[Adjustment, ...]:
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
