"""`team add --existing`: a team that has a past, entered as it stands."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import define

from commish.engine.actions import Action, Adjustment
from commish.engine.context import Context, execution_of
from commish.engine.rules import composition_of
from commish.engine.steps import Step
from commish.errors import Objection, Refused, refusal
from commish.formats.sections import Section
from commish.formats.strict import unknown_key
from commish.formats.team_files import Recruit, TeamFile, TeamFiles
from commish.formats.words import fold, tidy_name, within
from commish.model.state import from_plain, to_plain
from commish.model.teams import Player, Team
from commish.teams.adjustments import adjustments_for
from commish.teams.advancement import mention_advance
from commish.teams.founding import Founding, enrol, numbered, suggest_next, sum_up
from commish.teams.printed_figures import check_printed, mention_unexplained


def _typed(value: Any, now: object) -> str:
    """A file's value as it would be typed for `adjust`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        # To `adjust`, -1 is a change. In a file it is the figure itself.
        return f"{value - now:+}" if value < 0 and isinstance(now, int) else str(value)
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return ",".join(value)
    if isinstance(value, str):
        return value.strip()
    raise refusal("bad_value", f"must be a whole number, text or a list of names, not {value}.")


def _beyond(starting: list[str], typed: str) -> str:
    """Rosters list a position's own skills or leave them out. Either way he keeps them."""
    unnamed, changes = Counter(map(fold, starting)), []
    for word in filter(None, map(str.strip, typed.replace(";", ",").split(","))):
        if word[0] not in "+-" and unnamed[fold(word)]:
            unnamed[fold(word)] -= 1
        elif fold(word):
            changes.append(word if word[0] in "+-" else f"+{word}")
    return ",".join(changes)


def _stated(
    ctx: Context, section: Section, place: str, known: Mapping[str, tuple[str, Adjustment]]
) -> dict[str, Any]:
    """The values for `known`, in the order in which they have to be set."""
    keys = composition_of(ctx.rules).keys
    declared = [field.name for field in keys.added(place)]
    spelling = {fold(key): key for key in (*known, *declared)}
    found: dict[str, Any] = {}
    for written, value in section.extra.items():
        key = spelling.get(fold(written))
        if key is None:
            choices = [*keys.names(place), *known]
            ctx.require([unknown_key(written, choices, section.where)])
        elif key in found:
            raise refusal("bad_value", f"{key} is set twice.", "Keep one.", section.where)
        else:
            found[key] = value
    section.extra = {key: found[key] for key in declared if key in found}
    ctx.require(keys.sift(place, section))
    section.extra = found
    return {key: found[key] for key in known if key in found}


def _set(
    ctx: Context, team: Team, player: Player | None, section: Section
) -> tuple[list[str], dict[str, int]]:
    """Set what a section states.

    Returns each point by which that raised a characteristic, and what each stated one was before.
    """
    known, raised, before = adjustments_for(ctx, team, player), [], {}
    for key, value in _stated(ctx, section, "team.player" if player else "team", known).items():
        plugin, adjustment = known[key]
        stats = dict(player.stats) if player else {}
        now = adjustment.read(ctx, team, player) if adjustment.read else None
        try:
            typed = _typed(value, stats.get(key, now))
            if player and key == "skills" and not (typed := _beyond(player.skills, typed)):
                continue
            execution_of(ctx).acting(plugin, adjustment.apply, ctx, team, player, typed)
        except Refused as refused:
            ctx.require(refused.reasons, within(section.where, key))
        if player and key in stats:
            gain = ctx.rules.characteristic(key).gain(stats[key], player.stats[key])
            raised += [f"+1 {key.upper()}"] * gain
            before[key] = stats[key]
    return raised, before


def state_team(ctx: Context, founding: Founding) -> None:
    """The team gets the treasury and the assets that its file states, and pays for nothing."""
    team, roster = founding.team, founding.roster
    for name, number in roster.buy.items():
        with ctx.noting():
            team.assets[ctx.item(team, name, within(roster.where, "buy")).key] = number
    _set(ctx, team, None, roster)
    for key, item in ctx.items(team).items():
        if item.limit is not None and team.has(key) > item.limit:
            message = f"{item.name}: {team} may have at most {item.limit}."
            ctx.require([Objection("item_limit", message, fix="Lower it.")], roster.where)


def _seat(ctx: Context, team: Team, recruit: Recruit, number: int) -> Player:
    position = ctx.position(team, recruit.position, recruit.from_list, recruit.where)
    name = None if recruit.name is None else tidy_name(recruit.name, "player", recruit.where)
    player = ctx.recruit(position, name, team)
    player.number, player.name = number, player.name or f"{position.name} {number}"
    if holder := next((other for other in team.players if other.number == number), None):
        message = f"{holder.name} has the number {number} already."
        raise refusal("number_taken", message, "Choose another.", recruit.where)
    unstated = player.advances
    raised, before = _set(ctx, team, player, recruit)
    mention_unexplained(ctx, player, before, recruit)
    if player.advances is unstated:
        learnt = Counter(player.skills) - Counter(position.skills)
        player.advances = [*learnt.elements(), *raised]
    ctx.require(ctx.objections_to_signing(team, player, "existing"), recruit.where)
    # Not `ctx.sign`: whatever his arrival set off has happened, and is in the file's figures.
    team.players = sorted([*team.players, player], key=lambda one: one.number)
    return player


def state_players(ctx: Context, founding: Founding) -> None:
    """Each player is entered as he stands, within the limits of the roster."""
    for recruit, number in numbered(ctx, founding):
        with ctx.noting():
            founding.entries[_seat(ctx, founding.team, recruit, number)] = recruit


STEPS = (
    Step("existing_team", "figures", state_team),
    Step("existing_team", "players", state_players),
)


@define
class AdoptTeams(Action):
    """Enter teams that have played already: all of them, or if any is refused, none."""

    command = "team adopt"
    hidden = True  # it is `team add --existing`

    teams: TeamFiles

    def run(self, ctx: Context) -> dict[str, Any]:
        if not self.teams:
            raise refusal("no_teams", "Name at least one team file.")
        ctx.fix_occasion(*(fold(roster.name) for roster in self.teams))
        teams = []
        with ctx.gathering():
            for roster in self.teams:
                with ctx.noting():
                    teams.append(_adopt(ctx, from_plain(to_plain(roster), TeamFile)))
        return suggest_next(ctx, teams)


def _adopt(ctx: Context, roster: TeamFile) -> Team:
    team = enrol(ctx, roster)
    founding = Founding(team, roster, guided=False)
    ctx.run("existing_team", founding)
    sum_up(ctx, team)
    check_printed(ctx, team, roster, founding.entries, existing=True)
    for player in team.players:
        mention_advance(ctx, team, player)
    return team
