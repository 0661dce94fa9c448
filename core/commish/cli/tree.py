"""The tree of commands: the core's, and those of the league's plugins, each built on demand."""

import inspect
from typing import Any

import click

from commish.cli import authoring, faces, journal, options, publishing, simulating, transfer
from commish.cli.session import Session
from commish.engine.actions import Action, Command, Query
from commish.league.builtin import COMMANDS
from commish.model.fields import fields_of, help_of
from commish.model.strict import structure
from commish.model.words import nearest
from commish.version import __version__

_ABOUT = {
    "": "Run a Blood Bowl league under the rules that it chose.",
    "rules": "See what is installed and what is in force.",
    "team": "Found teams, look at them, and hire, fire and buy.",
    "match": "Start, finish and look at matches.",
    "plugin": "Start a plugin of your own.",
    "season": "Hold the play-offs, and move on to the next season.",
}
_EXAMPLES = {"": "init my-league --rules RULE_SET", "rules": "rules check"}
_FOOT = "-C DIR, --json, --auto, --dry-run, --dice and --now work here too: see `commish --help`."
_CODES = "Exit codes: 0 done, 1 refused, 2 wrong usage, 3 waiting for an answer."

Known = click.Command | type[Command]


def _epilog(example: str, foot: str = _FOOT) -> str:
    return f"\b\nExample:\n  commish {example}\n\n{foot}"


class Tree(click.Group):
    def __init__(self, prefix: str) -> None:
        example = _EXAMPLES.get(prefix, f"{prefix} COMMAND --help")
        super().__init__(
            prefix or "commish",
            params=options.shared(hidden=bool(prefix)),
            help=_ABOUT.get(prefix),
            epilog=_epilog(example, _FOOT if prefix else _CODES),
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )
        self._prefix = f"{prefix} " if prefix else ""

    def _known(self, ctx: click.Context, plugins: bool, listing: bool = False) -> dict[str, Known]:
        classes: list[type[Command]] = list(COMMANDS)
        if plugins and (league := ctx.obj.league_if_any(listing)):
            with league.rules.blaming():
                classes = [cls for _, cls in league.rules.commands.values()]
        known: dict[str, Known] = {cls.command: cls for cls in classes if not cls.hidden}
        known |= faces.COMMANDS | journal.COMMANDS | authoring.COMMANDS
        known |= transfer.COMMANDS | publishing.COMMANDS | simulating.COMMANDS
        size = len(self._prefix)
        return {name[size:]: one for name, one in known.items() if name.startswith(self._prefix)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({name.split()[0] for name in self._known(ctx, plugins=True, listing=True)})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for plugins in (False, True):
            known = self._known(ctx, plugins)
            if found := known.get(cmd_name):
                return _dress(found) if isinstance(found, click.Command) else _build(found, ctx.obj)
            if below := [name for name in known if name.startswith(f"{cmd_name} ")]:
                tree = Tree(self._prefix + cmd_name)
                tree.help = tree.help or ", ".join(name.split()[1] for name in below)
                return tree
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None:
            near = nearest(args[0], self.list_commands(ctx))
            advice = f' Did you mean "{near}"?' if near else ""
            if not advice and ctx.obj.league_if_any() is None:
                advice = " A rule set's own commands exist only in a league's folder."
            ctx.fail(f'There is no command "{self._prefix}{args[0]}".{advice}')
        return args[0], command, args[1:]


def root() -> click.Command:
    return click.version_option(__version__, prog_name="commish")(Tree(""))


def _dress(command: click.Command) -> click.Command:
    """Give a hand-written command the shared options, and make its epilog an example."""
    if not any(parameter.name == "dry_run" for parameter in command.params):
        command.params += options.shared(hidden=True)
        command.epilog = _epilog(command.epilog or "")
        for below in getattr(command, "commands", {}).values():
            _dress(below)
    return command


def _build(cls: type[Command], session: Session) -> click.Command:
    own = [field.name for field in fields_of(cls)]
    params = list(options.parameters(cls, session.helping))
    text = inspect.cleandoc(cls.__doc__ or "")
    if session.helping:
        helps = help_of(cls)
        explained = (p for p in params if isinstance(p, click.Argument) and p.name in helps)
        text += "".join(f"\n\n{p.metavar}: {helps[p.name or '']}" for p in explained)
    if "extra" in own:
        if league := session.league_if_any():
            for keys in league.rules.keys(cls.command):
                params += options.parameters(keys.fields, session.helping, options_only=True)
        else:
            text += "\n\nIn a league's folder, its rule sets may add options."

    def callback(**values: Any) -> None:
        typed = options.given(values)
        request = {name: typed.pop(name) for name in own if name in typed}
        command = structure(request | ({"extra": typed} if typed else {}), cls, cls.command)
        if isinstance(command, Action):
            session.report(session.do(command))
        elif isinstance(command, Query):
            session.show(session.query(command))

    epilog = f"{cls.command} {cls.example}".strip()
    name = cls.command.split()[-1]
    return _dress(click.Command(name, callback=callback, params=params, help=text, epilog=epilog))
