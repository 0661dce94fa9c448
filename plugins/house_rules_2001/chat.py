"""What the league's chat is told of the challenges."""

from collections.abc import Iterator

from commish import News, View, hookimpl
from house_rules_2001.challenge_rules import LIVE, challenges, teams_of, to_the_minute


@hookimpl
def news(view: View) -> Iterator[News]:
    for one in challenges(view):
        challenger, opponent = teams_of(view, one)
        # The number of a challenge that was undone is given to the next.
        key = f"challenge/{one.id}/{one.challenger}/{one.challenged}"
        due = to_the_minute(view, one.deadline)
        if one.status == "open":
            state = f"{opponent.id} {due}"
            text = (
                f"Challenge {one.id}: {challenger} challenge {opponent}, who must answer by {due}."
            )
            yield News(key, "challenges", text, state=state)
            text = f"{opponent} must answer challenge {one.id}, from {challenger}, by {due}."
            # A reminder that comes with the challenge itself is none.
            if view.now - one.issued >= one.deadline - view.now:
                yield News(f"{key}/due", "deadlines", text, state=state, due=one.deadline)
        elif one.status != "played":  # which its result tells
            when = f", to be played {one.when}" if one.when and one.status in LIVE else ""
            text = f"Challenge {one.id}, {challenger} v {opponent}: {one.status}{when}."
            over = one.status not in LIVE
            yield News(key, "challenges", text, state=f"{opponent.id} {one.status}", over=over)
