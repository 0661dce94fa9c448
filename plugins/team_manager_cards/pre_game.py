"""Before a game: what a manager induces with his temporary cash."""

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
    OneOf,
    Team,
    TeamRef,
    View,
    count,
    find,
    hookimpl,
    under_way,
)
from team_manager_cards import charts
from team_manager_cards.decks import dugout_of
from team_manager_cards.locker import DOK, WIZARD

_INDUCEMENTS = OneOf(lambda view, _: [row.name for row in view.rows(charts.INDUCEMENTS)])


@frozen(kw_only=True)
class InducementKeys:
    induced: Annotated[dict[str, Count], _INDUCEMENTS] = Factory(dict)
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


def _most(wallet: Wallet, row: charts.Inducement) -> int:
    return min(row.limit - wallet.bought.get(row.key, 0), wallet.cash // max(1, row.cost))


def _buy(
    ctx: Context, match: Match, team: Team, row: charts.Inducement, number: int, where: str = ""
) -> None:
    side = match.side(team)
    wallet = side.state(Wallet)
    if number > _most(wallet, row):
        terms = f"{ctx.money(row.cost)} each"
        if row.limit < 99:
            terms += f" and {row.limit} at most"
        message = f"{row.name} is {terms}; {team} have {ctx.money(wallet.cash)} of temporary cash."
        ctx.refuse("cannot_induce", message, where=where)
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
        cash = f", so {ctx.money(wallet.cash)} of temporary cash" if wallet.cash else ""
        ctx.say(f"Team Value of {team}: {ctx.money(wallet.value)}{cash}")
    for team, wallet in wallets.items():
        report = match.report_of(team)
        for name, number in report.keys(InducementKeys).induced.items():
            with ctx.noting():
                _buy(ctx, match, team, _inducement(ctx, name, report.where), number, report.where)
        if match.elsewhere:
            continue
        for row in sorted(ctx.rows(charts.INDUCEMENTS), key=lambda row: -row.cost):
            most = _most(wallet, row)
            prompt = (
                f"How many: {row.name} at {ctx.money(row.cost)}? (0-{most}; "
                f"{ctx.money(wallet.cash)} left, lost if unspent)"
            )
            number = ctx.ask_number(f"induce {row.key}", prompt, range(most + 1), team)
            _buy(ctx, match, team, row, number)


@define
class Induce(Action):
    """Spend a started game's temporary cash, before the first round."""

    command = "match induce"
    example = '"Brine Rats" "Staff Upgrade" --count 4'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    what: Annotated[str, _INDUCEMENTS]
    """Wizard, Dok, Staff Upgrade, Star Player or Team Upgrade."""
    count: Annotated[int, Between(1, 99)] = 1
    """How many."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match, row = under_way(ctx, team), _inducement(ctx, self.what)
        if any(dugout_of(match, one).tackled for one in match.teams):
            message = "Inducements are taken before the first round, and a player has been injured."
            ctx.refuse("too_late", message, "Temporary cash that is not spent by then is lost.")
        _buy(ctx, match, team, row, self.count)
        wallet = match.side(team).state(Wallet)
        return {"left": wallet.cash, "keep": wallet.kept(row.key)}


@hookimpl
def keys() -> Keys:
    return Keys("report.team", InducementKeys)


@hookimpl(codes=["too_late"])
def check_report(match: Match) -> Iterator[Objection]:
    for report in map(match.report_of, match.teams):
        if report.keys(InducementKeys).induced and not match.elsewhere:
            fix = "Use `match induce`, and take `induced` out."
            yield Objection("too_late", "this game was started here.", place=report.where, fix=fix)
