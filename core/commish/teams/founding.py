"""Founding a team, from a file or by question and answer."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, ClassVar

from attrs import Factory, define

from commish.engine.actions import Action
from commish.engine.context import Context, execution_of, today_for
from commish.engine.rules import composition_of
from commish.engine.steps import Step
from commish.engine.view import View
from commish.errors import Objection, Refused, refusal
from commish.formats.fields import HIGHEST_NUMBER, Flag
from commish.formats.team_files import OPEN_LISTS, Recruit, TeamFile, TeamFiles
from commish.formats.words import count, fold, heading, listed, tidy_name, within
from commish.hooks import income, rosters, setup
from commish.model.catalogue import Item, Position, Purchase
from commish.model.coaches import Coach
from commish.model.journal import Waiver
from commish.model.state import from_plain, to_plain
from commish.model.teams import Player, Team
from commish.teams.coach_records import coach_book
from commish.teams.printed_figures import check_printed
from commish.teams.purchases import buy, hire
from commish.teams.settings import free_assets, misspelt_items, suggest_roster


@define
class Founding:
    """The subject of the 'new_team' and 'existing_team' sequences."""

    team: Team
    roster: TeamFile
    guided: bool
    """There is no file: the 'roster' step fills `roster` in."""
    entries: dict[Player, Recruit] = Factory(dict)
    """Each player's entry in the file, once the 'players' step has run."""


def free_name(ctx: Context, typed: str, where: str = "", but: Team | None = None) -> str:
    name = tidy_name(typed, "team", where)
    for id, other in ctx.league.names.items():
        if fold(other) == fold(name) and (but is None or id != but.id):
            message = f"There is a team called {other} already."
            ctx.require(
                [Objection("name_taken", message, waivable=False, fix="Choose another name.")],
                where,
            )
    return name


def _found(ctx: Context, roster: TeamFile, guided: bool) -> Team:
    figures = {one.key for _, one in ctx.rules.declared(setup.adjustments)}
    for place, part in (("team", roster), *(("team.player", one) for one in roster.players)):
        objections = composition_of(ctx.rules).keys.sift(place, part)
        for objection in objections:
            if objection.code == "unknown_key" and figures.intersection(objection.path):
                objection.fix += " For a team that has played already, pass --existing."
        ctx.require(objections)
    team = enrol(ctx, roster)
    # Steps get a copy, so that the journal keeps the file as it was given.
    founding = Founding(team, from_plain(to_plain(roster), TeamFile), guided)
    ctx.run("new_team", founding)
    if isinstance(ctx.action, NewTeam) and ctx.action.names:
        _name_players(ctx, team)
    check_printed(ctx, team, founding.roster, founding.entries)
    return team


def _name_players(ctx: Context, team: Team) -> None:
    def read(typed: str) -> list[str]:
        names = [] if fold(typed) == "none" else typed.split(",")
        if len(names) > len(team.players):
            raise ValueError(f"{team} has {count(len(team.players), 'player')}, not {len(names)}.")
        return [name.strip() and tidy_name(name, "player") for name in names]

    ctx.aside(", ".join(f"#{player.number} {player.position}" for player in team.players))
    prompt = "Their names, in that order, with commas between?"
    names = ctx.ask_text("names", prompt, read, team, default="none")
    for player, name in zip(team.players, names, strict=False):
        player.name = name or player.name


