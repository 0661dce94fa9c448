"""What the commissioner asks to have corrected, and which entries that means."""

from collections import Counter
from contextlib import suppress
from datetime import datetime

from attrs import Factory, define, evolve

from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState
from commish.errors import Refused, refusal
from commish.formats.reports import Report
from commish.formats.words import hint, slug
from commish.journal.corrections.lateness import overtaken
from commish.journal.journal import Journal
from commish.model.journal import FINISH, Draw, Entry
from commish.model.state import to_plain

AMEND, VOID, LATE = "amend", "void", "late report"
NEW = 0
"""The id, within a plan, of the entry that a late report will become."""


@define(kw_only=True)
class Correction:
    kind: str
    entry: int = 0
    report: Report | None = None
    answers: dict[str, str] = Factory(dict)
    drop: list[int] = Factory(list)
    accept_changed_rules: bool = False
    table_dice: bool = False


@define
class Plan:
    summary: str
    subject: Entry
    """The entry that is amended, voided or put in."""
    wound_back: list[Entry]
    """Oldest first, as they stand."""
    script: list[Entry]
    """The same as they are to run again."""
    answers: dict[str, str] = Factory(dict)
    voided: set[int] = Factory(set)
    dropped: set[int] = Factory(set)


def draw_names(entries: list[Entry]) -> dict[str, tuple[Entry, Draw]]:
    """Dice and answers by the names that `log` shows and `amend --answer` takes."""
    draws = [(entry, draw) for entry in entries for draw in entry.draws if draw.kind != "id"]
    totals, seen = Counter(slug(draw.label) for _, draw in draws), Counter[str]()
    named = {}
    for entry, draw in draws:
        seen[name := slug(draw.label)] += 1
        named[name if totals[name] == 1 else f"{name}.{seen[name]}"] = (entry, draw)
    return named


def with_its_match(entry: Entry, among: list[Entry]) -> set[int]:
    """A match's start and its result stand or fall with all its entries."""
    opens = any(draw.kind == "id" and draw.label == "match" for draw in entry.draws)
    if entry.match and not entry.cause and (opens or entry.action == FINISH):
        return {one.id for one in among if one.match == entry.match and not one.cause}
    return {entry.id}


def _standing(every: list[Entry], id: int) -> Entry:
    """An entry keeps answering to its first number, however often it has run again."""
    if not 1 <= id <= len(every):
        raise refusal("unknown_entry", f"There is no entry {id}.", "See `commish log`.")
    asked = every[id - 1]
    for entry in every:
        if entry.stands and (entry.origin or entry.id) == (asked.origin or asked.id):
            return entry
    why = f"was taken out by entry {asked.undone_by}" if asked.undone_by else "is a correction"
    raise refusal("not_standing", f"Entry {id} {why}.", "See `commish log`, or `commish undo`.")


def plan(journal: Journal, correction: Correction, now: datetime, rules: str) -> Plan:
    every = list(journal.entries())[::-1]
    standing = [entry for entry in every if entry.stands]
    league = LeagueState(Documents(journal), "")
    for part in correction.report.teams if correction.report else ():
        # A team may have had another name at the time, and the report may use either.
        with suppress(Refused):
            part.id = league.team(part.id or part.name).id
    if correction.kind == LATE:
        made = _late(journal, correction, standing, now, rules)
    else:
        entry = _standing(every, correction.entry)
        if correction.report and entry.match:
            correction.report.played = correction.report.played or league.match(entry.match).played
        made = (_void if correction.kind == VOID else _amend)(correction, entry, standing)
    for id in correction.drop:
        made.dropped |= with_its_match(_standing(every, id), standing)
        if not made.dropped <= {entry.id for entry in made.wound_back}:
            message = f"Entry {id} comes before this correction, so it stands."
            raise refusal("not_later", message, "Leave out its --drop.")
    return made


def _void(_: Correction, entry: Entry, standing: list[Entry]) -> Plan:
    if entry.cause:
        message = (
            f"Entry {entry.id} follows from entry {entry.command}, and cannot go alone. Void that, "
            f"or change an answer with `commish amend {entry.id} --answer`."
        )
        raise refusal("follow_up", message)
    voided = with_its_match(entry, standing)
    later = [one for one in standing if one.id >= min(voided)]
    return Plan(f"Voided entry {entry.id}: {entry.summary}", entry, later, later, voided=voided)


def _amend(correction: Correction, entry: Entry, standing: list[Entry]) -> Plan:
    if not (correction.report or correction.answers):
        message = f"Give the corrected report, or --answer KEY=VALUE: `commish log {entry.id}` has the keys."
        raise refusal("nothing_to_amend", message)
    answers, touched, replacement = {}, [], {}
    own = draw_names([entry])
    named = draw_names([one for one in standing if one.command == entry.id != one.id]) | own
    for name, value in correction.answers.items():
        found = named.get(name) or named.get(slug(name))
        if found is None:
            message = f'Entry {entry.id} has no answer or roll called "{name}". {hint(name, named)}'
            raise refusal(
                "unknown_answer",
                message,
                f"`commish log {entry.id}` shows them. For a score, give a report.",
            )
        answers[f"{found[0].id}/{found[1].key}"] = value
        touched.append(found[0].id)
    if report := correction.report:
        results = (e for e in standing if e.action == FINISH)
        result = next((e for e in results if entry.match and e.match == entry.match), None)
        if result is None:
            message = f"Entry {entry.id} is no finished match, so it has no report."
            raise refusal("not_a_result", message, "Try `void`.")
        if report.match not in (None, result.match):
            message = (
                f"{report.where} is for match {report.match}, "
                f"and entry {entry.id} is match {result.match}."
            )
            raise refusal("wrong_match", message, "Check both numbers.")
        # Left open, the match is found by its teams, whether or not it was started here.
        request = {"report": to_plain(evolve(report, match=None))}
        replacement[result.id] = evolve(result, request=request)
        touched.append(result.id)
        entry = result
    later = [one for one in standing if one.id >= min(touched)]
    script = [replacement.get(one.id, one) for one in later]
    subject = next(one for one in script if one.id == (entry.id if report else touched[0]))
    return Plan(f"Amended entry {subject.id}: {subject.summary}", subject, later, script, answers)


def _late(
    journal: Journal, correction: Correction, standing: list[Entry], now: datetime, rules: str
) -> Plan:
    report, league = correction.report, LeagueState(Documents(journal), "")
    assert report is not None
    since, ids = overtaken(journal, report), [league.team(p.id or p.name).id for p in report.teams]
    founded = max(min(e.id for e in standing if id in e.teams) for id in ids)
    first = next((e for e in standing if e.match in since), None)
    place = next((e.id for e in standing if first and e.id >= first.id and e.command > founded), 0)
    later = [entry for entry in standing if place and entry.id >= place]
    new = Entry(
        id=NEW,
        command=NEW,
        action=FINISH,
        request={"report": to_plain(report)},
        time=later[0].time if later else now,
        season=0,
        rules=later[0].rules if later else rules,
    )
    summary = f"A report of {report.played} is put in before the matches played since."
    return Plan(summary, new, later, [new, *later])
