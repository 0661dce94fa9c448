"""What this folder gives every league."""

from collections.abc import Iterator

from commish.competitions.meetings import objections_to_match
from commish.engine.actions import Action, Query
from commish.engine.view import View
from commish.errors import Objection
from commish.hooks.markers import hookimpl
from commish.loading.keys import Keys
from commish.matches.actions import (
    CancelMatch,
    ForfeitMatch,
    HalfTime,
    PlayCard,
    RecordCasualty,
    StartMatch,
)
from commish.matches.finishing import FinishMatch
from commish.matches.keys import CompetitionKeys
from commish.matches.leaving import Replace, Rest, Retire, Withdraw
from commish.matches.pages import ListMatches, ShowMatch
from commish.matches.past_results import ImportResults
from commish.model.matches import Match


@hookimpl
def commands() -> Iterator[type[Action] | type[Query]]:
    yield from (StartMatch, HalfTime, RecordCasualty, PlayCard, FinishMatch, CancelMatch)
    yield from (ForfeitMatch, ImportResults, ListMatches, ShowMatch)
    yield from (Retire, Rest, Replace, Withdraw)


@hookimpl
def keys() -> list[Keys]:
    return [Keys(place, CompetitionKeys, gives_way=True) for place in ("report", "match start")]


@hookimpl(
    codes=[
        "competition_over",
        "not_entered",
        "not_in_bracket",
        "not_scheduled",
        "season_over",
        "team_resting",
    ]
)
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    return objections_to_match(view, match)