def enrol(ctx: Context, roster: TeamFile) -> Team:
    """Put a team in the league, with nothing yet to its name."""
    where = roster.where
    name, coach = free_name(ctx, roster.name, where), tidy_name(roster.coach, "coach", where)
    team_list = ctx.rules.team_list(roster.team_list, where)
    if team_list.name not in ctx.rules.open_lists:
        choices = listed(ctx.rules.open_lists, "or")
        message = f"No team of this league can be founded on {team_list.name}."
        ctx.refuse("list_not_playable", message, f"Choose {choices}.", where)
    ctx.require(misspelt_items(ctx))
    # One spelling for each coach, since rules and `pending` group by coach.
    coaches = {fold(one.name): one.name for one in ctx.league.coaches()}
    team = Team(
        id=ctx.new_id("team", fold(name)),
        name=name,
        coach=coaches.get(fold(coach), coach),
        team_list=team_list.name,
        founded=ctx.league.season.number,
    )
    team.joined = today_for(ctx, f"team/{team.id}", "joined")
    if not ctx.league.names:
        ctx.league.season.began = today_for(ctx, "season/1", "began")
    execution_of(ctx).registrar.enrol(team)
    ctx.involve(team)
    ctx.heading(f"{team} ({team.team_list}), coached by {team.coach}")
    return team


def _found_all(ctx: Context, rosters: list[TeamFile], guided: bool = False) -> dict[str, Any]:
    ctx.fix_occasion(*(fold(roster.name) for roster in rosters))
    teams, job = [], execution_of(ctx).job
    if consents := execution_of(ctx).consents:
        consents.what = f"wants to enter {listed(roster.name for roster in rosters)}"
        consents.approval |= consents.coach.newcomer or ctx.rules.settings.coaches.approve_teams
        consents.details = partial(_as_asked, rosters)
        for roster in rosters:
            roster.coach = _present_name(ctx, roster.coach)
    job.waived += [
        Waiver("cannot_afford", one.why) for one in job.waived if one.code == "over_budget"
    ]
    try:
        with ctx.gathering():
            for roster in rosters:
                with ctx.noting():
                    teams.append(_found(ctx, roster, guided))
    except Refused as refused:
        # Leave out what only follows from another fault.
        echoes = {"over_budget": "cannot_afford", "unknown_position": "too_few_players"}
        echoed = [echoes.get(code) for code in refused.codes]
        raise Refused(reason for reason in refused.reasons if reason.code not in echoed) from None
    for coach in coach_book(ctx).coaches:
        coach.newcomer &= not any(map(coach.runs, teams))
    return suggest_next(ctx, teams)


def _present_name(ctx: Context, coach: str) -> str:
    """A coach may be renamed while his team waits for approval."""
    then = execution_of(ctx).job.actor
    return ctx.actor.name if ctx.actor and then and fold(coach) == fold(then.name) else coach


def _as_asked(rosters: list[TeamFile]) -> Iterator[str]:
    for roster in rosters:
        squad = Counter(one.position for one in roster.players for _ in range(one.count))
        yield f"{roster.team_list}: {listed(f'{n} {name}' for name, n in squad.items())}"
        if bought := [f"{key.replace('_', ' ')} {n}" for key, n in roster.buy.items() if n]:
            yield f"With {listed(bought)}"


def suggest_next(ctx: Context, teams: list[Team]) -> dict[str, Any]:
    ctx.suggest("team show", team=teams[0].name)
    if ctx.league.season.legs:
        ctx.say("The fixtures were drawn without this team.")
        for id in ctx.league.season.gone:
            if id not in ctx.league.season.successors:
                ctx.suggest("team replace", old=ctx.league.names[id], new=teams[0].name)
        ctx.suggest("schedule", redraw=True)
    elif len(active := ctx.league.teams()) > 1:
        ctx.suggest("match start", teams=[active[0].name, active[-1].name])
        ctx.suggest("schedule")
    return {"id": teams[0].id, "ids": [team.id for team in teams], "name": teams[0].name}


def open_treasury(ctx: Context, founding: Founding) -> None:
    """The team gets its starting cash."""
    cash = ctx.call(income.starting_cash, founding.team)
    ctx.pay(cash.total, "starting cash", to=founding.team)
    ctx.say(
        "Starting cash: "
        f"{ctx.working(cash) if len(cash.lines) > 1 or cash.dropped else ctx.money(cash.total)}"
    )


