"""`match finish`: from a report to a result."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Annotated, Any

from attrs import Factory, define, evolve, field

from commish.competitions.fields import CompetitionName
from commish.competitions.meetings import competition_of
from commish.engine.actions import Action
from commish.engine.chance import NeedsAnswer
from commish.engine.context import Context, execution_of
from commish.engine.refusing import stopping
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.errors import Objection, Refused, refusal
from commish.formats.fields import Flag, TeamRef
from commish.formats.reports import Report, ReportFile, TeamReport
from commish.formats.words import listed, quoted, within
from commish.hooks import match as hooks
from commish.matches.as_played import PLAYER_ABSENT, Guests, play_anyway, says_nothing
from commish.matches.confirming import report_in_words
from commish.matches.dates import objections_to_date
from commish.matches.keys import CompetitionKeys
from commish.matches.lifecycle import close_match, open_match, title
from commish.model.coaches import Coach
from commish.model.matches import FRIENDLY, Match
from commish.model.teams import Team


@define
class FinishMatch(Action):
    """Run the post-match sequence; for a match that was never started here, both sequences."""

    command = "match finish"

    report: ReportFile = None
    match: int | None = None
    """Without a report: which started match."""
    teams: Annotated[list[TeamRef], Flag("--team")] = Factory(list)
    """Without a report: a team in the match, or each team if it was never started."""
    score: str | None = None
    """Without a report: the score, such as 2-1, in the order in which the teams were named."""
    played: date | None = None
    """The day of the game, like 2001-10-31, if it was not today."""
    friendly: bool = False
    """Keep a match that was never started here out of the table."""
    competition: CompetitionName | None = None
    """The competition that it counts in, if it could count in several."""
    winner: TeamRef | None = None
    """Who goes through, if a knockout match ended level."""
    in_a_line: bool = field(default=False, kw_only=True)
    """Ask briefly: for each side's part in one line, where the rules can."""

    def open_to(self, view: View, coach: Coach) -> bool:
        names = [part.id or part.name for part in self.report.teams] if self.report else self.teams
        teams = list(map(view.league.team, names))
        if not self.report and len(teams) < 2:
            teams = [team for match in self._under_way(view, teams) for team in match.teams]
        return any(map(coach.runs, teams))

    def _under_way(self, view: View, teams: list[Team]) -> list[Match]:
        started = (one for one in view.league.started_matches() if self.match in (None, one.id))
        return [match for match in started if set(teams) <= set(match.teams)]

    def run(self, ctx: Context) -> dict[str, Any]:
        if self.report and (self.match or self.teams or self.score):
            raise refusal(
                "bad_request", "A report says all: leave out --match, --team and --score."
            )
        with ctx.gathering():
            if self.report:
                report = self._dated(self.report)
                match = _match_in(ctx, report)
            else:
                report = self._dated(Report([]))
                match = self._match_meant(ctx, report)
            if report.played:
                ctx.require(objections_to_date(ctx, match, report.played), report.where)
            if not ctx.rules.predate("0.3.0"):
                match.played = report.played or ctx.now.date()
            match.report, guests = report, Guests(ctx, match)
            guests.admit(hires=not match.elsewhere)
            if not self.report:
                self._interview(ctx, match, report)
            _check_occasion(ctx, match, report)
            _have_confirmed(ctx, match, report)
            blank = is_blank_form(report)
            _catch_up(ctx, match, report)
            guests.admit(hires=True)
            _check(ctx, match, report)
            _settle(ctx, match, report)
        if past := execution_of(ctx).chance.past:
            past.report = report
        match.status, match.played = "played", report.played or ctx.now.date()
        execution_of(ctx).registrar.free(match)
        _take_attendance(ctx, match)
        ctx.summary = _score_line(match)
        ctx.heading(ctx.summary)
        _warn_of_repeat(ctx, match)
        if blank:
            ctx.say(
                "Nothing in the form was filled in, so no team has scored. "
                "If that is not the result, `undo`, fill it in and save it."
            )
        ctx.run("post_match", match)
        guests.see_out()
        data = close_match(ctx, match)
        match.report = None
        return data

    def outline(self) -> Report:
        """Its report; or, if that is still to be asked for, the little that is known of it."""
        teams = [TeamReport(name, 0) for name in self.teams]
        return self._dated(evolve(self.report) if self.report else Report(teams, self.match))

    def _dated(self, report: Report) -> Report:
        report.played = self.played or report.played
        report.friendly |= self.friendly
        report.winner = self.winner or report.winner
        if self.competition:
            report.extra = report.extra | {"competition": self.competition}
        return report

    def _match_meant(self, ctx: Context, report: Report) -> Match:
        teams = [ctx.league.team(id) for id in self.teams]
        if self.match is not None:
            return _started(ctx, ctx.league.match(self.match), teams)
        if len(teams) > 1:
            return _match_between(ctx, teams, report)
        his = (
            m
            for m in self._under_way(ctx, teams)
            if not ctx.actor or any(map(ctx.actor.runs, m.teams))
        )
        started = {title(match): match for match in his}
        if started:
            return _started(ctx, started[ctx.ask("match", "Which match?", list(started))], teams)
        raise refusal(
            "no_match",
            f"No match{f' of {teams[0]}' if teams else ''} is under way. For one that was played "
            "elsewhere, give a report file, or name both teams: --team A --team B.",
        )

    def _interview(self, ctx: Context, match: Match, report: Report) -> None:
        teams = list(dict.fromkeys([*map(ctx.league.team, self.teams), *match.teams]))
        words = re.split(r"\s*[-:–,]\s*", (self.score or "").strip())
        if self.score and not (
            len(words) == len(teams) and all(re.fullmatch("[0-9]{1,3}", word) for word in words)
        ):
            example = "-".join("210210"[: len(teams)])
            raise refusal(
                "bad_score", f"--score needs a number for each of {match}, like {example}."
            )
        for place, team in enumerate(teams):
            prompt = f"How many {ctx.rules.terms.score} for {team}?"
            score = (
                int(words[place])
                if self.score
                else ctx.ask_number("score", prompt, range(1000), team)
            )
            report.teams.append(TeamReport(team.name, score, id=team.id, where=team.name))
        for team, part in zip(teams, report.teams, strict=True):
            ctx.call(hooks.ask_report, match, team, part)


