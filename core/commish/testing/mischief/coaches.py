"""What a mischievous coach thinks of next."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from commish.competitions.fixtures import open_fixtures
from commish.competitions.scheduling import DrawSchedule
from commish.display.forms import Field
from commish.engine.actions import Action
from commish.engine.rules import Rules, composition_of
from commish.engine.view import View
from commish.errors import Refused
from commish.formats.team_files import TeamFile
from commish.hooks import income, setup
from commish.league import League
from commish.loading.keys import PLACES
from commish.matches.actions import ForfeitMatch, StartMatch
from commish.matches.finishing import FinishMatch
from commish.matches.past_results import ImportResults
from commish.model.journal import Question
from commish.model.seasons import Fixture
from commish.model.teams import Team
from commish.teams.adjust import Adjust
from commish.teams.adjustments import adjustments_for
from commish.teams.adoption import AdoptTeams
from commish.teams.founding import AddTeams, NewTeam
from commish.teams.settings import suggest_roster
from commish.testing.mischief.moves import ANSWER, CANCEL, UNDO, VOID, Move
from commish.testing.mischief.values import Draws, Values

_COACHES = ("Ann", "Bo", "Cas", "Dee", "Eli", "ann")
_MOST_FIXTURES = 30
_TRIES_AT_A_WAY_ROUND = 8
_FIGURES = ("+1", "-1", "0", "2", "6", "+20", "yes")


def commands_to_try(rules: Rules) -> list[str]:
    """All that people can type, and the adoption of a team, which they type another way."""
    return [
        name for name, (_, cls) in rules.commands.items() if not cls.hidden or cls is AdoptTeams
    ]


class Coaches:
    """One run's. They are keen on a few commands and keys, since a gap takes several tries to find."""

    def __init__(self, draw: Draws, league: League, turn: int) -> None:
        """`turn` says which command they are keenest on, so that enough runs come to them all."""
        self._draw, self._league, self._day = draw, league, 0
        self._composition, rules = composition_of(league.rules), league.rules
        self._commands = commands_to_try(rules)
        actions = [name for name in self._commands if issubclass(rules.commands[name][1], Action)]
        ours = {plugin.name for plugin in rules.plugins if plugin.bundled}
        strange = [name for name in actions if rules.commands[name][0] not in ours]
        keenest = actions[turn % len(actions)]
        self._keen_on = [*draw.some_of(strange, 4), *[keenest] * draw.one_of((3, 12))]
        self._keen_on += draw.some_of(actions, draw.below(3))
        # A command's relatives set the scene for it, as `challenge issue` does for an answer.
        group = self._keen_on[0].split()[0]
        self._keen_on += draw.some_of((n for n in actions if n.split()[0] == group), 3)
        self._sparing = draw.one_in(2)
        self._favourites = set[str]() if self._sparing else self._pick_favourites(ours)
        self._lists = self._pick_lists()
        self._matches_in = draw.one_of((6, 2, 12))
        self._first_offered: dict[tuple[str, str], list[Any]] = {}
        self._made: list[Move] = []
        self._thwarted: list[Move] = []
        self._schemed_against: set[frozenset[str]] = set()
        self._scheming, self._try_again, self._held_up = 0, False, False

    def learn(self, move: Move, refused: Refused | None) -> None:
        """What worked is worth varying, and what a rule forbade calls for a way round."""
        self._held_up = refused is not None and "team_busy" in refused.codes
        if move.command not in self._keen_on or self._held_up:
            return
        if refused is None:
            retried = self._thwarted and move.fields == self._thwarted[-1].fields
            self._made.append(move)
            self._try_again = bool(self._scheming) and not retried
        elif all(reason.waivable for reason in refused.reasons) and not self._scheming:
            self._thwarted.append(move)
            if self._made and frozenset(refused.codes) not in self._schemed_against:
                self._schemed_against.add(frozenset(refused.codes))
                self._scheming = _TRIES_AT_A_WAY_ROUND

    def _pick_lists(self) -> list[str]:
        """Mostly such as can take each other's players."""
        draw, lists = self._draw, self._league.rules.open_lists
        team = Team(id="", name="", coach="", team_list=draw.one_of(lists))
        with self._league.view() as view:
            kin = sorted({one.team_list for one in view.positions(team)}.intersection(lists))
        others = draw.some_of(lists if draw.one_in(3) or not kin else kin, draw.one_of((1, 1, 2)))
        return [team.team_list, *others]

    def _pick_favourites(self, ours: set[str]) -> set[str]:
        rules, composition = self._league.rules, self._composition
        forms = [composition.form(rules.commands[name][1]) for name in self._keen_on]
        options = [one.name for form in forms for one in (*form.fields, *form.added)]
        keys = [one.name for place in PLACES for one in composition.keys.added(place)]
        strange = [
            one.name
            for plugin, declared in rules.declared(setup.keys)
            for one in composition.keys.added(declared.place)
            if plugin not in ours and one.owner is declared.fields
        ]
        liked = self._draw.some_of(options, len(options) // 3) + self._draw.some_of(keys, 2)
        return {*liked, *self._draw.some_of(strange, 2)}

    def opening(self) -> Iterator[Move]:
        """A few teams, some of them rich or under one coach, and perhaps a schedule."""
        draw = self._draw
        for place, name in enumerate("ABCDE"[: draw.one_of((4, 3, 5))]):
            team_list = self._lists[place % len(self._lists)]
            yield self._move(NewTeam, name=name, team_list=team_list, coach=_COACHES[place])
        with self._league.view() as view:
            teams = view.league.teams()
            windfalls = [view.call(income.starting_cash, team).total // 2 for team in teams]
        if not draw.one_in(3):
            for team, cash in zip(teams, windfalls, strict=True):
                yield self._adjust(team, [f"treasury=+{cash}"])
        if teams and draw.one_in(3):
            yield self._adjust(teams[-1], ["coach=ann"])
        if draw.one_in(2):
            yield self._move(DrawSchedule, legs=draw.one_of((2, 1, 3)))

    def next_move(self) -> Move:
        draw = self._draw
        if (jobs := self._league.pending()) and not draw.one_in(5):
            place = draw.below(len(jobs))
            return self._answer(place, jobs[place].question)
        self._day += draw.one_in(12) * 2
        with self._league.view(Move("", day=self._day).now) as view:
            values = Values(draw, view, self._favourites, self._first_offered, self._sparing)
            started = view.league.started_matches()
            if started and (self._held_up or draw.one_in(4)):
                move = self._play(values)
            elif self._scheming or self._try_again:
                return self._scheme(values)
            elif draw.one_in(self._matches_in):
                move = self._play(values)
            elif draw.one_in(40):
                move = Move(draw.one_of((UNDO, VOID)), {"back": 1 + draw.below(8)}, day=self._day)
            elif self._made and self._thwarted and draw.one_in(5):
                move = evolve(draw.one_of(self._thwarted[-6:]), day=self._day)
            elif self._made and draw.one_in(2):
                move = self._vary(values, draw.one_of(self._made[-4:]))
            else:
                name = draw.one_of(self._commands if draw.one_in(4) else self._keen_on)
                move = Move(name, self._fields(values, name), day=self._day)
        return evolve(move, auto=not draw.one_in(4))

    def _scheme(self, values: Values) -> Move:
        """Change what the last moves brought about, and then try the forbidden thing again."""
        if self._try_again:
            self._try_again = False
            return evolve(self._thwarted[-1], auto=True, day=self._day)
        self._scheming -= 1
        return self._vary(values, self._draw.one_of(self._made[-2:]), afresh=True)

    def ending(self) -> Iterator[Move]:
        """Each team plays, for what that sets off. Then the fixtures are settled, in any order."""
        with self._league.view() as view:
            names = [team.name for team in view.league.teams()]
        for pair in zip(names, names[1:] + names[:1], strict=True):
            yield self._move(FinishMatch, report={"teams": [{"name": n, "score": 1} for n in pair]})
        for _ in range(_MOST_FIXTURES):
            with self._league.view(Move("", day=self._day).now) as view:
                if not (fixtures := _to_play(view)):
                    return
                fixture = self._draw.one_of(fixtures)
                team, other = (view.league.names[id] for id in fixture.teams)
            which = {"competition": fixture.competition} if fixture.competition else {}
            yield self._move(ForfeitMatch, team=team, opponent=other, **which)

    def _move(self, cls: type[Action], **fields: Any) -> Move:
        return Move(self._composition.name_of(cls), fields, day=self._day)

    def _adjust(self, team: Team, changes: list[str]) -> Move:
        return self._move(Adjust, team=team.name, changes=changes, why="mischief")

    def _answer(self, place: int, question: Question | None) -> Move:
        draw, value = self._draw, None
        if question and question.choices:
            value = draw.one_of(question.choices).label
        elif question and question.low is not None and question.high is not None:
            value = str(min(question.high, question.low + draw.one_of((0, 1, 2, 999_999_999))))
        if draw.one_in(12):
            return Move(CANCEL, {"job": place}, day=self._day)
        fields = {"job": place} | ({} if value is None else {"value": value})
        return Move(ANSWER, fields, value is None or draw.one_in(3), self._day)

    def _vary(self, values: Values, move: Move, afresh: bool = False) -> Move:
        """What has worked once: for a neighbour, or with some of it drawn again, or the other way."""
        draw, fields = self._draw, dict(move.fields)
        if not afresh and draw.one_in(2):
            step = draw.one_of((1, -1))
            return evolve(move, fields=_next_to(fields, step), day=self._day)
        form = self._composition.form(self._league.rules.commands[move.command][1])
        described = [one for one in (*form.fields, *form.added) if not one.file]
        teams = [f.name for f in described if f.kind == "team" and not f.many and f.name in fields]
        if draw.one_in(2):
            fields |= dict(zip(teams, [fields[name] for name in reversed(teams)], strict=True))
        everyone = {team.name: team for team in values.view.league.teams(retired=True)}
        values.by_field = {n: everyone[fields[n]] for n in teams if fields[n] in everyone}
        values.named = list(values.by_field.values())
        others = [one for one in described if one.name not in teams]
        given = draw.some_of((one for one in others if not one.required), 2)
        for one in others:
            if afresh:
                fields[one.name] = values.value(one) if one.required or one in given else None
            elif draw.one_in(2 if one.name in fields else 3):
                fields[one.name] = values.value(one)
        return Move(move.command, {k: v for k, v in fields.items() if v is not None}, day=self._day)

    def _play(self, values: Values) -> Move:
        """Get on with the season, though not in its order."""
        draw, view = self._draw, values.view
        if started := view.league.started_matches():
            return self._move(FinishMatch, report=self._report(values, draw.one_of(started).teams))
        if fixtures := _to_play(view):
            teams = draw.some_of(map(view.league.team, draw.one_of(fixtures).teams), 2)
        else:
            teams = draw.some_of(view.league.teams(), 2)
        names, way = [team.name for team in teams], draw.below(3)
        if way == 0 and len(names) == 2:
            return self._move(ForfeitMatch, team=names[0], opponent=names[1])
        if way == 1:
            values.named = teams
            options = values.fill(self._composition.form(StartMatch).added)
            return self._move(StartMatch, teams=names, **options)
        return self._move(FinishMatch, report=self._report(values, teams))

    def _fields(self, values: Values, name: str) -> dict[str, Any]:
        cls = self._league.rules.commands[name][1]
        special: dict[type, Callable[[Values], dict[str, Any]]] = {
            NewTeam: self._new_team,
            AddTeams: lambda values: {"teams": [self._team_file(values, existing=False)]},
            AdoptTeams: lambda values: {"teams": [self._team_file(values, existing=True)]},
            Adjust: self._adjustment,
            ImportResults: self._past_result,
        }
        if cls in special:
            return special[cls](values)
        form = self._composition.form(cls)
        if cls is FinishMatch and not self._draw.one_in(3):
            teams = self._draw.some_of(values.view.league.teams(), 2)
            return {"report": self._report(values, teams)}
        return values.fill(one for one in (*form.fields, *form.added) if not one.file)

    def _keys(self, values: Values, place: str, *but: str) -> dict[str, Any]:
        form = self._composition.keys.form(place)
        return values.fill((f for f in (*form.fields, *form.added) if f.key not in but), True)

    def _report(self, values: Values, teams: list[Team]) -> dict[str, Any]:
        draw, parts = self._draw, []
        for team in teams:
            values.named = [team]
            part = {"name": team.name, "score": draw.below(4)}
            part |= self._keys(values, "report.team", "name", "score", "players")
            players = draw.some_of(team.players, draw.one_of((0, 1, 1, 2, 9)))
            keys = [self._keys(values, "report.player", "number") for _ in players[:2]]
            lines = [{"number": one.number} | draw.one_of(keys) for one in players]
            parts.append(part | ({"players": lines} if lines else {}))
        values.named = []
        return {"teams": parts} | (self._keys(values, "report", "teams") if draw.one_in(3) else {})

    def _new_team(self, values: Values) -> dict[str, Any]:
        name, draw = f"Team {len(values.view.league.names) + 1}", self._draw
        return {"name": name, "team_list": draw.one_of(self._lists), "coach": draw.one_of(_COACHES)}

    def _team_file(self, values: Values, existing: bool) -> dict[str, Any]:
        """A sensible roster, and then somebody who may have no business on it."""
        view, roster = values.view, TeamFile(**self._new_team(values))
        team = Team(id="", name=roster.name, coach=roster.coach, team_list=roster.team_list)
        team.treasury = view.call(income.starting_cash, team).total
        suggest_roster(view, team, roster)
        players: list[dict[str, Any]] = [
            {"position": one.position, "count": one.count}
            | ({"from": one.from_list} if one.from_list else {})
            for one in roster.players
        ]
        values.named = [team]
        for _ in range(self._draw.below(3)):
            players.append(self._keys(values, "team.player", "name", "number"))
        file: dict[str, Any] = {
            "name": team.name,
            "coach": team.coach,
            "list": team.team_list,
            "players": players,
        }
        file |= {"buy": dict(roster.buy if existing else self._draw.some_of(roster.buy.items(), 2))}
        return file | values.fill(self._composition.keys.added("team"), True)

    def _adjustment(self, values: Values) -> dict[str, Any]:
        draw, team = self._draw, values.team()
        if team is None:
            return {}
        player = draw.one_of(team.players) if team.players and not draw.one_in(3) else None
        key = draw.one_of(list(adjustments_for(values.view, team, player)))
        value = draw.one_of(_COACHES if key == "coach" else _FIGURES)
        fields = self._adjust(team, [f"{key}={value}"]).fields
        return fields | ({"player": player.number} if player else {})

    def _past_result(self, values: Values) -> dict[str, Any]:
        [results] = [one for one in self._composition.form(ImportResults).fields if one.file]
        sides = [team.name for team in self._draw.some_of(values.view.league.teams(), 2)]
        described: list[Field] = [one for one in results.parts if one.kind != "text"]
        row = {"home_score": 0, "away_score": 0} | values.fill(described, True)
        return {"results": [dict(zip(("home", "away"), sides, strict=False)) | row]}


def _to_play(view: View) -> list[Fixture]:
    return [fixture for one in view.league.competitions() for fixture in open_fixtures(view, one)]


def _next_to(value: Any, step: int) -> Any:
    """Neighbours are often alike, as the players in two shirts are."""
    if isinstance(value, dict):
        return {key: _next_to(one, step) for key, one in value.items()}
    if isinstance(value, list):
        return [_next_to(one, step) for one in value]
    if type(value) is int or (isinstance(value, str) and value.isdecimal()):
        return type(value)(max(0, int(value) + step))
    return value
