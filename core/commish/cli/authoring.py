"""The commands for whoever writes a plugin."""

import click

from commish.cli.faces import usual_rules
from commish.cli.session import Session, quoted_path
from commish.model.pages import Page


@click.command("new", epilog="plugin new pay_day")
@click.argument("name")
@click.pass_obj
def new_plugin(session: Session, name: str) -> None:
    """Write a plugin package in ./NAME, with options, a working rule and its tests."""
    from commish import scaffold

    name, folder, files = scaffold.plan(name, session.directory, usual_rules()[0])
    if not session.dry_run:
        scaffold.write(files)
    page = Page({"id": str(folder), "name": name, "files": [str(path) for path in files]})
    page.blocks += [
        "That was a dry run. It would write:" if session.dry_run else "Written:",
        "\n".join(f"  {path}" for path in files),
        f'Install and test it:  cd {quoted_path(folder)} && pip install -e ".[test]" && pytest',
        f'Then add "{name}" to `rules` in league.toml.',
    ]
    session.show(page)
