"""A statistical match, for the demo and for simulations. docs/match_model.md has the method."""

from collections.abc import Iterator
from math import exp
from random import Random

from attrs import frozen

from commish import (
    Characteristic,
    Line,
    Match,
    Player,
    Report,
    Rules,
    Team,
    TeamReport,
    View,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.casualties import Infirmary
from tabletop_common.rosters import roster_limits
from tabletop_common.staff import team_rerolls

ON_THE_PITCH = 11
PULL_UNIT = 100_000
# A rout past any in the sample must not multiply the casualties without end.
_LONGEST_LEAD = 6.0


@frozen(kw_only=True)
class MatchModel:
    """The numbers behind an imagined match. A plugin's `match_model` can give others."""

    # Fitted to the results of the CIBBL league: github.com/FUMBBLPlus/cibblbibbl-data.
    luck: float = 1.48
    """The standard deviation of a side's lead, in touchdowns."""
    draw_within: float = 0.43
    """A lead smaller than this is a draw."""
    lower_score: tuple[tuple[float, ...], ...] = ((9, 77, 13, 1), (40, 57, 3), (85, 15))
    """The odds that the lower score is 0, 1, 2..., at a margin of 0, of 1, and of more."""
    casualties: float = 2.54
    """The mean that a side causes."""
    casualties_by_lead: float = 0.12
    """What a touchdown of lead adds to the logarithm of that mean."""
    casualty_swing: float = 0.2
    """The standard deviation of what chance adds to one side's logarithm and takes from the other's."""
    casualty_scatter: float = 0.22
    """The same, of what it adds to each side's separately."""

    # Assumed: those results have no team values, and do not say who did what.
    pull: float = 0.2
    """The touchdowns of lead that 100,000 more strength is worth."""
    skill: int = 20_000
    """The strength of a skill gained."""
    point: int = 35_000
    """The strength of a characteristic point gained or lost."""
    reroll: int = 50_000
    """The strength of a team re-roll."""
    empty_place: int = 50_000
    """What each player short of a full team costs, on top of his own worth."""
    reserves: float = 0.25
    """The share of a reserve's worth that counts."""
    extras: float = 0.5
    """The share of their price that wizards, bribes and the like count for."""
    credited: float = 0.8
    """The share of casualties that earn a player experience."""
    completions: float = 1.2
    """The mean for a side."""
    interceptions: float = 0.05
    """The mean for a side."""

    def play(self, rng: Random, edge: float = 0) -> tuple[list[int], list[int]]:
        """Each side's touchdowns, and the casualties that each causes. The first is `edge` stronger."""
        lead = rng.gauss(self.pull * edge / PULL_UNIT, self.luck)
        margin = 0 if abs(lead) < self.draw_within else max(1, round(abs(lead)))
        odds = self.lower_score[min(margin, len(self.lower_score) - 1)]
        [low] = rng.choices(range(len(odds)), odds)
        scores = [low + margin, low] if lead > 0 else [low, low + margin]

        tilt = self.casualties_by_lead * max(-_LONGEST_LEAD, min(lead, _LONGEST_LEAD))
        tilt += rng.gauss(0, self.casualty_swing)
        spreads = (self.casualties_by_lead * self.luck, self.casualty_swing, self.casualty_scatter)
        # Noise in a logarithm raises the mean, by just this much.
        usual = self.casualties * exp(-sum(spread**2 for spread in spreads) / 2)
        means = (usual * exp(own + rng.gauss(0, self.casualty_scatter)) for own in (tilt, -tilt))
        return scores, [_poisson(rng, mean) for mean in means]


_USUAL = MatchModel()


def model_in_force(rules: Rules) -> MatchModel:
    """The last answer to `match_model`, or the usual numbers."""
    answers = rules.declared(hooks.match_model)
    return answers[-1][1] if answers else _USUAL


def _poisson(rng: Random, mean: float) -> int:
    number, floor, product = 0, exp(-mean), rng.random()
    while product > floor:
        number, product = number + 1, product * rng.random()
    return number


def playing_worth(view: View, model: MatchModel, player: Player) -> int:
    """What a player is worth on the pitch. Bases' own values differ, and some ignore skills."""
    if not (player.advances or player.injuries):
        return player.cost
    position = view.position_of(player)
    points = sum(
        view.rules.characteristic(stat).gain(start, player.stats.get(stat, start))
        for stat, start in (position.stats.items() if position else ())
    )
    skills = sum(not name.startswith("+") for name in player.advances)
    return player.cost + skills * model.skill + points * model.point


@hookimpl(codes=["players", "rerolls"])
def strength(view: View, match: Match, team: Team) -> Iterator[Line]:
    model = model_in_force(view.rules)
    lineup = view.league.lineup(match, team)
    worths = sorted((playing_worth(view, model, player) for player in lineup), reverse=True)
    short = max(0, min(ON_THE_PITCH, roster_limits(view, team)[0]) - len(worths))
    players = sum(worths[:ON_THE_PITCH]) + round(model.reserves * sum(worths[ON_THE_PITCH:]))
    yield Line("players", players - short * model.empty_place, "players")
    yield Line("re-rolls", team_rerolls(view, match, team).total * model.reroll, "rerolls")


def _ability(player: Player, stat: Characteristic) -> int:
    """Where lower is better, it is the number of faces of a die that succeed."""
    value = player.stats[stat.key]
    return value if stat.step > 0 else max(1, 7 - value)


def _credit(
    rng: Random,
    part: TeamReport,
    players: list[Player],
    feat: str,
    times: int,
    stat: Characteristic,
) -> None:
    if times and players:
        weights = [_ability(player, stat) ** 3 * (3 + len(player.advances)) for player in players]
        for player in rng.choices(players, weights, k=times):
            figures = part.line(player.number).extra
            figures[feat] = figures.get(feat, 0) + 1


@hookimpl
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    model, teams = model_in_force(view.rules), match.teams
    lineups = [view.league.lineup(match, team) for team in teams]
    first, second = (view.call(hooks.strength, match, team).total for team in teams)
    scores, casualties = model.play(rng, first - second)
    if not all(lineups):
        scores, casualties = [max(1, *scores) if players else 0 for players in lineups], [0, 0]
    if match.needs_winner and scores[0] == scores[1]:
        lead = rng.gauss(model.pull * (first - second) / PULL_UNIT, model.luck)
        scores[1 if lead < 0 else 0] += 1  # in overtime
    ma, ag, st = map(view.rules.characteristic, ("ma", "ag", "st"))
    for own, other in ((0, 1), (1, 0)):
        part, players, victims = report.teams[own], lineups[own], lineups[other]
        part.score = scores[own]
        hurt = rng.sample(victims, min(len(victims), casualties[own]))
        # A forecast may take up a real match whose first casualties have been entered.
        entered = {case.player for case in match.sides[other].state(Infirmary).cases}
        hurt = [player for player in hurt if player.id not in entered]
        credited = sum(rng.random() < model.credited for _ in hurt)
        if credited < len(hurt):
            part.extra["other_casualties"] = len(hurt) - credited
        _credit(rng, part, players, "touchdowns", part.score, ma)
        _credit(rng, part, players, "completions", _poisson(rng, model.completions), ag)
        _credit(rng, part, players, "interceptions", _poisson(rng, model.interceptions), ag)
        _credit(rng, part, players, "casualties", credited, st)
        for player in hurt:
            report.teams[other].line(player.number).extra["injury"] = "roll"


@hookimpl
def assumptions(rules: Rules) -> Iterator[str]:
    model = model_in_force(rules)
    fitted = " These figures are fitted to 2,548 games of the CIBBL league."
    yield (
        f"A side's lead is normal with a standard deviation of {model.luck:g} touchdowns, and under "
        f"{model.draw_within:g} is a draw. A side causes {model.casualties:g} casualties on average, "
        f"more when it leads.{fitted if _is_fitted(model) else ''}"
    )
    yield (
        f"Each {PULL_UNIT:,} of strength adds {model.pull:g} touchdowns to the lead; this pull is "
        "assumed, not measured."
    )
    yield (
        f"Strength is the list price of the best eleven who play and {model.reserves:.0%} of the "
        f"reserves', with {model.skill:,} a skill gained, {model.point:,} a characteristic point "
        f"and {model.reroll:,} a re-roll, less {model.empty_place:,} an empty place. Cash counts "
        "for nothing, all skills are alike, and so are all coaches."
    )
    yield (
        f"{model.credited:.0%} of casualties earn experience, and they fall on anyone in the "
        f"line-up alike. A side completes {model.completions:g} passes. Nobody concedes."
    )


def _is_fitted(model: MatchModel) -> bool:
    quoted = ("luck", "draw_within", "casualties")
    return all(getattr(model, name) == getattr(_USUAL, name) for name in quoted)
