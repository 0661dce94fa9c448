"""The Kickoff roll."""

from attrs import Factory, define

from commish import Context, Match, Team
from team_manager_cards import charts
from team_manager_cards.decks import dugout_of
from team_manager_cards.injuries import injure
from team_manager_cards.locker import REROLLS, Locker

_MOST_ROLLS = 100
_SPOILS = {
    "reroll": "one more Reroll, for this game",
    "card": "one more card in the first hand; discard your last if it is alone at the end of your turn",
    "discard": "see one random card of an opponent's hand, and may have it discarded and replaced",
}


@define
class Notices:
    """Lines for the sheet, on a match or on one side."""

    lines: list[str] = Factory(list)


def _roll_off(ctx: Context, match: Match, burst: bool) -> list[Team]:
    """The first to roll a burst, or the first not to. A roll-off that nobody wins is rolled again."""
    for _ in range(_MOST_ROLLS):
        faces = {team: charts.roll(ctx, 1, "roll off", team)[0] for team in match.teams}
        ctx.say("Roll-off: " + ", ".join(f"{team} {face}" for team, face in faces.items()))
        if first := [team for team, face in faces.items() if (face == charts.BURST) == burst]:
            return first
    return []


def _invade(ctx: Context, match: Match, team: Team) -> None:
    locker, dugout, occasion = team.state(Locker), dugout_of(match, team), ctx.fix_occasion()
    # A cancelled game starts again on the same dice, and the harm that it did has stood.
    if locker.invaded == occasion:
        ctx.say(f"{team} took their injury before this game was cancelled.")
        return
    deck = [p for p in ctx.league.lineup(match, team) if p.id in dugout.deck]
    injure(ctx, match, team, ctx.pick("invasion victim", deck, team))
    if dugout.hurt[-1].harms:
        locker.invaded = occasion


def roll_kickoff(ctx: Context, match: Match) -> None:
    """Roll on the Kickoff table."""
    if match.elsewhere:
        ctx.say("Kickoff: as rolled at the table")
        return
    row = charts.roll_on(ctx, charts.KICKOFF, "Kickoff")
    effect = ""
    if row.effect == "weather":
        weather = charts.roll_on(ctx, charts.WEATHER, "Weather")
        effect = f" {weather.name}: each {weather.icon} icon works only on a burst. [reconstructed]"
    elif row.effect == "no ref":
        effect = " Play without the Corrupt Ref."
    elif row.effect == "injury":
        for team in _roll_off(ctx, match, burst=False):
            _invade(ctx, match, team)
    else:
        for team in _roll_off(ctx, match, burst=True):
            side = match.side(team)
            extra = 1 if row.effect == "reroll" else 0
            side.hired[REROLLS] = side.hired.get(REROLLS, 0) + extra
            side.state(Notices).lines.append(f"{row.name}: {_SPOILS[row.effect]}")
            ctx.say(f"{team}: {_SPOILS[row.effect]}")
    match.state(Notices).lines.append(f"Kickoff: {row.name.rstrip('!')}.{effect}")
