"""The `challenge` commands, from issue to answer."""

from datetime import datetime, timedelta
from typing import Annotated, Any, ClassVar

from attrs import define, evolve

from commish import (
    Action,
    Between,
    Coach,
    Context,
    Match,
    Objection,
    OneOf,
    Query,
    Refused,
    Reserved,
    StartMatch,
    TeamRef,
    View,
    between_matches,
    forfeit,
    hookimpl,
)
from house_rules_2001.challenge_list import ListChallenges
from house_rules_2001.challenge_rules import (
    LIVE,
    Challenge,
    Status,
    challenges,
    lapse,
    objections_to_challenge,
    objections_to_playing,
    obstacles_to,
    overdue,
    teams_of,
    to_the_minute,
)
from house_rules_2001.options import Options
from house_rules_2001.sections import require


def _require_playable(ctx: Context, challenge: Challenge) -> None:
    fix = f"To drop it, run `commish challenge withdraw {challenge.id}`."
    ctx.require(evolve(one, fix=f"{one.fix} {fix}".strip()) for one in obstacles_to(ctx, challenge))


@define
class Issue(Action):
    """The first team challenges the second. Teams may also just agree to play."""

    command = "challenge issue"
    example = '"Ashford Anvils" "Brine Rats"'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    opponent: TeamRef

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "challenges")
        team, opponent = ctx.league.team(self.team), ctx.league.team(self.opponent)
        ctx.require(objections_to_challenge(ctx, team, opponent))
        deadline = ctx.now + timedelta(hours=ctx.options(Options).response_hours)
        id = ctx.next_number("challenge")
        challenges(ctx).append(Challenge(id, team.id, opponent.id, ctx.now, deadline, opponent.id))
        due = to_the_minute(ctx, deadline)
        ctx.say(f"Challenge {id}: {team} challenge {opponent}, who must answer by {due}.")
        for answer in (Accept, Forfeit, Substitute):
            ctx.suggest(answer.command, id=id)
        return {"id": id, "deadline": deadline}


@define
class _About(Action):
    id: Annotated[
        int, OneOf(lambda view, _: [str(c.id) for c in challenges(view) if c.status in LIVE])
    ]
    """The challenge's number, from `commish challenge list`."""

    whose: ClassVar[str] = "opponent"
    """The side of the challenge whose coach may do this."""

    def open_to(self, view: View, coach: Coach) -> bool:
        found = (one for one in challenges(view) if one.id == self.id)
        return all(coach.runs(view.league.team(getattr(one, self.whose))) for one in found)

    def challenge(self, ctx: Context, *statuses: str) -> Challenge:
        require(ctx, "challenges")
        found = next((one for one in challenges(ctx) if one.id == self.id), None)
        fix = "See `commish challenge list`."
        if found is None:
            ctx.refuse("unknown_challenge", f"There is no challenge {self.id} this season.", fix)
        if found.status not in statuses:
            fate = "has lapsed" if found.status == "lapsed" else f"was {found.status} already"
            ctx.refuse("challenge_closed", f"Challenge {self.id} {fate}.", fix, waivable=False)
        return found


def _in_time(ctx: Context, challenge: Challenge, answered: str | None) -> None:
    try:
        moment = datetime.fromisoformat(answered) if answered else ctx.now
        moment = moment if moment.tzinfo else datetime.fromisoformat(ctx.local(moment).isoformat())
    except (ValueError, OverflowError, OSError):
        message = f'--answered "{answered}" is not a time.'
        ctx.refuse("bad_value", message, "Write it like 2001-10-31T19:30.")
    # Times are shown and typed to the minute.
    if answered and not challenge.issued.replace(second=0, microsecond=0) <= moment <= ctx.now:
        issued = to_the_minute(ctx, challenge.issued)
        message = f"--answered must be after the challenge, at {issued}, and not in the future."
        ctx.refuse("bad_value", message)
    if moment > challenge.deadline:
        fix = (
            "If it came in time, say when with --answered. If not, run `commish challenge extend "
            f"{challenge.id}` to allow longer, or `commish challenge expire` to record the forfeit."
        )
        ctx.refuse(
            "too_late", f"The answer was due by {to_the_minute(ctx, challenge.deadline)}.", fix
        )


