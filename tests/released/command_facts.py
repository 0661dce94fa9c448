"""Each command's arguments and options, and the fields under which the journal stores it."""

import re

from commish import League
from released.driving import FULLEST, data, printed
from released.python_facts import fields


def _section(text, heading):
    return text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]


def parameters(text):
    """From a help page, all that decides what can be typed and none of its wording."""
    found = {}
    usage = text.partition("\n\n")[0].partition("[OPTIONS]")[2]
    for position, word in enumerate([] if _section(text, "Commands") else usage.split()):
        found[f"argument {position + 1}"] = about = {"position": position}
        if word.startswith("["):
            about["default"] = None
        if "..." in word:
            about["many"] = True
    for entry in re.split(r"^  (?=-)", _section(text, "Options"), flags=re.MULTILINE)[1:]:
        spelled = re.split(r"  |\n", entry)[0].replace(",", "").split()
        about = {"flag": spelled[-1].startswith("-")}
        if not re.search(r"required\]", entry):
            about["default"] = None
        found |= {word: about for word in spelled if word.startswith("-")}
    return found


def _commands(base, words):
    code, text = printed("-C", base, *words, "--help")
    assert code == 0, words
    yield f"takes {base}: {' '.join(['commish', *words])}", parameters(text)
    for name in re.findall(r"^  (\S+)", _section(text, "Commands"), re.MULTILINE):
        yield from _commands(base, [*words, name])


def observe():
    facts = {}
    for base, rules in FULLEST.items():
        data("init", base, "--rules", ",".join(rules), "--seed", 1)
        facts.update(_commands(base, []))
        with League.open(base) as league:
            for name, (_, cls) in league.rules.commands.items():
                facts[f"takes {base}: fields of {name}"] = fields(cls)
    return facts