def give_free_assets(ctx: Context, founding: Founding) -> None:
    """The team gets whatever the league gives every new team."""
    for key, number in free_assets(ctx, founding.team).items():
        if number:
            founding.team.gain(key, number)
            ctx.say(f"Free: {ctx.item(founding.team, key).name} {number}")


def choose_roster(ctx: Context, founding: Founding) -> None:
    """Without a team file, the coach takes a suggested roster or makes his own."""
    if not founding.guided:
        return
    team, roster = founding.team, founding.roster
    suggest_roster(ctx, team, roster)
    suggested = {recruit.position: recruit.count for recruit in roster.players}
    parts = [f"{number} {name}" for name, number in suggested.items()]
    parts += [f"{ctx.item(team, key).name} {number}" for key, number in roster.buy.items()]
    if parts and ctx.confirm(
        "suggested roster", f"Start with {listed(parts)}?", team, default=True
    ):
        return

    left = team.treasury

    def how_many(what: Position | Item, usual: int) -> int:
        nonlocal left
        each = ctx.price(Purchase(team, what, founding=True)).total
        limit = HIGHEST_NUMBER if what.limit is None else what.limit
        limit -= sum(player.position == what.name for player in team.players)
        limit -= team.has(what.key) if isinstance(what, Item) else 0
        most = min(limit, left // each) if each > 0 else limit
        prompt = f"How many: {what.name} at {ctx.money(each)}? (0-{most}; {ctx.money(left)} left)"
        number = ctx.ask_number("how many", prompt, range(most + 1), team, what.name, usual)
        left -= number * each
        return number

    positions = sorted(ctx.rules.team_list(team.team_list).positions, key=lambda p: -p.cost)
    for one in positions:
        profile = " ".join(
            f"{heading(key)} {value}" for key, value in ctx.rules.written(one.stats).items()
        )
        ctx.aside(", ".join(filter(None, (f"{one.name}: {profile}", *one.skills))))
    wanted = {p.name: how_many(p, suggested.get(p.name, 0)) for p in positions}
    roster.players = [Recruit(name, count=number) for name, number in wanted.items() if number]
    for_sale = [item for item in ctx.items(team).values() if item.cost]
    roster.buy = {item.key: how_many(item, roster.buy.get(item.key, 0)) for item in for_sale}


def buy_items(ctx: Context, founding: Founding) -> None:
    """The team pays for everything that is not a player."""
    team, where = founding.team, within(founding.roster.where, "buy")
    for name, number in founding.roster.buy.items():
        with ctx.noting():
            if number:
                item = ctx.item(team, name, where)
                buy(ctx, Purchase(team, item, number, founding=True), where=where)


def numbered(ctx: Context, founding: Founding) -> Iterator[tuple[Recruit, int]]:
    """Each player of the file with his shirt number, worked out as the last one joins."""
    team, recruits = founding.team, founding.roster.players
    if sum(recruit.count for recruit in recruits) > HIGHEST_NUMBER:
        message = f"No roster can hold over {HIGHEST_NUMBER} players."
        ctx.refuse("too_many_players", message, "Check each `count`.", founding.roster.where)
    kept = {r.number + offset for r in recruits if r.number for offset in range(r.count)}
    kept.update(ctx.call(rosters.reserved_numbers, team))
    for recruit in recruits:
        if recruit.name is not None and recruit.count > 1:
            message = f"{recruit.count} players cannot share a name."
            ctx.require([Objection("bad_value", message, fix="Give each an entry.")], recruit.where)
            continue
        if (recruit.number or 0) + recruit.count - 1 > HIGHEST_NUMBER:
            message = f"Shirt numbers stop at {HIGHEST_NUMBER}."
            ctx.require(
                [Objection("bad_value", message, fix="Start from a lower `number`.")], recruit.where
            )
            continue
        for offset in range(recruit.count):
            taken = kept | {player.number for player in team.players}
            free = min(set(range(1, len(taken) + 2)) - taken)
            yield recruit, recruit.number + offset if recruit.number else free


def hire_players(ctx: Context, founding: Founding) -> None:
    """The team pays for its players."""
    team = founding.team
    reserved = ctx.call(rosters.reserved_numbers, team)
    for recruit, number in numbered(ctx, founding):
        with ctx.noting():
            if number in reserved:  # given another, he might take that of one further down
                message = f"The number {number} is reserved."
                ctx.refuse(
                    "number_taken", message, "Choose another.", recruit.where, waivable=False
                )
            position = ctx.position(team, recruit.position, recruit.from_list, recruit.where)
            purchase = Purchase(team, position, founding=True)
            player = hire(ctx, purchase, name=recruit.name, number=number, where=recruit.where)
            founding.entries[player] = recruit


def check_roster(ctx: Context, founding: Founding) -> None:
    """The finished roster is checked."""
    team, where = founding.team, founding.roster.where
    if team.treasury < 0:
        cash = sum(payment.amount for payment in ctx.league.ledger(team) if payment.amount > 0)
        cost, over = ctx.money(cash - team.treasury), ctx.money(-team.treasury)
        message = f"{team} costs {cost} and has {ctx.money(cash)}."
        ctx.require([Objection("over_budget", message, fix=f"Spend {over} less.")], where)
    ctx.require(ctx.call(rosters.check_roster, team), where)
    sum_up(ctx, team)


def sum_up(ctx: Context, team: Team) -> None:
    if not ctx.watched:
        return
    positions = [player.position for player in team.players]
    squad = listed(f"{positions.count(name)} {name}" for name in dict.fromkeys(positions))
    ctx.say(f"{count(len(positions), 'player')}: {squad}")
    owned = [f"{i.name} {team.has(key)}" for key, i in ctx.items(team).items() if team.has(key)]
    rating = f"{ctx.rules.terms.rating} {ctx.team_rating(team).total}"
    ctx.say(", ".join([*owned, f"Treasury {ctx.money(team.treasury)}", rating]))


STEPS = (
    Step("new_team", "treasury", open_treasury),
    Step("new_team", "free_assets", give_free_assets),
    Step("new_team", "roster", choose_roster),
    Step("new_team", "purchases", buy_items),
    Step("new_team", "players", hire_players),
    Step("new_team", "roster_check", check_roster),
)


@define
class NewTeam(Action):
    """Found a team by answering questions. With --auto it gets a sensible roster."""

    command = "team new"
    example = '"Ashford Anvils" --list Dwarf --coach Ann'
    in_person: ClassVar = {"names": True}

    name: str
    team_list: Annotated[str | None, Flag("--list"), OPEN_LISTS] = None
    """The team list that it is drawn from."""
    coach: str | None = None
    """Who coaches it."""
    names: bool = False
    """Ask for the players' names. At a terminal it always does."""

    def open_to(self, view: View, coach: Coach) -> bool:
        return fold(self.coach or coach.name) == fold(coach.name)

    def run(self, ctx: Context) -> dict[str, Any]:
        name = free_name(ctx, self.name)
        if ctx.actor:
            self.coach = _present_name(ctx, self.coach or ctx.actor.name)
        playable = ctx.rules.open_lists
        team_list = self.team_list or ctx.ask("team list", f"Which list is {name} from?", playable)
        coach = self.coach or ctx.ask_text(
            "coach", f"Who coaches {name}?", lambda typed: tidy_name(typed, "coach"), default=name
        )
        return _found_all(ctx, [TeamFile(name, coach, team_list)], guided=True)


@define
class AddTeams(Action):
    """Enter teams from team files: all of them, or if any is refused, none."""

    command = "team add"

    teams: TeamFiles

    def open_to(self, view: View, coach: Coach) -> bool:
        return all(fold(team.coach) == fold(coach.name) for team in self.teams)

    def run(self, ctx: Context) -> dict[str, Any]:
        if not self.teams:
            raise refusal("no_teams", "Name at least one team file.")
        return _found_all(ctx, self.teams)