def _agreed(ctx: Context, challenge: Challenge, status: Status, when: str) -> None:
    challenge.status, challenge.when = status, " ".join(when.split())
    teams = [team.name for team in teams_of(ctx, challenge)]
    time = f", {challenge.when}" if when else ""
    ctx.say(f"Challenge {challenge.id}: {teams[0]} will play {teams[1]}{time}.")
    ctx.suggest(StartMatch(teams))


@define
class Accept(_About):
    """The challenged coach agrees to play."""

    command = "challenge accept"
    example = '3 --at "Thursday, 8 pm"'
    consent = "none"

    at: str = ""
    """The time that they agreed on."""
    answered: Annotated[str | None, Reserved()] = None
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
    answered: Annotated[str | None, Reserved()] = None
    """When he answered, if you are entering it late."""

    def run(self, ctx: Context) -> None:
        challenge, team = self.challenge(ctx, "open"), ctx.league.team(self.team)
        _in_time(ctx, challenge, self.answered)
        objections = list(objections_to_playing(ctx, ctx.league.team(challenge.challenger), team))
        if team.shares_coach(ctx.league.team(challenge.challenged)):
            message = f"{team.coach} was challenged, so the substitute must be another coach's."
            objections.append(Objection("same_coach", message))
        ctx.require(objections)
        challenge.opponent = team.id
        _agreed(ctx, challenge, "substituted", self.at)


def _give_up(ctx: Context, challenge: Challenge) -> None:
    challenge.status = "forfeited"
    forfeit(ctx, ctx.league.team(challenge.opponent), ctx.league.team(challenge.challenger))


@define
class Forfeit(_About):
    """The challenged team, or its substitute, forfeits."""

    command = "challenge forfeit"
    example = "3"
    consent = "none"

    def run(self, ctx: Context) -> None:
        challenge = self.challenge(ctx, *LIVE)
        _require_playable(ctx, challenge)
        _give_up(ctx, challenge)


@define
class Withdraw(_About):
    """The challenger takes it back. He may issue it again, unless a substitute was found."""

    command = "challenge withdraw"
    example = "3"
    whose = "challenger"
    consent = "none"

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
    whose = "challenger"
    consent = "none"

    hours: Annotated[int, Between(1, 9999)] = 24
    """How much longer; from now, if the time is up."""

    def run(self, ctx: Context) -> None:
        challenge = self.challenge(ctx, "open")
        challenge.deadline = max(challenge.deadline, ctx.now) + timedelta(hours=self.hours)
        due = to_the_minute(ctx, challenge.deadline)
        ctx.say(f"Challenge {self.id} must now be answered by {due}.")


@define
class Expire(Action):
    """Record a forfeit for every challenge that was not answered in time."""

    command = "challenge expire"

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "challenges")
        ctx.fix_occasion()
        forfeited = []
        for challenge in overdue(ctx):
            teams = teams_of(ctx, challenge)
            if obstacles := obstacles_to(ctx, challenge):
                lapse(ctx, challenge, obstacles[0].message)
                continue
            try:
                for team in teams:
                    between_matches(ctx, team)
                ctx.involve(*teams)
            except Refused as refused:
                ctx.say(f"Challenge {challenge.id} has to wait: {refused}")
                continue
            due = to_the_minute(ctx, challenge.deadline)
            ctx.say(f"Challenge {challenge.id} was not answered by {due}.")
            _give_up(ctx, challenge)
            forfeited.append(challenge.id)
        if not ctx.story:
            ctx.say("No challenge is overdue.")
        return {"forfeited": forfeited}


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [Issue, Accept, Substitute, Forfeit, Withdraw, Extend, Expire, ListChallenges]


def _settle(ctx: Context, match: Match, among: list[Challenge]) -> None:
    pair = {side.team for side in match.sides}
    live = (one for one in among if one.status in LIVE)
    theirs = [one for one in live if {one.challenger, one.opponent} == pair]
    if theirs and match.stage == "regular":
        first = min(theirs, key=lambda one: one.status == "open")
        first.status = "forfeited" if match.status == "forfeited" else "played"
        ctx.say(f"That settles challenge {first.id}.")


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    if not isinstance(ctx.action, Forfeit | Expire):
        _settle(ctx, match, challenges(ctx))


@hookimpl
def result_imported(ctx: Context, match: Match) -> None:
    if not ctx.rules.predate("0.3.0"):
        # A game from before the challenge is no answer to it.
        _settle(ctx, match, [one for one in challenges(ctx) if one.issued.date() <= match.played])
