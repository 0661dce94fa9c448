"""The tree of commands: the core's, and those of the league's plugins, each built on demand."""

import inspect
from typing import Any

import click

from commish.cli import options
from commish.cli.session import Session
from commish.engine.actions import Action, Command, Query
from commish.engine.entry_points import load
from commish.engine.rules import Commands
from commish.league.commands import COMMANDS
from commish.model.fields import fields_of, help_of
from commish.model.strict import structure
from commish.model.words import nearest
from commish.version import __version__

# The hand-written commands, and where in this package each is. Only the one that runs is imported.
_FACES = {
    "init": "faces:init",
    "demo": "faces:demo",
    "rules list": "faces:list_rules",
    "team add": "faces:add_teams",
    "results import": "faces:import_results",
    "match finish": "finishing:finish_match",
    "match show": "faces:show_match",
    "schedule": "faces:schedule",
    "pending": "journal:pending",
    "answer": "journal:answer",
    "log": "journal:log",
    "undo": "journal:undo",
    "amend": "correcting:amend",
    "void": "correcting:void",
    "verify": "journal:verify",
    "plugin new": "authoring:new_plugin",
    "export": "transfer:export",
    "import": "transfer:import_",
    "publish": "publishing:publish",
    "simulate": "simulating:simulate",
}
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

    def _classes(self, ctx: click.Context, listing: bool = False) -> Commands:
        session: Session = ctx.obj
        if league := session.league_if_any(listing):
            with league.rules.blaming():
                return league.rules.commands
        return COMMANDS

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = _offered(self._classes(ctx, listing=True), self._prefix)
        return sorted({name.removeprefix(self._prefix).split()[0] for name in names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = self._prefix + cmd_name
        if name in _FACES:
            return _dress(load(f"commish.cli.{_FACES[name]}"))
        if name in _ABOUT and cmd_name:
            return Tree(name)
        return _among(COMMANDS, name, ctx.obj) or _among(self._classes(ctx), name, ctx.obj)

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


def _offered(classes: Commands, prefix: str) -> list[str]:
    """The whole names of the commands that begin like this."""
    shown = [name for name in classes if name.startswith(prefix) and not classes[name][1].hidden]
    return list(dict.fromkeys(shown + [name for name in _FACES if name.startswith(prefix)]))


def _among(classes: Commands, name: str, session: Session) -> click.Command | None:
    if name in classes and not classes[name][1].hidden:
        return _build(classes[name][1], session)
    if below := _offered(classes, f"{name} "):
        tree = Tree(name)
        tree.help = ", ".join(one.removeprefix(name).split()[0] for one in below)
        return tree
    return None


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
