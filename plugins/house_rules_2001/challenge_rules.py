"""What a challenge is, who may issue one, and when it lapses."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from attrs import Factory, define

from commish import Context, Objection, Season, Team, View, hookimpl, listed, objections_to_meeting
from house_rules_2001.options import Options
from house_rules_2001.teams import free_to_retire, same_coach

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


def teams_of(view: View, challenge: Challenge) -> tuple[Team, Team]:
    return view.league.team(challenge.challenger), view.league.team(challenge.opponent)


def to_the_minute(view: View, moment: datetime) -> str:
    """By the clock as it will stand then, since it may have changed by an hour."""
    return f"{view.local(moment):%Y-%m-%d %H:%M}"


def objections_to_playing(view: View, team: Team, opponent: Team) -> Iterator[Objection]:
    if team is opponent:
        yield Objection("bad_teams", "A team cannot play itself.")
    elif retired := next((one for one in (team, opponent) if one.retired is not None), None):
        yield Objection("team_retired", f"{retired} has retired.")
    elif view.league.season.phase != "regular":
        yield Objection("season_closed", "Challenges are for the regular season.")
    else:
        # A drawn fixture between one coach's teams can be forfeited, but is nothing to challenge for.
        yield from list(same_coach(view, [team, opponent])) or objections_to_meeting(
            view, team, opponent
        )


def obstacles_to(view: View, challenge: Challenge) -> list[Objection]:
    """What has come between its teams since it was issued."""
    return list(objections_to_playing(view, *teams_of(view, challenge)))


def objections_to_challenge(view: View, team: Team, opponent: Team) -> Iterator[Objection]:
    options = view.options(Options)
    yield from objections_to_playing(view, team, opponent)
    made = [c for c in challenges(view) if (c.challenger, c.challenged) == (team.id, opponent.id)]
    if sum(one.spent for one in made) >= options.challenges_per_opponent:
        message = f"{team} has challenged {opponent} this season already."
        yield Objection("already_challenged", message)
    ours, theirs = view.team_rating(team).total, view.team_rating(opponent).total
    mighty = (ours if options.gap_waived_for == "challenger" else theirs) >= options.gap_waived_from
    if ours - theirs >= options.rating_gap and not mighty:
        message = (
            f"{opponent} is rated {theirs}, which is {ours - theirs} below {team}. "
            f"A challenger may be {options.rating_gap - 1} ahead at most."
        )
        yield Objection("rating_gap", message)


def _unanswered(view: View) -> list[Challenge]:
    in_force = view.options(Options).challenges
    return [one for one in challenges(view) if one.status == "open" and in_force]


def overdue(view: View) -> list[Challenge]:
    return [one for one in _unanswered(view) if view.now > one.deadline]


def to_answer(view: View, team: Team) -> list[Challenge]:
    theirs = (one for one in _unanswered(view) if one.challenged == team.id)
    return [one for one in theirs if not obstacles_to(view, one)]


def lapse(ctx: Context, challenge: Challenge, why: str) -> None:
    challenge.status = "lapsed"
    ctx.say(f"Challenge {challenge.id} lapses, with no penalty: {why}")


def _forfeits_due(view: View, due: list[Challenge]) -> Iterator[Objection]:
    for one in due:
        if not obstacles_to(view, one):
            challenger, opponent = teams_of(view, one)
            message = f"{opponent} did not answer challenge {one.id}, from {challenger}, in time."
            fix = (
                "Run `commish challenge expire` to record the forfeit, or "
                f"`commish challenge withdraw {one.id}` to let it go."
            )
            yield Objection("challenge_overdue", message, fix=fix)


@hookimpl(codes=["challenge_overdue"])
def check_closing(view: View) -> Iterator[Objection]:
    return _forfeits_due(view, overdue(view))


@hookimpl(codes=["challenge_overdue"])
def check_retirement(view: View, team: Team) -> Iterator[Objection]:
    owed = [one for one in overdue(view) if one.opponent == team.id]
    return _forfeits_due(view, [] if free_to_retire(view, team) else owed)


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    for one in challenges(ctx):
        if one.status in LIVE and team.id in (one.challenger, one.opponent):
            lapse(ctx, one, f"{team} has retired.")


@hookimpl
def season_ended(ctx: Context, season: Season) -> None:
    for challenge in season.state(Challenges).all:
        if challenge.status in LIVE:
            challenge.status = "lapsed"
            ctx.say(f"Expires: challenge {challenge.id}.")
    options = ctx.options(Options)
    in_force = {
        "who has challenged whom": options.challenges,
        "the count of meetings": options.rematches,
        "each coach's retirements": options.teams,
    }
    if resets := [what for what, on in in_force.items() if on]:
        ctx.say(f"Resets: {listed(resets)}.")


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    for one in to_answer(view, team):
        challenger, due = view.league.names[one.challenger], to_the_minute(view, one.deadline)
        yield f"Must answer challenge {one.id}, from {challenger}, by {due}."
