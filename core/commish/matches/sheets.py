"""The match sheet, and the report that is left ready to fill in."""

from functools import lru_cache

from commish.engine.rules import Rules, composition_of
from commish.engine.view import View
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
