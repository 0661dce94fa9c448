"""How coaches who cannot be asked use challenges, and what a simulation reports of them."""

from collections.abc import Iterator
from random import Random

from commish import Action, Measure, Rules, Team, View, hookimpl
from house_rules_2001.challenge_rules import challenges, objections_to_challenge, overdue, to_answer
from house_rules_2001.challenges import Accept, Expire, Forfeit, Issue
from house_rules_2001.options import Options

# A forfeit never pays, so this stands for the coach who cannot find the time.
FORFEITS = 0.03


def _next_visitor(view: View, team: Team) -> str | None:
    """The other team of its next fixture, if this one is named first and so is asked first."""
    season = view.league.season.number
    played = sum(result.stage == "regular" for result in view.league.results(season, team))
    for pairs in view.league.schedule(season).rounds:
        for pair in pairs:
            if team.id in pair and len(pair) == 2:
                if not played:
                    return pair[1] if pair[0] == team.id else None
                played -= 1
    return None


@hookimpl
def coach_move(view: View, team: Team, rng: Random) -> Action | None:
    options = view.options(Options)
    if not options.challenges or view.league.match_of(team):
        return None
    if view.league.season.phase != "regular":
        return None
    for one in to_answer(view, team):
        if view.now <= one.deadline:
            free = not view.league.match_of(view.league.team(one.challenger))
            return Forfeit(one.id) if free and rng.random() < FORFEITS else Accept(one.id)
    own = [one for one in challenges(view) if team.id in (one.challenger, one.opponent)]
    # One a day, or a coach who has just forfeited would at once challenge next week's opponent.
    if own and view.now <= own[-1].deadline:
        return None
    visitor = _next_visitor(view, team)
    made = sum(one.challenged == visitor and one.spent for one in own)
    if visitor is None or made >= options.challenges_per_opponent:
        return None
    if any(objections_to_challenge(view, team, view.league.team(visitor))):
        return None
    return Issue(team.id, visitor)


@hookimpl
def commissioner_move(view: View) -> Action | None:
    return Expire() if overdue(view) and not view.league.started_matches() else None


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    teams, results = len(view.league.teams()), view.league.results(view.league.season)
    forfeits = sum(result.forfeited for result in results)
    yield Measure("Challenges a team", len(challenges(view)) / teams if teams else None)
    yield Measure("Matches forfeited", forfeits / len(results) if results else None, "share")


@hookimpl
def assumptions(rules: Rules) -> str | None:
    if not rules.options(Options).challenges:
        return None
    return (
        "The team named first in a fixture challenges the other, where the rules let it. "
        f"{FORFEITS:.0%} of challenges are forfeited, and the rest accepted. None is withdrawn, "
        "extended or passed to a substitute."
    )
