"""The match sheet: tap a player, then what he did."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug.wrappers import Response

from commish import Refused, StartMatch, View
from commish.display.forms import describe
from commish.errors import refusal
from commish.formats.fields import HIGHEST_NUMBER
from commish.matches.lifecycle import occasion_of
from commish_web.serve.acting import form_key
from commish_web.serve.asking import Asking
from commish_web.serve.controls import Typed, as_text, controls_for, given
from commish_web.serve.offered import address
from commish_web.serve.page import commands_of, refusal_shown, screen
from commish_web.serve.screens.team import player_field, team_field
from commish_web.serve.sheets import Mark, Sheets
from commish_web.serve.table_side import OpenSheet, in_words
from commish_web.serve.visit import Visit, current
from commish_web.site_map import SiteMap

routes = Blueprint("match_sheet", __name__)


@routes.route("/sheet", methods=["GET", "POST"])
def begin() -> Response:
    """For a game that was played away from Commish."""
    visit, typed, shown = current(), Typed(request.values), {}
    visit.must_sign_in()
    with visit.league.view() as view:
        if not given(typed, "teams"):
            typed.setlist("teams", [team.name for team in visit.teams(view)[:1]])
        controls = controls_for(view, describe(StartMatch)[:1], typed)
        try:
            if request.method == "POST":
                return redirect(f"/sheet/{_begun(visit, view, typed)}", 303)
        except Refused as refused:
            shown = refusal_shown(visit, refused, controls)
    return screen(visit, "begin", "Enter a game", "Played already", controls=controls, **shown)


def _begun(visit: Visit, view: View, typed: Typed) -> str:
    teams = list(dict.fromkeys(map(view.league.team, given(typed, "teams"))))
    if len(teams) < 2:
        raise refusal("bad_teams", "Choose each team that played.")
    if not any(map(visit.runs, teams)):
        raise refusal("not_allowed", "One of the teams has to be yours.")
    if (match := view.league.match_of(teams[0])) and set(match.teams) == set(teams):
        return f"match-{match.id}"
    sheets = Sheets(visit.host.store)
    with visit.writing():
        sheet = sheets.begin(view, [team.id for team in teams])
        if (competition := typed.get("competition")) and not sheets.marks(sheet):
            sheets.write(sheet, [Mark("", 0, "competition", competition)])
    return sheet.id


@routes.get("/correct/<int:match>")
def correct(match: int) -> Response:
    visit = current()
    visit.must_be_in_charge("correct the past")
    sheet = Sheets(visit.host.store).begin_correction(match, visit.league.report(match))
    return redirect(f"/sheet/{sheet.id}", 303)


@routes.route("/sheet/<id>", methods=["GET", "POST"])
def sheet(id: str) -> Response:
    visit, shown = current(), {}
    with visit.league.view() as view:
        if visit.who and request.method != "POST" and not Sheets(visit.host.store).find(view, id):
            return redirect("/home")  # which has the result, if there is one
        held = OpenSheet.of(visit, view, id)
        try:
            if request.method == "POST":
                with visit.writing():
                    return redirect(_tapped(held), 303)
        except Refused as refused:
            shown = refusal_shown(visit, refused)
        shown |= _shown(held)
        return screen(visit, "sheet", held.title, shown.pop("lead"), section="/play", **shown)


@routes.get("/sheet/<id>/state")
def state(id: str) -> Response:
    with current().league.view() as view:
        return Response(_state(OpenSheet.of(current(), view, id)), mimetype="text/plain")


def _state(held: OpenSheet) -> str:
    visit, match = held.visit, held.sheet.match
    last = visit.moment.kept(("last", match), lambda: [e.id for e in visit.league.log(1, match)])
    return f"{held.sheets.version(held.sheet)} {[job.id for job in visit.pending]} {match and last}"


def _tapped(held: OpenSheet) -> str:
    """Returns where to go next."""
    form, here = request.form, f"/sheet/{held.sheet.id}"
    if "discard" in form and held.sheet.kind != "match":
        held.check_unlocked()
        held.sheets.discard(held.sheet.id)
        return "/home"
    if "undo" in form:
        held.check_unlocked()
        held.sheets.rub_out(held.sheet, form["undo"])
        return here
    if "less" in form:
        held.write(list(_less(held, form["less"])))
        return here
    team, _, shirt = form.get("who", "").partition("/")
    if team not in held.sheet.teams or shirt not in map(str, range(1, HIGHEST_NUMBER + 1)):
        raise refusal("bad_value", "Tap a player first.")
    if "more" in form:
        return f"{here}/{team}?number={shirt}"
    for name, team_is, player_is in _in_play(held):
        if player_is and form.get("command") == name:
            return address(name, **{team_is: held.view.league.names[team], player_is: shirt})
    taps = {f"{tap.key}={as_text(tap.value)}": tap for _, row in held.taps() for tap in row}
    tap = taps.get(form.get("what", "")) or abort(400)
    mark = Mark(team, int(shirt), tap.key, tap.value, tap.adds)
    # The script gives each tap an id. Without it, the page's own tells a second tap from a new one.
    mark.id = form.get("_tap", "")[:40] or form_key(held.visit.name)
    held.write([mark])
    return here


def _less(held: OpenSheet, which: str) -> Iterator[Mark]:
    """One off a tally, or the whole of anything else."""
    tallies = {tap.key for _, row in held.taps() for tap in row if tap.adds}
    for (team, number), own in held.said.items():
        for key in (key for key in own if own[key] and which == f"{team}/{number}/{key}"):
            value = -1 if key in tallies else None
            yield Mark(team, number, key, value, key in tallies, id=form_key(held.visit.name))


def _in_play(held: OpenSheet) -> Iterator[tuple[str, str, str | None]]:
    """The commands for the middle of a match, each with its team's field and any player's."""
    view = held.view
    for name, cls in commands_of(held.visit).items() if held.sheet.kind == "match" else ():
        team = team_field(cls)
        lists = [one for one in describe(cls) if one.required and one.one_of]
        empty = any(not any(one.legal(view, side) for side in held.teams) for one in lists)
        never = name == "match forfeit" or (
            name == "match half" and not view.rules.sequences["half_time"]
        )
        if team and name.startswith("match ") and not (empty or never):
            yield name, team, player_field(cls)


def _shown(held: OpenSheet) -> dict[str, Any]:
    visit, view, sheet, said = held.visit, held.view, held.sheet, held.said
    site, shirts = SiteMap(view), {team.id: held.shirts(team) for team in held.teams}
    names = {(id, one.number): f"#{one.number} {one.name}" for id in shirts for one in shirts[id]}
    names |= {(team.id, 0): team.name for team in held.teams}
    in_match = sheet.kind == "match"
    entries = [one for one in visit.league.log(match=sheet.match) if one.stands] if in_match else []
    jobs = [job for job in visit.pending if set(job.teams) & set(sheet.teams) and job.question]
    # A disputed report is not what the sheet may say by now, so it cannot be entered from here.
    disputed = None if held.locked else held.job
    settled = {
        value: one for one in entries for value in one.request.values() if isinstance(value, str)
    }
    mine = [team.name for team in held.teams if visit.coach and visit.coach.runs(team)]
    return {
        "held": held,
        "lead": held.lead + (occasion_of(view.league.match(sheet.match)) if sheet.match else ""),
        "state": _state(held),
        "sides": [(team, site.team(team.id), shirts[team.id]) for team in held.teams],
        "said": said,
        "in_words": in_words,
        "as_text": as_text,
        "marks": [
            (mark, names.get((mark.team, mark.number), "The match"), site.teams.get(mark.team))
            for mark in reversed(held.marks)
            if mark.by
        ],
        "in_play": list(_in_play(held)),
        "own": next(iter(mine), held.teams[0].name),
        "story": [(t.text, t.heading) for entry in entries for t in entry.story if not t.aside],
        "waiting": [
            Asking.of(visit, view, job)
            for job in jobs
            if sheet.kind != "correction" and job is not disputed
        ],
        "dispute": disputed.question.prompt.rpartition(" Enter it")[0]
        if disputed and disputed.question
        else "",
        "settled": {
            id: entry.action for id, entry in settled.items() if entry.action.startswith("match ")
        },
    }
