"""Challenges, from issue to answer."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from attrs import Factory, define, evolve

from commish import (
    Action,
    Argument,
    Between,
    Context,
    Grid,
    Match,
    Objection,
    Page,
    Query,
    Refused,
    Season,
    Team,
    TeamRef,
    View,
    between_matches,
    forfeit,
    hookimpl,
    listed,
    objections_to_meeting,
    quoted,
)
from house_rules_2001.options import Options
from house_rules_2001.sections import require
from house_rules_2001.teams import one_coach

Status = Literal["open", "accepted", "substituted", "played", "forfeited", "withdrawn", "lapsed"]
LIVE = ("open", "accepted", "substituted")


@define
class Challenge:
    id: int
    challenger: str
    challenged: str
    issued: datetime
    deadline: datetime
    opponent: str
    """Who is to play the challenger: the challenged team, or its substitute."""
    status: Status = "open"
    when: str = ""

    @property
    def spent(self) -> bool:
        """Withdrawing gives it back only until a substitute is found, or he could be dodged."""
        if self.status == "withdrawn":
            return self.opponent != self.challenged
        return self.status != "lapsed"


@define
class Challenges:
    """One season's."""

    all: list[Challenge] = Factory(list)


def challenges(view: View) -> list[Challenge]:
    return view.league.season.state(Challenges).all


def _time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"


def _unable(view: View, team: Team, opponent: Team) -> Iterator[Objection]:
    if team is opponent:
        yield Objection("bad_teams", "A team cannot play itself.")
    elif retired := next((one for one in (team, opponent) if one.retired is not None), None):
        yield Objection("team_retired", f"{retired} has retired.")
    elif view.league.season.phase != "regular":
        yield Objection("season_closed", "Challenges are for the regular season.")
    else:
        yield from objections_to_meeting(view, team, opponent)


def _obstacles(view: View, challenge: Challenge) -> list[Objection]:
    """What has come between its teams since it was issued."""
    teams = map(view.league.team, (challenge.challenger, challenge.opponent))
    return list(_unable(view, *teams))


def _require_playable(ctx: Context, challenge: Challenge) -> None:
    if obstacles := _obstacles(ctx, challenge):
        fix = f"To drop it, run `commish challenge withdraw {challenge.id}`."
        ctx.require(evolve(one, message=f"{one.message} {fix}") for one in obstacles)


def objections_to_challenge(view: View, team: Team, opponent: Team) -> Iterator[Objection]:
    options = view.options(Options)
    yield from _unable(view, team, opponent)
    made = [c for c in challenges(view) if (c.challenger, c.challenged) == (team.id, opponent.id)]
    if sum(one.spent for one in made) >= options.challenges_per_opponent:
        yield Objection(
            "already_challenged", f"{team} has challenged {opponent} this season already."
        )
    ours, theirs = view.team_rating(team).total, view.team_rating(opponent).total
    mighty = (ours if options.gap_waived_for == "challenger" else theirs) >= options.gap_waived_from
    if ours - theirs >= options.rating_gap and not mighty:
        message = (
            f"{opponent} is rated {theirs}, which is {ours - theirs} below {team}. "
            f"A challenger may be {options.rating_gap - 1} ahead at most."
        )
        yield Objection("rating_gap", message)


@define
class Issue(Action):
    """The first team challenges the second. Teams may also just agree to play."""

    command = "challenge issue"
    example = '"Ashford Anvils" "Brine Rats"'

    team: TeamRef
    opponent: TeamRef

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "challenges")
        team, opponent = ctx.league.team(self.team), ctx.league.team(self.opponent)
        ctx.require(list(objections_to_challenge(ctx, team, opponent)))
        deadline = ctx.now + timedelta(hours=ctx.options(Options).response_hours)
        id = ctx.next_number("challenge")
        challenges(ctx).append(Challenge(id, team.id, opponent.id, ctx.now, deadline, opponent.id))
        ctx.say(
            f"Challenge {id}: {team} challenge {opponent}, who must answer by {_time(deadline)}."
        )
        for answer in (f"accept {id}", f"forfeit {id}", f"substitute {id} TEAM"):
            ctx.suggest(f"challenge {answer}")
        return {"id": id, "deadline": deadline}


@define
class _About(Action):
    id: int
    """The challenge's number, from `commish challenge list`."""

    def challenge(self, ctx: Context, *statuses: str) -> Challenge:
        require(ctx, "challenges")
        found = next((one for one in challenges(ctx) if one.id == self.id), None)
        if found is None:
            ctx.refuse(
                "unknown_challenge",
                f"There is no challenge {self.id} this season. See `commish challenge list`.",
            )
        if found.status not in statuses:
            fate = "has lapsed" if found.status == "lapsed" else f"was {found.status} already"
            ctx.refuse(
                "challenge_closed", f"Challenge {self.id} {fate}. See `commish challenge list`."
            )
        return found


