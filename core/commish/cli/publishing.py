"""The command that writes the league's web site."""

from pathlib import Path

import click

from commish.cli.session import Session
from commish.model.pages import Page
from commish.model.words import count


def write_site(session: Session, folder: Path) -> Page:
    from commish.site import build
    from commish.site.folder import write

    files = build(session.league, session.now)
    write(files, folder, session.directory, session.dry_run)
    index, pages = folder / "index.html", sum(name.endswith(".html") for name in files)
    told = (
        f"That was a dry run. It would write {count(pages, 'page')} in {folder}."
        if session.dry_run
        else f"The web site has {count(pages, 'page')}. Open {index.resolve().as_uri()}"
    )
    return Page({"id": str(folder), "index": str(index), "pages": pages}, [told])


@click.command(epilog="publish site")
@click.argument("folder", metavar="DIR", type=Path)
@click.pass_obj
def publish(session: Session, folder: Path) -> None:
    """Write the league's web site and its sheets to print.

    Open it from the folder, or copy the folder to any static host. Publishing again replaces
    only the files that Commish wrote.
    """
    session.show(write_site(session, session.directory / folder))
