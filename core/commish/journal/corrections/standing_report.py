"""A played match's report as it stands."""

from attrs import evolve

from commish.engine.runner import Runner
from commish.formats.reports import Report
from commish.journal.corrections import plans
from commish.journal.corrections.past_rules import PastRules
from commish.journal.corrections.plans import Correction, Plan
from commish.journal.corrections.replay import Replay
from commish.journal.journal import Journal
from commish.model.state import from_plain


def report_given(journal: Journal, id: int) -> Report | None:
    plain = plans.result_of(journal, id).request.get("report")
    return _completed(journal, id, from_plain(plain, Report)) if plain else None


def report_as_it_stands(journal: Journal, runner: Runner, id: int) -> Report:
    """One that was asked for, and not given, is found by putting the same questions again."""
    if report := report_given(journal, id):
        return report
    result, rules = plans.result_of(journal, id), PastRules(journal, runner.rules, True)
    later = journal.standing(result.id)
    plan = Plan(Correction(plans.AMEND), "", result, later, later)
    with journal.trial():
        replay = Replay(journal, evolve(runner, auto=True), rules, plan, result.time)
        replay.subject = result
        replay.timeline.move_to(result)
        replay.run(result)
    assert replay.subject_past and replay.subject_past.report
    return _completed(journal, id, replay.subject_past.report)


def _completed(journal: Journal, id: int, report: Report) -> Report:
    """With what was settled outside it: the date, and who went through on level scores."""
    match = journal.league().match(id)
    best = sorted(side.score for side in match.sides if side.outcome != "concession")[-2:]
    if match.needs_winner and match.winner and len(best) > len(set(best)):
        report.winner = match.winner.id
    return evolve(report, played=match.played)
