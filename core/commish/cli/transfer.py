"""The commands that carry a whole league to a file and back."""

from pathlib import Path

import click

from commish.cli.session import Session
from commish.engine.entry_points import installed
from commish.model.pages import Page
from commish.model.words import count, fold, listed

_DRY_RUN = "That was a dry run. Nothing was written."


@click.command("export", epilog="export backup.jsonl")
@click.argument("file", type=Path)
@click.pass_obj
def export(session: Session, file: Path) -> None:
    """Write the whole league to one file of JSON Lines.

    The file holds the dice seed: keep it from the coaches.
    """
    from commish.league.transfer import export_league

    entries, arrival = export_league(session.directory, file, session.dry_run)
    local = list(arrival.left_out)
    page = Page({"id": str(file), "entries": entries, "holds_seed": True, "local_plugins": local})
    done = f"The league is in {file}, with its {count(entries, 'entry', 'entries')}."
    page.blocks.append(_DRY_RUN if session.dry_run else done)
    page.blocks.append("An export holds the dice seed: whoever reads it can foresee the rolls.")
    if local:
        page.blocks.append(f"It holds no code. Keep your own copy of {listed(local)}.")
    session.show(page)


@click.command("import", epilog="import backup.jsonl my-league")
@click.argument("file")
@click.argument("folder", metavar="DIR", type=Path)
@click.pass_obj
def import_(session: Session, file: str, folder: Path) -> None:
    """Make a league in a folder from a file that `export` wrote.

    It brings no code with it, and names the plugins that you must put back.
    """
    from commish.league.arrival import AS_EXPORTED
    from commish.league.transfer import import_league

    folder = session.directory / folder
    entries, arrival = import_league(session.path(file), folder, session.dry_run)
    here = set(map(fold, installed()))
    absent = [rule for rule in arrival.rules if fold(rule) not in here]
    data = {"id": str(folder), "entries": entries, "local_plugins": list(arrival.left_out)}
    page = Page(data | {"not_installed": absent, "moved_tables": arrival.moved})
    done = f"The league is in {folder}, with its {count(entries, 'entry', 'entries')}."
    page.blocks.append(_DRY_RUN if session.dry_run else done)
    for rule, key in arrival.left_out.items():
        page.blocks.append(f"The local plugin {rule} was taken out of `{key}`.")
    if arrival.left_out:
        page.blocks.append(
            "An export holds no code, and the league plays without those rules until you put "
            "them back yourself: copy in each file that you trust, and name it in league.toml. "
            f"{AS_EXPORTED} has the old league.toml, with their options."
        )
    for table, path in arrival.moved.items():
        page.blocks.append(f"The file of the table {table} is now {path}, in the league's folder.")
    if absent:
        page.blocks.append(f"Install {listed(absent)}: the league will not open until you do.")
    if not session.dry_run:
        session.directory, page.next = folder, ["rules check", "standings"]
    session.show(page)