def is_blank_form(report: Report) -> bool:
    """Whether it is as `match start` wrote it, which a true goalless draw may also be."""
    if any(part.score for part in report.teams):
        return False
    filled = [report.played, report.winner, *report.extra.values()]
    for part in report.teams:
        filled += [part.conceded, *part.extra.values()]
        filled += [value for line in part.players for value in (line.absent, *line.extra.values())]
    return report.match is not None and not any(filled)


def _match_in(ctx: Context, report: Report) -> Match:
    sift = composition_of(ctx.rules).keys.sift
    ctx.require(sift("report", report))
    teams = []
    for part in report.teams:
        ctx.require(sift("report.team", part))
        for line in part.players:
            ctx.require(sift("report.player", line))
        with ctx.noting():
            teams.append(ctx.league.team(part.id or part.name, report.where))
            part.id = teams[-1].id
    if len(teams) < len(report.teams):
        raise Refused([])
    if report.match is not None:
        return _started(ctx, ctx.league.match(report.match), teams, report.where)
    return _match_between(ctx, teams, report)


def _match_between(ctx: Context, teams: list[Team], report: Report) -> Match:
    match = ctx.league.match_of(teams[0]) if teams else None
    if match and set(match.teams) == set(teams):
        return _started(ctx, match, teams, report.where)
    with stopping(execution_of(ctx)), ctx.gathering():
        told = report.keys(CompetitionKeys).competition
        return open_match(ctx, teams, friendly=report.friendly, report=report, competition=told)


