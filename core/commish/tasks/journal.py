"""The commands that look at the journal."""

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


@define
class ShowLog(Task):
    """List the journal, or show one entry with every die and answer."""

    command = "log"
    example = "--last 50"

    entry: Annotated[int | None, Argument("ENTRY")] = None
    last: Annotated[int, Between(1, 10**9)] | None = None
    """Only the latest entries."""

    def perform(self, session: Session) -> Page:
        if self.entry is not None:
            return _one(session.league.entry(self.entry))
        entries = session.league.log(self.last)
        rows, rerun = [], {one.origin for one in entries if one.stands}
        for before, one in zip([*entries[:1], *entries], entries, strict=False):
            if one.undone_by and (one.origin or one.id) in rerun:
                continue  # it is further down, as it now stands
            marks = {
                f"was {one.origin}": one.origin,
                f"undone by {one.undone_by}": one.undone_by,
                f"follows {one.cause}": one.cause,
                "typed-in dice": one.table_dice,
                "rules changed": one.rules != before.rules,
            }
            notes = ", ".join(mark for mark, holds in marks.items() if holds)
            rows.append([one.id, f"{one.time:%Y-%m-%d %H:%M}", one.action, one.summary, notes])
        grid = Grid(["Entry", "Time", "Action", "What", "Notes"], rows)
        return Page([_plain(one) for one in entries], [grid if rows else "The journal is empty."])


def _plain(entry: Entry) -> dict[str, Any]:
    return dict(to_plain(entry), story=[told.text for told in entry.story])


def _one(entry: Entry) -> Page:
    undone = f", undone by entry {entry.undone_by}" if entry.undone_by else ""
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
