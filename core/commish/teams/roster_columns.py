"""What the headings and labels of a roster mean, under the rules in force."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import Any

from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.errors import Objection, refusal
from commish.formats.cells import amount, is_blank, text, ticked, whole_number
from commish.formats.headings import Layout, by_heading, near_miss, plain
from commish.formats.sections import core_keys
from commish.formats.sheets import Row
from commish.formats.team_files import Recruit, TeamFile
from commish.formats.words import fold
from commish.hooks import setup
from commish.model.teams import Team
from commish.teams.printed_figures import increases

TOP = {"team": "name", "coach": "coach", "list": "list"}
PRINTED = ("value", "team_value", "rating")
"""Figures that the rules work out, so that a sheet's can only be checked."""
_HEADINGS = {
    "team": ("team name", "club"),
    "coach": ("coach name", "head coach", "manager"),
    "list": ("team list", "race", "roster", "team type", "team race", "team roster"),
    "number": ("#", "no", "nr", "num", "n°", "shirt", "shirt number", "player no", "jersey"),
    "name": ("player", "player name", "player's name"),
    "position": ("pos", "type", "player type", "player position"),
    "count": ("qty", "quantity"),
    "value": ("cost", "price", "current value", "player value"),
    "team_value": ("tv", "total value", "total cost", "total cost of team"),
    "rating": ("tr", "team rating"),
}
_TEXT = ("name", "position", "from", *TOP)
_MISSES = ("m", "mng", "missnextgame")
_INCREASE = re.compile(r"\+ ?([12])? ?(\w\w)|(\w\w) ?\+ ?([12])?")
Pairs = list[tuple[str, str]]