def _started(ctx: Context, match: Match, teams: list[Team], where: str = "") -> Match:
    if match.status != "started":
        message = f"Match {match.id} is {match.status} already."
        fixes = []
        if match.status == "played":
            file = " FILE" if where else ""
            fixes.append(f"To correct it, run `commish amend --match {match.id}{file}`.")
        if where:
            fixes.append("If this is another game, take out the line `match =`.")
        raise refusal("not_started", message, " ".join(fixes), where)
    whole = len(teams) == len(match.sides) or (len(teams) < 2 and not where)
    if not whole or len(set(teams)) < len(teams) or not set(teams) <= set(match.teams):
        raise refusal("wrong_teams", f"Match {match.id} is {match}.", "Name each team once.", where)
    ctx.involve(*match.teams)
    ctx.match = match
    return match


def _check_occasion(ctx: Context, match: Match, report: Report) -> None:
    """What kind of match it is was settled when it was started."""
    again = f"Run `match cancel {match.id}` and start it again with"
    if report.friendly and match.stage != FRIENDLY:
        message = "this was not started as a friendly."
        raise refusal("not_friendly", message, f"{again} --friendly.", report.where)
    if told := report.keys(CompetitionKeys).competition:
        competition = ctx.league.competition(told, where=report.where)
        if competition is not competition_of(ctx, match):
            message = f"this was not started as a match of {competition}."
            raise refusal("wrong_competition", message, f"{again} --competition.", report.where)


def _have_confirmed(ctx: Context, match: Match, report: Report) -> None:
    if consents := execution_of(ctx).consents:
        consents.what = (
            f"reports {', '.join(f'{ctx.league.team(p.id)} {p.score}' for p in report.teams)}"
        )
        consents.disputable = consents.expected = True
        consents.approval |= all(map(consents.coach.runs, match.teams))  # there is no other side
        consents.details = partial(report_in_words, ctx, match)


def _catch_up(ctx: Context, match: Match, report: Report) -> None:
    """Do all that came before the final whistle and was not done at the time."""
    try:
        if match.elsewhere:
            ctx.heading(f"{title(match)}, played elsewhere")
            match.lining_up = True
            ctx.run("pre_match", match)
            match.lining_up = False
        ctx.call(hooks.report_received, match, report)
    except (NeedsAnswer, Refused):
        # Say what is wrong with the report before anybody is asked anything. A number that is
        # not on the roster may yet be that of a one-match hire.
        _check(ctx, match, report, strangers=True)
        raise


def _check(ctx: Context, match: Match, report: Report, strangers: bool = False) -> None:
    for team in match.teams:
        ctx.require(_identify(ctx, team, match, strangers))
    ctx.require(ctx.call(hooks.check_report, match, report))


def _identify(ctx: Context, team: Team, match: Match, strangers: bool) -> Iterator[Objection]:
    """Give each line its player's id, objecting to those that should not be there."""
    part, side, run = match.report_of(team), match.side(team), execution_of(ctx)
    seen = set()
    for line in list(part.players):
        try:
            player = team.player(line.id or line.number, line.where)
        except Refused as refused:
            if run.chance.past and says_nothing(line) and not any(line.extra.values()):
                part.players.remove(line)  # a correction has taken him off the team
            elif not strangers:
                yield from refused.reasons
            continue
        line.id, object_to = player.id, partial(Objection, place=line.where)
        if player in seen:
            message = f"{player} has two lines."
            yield object_to("duplicate_player", message, fix="Merge them.", waivable=False)
        elif line.absent and any(line.extra.values()):
            message, fix = (
                f"{player} is marked absent, yet has figures.",
                "Take out one or the other.",
            )
            yield object_to(PLAYER_ABSENT, message, fix=fix, waivable=False)
        elif player.id in side.absent and not says_nothing(line):
            message = f"{player} was out of this match ({side.absent[player.id]})."
            yield object_to(PLAYER_ABSENT, message, fix="Remove his line.")
            if run.waives(PLAYER_ABSENT):
                play_anyway(ctx, match, team, player)
        elif line.absent and player.id in side.lineup:
            side.bench(player, "did not play")
        seen.add(player)