def _in_time(ctx: Context, challenge: Challenge, answered: str | None) -> None:
    try:
        moment = datetime.fromisoformat(answered) if answered else ctx.now
    except ValueError:
        ctx.refuse(
            "bad_value", f'--answered "{answered}" is not a time. Write it like 2001-10-31T19:30.'
        )
    moment = moment if moment.tzinfo else moment.replace(tzinfo=ctx.now.tzinfo)
    # Times are shown and typed to the minute.
    if answered and not challenge.issued.replace(second=0, microsecond=0) <= moment <= ctx.now:
        ctx.refuse(
            "bad_value",
            f"--answered must be after the challenge, at {_time(challenge.issued)}, "
            "and not in the future.",
        )
    if moment > challenge.deadline:
        ctx.refuse(
            "too_late",
            f"The answer was due by {_time(challenge.deadline)}. If it came in time, say when with "
            f"--answered. If not, run `commish challenge extend {challenge.id}` to allow longer, "
            "or `commish challenge expire` to record the forfeit.",
        )


def _agreed(ctx: Context, challenge: Challenge, status: Status, when: str) -> None:
    challenge.status, challenge.when = status, " ".join(when.split())
    teams = [ctx.league.names[id] for id in (challenge.challenger, challenge.opponent)]
    ctx.say(
        f"Challenge {challenge.id}: {teams[0]} will play {teams[1]}{f', {challenge.when}' * bool(when)}."
    )
    ctx.suggest("match start " + " ".join(map(quoted, teams)))


@define
class Accept(_About):
    """The challenged coach agrees to play."""

    command = "challenge accept"
    example = '3 --at "Thursday, 8 pm"'

    at: str = ""
    """The time that they agreed on."""
    answered: str | None = None
    """When he answered, if you are entering it late."""

    def run(self, ctx: Context) -> None:
        challenge = self.challenge(ctx, "open")
        _require_playable(ctx, challenge)
        _in_time(ctx, challenge, self.answered)
        _agreed(ctx, challenge, "accepted", self.at)


@define
class Substitute(_About):
    """Another coach's team takes the challenge on. It is then used up."""

    command = "challenge substitute"
    example = '3 "Cinder Hill Crows"'

    team: TeamRef
    at: str = ""
    """The time that they agreed on."""
    answered: str | None = None
    """When he answered, if you are entering it late."""

    def run(self, ctx: Context) -> None:
        challenge, team = self.challenge(ctx, "open"), ctx.league.team(self.team)
        _in_time(ctx, challenge, self.answered)
        objections = list(_unable(ctx, ctx.league.team(challenge.challenger), team))
        if one_coach(team, ctx.league.team(challenge.challenged)):
            message = f"{team.coach} was challenged, so the substitute must be another coach's."
            objections.append(Objection("same_coach", message))
        ctx.require(objections)
        challenge.opponent = team.id
        _agreed(ctx, challenge, "substituted", self.at)


def _lapse(ctx: Context, challenge: Challenge, why: str) -> None:
    challenge.status = "lapsed"
    ctx.say(f"Challenge {challenge.id} lapses, with no penalty: {why}")


def _give_up(ctx: Context, challenge: Challenge) -> None:
    challenge.status = "forfeited"
    forfeit(ctx, ctx.league.team(challenge.opponent), ctx.league.team(challenge.challenger))


@define
class Forfeit(_About):
    """The challenged team, or its substitute, forfeits."""

    command = "challenge forfeit"
    example = "3"

    def run(self, ctx: Context) -> None:
        challenge = self.challenge(ctx, *LIVE)
        _require_playable(ctx, challenge)
        _give_up(ctx, challenge)


@define
class Withdraw(_About):
    """The challenger takes it back. He may issue it again, unless a substitute was found."""

    command = "challenge withdraw"
    example = "3"

    def run(self, ctx: Context) -> None:
        challenge = self.challenge(ctx, *LIVE)
        challenge.status = "withdrawn"
        ctx.say(f"Challenge {self.id} is withdrawn.")
        if challenge.spent:
            ctx.say("It stays used up, because a substitute was found.")


@define
class Extend(_About):
    """Give the challenged coach longer to answer."""

    command = "challenge extend"
    example = "3 --hours 48"

    hours: Annotated[int, Between(1, 9999)] = 24
    """How much longer; from now, if the time is up."""

    def run(self, ctx: Context) -> None:
        challenge = self.challenge(ctx, "open")
        challenge.deadline = max(challenge.deadline, ctx.now) + timedelta(hours=self.hours)
        ctx.say(f"Challenge {self.id} must now be answered by {_time(challenge.deadline)}.")


