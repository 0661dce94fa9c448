"""Commish runs a Blood Bowl league under the rules that the league chose.

This module is the whole public API, with `commish.testing`. Anything below it may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from commish.engine.actions import Action, Adjustment, Keys, Query, TieBreak
    from commish.engine.context import Context
    from commish.engine.dice import Roll
    from commish.engine.plugins import Plugin
    from commish.engine.rules import Rules
    from commish.engine.steps import DropStep, Step
    from commish.engine.tables import BandRow, RolledRow, Row, Table
    from commish.engine.view import View
    from commish.hooks import hookimpl, hookspec
    from commish.league.adjust import Adjust, adjusted_list, adjusted_number
    from commish.league.advancement import (
        Improve,
        advance_due,
        allowed_advances,
        award_experience,
        owe_advances,
        record_advance,
        take_advances,
    )
    from commish.league.finishing import FinishMatch
    from commish.league.fixtures import fixtures
    from commish.league.founding import AddTeams, Founding, NewTeam
    from commish.league.league import League, read_report, read_team
    from commish.league.matchday import (
        CancelMatch,
        ForfeitMatch,
        HalfTime,
        PlayCard,
        RecordCasualty,
        StartMatch,
        dismiss_hires,
        forfeit,
        objections_to_meeting,
        under_way,
        work_out_winnings,
    )
    from commish.league.pages.competition import ShowStats
    from commish.league.pages.teams import ExplainTeam, ShowTeam
    from commish.league.purchases import (
        Buy,
        Dismiss,
        Fire,
        Hire,
        Retire,
        between_matches,
        buy,
        hire,
        may_buy,
    )
    from commish.league.runner import Outcome
    from commish.league.seasons import DrawSchedule, NextSeason, StartPlayoffs
    from commish.league.standings import standings
    from commish.model.catalogue import (
        Advance,
        Item,
        Position,
        Purchase,
        Ruling,
        TeamList,
        Terms,
        Trade,
    )
    from commish.model.errors import Objection, Refused
    from commish.model.fields import (
        Argument,
        Between,
        Count,
        Flag,
        Money,
        PlayerRef,
        TeamRef,
        parse_amount,
    )
    from commish.model.files import PlayerReport, Recruit, Report, TeamFile, TeamReport
    from commish.model.journal import Entry, Payment, Question, Waiting
    from commish.model.lines import Line, Lines, Source, caveat
    from commish.model.matches import Match, Result, Showing, Side
    from commish.model.measures import Measure
    from commish.model.pages import Grid, Page
    from commish.model.seasons import Fixture, Season, Standing
    from commish.model.site import Panel, ProxyCard
    from commish.model.teams import Player, Team
    from commish.model.words import at, count, find, find_in, fold, listed, quoted
    from commish.version import __version__

__all__ = [
    "Action",
    "AddTeams",
    "Adjust",
    "Adjustment",
    "Advance",
    "Argument",
    "BandRow",
    "Between",
    "Buy",
    "CancelMatch",
    "Context",
    "Count",
    "Dismiss",
    "DrawSchedule",
    "DropStep",
    "Entry",
    "ExplainTeam",
    "FinishMatch",
    "Fire",
    "Fixture",
    "Flag",
    "ForfeitMatch",
    "Founding",
    "Grid",
    "HalfTime",
    "Hire",
    "Improve",
    "Item",
    "Keys",
    "League",
    "Line",
    "Lines",
    "Match",
    "Measure",
    "Money",
    "NewTeam",
    "NextSeason",
    "Objection",
    "Outcome",
    "Page",
    "Panel",
    "Payment",
    "PlayCard",
    "Player",
    "PlayerRef",
    "PlayerReport",
    "Plugin",
    "Position",
    "ProxyCard",
    "Purchase",
    "Query",
    "Question",
    "RecordCasualty",
    "Recruit",
    "Refused",
    "Report",
    "Result",
    "Retire",
    "Roll",
    "RolledRow",
    "Row",
    "Rules",
    "Ruling",
    "Season",
    "ShowStats",
    "ShowTeam",
    "Showing",
    "Side",
    "Source",
    "Standing",
    "StartMatch",
    "StartPlayoffs",
    "Step",
    "Table",
    "Team",
    "TeamFile",
    "TeamList",
    "TeamRef",
    "TeamReport",
    "Terms",
    "TieBreak",
    "Trade",
    "View",
    "Waiting",
    "__version__",
    "adjusted_list",
    "adjusted_number",
    "advance_due",
    "allowed_advances",
    "at",
    "award_experience",
    "between_matches",
    "buy",
    "caveat",
    "count",
    "dismiss_hires",
    "find",
    "find_in",
    "fixtures",
    "fold",
    "forfeit",
    "hire",
    "hookimpl",
    "hookspec",
    "listed",
    "may_buy",
    "objections_to_meeting",
    "owe_advances",
    "parse_amount",
    "quoted",
    "read_report",
    "read_team",
    "record_advance",
    "standings",
    "take_advances",
    "under_way",
    "work_out_winnings",
]

# The imports above once more. Each is made when its name is first asked for, since a command
# needs few of them.
_HOMES = {
    "engine.actions": "Action Adjustment Keys Query TieBreak",
    "engine.context": "Context",
    "engine.dice": "Roll",
    "engine.plugins": "Plugin",
    "engine.rules": "Rules",
    "engine.steps": "DropStep Step",
    "engine.tables": "BandRow RolledRow Row Table",
    "engine.view": "View",
    "hooks": "hookimpl hookspec",
    "league.adjust": "Adjust adjusted_list adjusted_number",
    "league.advancement": (
        "Improve advance_due allowed_advances award_experience owe_advances "
        "record_advance take_advances"
    ),
    "league.finishing": "FinishMatch",
    "league.fixtures": "fixtures",
    "league.founding": "AddTeams Founding NewTeam",
    "league.league": "League read_report read_team",
    "league.matchday": (
        "CancelMatch ForfeitMatch HalfTime PlayCard RecordCasualty StartMatch "
        "dismiss_hires forfeit objections_to_meeting under_way work_out_winnings"
    ),
    "league.pages.competition": "ShowStats",
    "league.pages.teams": "ExplainTeam ShowTeam",
    "league.purchases": "Buy Dismiss Fire Hire Retire between_matches buy hire may_buy",
    "league.runner": "Outcome",
    "league.seasons": "DrawSchedule NextSeason StartPlayoffs",
    "league.standings": "standings",
    "model.catalogue": "Advance Item Position Purchase Ruling TeamList Terms Trade",
    "model.errors": "Objection Refused",
    "model.fields": "Argument Between Count Flag Money PlayerRef TeamRef parse_amount",
    "model.files": "PlayerReport Recruit Report TeamFile TeamReport",
    "model.journal": "Entry Payment Question Waiting",
    "model.lines": "Line Lines Source caveat",
    "model.matches": "Match Result Showing Side",
    "model.measures": "Measure",
    "model.pages": "Grid Page",
    "model.seasons": "Fixture Season Standing",
    "model.site": "Panel ProxyCard",
    "model.teams": "Player Team",
    "model.words": "at count find find_in fold listed quoted",
    "version": "__version__",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

if not TYPE_CHECKING:  # or a type checker would let any name pass

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module 'commish' has no attribute '{name}'")
        found = globals()[name] = getattr(import_module(f"commish.{_HOME_OF[name]}"), name)
        return found

    def __dir__():
        return sorted({*globals(), *__all__})
