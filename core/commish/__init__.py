"""Commish runs a Blood Bowl league under the rules that the league chose.

This module is the whole public API, with `commish.testing`. Anything below it may change.
"""

from commish.competitions.fixtures import fixture_of, fixtures
from commish.competitions.meetings import objections_to_meeting
from commish.competitions.pages import ShowStats
from commish.competitions.scheduling import DrawSchedule
from commish.competitions.seasons import NextSeason, StartPlayoffs
from commish.competitions.standings import standings
from commish.competitions.timetable import Timetable
from commish.display.cells import Cell
from commish.display.news import News
from commish.display.pages import Grid, Page, ToDo
from commish.display.site import LazyPanel, Panel, ProxyCard
from commish.display.suggestions import Suggestion
from commish.engine.actions import Action, Adjustment, Query, TieBreak
from commish.engine.competition_format import Format
from commish.engine.context import Context
from commish.engine.outcome import Outcome
from commish.engine.rules import Rules
from commish.engine.steps import DropStep, Step
from commish.engine.view import View
from commish.errors import Objection, Refused
from commish.formats.fields import (
    Argument,
    Between,
    Count,
    Flag,
    Formerly,
    Money,
    OneOf,
    PlayerRef,
    Reserved,
    Rolled,
    TeamRef,
    parse_amount,
)
from commish.formats.reports import PlayerReport, Report, TeamReport, read_report
from commish.formats.team_files import Recruit, TeamFile, read_team
from commish.formats.words import at, count, find, find_in, fold, kind_of, listed, quoted
from commish.hooks.markers import hookimpl, hookspec
from commish.league import League
from commish.loading.keys import Keys
from commish.loading.plugins import Plugin
from commish.loading.tables import BandRow, RolledRow, Row, Table
from commish.matches.actions import (
    CancelMatch,
    ForfeitMatch,
    HalfTime,
    PlayCard,
    RecordCasualty,
    StartMatch,
)
from commish.matches.finishing import FinishMatch
from commish.matches.leaving import Retire
from commish.matches.lifecycle import (
    dismiss_hires,
    forfeit,
    under_way,
    work_out_winnings,
)
from commish.model.catalogue import (
    Advance,
    Characteristic,
    Item,
    Position,
    Purchase,
    Ruling,
    TeamList,
    Terms,
    Trade,
)
from commish.model.coaches import Coach
from commish.model.dice import Roll
from commish.model.journal import Entry, Payment, Question, Waiting
from commish.model.lines import Line, Lines, Source, caveat
from commish.model.matches import Match, Result, Showing, Side
from commish.model.measures import Figures, Measure
from commish.model.seasons import Competition, Fixture, Season, Standing
from commish.model.teams import Player, Team
from commish.teams.adjust import Adjust
from commish.teams.adjustments import adjusted_list, adjusted_number
from commish.teams.advancement import (
    Improve,
    advance_due,
    allowed_advances,
    award_experience,
    grant_advance,
    next_threshold,
    owe_advances,
    record_advance,
    take_advances,
)
from commish.teams.founding import AddTeams, Founding, NewTeam
from commish.teams.pages import ExplainTeam, ShowTeam
from commish.teams.purchases import (
    Buy,
    Dismiss,
    Fire,
    Hire,
    between_matches,
    buy,
    hire,
    may_buy,
)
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
    "Cell",
    "Characteristic",
    "Coach",
    "Competition",
    "Context",
    "Count",
    "Dismiss",
    "DrawSchedule",
    "DropStep",
    "Entry",
    "ExplainTeam",
    "Figures",
    "FinishMatch",
    "Fire",
    "Fixture",
    "Flag",
    "ForfeitMatch",
    "Format",
    "Formerly",
    "Founding",
    "Grid",
    "HalfTime",
    "Hire",
    "Improve",
    "Item",
    "Keys",
    "LazyPanel",
    "League",
    "Line",
    "Lines",
    "Match",
    "Measure",
    "Money",
    "NewTeam",
    "News",
    "NextSeason",
    "Objection",
    "OneOf",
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
    "Reserved",
    "Result",
    "Retire",
    "Roll",
    "Rolled",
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
    "Suggestion",
    "Table",
    "Team",
    "TeamFile",
    "TeamList",
    "TeamRef",
    "TeamReport",
    "Terms",
    "TieBreak",
    "Timetable",
    "ToDo",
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
    "fixture_of",
    "fixtures",
    "fold",
    "forfeit",
    "grant_advance",
    "hire",
    "hookimpl",
    "hookspec",
    "kind_of",
    "listed",
    "may_buy",
    "next_threshold",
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
