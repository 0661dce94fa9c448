"""The commands that look at the journal."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import define

from commish.display.pages import Grid, Page, Story
from commish.errors import Objection, Refused
from commish.formats.fields import Argument, Between
from commish.formats.words import count
from commish.journal.corrections.plans import draw_names
from commish.model.journal import Entry
from commish.model.state import to_plain
from commish.tasks.session import Session, Task

_PAGE = 200


@define
class ShowLog(Task):
    """List the journal, or show one entry with every die and answer."""

    command = "log"
    for_coaches = True
    example = "--last 50"

    entry: Annotated[int | None, Argument("ENTRY")] = None
    last: Annotated[int, Between(1, 10**9)] | None = None
    """How many of the latest entries. The default is 200, or with --json all."""

    def perform(self, session: Session) -> Page:
        if self.entry is not None:
            return _one(session.league.entry(self.entry))
        entries = session.league.log(self.last or (None if session.json else _PAGE))
        rows = [
            [
                one.id,
                f"{one.time:%Y-%m-%d %H:%M}",
                one.action,
                one.summary,
                ", ".join(_marks(one, before)),
            ]
            for before, one in zip([*entries[:1], *entries], entries, strict=False)
            if not one.replaced_by  # it is elsewhere, as it now stands
        ]
        grid = Grid(["Entry", "Time", "Action", "What", "Notes"], rows)
        data = [_plain(one) for one in entries] if session.json else None
        page = Page(data, [grid if rows else "The journal is empty."])
        if entries and entries[0].id > 1 and not self.last:
            page.blocks.append(
                f"These are the latest {_PAGE}. For all, add --last {entries[-1].id}."
            )
        return page


def _marks(entry: Entry, before: Entry) -> Iterator[str]:
    marks = {
        f"by {entry.actor and entry.actor.name}": entry.actor and not entry.cause,
        "corrected": entry.amended,
        f"was {entry.origin}": entry.origin,
        f"undone by {entry.undone_by}": entry.undone_by,
        f"follows {entry.cause}": entry.cause,
        "comes to nothing": entry.lapsed,
        "typed-in dice": entry.table_dice,
        "rules changed": entry.rules != before.rules,
    }
    yield from (mark for mark, holds in marks.items() if holds)
    yield from (f"waived {one.code}: {one.why}" for one in entry.waived)


def _plain(entry: Entry) -> dict[str, Any]:
    status = "replaced" if entry.replaced_by else "undone" if entry.undone_by else "stands"
    actor, story = (
        entry.actor.name if entry.actor else "commissioner",
        [t.text for t in entry.story],
    )
    return dict(to_plain(entry), status=status, story=story, actor=actor)


def _one(entry: Entry) -> Page:
    undone = f", undone by entry {entry.undone_by}" if entry.undone_by else ""
    if entry.replaced_by:
        undone = f", which now stands as entry {entry.replaced_by}"
    title = f"Entry {entry.id}: {entry.action}, {entry.time:%Y-%m-%d %H:%M}{undone}"
    page = Page(_plain(entry), [title, Story(entry.story)])
    drawn = [
        [
            name,
            draw.shown,
            "typed in" if draw.typed else "default" if draw.kind == "answer" else "Commish",
        ]
        for name, (_, draw) in draw_names([entry]).items()
    ]
    if drawn:
        page.blocks.append(Grid(["Key", "Dice and answers", "From"], drawn))
    return page


@define
class Verify(Task):
    """Check that the journal, the teams, the ledger and the results all agree."""

    command = "verify"

    def perform(self, session: Session) -> Page:
        if faults := session.league.verify():
            fix = "Put league.db back from a copy."
            raise Refused(Objection("damaged_journal", fault, fix=fix) for fault in faults)
        entries = sum(entry.id for entry in session.league.log(1))
        return Page(
            {"entries": entries}, [f"All is well: {count(entries, 'entry', 'entries')} checked."]
        )