def _settle(ctx: Context, match: Match, report: Report) -> None:
    parts = {team: match.report_of(team) for team in match.teams}
    playing = [team for team, part in parts.items() if not part.conceded]
    best = max((parts[team].score for team in playing), default=0)
    top = [team for team in playing if parts[team].score == best]
    if match.needs_winner and not playing:
        message = "A knockout match needs a winner, so not every team can concede."
        raise refusal("needs_winner", message, place=report.where)
    if report.winner is not None:
        named = ctx.league.team(report.winner, within(report.where, "winner"))
        if named not in top or (len(top) > 1 and not match.needs_winner):
            key = "`winner`" if report.where else "--winner"
            message = f"{key} is for a knockout match that ends level, and names one of its teams."
            raise refusal("wrong_winner", message, "Take it out.", report.where)
        report.winner, top = named.id, [named]
    if len(top) > 1 and (winner := ctx.call(hooks.settle_draw, match, top)):
        top = [winner]
    if len(top) > 1 and match.needs_winner and not report.where:
        prompt = f"{listed(top)} are level. Who goes through?"
        top = [team] if (team := ctx.ask("winner", prompt, [None, *top])) else top
    if len(top) != 1 and match.needs_winner:
        message = "A knockout match needs a winner."
        raise refusal("needs_winner", message, _how_to_name_winner(ctx, report, top), report.where)
    for team, part in parts.items():
        side = match.side(team)
        side.score = part.score
        if team in top:
            side.outcome = "win" if len(top) == 1 else "draw"
        else:
            side.outcome = "concession" if part.conceded else "loss"


def _how_to_name_winner(ctx: Context, report: Report, level: list[Team]) -> str:
    run = execution_of(ctx)
    job, names = run.job, [quoted(team.name) for team in level]
    if report.where or run.chance.past:
        way = 'add winner = "Team"'
    else:
        way = f"add {listed((f'--winner {name}' for name in names), 'or')}"
    if not job.id or run.chance.past:
        return f"Give the final score, or {way}."
    if job.question and job.question.label == "winner":
        answers = listed((f"`commish answer {job.id} {name}`" for name in names), "or")
        return f"Run {answers}. If the score is wrong, `commish pending cancel {job.id}`."
    # What waits keeps the report and the options that it was given.
    return f"Run `commish pending cancel {job.id}`. Then enter it again, and {way}."


def _take_attendance(ctx: Context, match: Match) -> None:
    for team in match.teams:
        side = match.side(team)
        for player in team.players:
            if player.id in side.serving:
                player.misses = max(0, player.misses - 1)
                player.out_for = player.out_for if player.misses else ""
            if player.id in side.lineup:
                side.credit(player, "appearances")


def _warn_of_repeat(ctx: Context, match: Match) -> None:
    """A report of a match that was never started has nothing to stop it from going in twice."""
    scores = {side.team: side.score for side in match.sides}
    for result in ctx.league.results(match.season, match.teams[0]) if match.elsewhere else ():
        if result.played == match.played and {s.team: s.score for s in result.sides} == scores:
            ctx.say(
                f"Match {result.match} has the same date and score. If this is it again, `undo`."
            )


def _score_line(match: Match) -> str:
    scores = [
        f"{team} {side.score}" + (" (conceded)" if side.outcome == "concession" else "")
        for team, side in zip(match.teams, match.sides, strict=True)
    ]
    if match.winner:
        verdict = f"{match.winner} win"
    elif len(scores) > 2:
        verdict = "no winner"
    else:
        verdict = "a draw" if match.sides[0].outcome == "draw" else "a loss for each"
    return f"Match {match.id}: {', '.join(scores)}: {verdict}"
