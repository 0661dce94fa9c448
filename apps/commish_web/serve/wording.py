"""Messages were written for the terminal too. On a page they name screens and fields, not commands."""

import re
from collections.abc import Collection

from attrs import frozen

from commish import Objection, Rules
from commish.cli.offered import offered
from commish.display.forms import Field
from commish.journal.faults import STORAGE_FAULTS
from commish_web.parts import without_commands
from commish_web.serve.offered import form_of

FAULTS = {"plugin_error", "no_access_file", *STORAGE_FAULTS}
"""The codes whose messages tell of the server's insides."""
_SENTENCES = re.compile(r"(?<=[.?!])(?=\s)")
_ONLY_TYPED = re.compile(r"`commish (answer|pending|match report)\b|--(auto|json|debug|dry-run)\b")
_POINTER = re.compile(r",? (from|in) `commish [a-z ]*`")
_QUOTED = re.compile(r"`(commish )?([^`]*)`")


@frozen
class Wording:
    commands: Collection[str]
    flags: dict[str, str]
    """The label of the field that each stands for."""

    @classmethod
    def of(cls, rules: Rules) -> "Wording":
        commands = offered(rules)
        forms = [form_of(rules, name, command) for name, command in commands.items()]
        fields = (one for form in forms for one in (*form.fields, *form.added))
        return cls(commands, {one.flag: label(one.name) for one in fields if one.flag})

    def __call__(self, text: str) -> str:
        text = re.sub(r'(?<=by |ng |or )"([a-z -]+)"', self._named, text)
        if "`" not in text and "--" not in text:
            return text
        kept = (one for one in _SENTENCES.split(text) if not _ONLY_TYPED.search(one))
        text = _POINTER.sub("", without_commands("".join(kept)))
        text = re.sub(r"\b([Rr])un (?=`)", lambda run: "Use " if run[1] == "R" else "use ", text)
        text = re.sub(r"\b([Pp])ass (?=--)", lambda one: "Use " if one[1] == "P" else "use ", text)
        text = _QUOTED.sub(self._quoted, text)
        return re.sub(r"(?<![\w-])--[a-z][a-z-]*( [A-Z]{2,}\b)?", self._flag, text).strip()

    def about(self, field: Field) -> str:
        """Without what says how to spell it in a file, where the control does the spelling."""
        text = re.sub(r" ?May be repeated\.|,? (or a list such as|like) \[[^]]*]", "", field.about)
        text = re.sub(r", like \d{4}-\d\d-\d\d", "", text)
        text = re.sub(r"^true (if|to)\b", r"Tick this \1", text)
        sentences = _SENTENCES.split(text)
        return self("".join(one for one in sentences if not (field.one_of and "=" in one)))

    def reason(self, objection: Objection, in_charge: bool) -> str:
        if objection.code in FAULTS and not in_charge:
            return "Something went wrong on the server, and nothing was changed. Tell the commissioner."
        if objection.code == "team_waiting":
            return f"{self(objection.cause)} That has to be answered first."
        return self(objection.message)

    def _quoted(self, found: re.Match[str]) -> str:
        words = found[2].split()
        starts = (" ".join(words[:length]) for length in (3, 2, 1))
        name = next((one for one in starts if one in self.commands), None)
        return f"“{label(name)}”" if name else f"“{found[2]}”" if found[1] else found[2]

    def _named(self, found: re.Match[str]) -> str:
        known = found[1] in self.commands or found[1].startswith("team ")
        return f"“{label(found[1])}”" if known else found[0]

    def _flag(self, found: re.Match[str]) -> str:
        known = self.flags.get(found[0].split()[0])
        return f"“{known}”" if known else found[0]


def label(name: str) -> str:
    words = name.replace("team_list", "list").replace("_", " ").replace("-", " ")
    return words.upper() if words in ("mvp", "ag") else words.capitalize()
