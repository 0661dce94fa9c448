"""The match sheet, and the report that is left ready to fill in."""

from collections.abc import Mapping
from functools import lru_cache

from commish.engine.rules import Rules, composition_of
from commish.engine.view import View
from commish.formats.reports import Report
from commish.formats.toml import comment, toml_line, toml_value
from commish.formats.words import listed
from commish.hooks import display
from commish.loading.keys import PLACES
from commish.model.matches import Match


def match_sheet(view: View, match: Match) -> list[str]:
    sheet = view.call(display.match_notes, match)
    for team in match.teams:
        side = match.side(team)
        sheet.append(f"{team} ({team.team_list}, {team.coach}): {len(side.lineup)} available")
        held = [(item.name, match.has(team, key)) for key, item in view.items(team).items()]
        lists = {
            "Has": [f"{name} {number}" for name, number in held if number],
            "Out": [f"{view.league.player(team, id)} ({why})" for id, why in side.absent.items()],
            "For this match only": [str(player) for player in team.players if player.temporary],
        }
        notes = [f"{label}: {listed(things)}" for label, things in lists.items() if things]
        notes += view.call(display.side_notes, match, team)
        sheet += [f"  {note}" for note in notes]
    return sheet


def report_form(view: View, match: Match, title: str) -> str:
    rules = view.rules
    lines = [*comment(title), "# Fill this in, then give it to `commish match finish`."]
    lines += [f"match = {match.id}", *_blanks(rules, "report")]
    for team in match.teams:
        lines += ["", "[[teams]]", f"name = {toml_value(team.name)}"]
        lines += [f"score = 0  # {view.rules.terms.score}", "conceded = false"]
        lines += [*_blanks(rules, "report.team"), "players = ["]
        for player in team.players:
            if why := match.side(team).absent.get(player.id):
                lines.append(f"  # {player} is out: {why}")
            else:
                line = ", ".join([f"number = {player.number:2}", *_blanks(rules, "report.player")])
                lines.append(f"  {{ {line} }},  # {player.name}")
        lines.append("]")
    return "\n".join([*lines, "", _foot(rules), ""])


def filled_form(view: View, match: Match, report: Report, title: str) -> str:
    """A played match's report, with a line ready for everybody who could have played."""
    names, keys = view.league.names, composition_of(view.rules).keys
    top = {"match": match.id, "played": match.played, "friendly": report.friendly or None}
    top["winner"] = names.get(report.winner or "", report.winner)
    lines = [
        *comment(title),
        f"# Correct this, then give it to `commish amend --match {match.id}`.",
    ]
    lines += _pairs(top | report.extra)
    for part in report.teams:
        figures = {"name": names[part.id], "score": part.score, "conceded": part.conceded}
        lines += ["", "[[teams]]", *_pairs(figures | part.extra), "players = ["]
        team, said = view.league.team(part.id), {line.id: line for line in part.players}
        lineup = match.side(team).lineup
        # Those that were written come first and in their order, which a rule may have gone by.
        numbers = {id: line.number for id, line in said.items()}
        for id, one in sorted(lineup.items(), key=lambda pair: pair[1].number):
            if one.number not in numbers.values():
                numbers.setdefault(id, one.number)
        for id in numbers:
            figures = {"number": numbers[id]}
            # A bare line says that he played, so it stays bare.
            if (line := said.get(id)) is None or line.extra:
                figures |= {field.key: field.default for field in keys.blanks("report.player")}
            if line:
                figures |= line.extra | {"absent": line.absent or None}
            lines.append(f"  {toml_value(figures)},  # {view.league.player(team, id).name}")
        lines.append("]")
    return "\n".join([*lines, "", _foot(view.rules), ""])


def _pairs(figures: Mapping[str, object]) -> list[str]:
    return [toml_line(key, value) for key, value in figures.items() if value is not None]


@lru_cache(maxsize=4)
def _foot(rules: Rules) -> str:
    lines = comment("What else a report can say. Whatever is left out is rolled or asked.")
    for place in ("report", "report.team", "report.player"):
        form, where = composition_of(rules).keys.form(place), PLACES[place].whereabouts
        lines += ["#", *comment(f"{where[0].upper()}{where[1:]}:")]
        for field in (field for field in (*form.fields, *form.added) if field.about):
            lines += comment(f"  {field.key}: {field.about}", indent="    ")
    return "\n".join(lines)


@lru_cache(maxsize=12)
def _blanks(rules: Rules, place: str) -> list[str]:
    return [
        toml_line(field.key, field.default) for field in composition_of(rules).keys.blanks(place)
    ]
