"""What the commissioner asks to have corrected, and which entries that means."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from attrs import Factory, define, evolve

from commish.errors import Refused, refusal
from commish.formats.reports import Report
from commish.formats.words import hint, slug
from commish.journal.corrections.lateness import place_for
from commish.journal.journal import Journal
from commish.model.journal import FINISH, IMPORT, Draw, Entry, Waiver
from commish.model.state import Plain, to_plain

AMEND, VOID, LATE = "amend", "void", "late report"
NEW = 0
"""The id, within a plan, of the entry that a late report will become."""


@define
class Correction:
    kind: str
    keep: Sequence[int] = ()
    keep_all: bool = False
    drop: Sequence[int] = ()
    accept_changed_rules: bool = False
    ask: bool = False
    """What stands in the way is put as questions, and not as a refusal."""
    table_dice: bool = False
    waived: list[Waiver] = Factory(list)
    entry: int = 0
    match: int | None = None
    """In place of `entry`."""
    report: Report | None = None
    request: Plain | None = None
    """For a late match that is to be asked about. `report` then has only its teams and date."""
    revising: bool = False
    """`report` is as it stands, and the commissioner is asked what is wrong with it."""
    answers: dict[str, str] = Factory(dict)
    undecided: dict[int, str] = Factory(dict)
    """The entries to ask about, each with why it no longer holds."""


@define
class Plan:
    asked: Correction
    summary: str
    subject: Entry
    """The entry that is amended, voided or put in."""
    wound_back: list[Entry]
    """Oldest first, as they stand."""
    script: list[Entry]
    """The same as they are to run again."""
    answers: dict[str, str] = Factory(dict)
    out: set[int] = Factory(set)
    """Voided or dropped."""
    kept: set[int] = Factory(set)

    def keeps(self, entry: Entry) -> bool:
        return self.asked.keep_all or not self.kept.isdisjoint((entry.id, entry.command))


def draw_names(entries: list[Entry]) -> dict[str, tuple[Entry, Draw]]:
    """Dice and answers by the names that `log` shows and `amend --answer` takes."""
    draws = [(entry, draw) for entry in entries for draw in entry.draws if draw.kind != "id"]
    totals, seen = Counter(slug(draw.label) for _, draw in draws), Counter[str]()
    named = {}
    for entry, draw in draws:
        seen[name := slug(draw.label)] += 1
        named[name if totals[name] == 1 else f"{name}.{seen[name]}"] = (entry, draw)
    return named


def opens_or_closes(entry: Entry) -> bool:
    """Whether it is a match's start or its result, which stand or fall with all its entries."""
    opens = any(draw.kind == "id" and draw.label == "match" for draw in entry.draws)
    return bool(entry.match and not entry.cause and (opens or entry.action == FINISH))


def with_its_match(entry: Entry, among: list[Entry]) -> set[int]:
    if opens_or_closes(entry):
        return {one.id for one in among if one.match == entry.match and not one.cause}
    return {entry.id}


def result_of(journal: Journal, match: int) -> Entry:
    if result := next((one for one in journal.entries_of(match) if one.action == FINISH), None):
        return result
    status = journal.league().match(match).status
    how = "imported" if status == "played" else status
    fix = (
        "Run `commish match finish`." if how == "started" else "It can be voided and entered again."
    )
    raise refusal("not_a_result", f"Match {match} was {how}, so it has no report.", fix)


def _standing(journal: Journal, id: int) -> Entry:
    """An entry keeps answering to its first number, however often it has run again."""
    journal.note_replacements([asked := journal.entry(id)])
    entry = journal.entry(asked.replaced_by) if asked.replaced_by else asked
    if entry.stands:
        return entry
    why = f"was taken out by entry {asked.undone_by}" if asked.undone_by else "is a correction"
    raise refusal("not_standing", f"Entry {id} {why}.", "See `commish log`, or `commish undo`.")


def _subject(journal: Journal, asked: Correction) -> Entry:
    if asked.match is None:
        return _standing(journal, asked.entry)
    if asked.kind == VOID and (entries := journal.entries_of(asked.match)):
        return next((one for one in entries[::-1] if opens_or_closes(one)), entries[0])
    return result_of(journal, asked.match)


def plan(journal: Journal, asked: Correction, now: datetime, rules: str) -> Plan:
    league = journal.league()
    for part in asked.report.teams if asked.report else ():
        # A team may have had another name at the time, and the report may use either.
        with suppress(Refused):
            part.id = league.team(part.id or part.name).id
    if asked.kind == LATE:
        made = _late(journal, asked, now, rules)
    elif asked.kind == VOID and asked.match and (batch := _import_of(journal, asked.match)):
        made = _void_imported(journal, asked, batch)
    else:
        entry = _subject(journal, asked)
        if asked.report and entry.match:
            asked.report.played = asked.report.played or league.match(entry.match).played
        made = (_void if asked.kind == VOID else _amend)(journal, asked, entry)
    later = {entry.id for entry in made.wound_back}
    for flag, ids, chosen in (("--drop", asked.drop, made.out), ("--keep", asked.keep, made.kept)):
        for id in ids:
            entry = _standing(journal, id)
            whole = with_its_match(entry, journal.entries_of(entry.match or 0))
            if not later.issuperset(whole if flag == "--drop" else [entry.id]):
                message = f"Entry {id} comes before this correction, so it stands."
                raise refusal("not_later", message, f"Leave out its {flag}.")
            chosen |= whole
    if both := made.out & made.kept:
        message = f"Entry {min(both)} cannot be both kept and taken out."
        raise refusal("bad_request", message, "A match's entries go together.")
    return made


