"""The actions and queries that every league has, each imported when it is first wanted."""

from collections.abc import Iterator, Mapping
from functools import cache

from commish.engine.actions import Command
from commish.engine.entry_points import load
from commish.model.errors import CORE

_HOMES = {
    "rules check": "pages.rulebook:CheckRules",
    "rules sequence": "pages.rulebook:ShowSequences",
    "rules hooks": "pages.hooks:ShowHooks",
    "rules table": "pages.rulebook:ShowTable",
    "rules lookup": "reference:LookUp",
    "rules note": "reference:Note",
    "team new": "founding:NewTeam",
    "team add": "founding:AddTeams",
    "team adopt": "adoption:AdoptTeams",
    "team show": "pages.teams:ShowTeam",
    "team list": "pages.teams:ListTeams",
    "team explain": "pages.teams:ExplainTeam",
    "team prices": "pages.teams:ShowPrices",
    "team hire": "purchases:Hire",
    "team fire": "purchases:Fire",
    "team buy": "purchases:Buy",
    "team dismiss": "purchases:Dismiss",
    "team retire": "purchases:Retire",
    "team improve": "advancement:Improve",
    "schedule": "seasons:DrawSchedule",
    "fixtures": "pages.competition:ShowFixtures",
    "standings": "pages.competition:ShowStandings",
    "stats": "pages.competition:ShowStats",
    "results import": "past_results:ImportResults",
    "season tiebreak": "settling:SettleTie",
    "season playoffs": "seasons:StartPlayoffs",
    "season next": "seasons:NextSeason",
    "match start": "matchday:StartMatch",
    "match half": "matchday:HalfTime",
    "match casualty": "matchday:RecordCasualty",
    "match card": "matchday:PlayCard",
    "match finish": "finishing:FinishMatch",
    "match cancel": "matchday:CancelMatch",
    "match forfeit": "matchday:ForfeitMatch",
    "match list": "pages.matches:ListMatches",
    "match show": "pages.matches:ShowMatch",
    "adjust": "adjust:Adjust",
}


@cache
def _find(name: str) -> tuple[str, type[Command]]:
    return CORE, load(f"commish.league.{_HOMES[name]}")


class _Commands(Mapping[str, tuple[str, type[Command]]]):
    def __getitem__(self, name: str) -> tuple[str, type[Command]]:
        return _find(name)

    def __contains__(self, name: object) -> bool:
        return name in _HOMES

    def __iter__(self) -> Iterator[str]:
        return iter(_HOMES)

    def __len__(self) -> int:
        return len(_HOMES)


COMMANDS = _Commands()
"""Each by its name, with the core as its plugin."""
