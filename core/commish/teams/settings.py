"""The `[teams]` section of league.toml, where it takes more than a look-up."""

from collections.abc import Iterator

from attrs import evolve

from commish.engine.view import View
from commish.errors import Objection
from commish.formats.strict import unknown_key
from commish.formats.team_files import Recruit, TeamFile
from commish.hooks import autoplay, rosters
from commish.model.catalogue import Purchase
from commish.model.teams import Team


def free_assets(view: View, team: Team) -> dict[str, int]:
    """By item key. A team gets none of what its list cannot have."""
    items = view.items(team)
    found = {}
    for key, number in view.rules.settings.teams.free_assets.items():
        if item := items.get(key):
            found[key] = number if item.limit is None else min(number, item.limit)
    return found


def suggest_roster(view: View, team: Team, roster: TeamFile) -> None:
    view.call(autoplay.suggest_roster, team, roster)
    free = free_assets(view, team)
    wanted = {key: number - free.get(key, 0) for key, number in roster.buy.items()}
    roster.buy = {key: number for key, number in wanted.items() if number > 0}
    roster.players = _legal(view, team, roster.players)


def _legal(view: View, team: Team, recruits: list[Recruit]) -> list[Recruit]:
    """Whoever a house rule would turn away gives his place to one more of the commonest position."""
    trial = evolve(team, players=list(team.players))
    kept, spare = [], 0
    for recruit in recruits:
        position, signed = view.position(team, recruit.position, recruit.from_list), 0
        for _ in range(recruit.count):
            player = position.rookie(f"trial{len(trial.players)}")
            barred = view.call(rosters.check_purchase, Purchase(trial, position, founding=True))
            if not (barred or view.objections_to_signing(trial, player, "founding")):
                trial.players.append(player)
                signed += 1
        spare += recruit.count - signed
        kept += [evolve(recruit, count=signed)] if signed else []

    def has_room(recruit: Recruit) -> bool:
        limit = view.position(team, recruit.position, recruit.from_list).limit
        return recruit.count + spare <= limit

    if kept:
        max(kept, key=lambda recruit: (has_room(recruit), recruit.count)).count += spare
    return kept


def misspelt_items(view: View) -> Iterator[Objection]:
    """Items belong to teams, so these keys are checked against a blank team of each list."""
    rules = view.rules
    settings = rules.settings.teams
    if not (settings.free_assets or settings.limits):
        return
    blanks = (Team(id="", name="", coach="", team_list=name) for name in rules.open_lists)
    known = [key for team in blanks for key in view.items(team)]
    for section, keys in (("free_assets", settings.free_assets), ("limits", settings.limits)):
        for key in keys.keys() - known:
            yield unknown_key(key, list(dict.fromkeys(known)), f"league.toml, teams, {section}")