class Columns:
    def __init__(self, view: View, thousands: bool) -> None:
        self._rules, self._thousands, terms = view.rules, thousands, view.rules.terms
        lists = view.rules.team_lists
        positions = [one for team_list in lists.values() for one in team_list.positions]
        self.positions = {fold(one.name) for one in positions}
        self._dear = all(one.cost >= 1000 for one in positions if one.cost)
        self._stats = {key for one in positions for key in one.stats}
        self.printed = {*PRINTED, *map(increases, self._stats)}
        spelt: dict[str, Sequence[str]] = dict.fromkeys((*self._stats, *core_keys(Recruit)), ())
        self.items = set[str]()
        for name in (name for name in lists if lists[name].playable):
            for key, item in view.items(Team(id="", name="", coach="", team_list=name)).items():
                names = (item.name, *item.aliases, f"team {item.name}")
                spelt[key] = [*names, *(f"{one}s" for one in names)]
                self.items.add(key)
        added = composition_of(view.rules).keys.added
        own = {"team": added("team"), "player": added("team.player")}
        chosen = {one.name for fields in own.values() for one in fields}
        figures = [one for _, one in view.rules.declared(setup.adjustments)]
        spelt = dict.fromkeys(chosen, ()) | spelt
        for one in figures:
            spelt[one.key] = [*spelt.get(one.key, ()), *one.headings]
        spelt["experience"] = [*spelt["experience"], terms.experience, terms.experience.rstrip("s")]
        headings = by_heading(spelt | _HEADINGS)
        # A rule set may have its own use for a usual word, as the card game has for MVPs.
        headings |= {terms.experience: "experience", terms.value: "team_value"}
        self.layout = Layout(headings, [("position",)], lists=("skills", "injuries"))
        self._money = {one.key for one in figures if one.money} | {"value", "team_value"}
        self.team_keys = {one.key for one in figures if one.of == "team"} - {"name"}
        self.team_keys |= {*self.items, *TOP, "team_value", "rating"}
        self.team_keys |= {one.name for one in own["team"]}
        self.of_new_teams = {*core_keys(Recruit), *TOP.values(), "buy", *chosen}
        self._labels = {h: key for h, key in self.layout.known.items() if key in self.team_keys}
        self._labels["name"] = "team"

    def value(self, key: str, cell: str) -> int | str:
        if key in _TEXT:
            return text(cell)
        if key in self._money:
            return amount(cell, self._thousands)
        if key == "misses" and fold(cell) in _MISSES:
            return 1
        if key in self.items and (priced := re.fullmatch(r"(\d{1,3}) ?[xX×@] ?\d.*", cell)):
            return int(priced[1])
        if key in self.items or key == "misses":
            return ticked(cell)
        return whole_number(cell.lstrip("#") if key == "number" else cell)

    def question_amounts(self, team: TeamFile, in_sheet: bool) -> Iterator[Objection]:
        """Where players cost thousands, nobody has 80 in the treasury."""
        for key, written in team.extra.items():
            held = amount(written) if isinstance(written, str) else written
            if self._dear and key in self._money and type(held) is int and 0 < held < 1000:
                flag = ", or pass --amounts thousands" if in_sheet else ""
                fix = f'For {held},000 write "{held}k"{flag}. If it is really {held}, pass --amounts exact.'
                message = f"{held} looks like an amount in thousands."
                yield Objection(
                    "amount_in_thousands", message, fix=fix, place=f"{team.where}, {key}"
                )

    def label(self, cell: str) -> str | None:
        """The detail of the team that a cell names, as "Coach" and "Coach: Ann" do."""
        return self._labels.get(plain(cell.partition(":")[0]))

    def labelled(self, cells: Sequence[str], where: str) -> tuple[Pairs, list[str]]:
        """Each label with the value after it; and whatever else is there."""
        found, spare, rest = [], [], [cell for cell in cells if cell]
        if (
            len(rest) % 2 == 0
            and all(map(self.label, rest[1::2]))
            and not any(map(self.label, rest[::2]))
        ):
            rest.reverse()  # each value stands before its label
        before = ""
        while rest:
            cell = rest.pop(0)
            key, value = self.label(cell), cell.partition(":")[2].strip()
            if key in self.items and not value and _is_price(rest):
                spare += [f'"{one[:40]}"' for one in rest[:2]]
                del rest[:2]
                if before.isdigit():
                    value = before
                    spare.remove(f'"{before[:40]}"')
            elif key and not value and rest and not self.label(rest[0]):
                value = rest.pop(0)
            if key and not is_blank(value):
                found.append((key, value))
            elif not key:
                near = near_miss(cell.partition(":")[0], self._labels) if rest or value else None
                if near and plain(cell) not in self.layout.known:
                    message = f'"{cell[:40]}" is no detail of a team.'
                    fix = f'Did you mean "{near}"? Correct it, or delete it.'
                    raise refusal("unknown_key", message, fix, where)
                spare.append(f'"{cell[:40]}"')
            before = "" if key else cell
        return found, spare

    def details(self, rows: Sequence[Row]) -> Iterator[tuple[Row, Pairs, list[str]]]:
        """From the rows around the table. A line of labels may have its values beneath it."""
        rest = list(rows)
        while rest:
            row = rest.pop(0)
            bare = all(self.label(cell) and ":" not in cell.rstrip(":") for cell in row.filled)
            below = rest[0] if bare and rest and rest[0].number == row.number + 1 else None
            if below and not any(map(self.label, below.filled)):
                pairs = zip(map(self.label, row.written), rest.pop(0).written, strict=False)
                yield below, [(key, cell) for key, cell in pairs if key and not is_blank(cell)], []
            else:
                yield row, *self.labelled(row.written, row.where)

    def team_list(self, written: str) -> str:
        """The name of the list, if "Humans" or "Human team" was written."""
        names = {fold(name): name for name in self._rules.team_lists}
        bare = fold(written).removesuffix("team")
        ways = (fold(written), bare, bare.removesuffix("s"), re.sub("ves$", "f", bare))
        return next((names[way] for way in ways if way in names), written)

    def tidy_player(self, team_list: str, player: dict[str, Any]) -> None:
        """A position may have its list or lack it; MNG may be an injury, and +MA a skill."""
        if (found := self._rules.team_lists.get(team_list)) and "position" in player:
            ways = {fold(f"{team_list} {name}"): name for name in found.by_name}
            if "from" not in player:
                ways |= _without_list(team_list, found.by_name)
            ways |= {fold(name): name for name in found.by_name}
            player["position"] = ways.get(fold(player["position"]), player["position"])
        injuries = re.split("[,;]", str(player.get("injuries", "")))
        lasting = [one for one in injuries if fold(one) not in _MISSES]
        if lasting != injuries:
            player["misses"] = player.get("misses") or 1
            player["injuries"] = ",".join(lasting).strip()
            if not lasting:
                del player["injuries"]
        skills, gains = [], Counter[str]()
        for word in re.split("[,;]", str(player.get("skills", ""))):
            raised = _INCREASE.fullmatch(word.strip().lower())
            if raised and (key := raised[2] or raised[3]) in self._stats:
                gains[key] += int(raised[1] or raised[4] or 1)
            elif word.strip():
                skills.append(word.strip())
        if gains:
            player["skills"] = ", ".join(skills)
        for key, gain in gains.items():
            player.setdefault(key, f"{gain * self._rules.characteristic(key).step:+}")
            player[increases(key)] = gain


def _is_price(cells: Sequence[str]) -> bool:
    """A printed form has "x 50,000" after an item, and that x is no tick."""
    return len(cells) > 1 and cells[0] in ("x", "X", "×") and isinstance(amount(cells[1]), int)


def _without_list(team_list: str, positions: Iterable[str]) -> dict[str, str]:
    """On a Skaven roster, a Blitzer is a Skaven Blitzer."""
    own, short = set(team_list.split()), {}
    for name in positions:
        short[name] = fold("".join(dropwhile(own.__contains__, name.split())))
    uses = Counter(short.values())
    return {way: name for name, way in short.items() if way and uses[way] == 1}
