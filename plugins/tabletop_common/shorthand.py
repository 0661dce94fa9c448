"""One side's match, told in a line of the table's shorthand: "7 TD TD, 3 CAS, 5 MNG"."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from attrs import Factory, define, field, frozen

from commish import Context, Match, Player, Refused, Team, TeamReport, count, fold, hookimpl, listed
from tabletop_common import hooks
from tabletop_common.careers import HEADINGS
from tabletop_common.casualties import open_case
from tabletop_common.injuries import injury_called
from tabletop_common.reports import FEATS, ROLL, in_a_line

_TIMES = re.compile(r"(?:(\d\d?)[x×]?)?([^\W\d]\D*?)(?:[x×*](\d\d?))?")
_LONGEST_PHRASE = 4


@frozen
class Word:
    """Something that the line can say. The first spelling is the one that is shown."""

    key: str
    """The key of the report that it sets."""
    spellings: tuple[str, ...]
    value: object = field(default=None, kw_only=True)
    """With none, the key counts how often it is said."""
    of: Literal["player", "team"] = field(default="player", kw_only=True)


@hookimpl
def shorthand() -> Iterator[Word]:
    yield from (Word(feat, (*HEADINGS[feat], feat)) for feat in FEATS)
    yield Word("injury", ("hurt", ROLL, "injured", "inj"), value=ROLL)
    yield Word("apothecary", ("apo", "apothecary"), value="yes")
    yield Word("regenerate", ("regen", "regenerated"), value="yes")
    yield Word("mvp", ("MVP",))
    yield Word("absent", ("absent",), value=True)
    yield Word("conceded", ("conceded", "concede"), value=True, of="team")


@define
class _Telling:
    ctx: Context
    match: Match
    team: Team
    words: dict[str, Word]
    own: dict[str, Any] = Factory(dict)
    players: dict[Player, dict[str, Any]] = Factory(dict)

    def read(self, part: str) -> None:
        """A player and what he did; or, if a word comes first, a deed and who did it."""
        things = list(self._things(re.sub(r"\s+([x×*])\s*(?=\d)", r"\1", part).split()))
        self.own |= {w.key: w.value for w in things if isinstance(w, Word) and w.of == "team"}
        things = [one for one in things if isinstance(one, Player) or one.of == "player"]
        if not things:
            return
        runs: list[tuple[list[Any], list[Any]]] = []
        for one in things:
            leads = type(one) is type(things[0])
            if leads and (not runs or runs[-1][1]):
                runs.append(([], []))
            runs[-1][0 if leads else 1].append(one)
        for run in runs:
            players, said = run if isinstance(things[0], Player) else run[::-1]
            if not said:
                raise ValueError(f"Say what {players[0]} did, like {players[0].number} TD.")
            if isinstance(things[0], Player) and len(players) > 1:
                # "7 2 TD" may be two players, or two touchdowns.
                raise ValueError('Say it like "7 TD, 2 TD" for two players, or "7 TD TD" for one.')
            if not players:
                raise ValueError(f'Say who it was, like "7 {said[0].spellings[0]}".')
            for player in players:
                for word in said:
                    self._note(player, word)

    def _things(self, tokens: list[str]) -> Iterator[Player | Word]:
        while tokens:
            for length in range(min(_LONGEST_PHRASE, len(tokens)), 0, -1):
                if found := self._phrase(tokens[:length]):
                    yield from found
                    tokens = tokens[length:]
                    break
            else:
                known = dict.fromkeys(word.spellings[0] for word in self.words.values())
                raise ValueError(
                    f'"{tokens[0][:30]}" is no player of {self.team}, and no injury such as MNG, NI, '
                    f"-MA or dead. The other words are {listed(known)}."
                )

    def _phrase(self, tokens: list[str]) -> list[Player | Word]:
        text = " ".join(tokens).strip(":")
        if text.lstrip("#").isdecimal():
            return [self.team.player(text)]
        if len(tokens) > 1 and tokens[0].lstrip("#").isdecimal():
            return []
        if word := self.words.get(fold(text)):
            return [word]
        try:
            return [Word("injury", (text,), value=injury_called(self.ctx, text).name)]
        except Refused:
            times = _TIMES.fullmatch(text)
        if times and (word := self.words.get(fold(times[2]))):
            return [word] * int(times[1] or times[3] or 1)
        named = [one for one in self.team.players if fold(one.name) == fold(text)]
        named = named or [p for p in self.team.players if fold(text) in map(fold, p.name.split())]
        return [*named] if len(named) == 1 else []

    def _note(self, player: Player, word: Word) -> None:
        if why := self.match.side(self.team).absent.get(player.id):
            raise ValueError(f"{player} was out of this match ({why}).")
        told = self.players.setdefault(player, {})
        if word.key == "injury" and open_case(self.match, self.team, player):
            raise ValueError(f"{player} is recorded as a casualty already. Leave that out.")
        if word.key == "mvp" and self.ctx.actor and self.ctx.rules.settings.dice != "table":
            raise ValueError("Commish draws the MVP in this league. Leave it out.")
        if word.value is None:
            told[word.key] = told.get(word.key, 0) + 1
        elif told.setdefault(word.key, word.value) != word.value:
            raise ValueError(f"{player} has {told[word.key]} and {word.value}. Keep the worse.")


def _read(ctx: Context, match: Match, team: Team, score: int, typed: str) -> _Telling:
    if len(typed) > 1000:
        raise ValueError("That is over 1,000 characters. Use a report file.")
    said = (word for _, word in ctx.rules.declared(hooks.shorthand))
    words = {fold(spelling): word for word in said for spelling in word.spellings}
    telling = _Telling(ctx, match, team, words)
    for part in re.split("[,;]", typed) if fold(typed) not in ("none", "nothing") else ():
        telling.read(part)
    if (scored := sum(one.get("touchdowns", 0) for one in telling.players.values())) > score:
        raise ValueError(f"{team} scored {count(score, 'touchdown')}, not {scored}.")
    for player, told in telling.players.items():
        if told.keys() & {"apothecary", "regenerate"} and "injury" not in told:
            raise ValueError(f"Say what {player} was treated for, like {player.number} dead apo.")
    return telling


@hookimpl
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    if not in_a_line(ctx):
        return
    shown = (word.spellings[0] for _, word in ctx.rules.declared(hooks.shorthand))
    ctx.aside(f"{team}: " + ", ".join(map(str, ctx.league.lineup(match, team))))
    ctx.aside(f"The words are {', '.join(shown)}; and BH, MNG, NI, -MA, dead, or an injury's name.")
    prompt = f"What did {team} do, and who of them was hurt? Like: 7 TD TD, 3 CAS, 5 MNG"
    read = partial(_read, ctx, match, team, report.score)
    telling = ctx.ask_text("in a line", prompt, read, team, default="none")
    report.conceded = telling.own.pop("conceded", False)
    report.extra |= telling.own
    for player, told in telling.players.items():
        if times := told.pop("mvp", 0):
            report.extra["mvp"] = report.extra.get("mvp", []) + [player.number] * times
        line = report.line(player.number)
        line.absent = told.pop("absent", False)
        line.extra |= told
