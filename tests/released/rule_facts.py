"""What each combination of rule sets offers: hooks, codes, steps, options and keys."""

import re
from importlib import import_module

import attrs

from commish import Adjust, League, Refused
from commish.testing import Sandbox
from released.driving import COMBINATIONS, data
from released.old_readings import keep_old_readings
from released.python_facts import fields, plain

FILE_PLACES = ("team", "team.player", "report", "report.team", "report.player")


def _hooks(title, listed):
    yield f"includes {title}: hooks", sorted(hook["name"] for hook in listed["hooks"])
    for hook in listed["hooks"]:
        name, owner = hook["name"], hook["declared_by"]
        yield f"begins hook {owner}.{name}", hook["arguments"]
        if owner != "commish" and hasattr(import_module(f"{owner}.hooks"), name):
            yield f"has {owner}.hooks.{name}", True
        for kind in ("line_codes", "objection_codes"):
            if hook[kind]:
                yield f"includes {title}: {name} {kind}", sorted(hook[kind])
    for sequence, steps in listed["steps"].items():
        yield f"orders {title}: steps of {sequence}", steps


def _options(title, value):
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _options(f"{title}.{key}", inner)
    else:
        yield f"is {title}", plain(value)


def _adjust_keys(league, player):
    """A wrong key lists the right ones. Of that message's words, these are the ones accepted."""

    def refusal(key):
        try:
            league.do(Adjust("A", [f"{key}=1"], "a test", player), dry_run=True)
        except Refused as refused:
            if "unknown_key" in refused.codes:
                return str(refused)
        return ""

    words = set(re.findall(r"\b[a-z_]+\b", refusal("no_such_key")))
    return sorted(word for word in words if not refusal(word))


def _combination(rules):
    title = "+".join(rules)
    data("init", title, "--rules", ",".join(rules), "--name", "League", "--seed", 1)
    keep_old_readings(title)
    yield from _hooks(title, data("-C", title, "rules", "hooks"))
    for section, options in data("-C", title, "rules", "check")["options"].items():
        yield from _options(f"option {section}", options)
    with League.open(title) as league:
        yield from _options(f"{title}: settings", league.rules.settings)
        yield f"includes {title}: commands", sorted(league.rules.commands)
        for place in FILE_PLACES:
            keys = {}
            for declared in league.rules.keys(place):
                keys |= fields(declared.fields)
            yield f"takes {title}: keys of {place}", keys
    league = Sandbox.in_memory(rules)
    league.add_team("A", "Skaven")
    yield f"includes {title}: adjust keys of a team", _adjust_keys(league, None)
    yield f"includes {title}: adjust keys of a player", _adjust_keys(league, 1)


def observe():
    return {key: value for rules in COMBINATIONS for key, value in _combination(rules)}
