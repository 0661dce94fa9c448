"""The table-side reference: what the rule sets say, and what the commissioner has ruled."""

import re
import textwrap
import unicodedata
from typing import Annotated, Any

from attrs import Factory, define

from commish.display.pages import Page
from commish.engine.actions import Action, Query
from commish.engine.context import Context
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.formats.fields import Argument
from commish.formats.words import find_in, fold, nearest, tidy_name
from commish.hooks import display
from commish.model.catalogue import Ruling
from commish.model.lines import caveat

COMMISSIONER = "the commissioner"


@define
class Notes:
    rulings: dict[str, str] = Factory(dict)


def reference(view: View) -> list[tuple[str, Ruling]]:
    """Every entry with whose it is, the one that prevails first."""
    found = composition_of(view.rules).registry.hook(display.reference).attributed(view)
    found += [
        (COMMISSIONER, Ruling(*note, "house")) for note in view.league.state(Notes).rulings.items()
    ]
    owners = list(dict.fromkeys(owner for owner, _ in found))
    return sorted(found, key=lambda pair: -owners.index(pair[0]))


def _mentions(text: str, wanted: list[str]) -> bool:
    """Each must start where a word does, so "ball" misses "football" and "kickoff" finds "kick-off"."""
    words = [fold(word) for word in re.findall(r"[\w'’]+|\S", text)]
    tails = ["".join(words[place:]) for place in range(len(words))]
    return all(any(tail.startswith(one) for tail in tails) for one in wanted)


@define
class LookUp(Query):
    """Search the rules in force, house rulings and the commissioner's own included."""

    command = "rules lookup"
    example = "apothecary"
    shown_to = "anyone"

    words: Annotated[list[str], Argument("WORD")]

    def show(self, view: View) -> Page:
        entries, wanted = reference(view), [fold(word) for word in self.words]

        topics = [fold(ruling.topic) for _, ruling in entries if _mentions(ruling.topic, wanted)]
        topics.sort(key=lambda topic: topic != "".join(wanted))
        topics += [
            fold(ruling.topic)
            for _, ruling in entries
            if _mentions(f"{ruling.topic}: {ruling.text}", wanted)
        ]
        data: list[dict[str, Any]] = []
        page = Page(data)
        for topic in dict.fromkeys(topics):
            same = [(owner, ruling) for owner, ruling in entries if fold(ruling.topic) == topic]
            page.blocks.append(same[0][1].topic)
            for owner, ruling in same:
                beneath = owner != same[0][0]
                data.append(
                    {
                        "topic": ruling.topic,
                        "text": ruling.text,
                        "plugin": owner,
                        "overridden": beneath,
                    }
                )
                whose = ("Before that, " if beneath else "") + view.rules.rule_set(owner)
                text = f"{whose}: {ruling.text}{caveat(ruling.source)}"
                page.blocks += textwrap.wrap(
                    text, 96, initial_indent="  ", subsequent_indent="    "
                )
        if not data:
            near = nearest(" ".join(self.words), (ruling.topic for _, ruling in entries))
            guess = f' Did you mean "{near}"?' if near else ""
            page.blocks.append(f"Nothing in force mentions that.{guess}")
            page.next.append(view.suggestion(Note(" ".join(self.words), "your ruling")))
        return page


@define
class Note(Action):
    """Record a ruling of your own, for `rules lookup` to show. Nothing enforces it."""

    command = "rules note"
    example = '"Cocked dice" "A die that is not flat is rolled again."'

    topic: str
    text: Annotated[str | None, Argument("TEXT")] = None
    remove: bool = False
    """Withdraw your ruling on this topic."""

    def run(self, ctx: Context) -> None:
        rulings = ctx.league.state(Notes).rulings
        if self.remove:
            if self.text is not None:
                ctx.refuse("bad_request", "Give a ruling or --remove, not both.")
            topic = find_in(self.topic, {topic: topic for topic in rulings}, "ruling of yours")
            del rulings[topic]
            ctx.say(f"The ruling on {topic} is withdrawn.")
            return
        typed, text = tidy_name(self.topic, "topic"), " ".join((self.text or "").split())
        if not text:
            ctx.refuse("bad_request", "Give the ruling after its topic, in quotes.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            ctx.refuse(
                "bad_value", "The ruling has a character that cannot be printed.", "Retype it."
            )
        topic = next((topic for topic in rulings if fold(topic) == fold(typed)), typed)
        rulings[topic] = text
        ctx.say(f"Ruling on {topic}: {text}")
        ctx.suggest(LookUp([topic]))
