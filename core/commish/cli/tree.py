"""The tree of click commands, each built from its description when it is asked for."""

import inspect
from collections.abc import Iterable
from functools import partial
from typing import Any

import click

from commish.cli import options
from commish.cli.help import ABOUT, continued, first_sentence, write_commands
from commish.cli.names import with_whole_names
from commish.cli.offered import offered
from commish.cli.terminal import Terminal
from commish.display.forms import Form, describe
from commish.engine.rules import composition_of
from commish.errors import Refused
from commish.formats.strict import structure
from commish.formats.words import nearest
from commish.hooks import display
from commish.loading.commands import Command, takes_extra
from commish.model.state import Plain
from commish.version import __version__

_EXAMPLES = {"": "init my-league --rules RULE_SET", "rules": "rules check"}
_FOOT = "-C, --as, --json, --auto, --dry-run, --dice, --now and --waive work here too: see `commish --help`."
_CODES = "Exit codes: 0 done, 1 refused, 2 wrong usage, 3 waiting for an answer."


def _epilog(example: str, foot: str = _FOOT) -> str:
    command = continued(f"commish {example}", indent=4)
    return f"\b\nExample:\n  {command}\n\n{foot}"


class Tree(click.Group):
    """The commands that begin with some words."""

    def __init__(self, words: str, about: str = "") -> None:
        example = _EXAMPLES.get(words, f"{words} COMMAND --help")
        super().__init__(
            words or "commish",
            params=options.shared(hidden=bool(words)),
            help=ABOUT.get(words, about),
            epilog=_epilog(example, _FOOT if words else _CODES),
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )
        self._prefix = f"{words} " if words else ""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_next_words(_in_league(ctx.obj), self._prefix))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = _in_league(ctx.obj)
        about = {
            word: _about(ctx.obj, self._prefix + word, commands) for word in self.list_commands(ctx)
        }
        write_commands(formatter, about, by_job=not self._prefix)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._find(ctx.obj, cmd_name, "")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self._find(ctx.obj, args[0], "".join(args[1:2]))
        if command is None and not ctx.resilient_parsing:  # as it is while a shell completes
            near = nearest(args[0], self.list_commands(ctx))
            advice = f' Did you mean "{near}"?' if near else ""
            try:
                _ = ctx.obj.league
            except Refused as refused:
                if refused.codes != ["no_league"]:
                    raise  # it may well be a command of the rules that will not load
                advice = advice or " A rule set's own commands exist only in a league's folder."
            ctx.fail(f'There is no command "{self._prefix}{args[0]}".{advice}')
        return args[0], command, args[1:]

    def _find(self, terminal: Terminal, word: str, following: str) -> click.Command | None:
        name, commands = self._prefix + word, offered(None)
        own = commands.get(name) or commands.get(f"{name} {following}")
        if not getattr(own, "standalone", False) or (terminal.helping and name not in commands):
            commands = _in_league(terminal)
        cls, below = commands.get(name), _next_words(commands, f"{name} ")
        if not below:
            return _build(name, cls, terminal) if cls else None
        tree = Tree(name, _about(terminal, name, commands) if terminal.helping else "")
        if cls and following not in below:
            # A name may be both a command and the start of others, as `pending` is.
            command = _build(name, cls, terminal)
            if any(isinstance(one, click.Argument) for one in command.params):
                return command
            tree.params, tree.help, tree.epilog = command.params, command.help, command.epilog
            tree.callback = partial(_unless_more_follows, command)
            tree.invoke_without_command, tree.no_args_is_help = True, False
        return tree


def _unless_more_follows(command: click.Command, /, **values: Any) -> None:
    if command.callback and not click.get_current_context().invoked_subcommand:
        command.callback(**values)


def _in_league(terminal: Terminal) -> dict[str, type[Command]]:
    """If the league will not open, a command that needs it says why when it runs."""
    league = terminal.league_if_sound()
    return offered(league.rules if league else None)


def _about(terminal: Terminal, name: str, commands: dict[str, type[Command]]) -> str:
    if name in commands:
        return first_sentence(commands[name].__doc__)
    league = terminal.league_if_sound()
    told = league.rules.declared(display.command_groups) if league else []
    sentences = {word: text for _, each in told for word, text in each.items()} | ABOUT
    below = [cls for words, cls in commands.items() if words.startswith(f"{name} ")]
    # A plugin that says nothing of its group still has its commands' own words.
    return sentences.get(name) or " ".join(first_sentence(cls.__doc__) for cls in below[:3])


def _next_words(names: Iterable[str], prefix: str) -> list[str]:
    rest = (name.removeprefix(prefix) for name in names if name.startswith(prefix))
    return list(dict.fromkeys(words.split()[0] for words in rest))


def root() -> click.Command:
    return click.version_option(__version__, prog_name="commish")(Tree(""))


def _build(name: str, cls: type[Command], terminal: Terminal) -> click.Command:
    form, paragraphs = Form(name, describe(cls)), inspect.cleandoc(cls.__doc__ or "").split("\n\n")
    if takes_extra(cls):
        try:
            form = composition_of(terminal.league.rules).form(cls)
        except Refused as refused:
            if not terminal.helping and refused.codes != ["no_league"]:
                raise
            paragraphs.append("In a league's folder, its rule sets may add options.")
    if terminal.helping:
        paragraphs += [
            f"{one.argument}: {one.about}" for one in form.fields if one.argument and one.about
        ]
    made = [options.parameter(one, terminal.helping) for one in form.fields]
    made += [options.parameter(one, terminal.helping, added=True) for one in form.added]
    params = [one for one in made if one]

    def callback(**values: Any) -> None:
        if stray := click.get_current_context().args:
            message = f"Got unexpected extra argument ({' '.join(stray)})."
            raise click.UsageError(f"{message} Put quotes round a name that has spaces.")
        request = options.request(terminal, form.fields, values)
        if extra := options.request(terminal, form.added, values):
            request["extra"] = extra
        usual = dict(cls.in_person) if terminal.asking else {}
        _carry_out(terminal, form, cls, usual | request)

    needed = [one.argument for one in form.fields if one.argument and one.required]
    return click.Command(
        name.split()[-1],
        {"allow_extra_args": True, "ignore_unknown_options": getattr(cls, "free_text", False)},
        callback,
        params + options.shared(hidden=True, taken=[flag for one in params for flag in one.opts]),
        # click leaves a paragraph as it is after this mark.
        "\n\n".join(f"\b\n{one}" if one.startswith(" ") else one for one in paragraphs),
        _epilog(f"{name} {cls.example or ' '.join(needed)}".strip()),
    )


def _carry_out(terminal: Terminal, form: Form, cls: type[Command], request: Plain) -> None:
    def whole(code: str | None = None) -> Plain:
        wanted = (one for one in form.fields if one.name in request)
        if getattr(cls, "standalone", False) or not (code or any(f.kind == "team" for f in wanted)):
            return request
        with terminal.league.view(terminal.now) as view:
            return with_whole_names(view, form.fields, request, code)

    structure(request, cls, form.name)  # what is wrong with it is said before a league is needed
    request = whole()
    try:
        result = terminal.result_of(structure(request, cls, form.name))
    except Refused as refused:
        code = next((one for one in refused.codes if one.startswith("unknown_")), None)
        if not (code and terminal.league_if_sound()) or (fuller := whole(code)) == request:
            raise
        result = terminal.result_of(structure(fuller, cls, form.name))
    terminal.tell(result)
