"""Commish runs a Blood Bowl league under the rules that the league chose.

This module is the whole public API, with `commish.testing`. Anything below it may change.
"""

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