def _void(journal: Journal, asked: Correction, entry: Entry) -> Plan:
    if entry.cause:
        message = f"Entry {entry.id} follows from entry {entry.command}, and cannot go alone."
        fix = f"Void that, or change an answer with `commish amend {entry.id} --answer`."
        raise refusal("follow_up", message, fix)
    voided = with_its_match(entry, journal.entries_of(entry.match or 0))
    later = journal.standing(min(voided))
    return Plan(asked, f"Voided entry {entry.id}: {entry.summary}", entry, later, later, out=voided)


def _imported_in(entry: Entry) -> set[int]:
    ids = {int(one.value) for one in entry.draws if one.kind == "id" and one.label == "match"}
    return ids - set(entry.request.get("voided", ())) if entry.action == IMPORT else set()


def _import_of(journal: Journal, match: int) -> Entry | None:
    if journal.entries_of(match):
        return None
    return next((one for one in journal.standing(1) if match in _imported_in(one)), None)


def _void_imported(journal: Journal, asked: Correction, batch: Entry) -> Plan:
    """Its batch runs again without it, and the other matches keep their numbers."""
    if len(_imported_in(batch)) == 1:
        return _void(journal, asked, batch)
    voided = [*batch.request.get("voided", ()), asked.match]
    subject, later = (
        evolve(batch, request=batch.request | {"voided": voided}),
        journal.standing(batch.id),
    )
    script = [subject if one.id == batch.id else one for one in later]
    match = journal.league().match(asked.match or 0)
    return Plan(asked, f"Voided imported match {match.id}: {match}", subject, later, script)


def _amend(journal: Journal, asked: Correction, entry: Entry) -> Plan:
    if not (asked.report or asked.answers):
        message = "Give the corrected report, or --answer KEY=VALUE:"
        fix = f"`commish log {entry.id}` has the keys."
        if entry.action == FINISH:
            fix += f" `commish match report {entry.match}` writes the report as it stands."
        raise refusal("nothing_to_amend", message, fix)
    answers, touched, request = {}, [], None
    following = [one for one in journal.standing(entry.id + 1) if one.command == entry.id]
    named = draw_names(following) | draw_names([entry])
    for name, value in asked.answers.items():
        found = named.get(name) or named.get(slug(name))
        if found is None:
            message = f'Entry {entry.id} has no answer or roll called "{name}". {hint(name, named)}'
            fix = f"`commish log {entry.id}` shows them. For a score, give a report."
            raise refusal("unknown_answer", message, fix)
        answers[f"{found[0].origin or found[0].id}/{found[1].key}"] = value
        touched.append(found[0])
    if report := asked.report:
        if not entry.match:
            message = f"Entry {entry.id} is no finished match, so it has no report."
            raise refusal("not_a_result", message, "For a match's own number, use --match.")
        touched.insert(0, result_of(journal, entry.match))
        if report.match not in (None, entry.match):
            message = (
                f"{report.where} is for match {report.match}, "
                f"and entry {entry.id} is match {entry.match}."
            )
            raise refusal("wrong_match", message, "Check both numbers.")
        # Left open, the match is found by its teams, whether or not it was started here.
        request = {"report": to_plain(evolve(report, match=None))}
        # Its follow-ups must ask what they asked at the time.
        request["in_a_line"] = touched[0].request.get("in_a_line", False)
    later, old = journal.standing(min(one.id for one in touched)), touched[0]
    subject = evolve(old, request=request or old.request, waived=[*asked.waived, *old.waived])
    script = [subject if one.id == subject.id else one for one in later]
    return Plan(asked, f"Amended entry {old.id}: {old.summary}", subject, later, script, answers)


def _late(journal: Journal, asked: Correction, now: datetime, rules: str) -> Plan:
    assert asked.report is not None
    place, ids = place_for(journal, asked.report), [part.id for part in asked.report.teams]
    later = journal.standing(place) if place else []
    # It cannot go in before its teams were founded.
    founded = [e.command for e in later for d in e.draws if d.kind == "id" and d.value in ids]
    place = next((entry.id for entry in later if entry.command > max(founded, default=0)), 0)
    later = [entry for entry in later if place and entry.id >= place]
    request = (
        asked.request | {"teams": ids} if asked.request else {"report": to_plain(asked.report)}
    )
    new = Entry(
        id=NEW,
        command=NEW,
        action=FINISH,
        request=request,
        time=later[0].time if later else now,
        season=0,
        rules=later[0].rules if later else rules,
        waived=asked.waived,
    )
    summary = f"A report of {asked.report.played} is put in before what has happened since."
    return Plan(asked, summary, new, later, [new, *later])
