"""Before a game: the decks, inducements, the Kickoff roll and the game sheet."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import Factory, define, frozen

from commish import (
    Action,
    Between,
    Context,
    Count,
    Keys,
    Match,
    Objection,
    Team,
    TeamRef,
    View,
    at,
    count,
    find,
    hookimpl,
    listed,
    under_way,
)
from team_manager_cards import charts
from team_manager_cards.injuries import dugout_of, injure
from team_manager_cards.options import Options
from team_manager_cards.rosters import DOK, REROLLS, WIZARD, Locker, carried_cards, deck_of
from team_manager_cards.tournaments import TOURNAMENT, Absentees

_MOST_ROLLS = 100


@frozen(kw_only=True)
class InducementKeys:
    induced: dict[str, Count] = Factory(dict)
    """For a game that was never started here: what it bought with its temporary cash, like
    { dok = 1, staff_upgrades = 4 }."""


@define
class Wallet:
    value: int = 0
    cash: int = 0
    bought: dict[str, int] = Factory(dict)

    def kept(self, key: str) -> int:
        """Half of the cards drawn, rounded down, but one at the least."""
        drawn = self.bought.get(key, 0)
        return max(1, drawn // 2) if drawn else 0


@define
class Notices:
    """Lines for the sheet, on a match or on one side."""

    lines: list[str] = Factory(list)


def pick_decks(ctx: Context, match: Match) -> None:
    """Each deck is made up, and the rest go on the bench."""
    for team in match.teams:
        dugout_of(match, team).deck = [
            p.id for p in deck_of(ctx, team, ctx.league.lineup(match, team))
        ]


def _most(wallet: Wallet, row: charts.Inducement) -> int:
    return min(row.limit - wallet.bought.get(row.key, 0), wallet.cash // max(1, row.cost))


def _buy(
    ctx: Context, match: Match, team: Team, row: charts.Inducement, number: int, where: str = ""
) -> None:
    side = match.side(team)
    wallet = side.state(Wallet)
    if number > _most(wallet, row):
        terms = f"{ctx.money(row.cost)} each" + f" and {row.limit} at most" * (row.limit < 99)
        ctx.refuse(
            "cannot_induce",
            at(
                where,
                f"{row.name} is {terms}; {team} have {ctx.money(wallet.cash)} of temporary cash.",
            ),
        )
    if not number:
        return
    wallet.cash -= number * row.cost
    total = wallet.bought[row.key] = wallet.bought.get(row.key, 0) + number
    if row.key in (WIZARD, DOK):
        side.hired[row.key] = total
    dugout_of(match, team).induced_stars = wallet.kept("stars")
    draw = "" if row.key in (WIZARD, DOK) else f": draw {total} and keep {wallet.kept(row.key)}"
    ctx.say(f"{team} induce {count(number, row.name)} for {ctx.money(number * row.cost)}{draw}")


def _inducement(view: View, name: str, where: str = "") -> charts.Inducement:
    rows = view.rows(charts.INDUCEMENTS)
    keyed = next((row for row in rows if row.key == name), None)
    return keyed or find(name.removesuffix("s"), rows, "inducement", where)


def take_inducements(ctx: Context, match: Match) -> None:
    """Each manager gets his gap to the highest Team Value as temporary cash, and spends it."""
    wallets = {team: match.side(team).state(Wallet) for team in match.teams}
    for team, wallet in wallets.items():
        wallet.value = ctx.team_value(team).total
    for team, wallet in wallets.items():
        wallet.cash = max(other.value for other in wallets.values()) - wallet.value
        ctx.say(
            f"Team Value of {team}: {ctx.money(wallet.value)}"
            + f", so {ctx.money(wallet.cash)} of temporary cash" * bool(wallet.cash)
        )
    for team, wallet in wallets.items():
        report = match.report_of(team)
        for name, number in report.keys(InducementKeys).induced.items():
            with ctx.noting():
                _buy(ctx, match, team, _inducement(ctx, name, report.where), number, report.where)
        for row in (
            sorted(ctx.rows(charts.INDUCEMENTS), key=lambda row: -row.cost)
            if not match.elsewhere
            else ()
        ):
            most = _most(wallet, row)
            prompt = (
                f"How many: {row.name} at {ctx.money(row.cost)}? (0-{most}; "
                f"{ctx.money(wallet.cash)} left, lost if unspent)"
            )
            _buy(
                ctx,
                match,
                team,
                row,
                ctx.ask_number(f"induce {row.key}", prompt, range(most + 1), team),
            )


@define
class Induce(Action):
    """Spend a started game's temporary cash, before the first round."""

    command = "match induce"
    example = '"Brine Rats" "Staff Upgrade" --count 4'

    team: TeamRef
    what: str
    """Wizard, Dok, Staff Upgrade, Star Player or Team Upgrade."""
    count: Annotated[int, Between(1, 99)] = 1
    """How many."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match, row = under_way(ctx, team), _inducement(ctx, self.what)
        _buy(ctx, match, team, row, self.count)
        wallet = match.side(team).state(Wallet)
        return {"left": wallet.cash, "keep": wallet.kept(row.key)}


def _roll_off(ctx: Context, match: Match, burst: bool) -> list[Team]:
    """The first to roll a burst, or the first not to. A roll-off that nobody wins is rolled again."""
    for _ in range(_MOST_ROLLS):
        faces = {team: charts.roll(ctx, 1, "roll off", team)[0] for team in match.teams}
        ctx.say("Roll-off: " + ", ".join(f"{team} {face}" for team, face in faces.items()))
        if first := [team for team, face in faces.items() if (face == charts.BURST) == burst]:
            return first
    return []


_SPOILS = {
    "reroll": "one more Reroll, for this game",
    "card": "one more card in the first hand; discard your last if it is alone at the end of your turn",
    "discard": "see one random card of an opponent's hand, and may have it discarded and replaced",
}


def _invade(ctx: Context, match: Match, team: Team) -> None:
    locker, dugout, occasion = team.state(Locker), dugout_of(match, team), ctx.fix_occasion()
    # A cancelled game starts again on the same dice, and the harm that it did has stood.
    if locker.invaded == occasion:
        ctx.say(f"{team} took their injury before this game was cancelled.")
        return
    deck = [p for p in ctx.league.lineup(match, team) if p.id in dugout.deck]
    injure(ctx, match, team, ctx.pick("invasion victim", deck, team))
    if dugout.hurt[-1].misses or dugout.hurt[-1].loses:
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
            side.hired[REROLLS] = side.hired.get(REROLLS, 0) + (row.effect == "reroll")
            side.state(Notices).lines.append(f"{row.name}: {_SPOILS[row.effect]}")
            ctx.say(f"{team}: {_SPOILS[row.effect]}")
    match.state(Notices).lines.append(f"Kickoff: {row.name.rstrip('!')}.{effect}")


def _layout(match: Match) -> Iterator[str]:
    managers = len(match.sides)
    for number in range(1, 6):
        extra = number % 2 and not (match.stage == TOURNAMENT and number == 5)
        card = (
            "" if extra else f", and the {match.round} card" if number == 5 else ", and a Headline"
        )
        if managers == 2:
            yield (
                f"Round {number}: {4 + extra} highlights, "
                f"of which the first {2 + extra} committed to are kept{card}"
            )
        else:
            yield f"Round {number}: {managers + extra} highlights{card}"


@hookimpl
def keys() -> Keys:
    return Keys("report.team", InducementKeys)


@hookimpl
def check_report(match: Match) -> Iterator[Objection]:
    for report in map(match.report_of, match.teams):
        if report.keys(InducementKeys).induced and not match.elsewhere:
            message = "this game was started here. Use `match induce`, and take `induced` out."
            yield Objection("too_late", at(report.where, message))


@hookimpl
def match_notes(view: View, match: Match) -> Iterator[str]:
    yield from match.state(Notices).lines
    yield from _layout(match)
    if len(match.sides) > 2:
        yield "For each manager who forfeits along the way, lay out one highlight fewer."
    if absent := match.state(Absentees).teams:
        yield f"Absent: {listed(view.league.names[id] for id in absent)}"
    if view.options(Options).halve_underhanded_dealings:
        yield "Underhanded Dealings gives half as many fans as it says."


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    side = match.side(team)
    wallet = side.state(Wallet)
    yield (
        f"Team Value {view.money(wallet.value)}"
        + f"; {view.money(wallet.cash)} unspent (`match induce`)" * bool(wallet.cash)
    )
    yield from carried_cards(team)
    for row in view.rows(charts.INDUCEMENTS):
        if row.key not in (WIZARD, DOK) and row.key in wallet.bought:
            yield f"Induced: draw {count(wallet.bought[row.key], row.name)} and keep {wallet.kept(row.key)}"
    if match.has(team, WIZARD):
        yield "Wizard: a burst downs his target, a blank one of your own, and an X ends his game."
    yield from side.state(Notices).lines