def _unanswered(view: View) -> list[Challenge]:
    in_force = view.options(Options).challenges
    return [one for one in challenges(view) if one.status == "open" and in_force]


def overdue(view: View) -> list[Challenge]:
    return [one for one in _unanswered(view) if view.now > one.deadline]


def to_answer(view: View, team: Team) -> list[Challenge]:
    theirs = (one for one in _unanswered(view) if one.challenged == team.id)
    return [one for one in theirs if not _obstacles(view, one)]


@define
class Expire(Action):
    """Record a forfeit for every challenge that was not answered in time."""

    command = "challenge expire"

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "challenges")
        ctx.fix_occasion()
        forfeited = []
        for challenge in overdue(ctx):
            teams = [ctx.league.team(id) for id in (challenge.challenger, challenge.opponent)]
            if obstacles := _obstacles(ctx, challenge):
                _lapse(ctx, challenge, obstacles[0].message)
                continue
            try:
                for team in teams:
                    between_matches(ctx, team)
                ctx.involve(*teams)
            except Refused as refused:
                ctx.say(f"Challenge {challenge.id} has to wait: {refused}")
                continue
            ctx.say(f"Challenge {challenge.id} was not answered by {_time(challenge.deadline)}.")
            _give_up(ctx, challenge)
            forfeited.append(challenge.id)
        if not ctx.story:
            ctx.say("No challenge is overdue.")
        return {"forfeited": forfeited}


@define
class ListChallenges(Query):
    """Show this season's challenges, and who may challenge whom."""

    command = "challenge list"
    example = '"Brine Rats"'

    team: Annotated[str | None, Argument("TEAM")] = None

    def show(self, view: View) -> Page:
        names, teams = view.league.names, view.league.teams()
        only = [view.league.team(self.team)] if self.team else teams
        late = overdue(view)
        issued: list[dict[str, Any]] = [
            {
                "id": one.id,
                "challenger": names[one.challenger],
                "challenged": names[one.challenged],
                "opponent": names[one.opponent],
            }
            | {
                "status": "overdue" if one in late else one.status,
                "deadline": one.deadline,
                "when": one.when,
            }
            for one in challenges(view)
            if not self.team or only[0].id in (one.challenger, one.challenged, one.opponent)
        ]
        pairs: list[dict[str, Any]] = []
        for team in only if view.options(Options).challenges else ():
            for other in (other for other in teams if other is not team):
                why = [
                    objection.message for objection in objections_to_challenge(view, team, other)
                ]
                pairs.append(
                    {"team": team.name, "opponent": other.name, "allowed": not why, "reasons": why}
                )
        page = Page(
            {"challenges": issued, "may_challenge": pairs}, next=["challenge expire"] * bool(late)
        )
        rows = [
            [
                c["id"],
                f"{c['challenger']} v {c['opponent']}",
                c["status"],
                _time(c["deadline"]),
                c["when"],
            ]
            for c in issued
        ]
        page.blocks.append(
            Grid(["#", "Challenge", "Status", "Answer by", "To be played"], rows)
            if rows
            else "No challenges yet."
        )
        rows = [
            [p["team"], p["opponent"], "yes" if p["allowed"] else "no", " ".join(p["reasons"])]
            for p in pairs
        ]
        page.blocks += [Grid(["Team", "Opponent", "May challenge", "Why not"], rows)] * bool(rows)
        return page


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [Issue, Accept, Substitute, Forfeit, Withdraw, Extend, Expire, ListChallenges]


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    pair = {side.team for side in match.sides}
    theirs = [
        one
        for one in challenges(ctx)
        if one.status in LIVE and {one.challenger, one.opponent} == pair
    ]
    if theirs and match.stage == "regular" and not isinstance(ctx.action, Forfeit | Expire):
        first = min(theirs, key=lambda one: one.status == "open")
        first.status = "forfeited" if match.status == "forfeited" else "played"
        ctx.say(f"That settles challenge {first.id}.")


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    for one in challenges(ctx):
        if one.status in LIVE and team.id in (one.challenger, one.opponent):
            _lapse(ctx, one, f"{team} has retired.")


@hookimpl
def season_ended(ctx: Context, season: Season) -> None:
    for challenge in season.state(Challenges).all:
        if challenge.status in LIVE:
            challenge.status = "lapsed"
            ctx.say(f"Expires: challenge {challenge.id}.")
    options = ctx.options(Options)
    resets = ["who has challenged whom"] * options.challenges
    resets += ["the count of meetings"] * options.rematches
    resets += ["each coach's retirements"] * options.teams
    if resets:
        ctx.say(f"Resets: {listed(resets)}.")


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    for one in to_answer(view, team):
        yield (
            f"Must answer challenge {one.id}, "
            f"from {view.league.names[one.challenger]}, by {_time(one.deadline)}."
        )
