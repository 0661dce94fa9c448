"""What each side has to spend on inducements."""

from collections.abc import Iterator

from attrs import define

from bb2025 import hooks
from bb2025.options import Options
from bb2025.values import current_value_of
from bb2025.wares import induced
from commish import Context, Line, Match, Team, View, hookimpl, listed


@define
class Budget:
    """One side's, for inducements."""

    current_value: int | None = None
    petty_cash: int = 0
    most: int | None = None
    """All that it may spend. The favourite has no limit."""
    spent: int = 0

    @property
    def petty_cash_left(self) -> int:
        return max(0, self.petty_cash - self.spent)

    @property
    def from_treasury(self) -> int:
        return max(0, self.spent - self.petty_cash)

    def to_spend(self, team: Team) -> int:
        means = self.petty_cash_left + team.treasury
        return means if self.most is None else min(means, self.most - self.spent)


def compare_values(ctx: Context, match: Match) -> list[Team]:
    """The favourite, and then the underdog."""
    values = {team: current_value_of(ctx, team).total for team in match.teams}
    level = len(set(values.values())) == 1
    for team, value in values.items():
        budget = match.side(team).state(Budget)
        budget.current_value, budget.most = value, 0 if level else None
    ctx.say("Current Team Value: " + ", ".join(f"{t} {ctx.money(v)}" for t, v in values.items()))
    if level:
        ctx.say("They are level, so neither may buy inducements.")
    return sorted(match.teams, key=lambda team: -values[team])


def give_petty_cash(ctx: Context, match: Match, underdog: Team) -> None:
    budget = match.side(underdog).state(Budget)
    if budget.most is None:
        lines = ctx.call(hooks.petty_cash, match, underdog)
        budget.petty_cash = max(0, lines.total)
        budget.most = budget.petty_cash + ctx.options(Options).underdog_top_up
        ctx.say(f"Petty cash: {ctx.working(lines).removeprefix('+')} for {underdog}")


@hookimpl(codes=["gap", "favourite_spent"])
def petty_cash(match: Match, team: Team) -> Iterator[Line]:
    own, other = (match.side(one).state(Budget) for one in (team, match.opponent(team)))
    yield Line("gap", (other.current_value or 0) - (own.current_value or 0))
    if other.spent:
        yield Line(f"spent by {match.opponent(team)}", other.spent, "favourite_spent")


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    for team in match.teams:
        if paid := match.side(team).state(Budget).from_treasury:
            ctx.pay(paid, "inducements returned", to=team)
            ctx.say(f"{team} get {ctx.money(paid)} back for their inducements.")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    budget = match.side(team).state(Budget)
    if budget.current_value is not None:
        petty = f", petty cash {view.money(budget.petty_cash)}" if budget.petty_cash else ""
        yield f"Current Team Value {view.money(budget.current_value)}{petty}"
    if bought := induced(view, match, team):
        yield f"Inducements: {listed(f'{r.name} x{n}' if n > 1 else r.name for r, n in bought)}"
