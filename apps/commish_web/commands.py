"""The commands that write the league's web site, and serve it."""

from pathlib import Path
from typing import Annotated

from attrs import define

from commish import Argument, Page, count, hookimpl
from commish.tasks.session import Session, Task
from commish_web.folder import write_site
from commish_web.serve.tasks import Invite, IssueToken, Revoke, Serve


@define
class Publish(Task):
    """Write the league's web site and its sheets to print.

    Open it from the folder, or copy the folder to any static host. Publishing again replaces
    only the files that Commish wrote.
    """

    command = "publish"
    example = "site"

    folder: Annotated[Path, Argument("DIR")]

    def perform(self, session: Session) -> Page:
        from commish_web.site import build  # which brings Jinja and pygal

        folder, files = session.directory / self.folder, build(session.league, session.now)
        write_site(files, folder, session.directory, session.dry_run)
        index, pages = folder / "index.html", sum(name.endswith(".html") for name in files)
        told = (
            f"That was a dry run. It would write {count(pages, 'page')} in {folder}."
            if session.dry_run
            else f"The web site has {count(pages, 'page')}. Open {index.resolve().as_uri()}"
        )
        return Page({"id": str(folder), "index": str(index), "pages": pages}, [told])


@hookimpl
def commands() -> list[type[Task]]:
    return [Publish, Serve, Invite, IssueToken, Revoke]
