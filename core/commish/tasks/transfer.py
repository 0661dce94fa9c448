"""The commands that carry a whole league to a file and back."""

from pathlib import Path
from typing import Annotated

from attrs import define

from commish.competitions.pages import ShowStandings
from commish.display.pages import Page
from commish.formats.fields import Argument
from commish.formats.words import count, fold, listed
from commish.journal.imported_settings import AS_EXPORTED
from commish.journal.transfer import back_up_league, export_league, import_league
from commish.loading.finder import installed
from commish.rulebook.pages import CheckRules
from commish.tasks.session import Session, Task, suggested

_DRY_RUN = "That was a dry run. Nothing was written."


@define
class Export(Task):
    """Write the whole league to one file of JSON Lines.

    The file holds the dice seed: keep it from the coaches.
    """

    command = "export"
    example = "backup.jsonl"
    standalone = True

    file: Path

    def perform(self, session: Session) -> Page:
        entries, imported = export_league(session.directory, self.file, session.dry_run)
        local = list(imported.left_out)
        page = Page(
            {"id": str(self.file), "entries": entries, "holds_seed": True, "local_plugins": local}
        )
        done = f"The league is in {self.file}, with its {count(entries, 'entry', 'entries')}."
        page.blocks.append(_DRY_RUN if session.dry_run else done)
        page.blocks.append("An export holds the dice seed: whoever reads it can foresee the rolls.")
        if local:
            page.blocks.append(f"It holds no code. Keep your own copy of {listed(local)}.")
        return page


@define
class Import(Task):
    """Make a league in a folder from a file that `export` wrote.

    It brings no code with it, and names the plugins that you must put back.
    """

    command = "import"
    example = "backup.jsonl my-league"
    standalone = True

    file: Path
    folder: Annotated[Path, Argument("DIR")]

    def perform(self, session: Session) -> Page:
        folder = session.directory / self.folder
        entries, imported = import_league(session.path(self.file), folder, session.dry_run)
        here = set(map(fold, installed()))
        absent = [rule for rule in imported.rules if fold(rule) not in here]
        data = {"id": str(folder), "entries": entries, "local_plugins": list(imported.left_out)}
        page = Page(data | {"not_installed": absent, "moved_tables": imported.moved})
        done = f"The league is in {folder}, with its {count(entries, 'entry', 'entries')}."
        page.blocks.append(_DRY_RUN if session.dry_run else done)
        for rule, key in imported.left_out.items():
            page.blocks.append(f"The local plugin {rule} was taken out of `{key}`.")
        if imported.left_out:
            page.blocks.append(
                "An export holds no code, and the league plays without those rules until you put "
                "them back yourself: copy in each file that you trust, and name it in league.toml. "
                f"{AS_EXPORTED} has the old league.toml, with their options."
            )
        for table, path in imported.moved.items():
            page.blocks.append(
                f"The file of the table {table} is now {path}, in the league's folder."
            )
        if absent:
            page.blocks.append(f"Install {listed(absent)}: the league will not open until you do.")
        if not session.dry_run:
            session.directory, page.next = folder, [suggested(CheckRules), suggested(ShowStandings)]
        return page


@define
class Backup(Task):
    """Write a sound copy of league.db, even while other commands are running.

    To go back to it, put it in league.db's place. It holds the dice seed: keep it from the coaches.
    """

    command = "backup"
    example = "october.db"
    standalone = True

    file: Path

    def perform(self, session: Session) -> Page:
        back_up_league(session.directory, self.file, session.dry_run)
        done = _DRY_RUN if session.dry_run else f"The league is copied to {self.file}."
        return Page({"id": str(self.file), "holds_seed": True}, [done])
