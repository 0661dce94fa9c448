"""Unamended, the past must come out as it did, or new code would rewrite it unasked."""

from collections.abc import Iterator
from itertools import zip_longest

from commish.engine.chance import NeedsAnswer
from commish.errors import Refused
from commish.journal.corrections.comparing import same_effect
from commish.journal.corrections.replay import Replay
from commish.journal.journal import Journal
from commish.model.journal import Entry
from commish.model.state import watching_state

_MOST_LINES = 3


def difference_in(journal: Journal, replay: Replay, old: Entry, first: bool) -> Iterator[str]:
    """Run an entry again as it is, and say how it differs.

    After the `first` that does, nearly all leave other figures behind. Only those that also tell
    another story are worth naming.
    """
    title, added = f"Entry {old.id} ({old.summary})", len(replay.added)
    replay.timeline.move_to(old)
    try:
        with watching_state() as opened:
            replay.run(old)
    except (Refused, NeedsAnswer) as stopped:
        why = stopped.question.problem if isinstance(stopped, NeedsAnswer) else str(stopped)
        yield f"{title} would not hold. {replay.timeline.named(why)}"
        return
    new, more = replay.reruns.get(old.id), replay.added[added:]
    if new:
        # An entry from before a rule began to record such a figure is held to it all the same.
        known = {draw.key for draw in old.draws}
        old.draws += [draw for draw in new.draws if draw.kind == "id" and draw.key not in known]
        old.waived += [one for one in new.waived if one not in old.waived]
    if new is None:
        yield f"{title} would not arise."
    elif more or not (
        journal.changed_alike(old.id, new.id)
        or same_effect(journal.changes(old.id), journal.changes(new.id), opened)
    ):
        was = [told.text for told in old.story]
        now = [told.text for entry in (new, *more) for told in entry.story]
        pairs = zip_longest([t for t in was if t not in now], [t for t in now if t not in was])
        lines = [
            f"\n    {when}: {text}"
            for pair in list(pairs)[:_MOST_LINES]
            for when, text in zip(("was", "now"), pair, strict=True)
            if text
        ]
        if lines or first:
            yield f"{title} would come out differently{':' if lines else '.'}{''.join(lines)}"
