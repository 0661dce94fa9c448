"""A statistical game, for the demo and for simulations. docs/match_model.md has the method."""

from collections.abc import Iterator
from random import Random

from attrs import frozen

from commish import Match, Report, Rules, Team, TeamReport, View, hookimpl
from team_manager_cards import charts, hooks
from team_manager_cards.decks import dugout_of
from team_manager_cards.locker import DOK, REROLLS, UPGRADES, WIZARD, Locker, most_upgrades
from team_manager_cards.options import Options
from team_manager_cards.pre_game import Wallet
from team_manager_cards.rosters import objections_to_star
from team_manager_cards.team_lists import card_of, star_cards

PULL_UNIT = 100


@frozen(kw_only=True)
class GameModel:
    """The numbers behind an imagined game. A plugin's `game_model` can give others."""

    # From five games of three managers, reported at amicalegamesclub.org.
    fans: float = 39.2
    """A manager's mean."""
    luck: float = 6.8
    """The standard deviation between the managers of one game."""
    table_luck: float = 4.6
    """The standard deviation of what all the managers of a game share."""

    # Estimated from the payouts on the Highlight cards: the mean won in a game.
    team_upgrades: float = 3
    staff_upgrades: float = 4.5
    stars: float = 5

    # Assumed.
    pull: float = 1.3
    """The fans that $100 more strength than the table's mean is worth."""
    extras: float = 0.5
    """The share of their price that induced cards count for, as half of them are kept."""
    injuries: tuple[float, ...] = (60, 32, 8)
    """The odds that 0, 1, 2... players of a deck take an injury roll."""
    star_on_offer: float = 0.4
    """How often a manager who won stars has one of his own race among them."""
    quits: float = 0.04
    """The share of Regular Season Games that somebody forfeits part way."""

    def play(self, rng: Random, strengths: list[float]) -> list[int]:
        """Each manager's fans."""
        usual, mean = rng.gauss(self.fans, self.table_luck), sum(strengths) / len(strengths)
        means = (usual + self.pull * (own - mean) / PULL_UNIT for own in strengths)
        return [max(0, round(rng.gauss(own, self.luck))) for own in means]


_USUAL = GameModel()


def _model(rules: Rules) -> GameModel:
    answers = rules.declared(hooks.game_model)
    return answers[-1][1] if answers else _USUAL


def strength(view: View, model: GameModel, match: Match, team: Team) -> float:
    """Team Value, less the cash and the players who are not in the deck, and with inducements."""
    options, locker, deck = view.options(Options), team.state(Locker), dugout_of(match, team).deck
    bought = match.side(team).state(Wallet).bought
    rows = (row for row in view.rows(charts.INDUCEMENTS) if row.key not in (WIZARD, DOK))
    return (
        sum(
            card_of(view, player).value + options.level_value * len(player.advances)
            for player in team.players
            if player.id in deck
        )
        + options.team_upgrade_value * len(locker.team_upgrades)
        + options.staff_upgrade_value * len(locker.staff_upgrades)
        + options.wizard_price * match.has(team, WIZARD)
        + options.reroll_price * match.has(team, REROLLS)
        + model.extras * sum(row.cost * bought.get(row.key, 0) for row in rows)
    )


def _keep_cards(view: View, match: Match, team: Team, part: TeamReport) -> None:
    for kind in UPGRADES:
        carried = team.state(Locker).upgrades(kind)
        # Every card is as good as another here, so none is worth replacing.
        if part.extra[f"{kind}_upgrades"] and len(carried) < most_upgrades(view, team, kind):
            part.extra[f"keep_{kind}_upgrade"] = f"{kind.capitalize()} Upgrade {match.id}"


@hookimpl
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    model, teams = _model(view.rules), match.teams
    fans = model.play(rng, [strength(view, model, match, team) for team in teams])
    for team, part, score in zip(teams, report.teams, fans, strict=True):
        part.score = score
        part.extra = {
            kind: round(rng.uniform(0, 2 * getattr(model, kind)))
            for kind in ("team_upgrades", "staff_upgrades", "stars")
        }
        _keep_cards(view, match, team, part)
        if part.extra["stars"] and rng.random() < model.star_on_offer:
            own = [card for card in star_cards(view) if card.race == team.team_list]
            if own and not any(objections_to_star(view, team, star := rng.choice(own))):
                part.extra["buy_star"] = star.name
        deck = dugout_of(match, team).deck
        [hurt] = rng.choices(range(len(model.injuries)), model.injuries)
        for id in rng.sample(deck, min(len(deck), hurt)):
            part.line(team.player(id).number).extra["injury"] = "roll"
    if not match.needs_winner and rng.random() < model.quits:
        quitter = rng.choice(report.teams)
        quitter.conceded, quitter.extra["rounds_played"] = True, rng.randrange(5)


@hookimpl
def assumptions(rules: Rules) -> Iterator[str]:
    model = _model(rules)
    rolls = sum(n * odds for n, odds in enumerate(model.injuries)) / sum(model.injuries)
    yield (
        f"A manager wins {model.fans:g} fans on average, with a standard deviation of "
        f"{model.luck:g} within a game and {model.table_luck:g} between games. The usual figures "
        "rest on only five reported games, each of three managers."
    )
    yield (
        f"Each ${PULL_UNIT} of strength over an opponent adds {model.pull:g} fans to the margin; "
        "this pull is assumed, not measured. Strength is the value of the deck, upgrades, Wizard "
        f"and Rerolls, and {model.extras:.0%} of the price of induced cards. Cash counts for nothing."
    )
    yield (
        f"In a game a manager wins {model.team_upgrades:g} Team Upgrades, {model.staff_upgrades:g} "
        f"Staff Upgrades and {model.stars:g} stars on average, and makes {rolls:.2g} injury rolls. "
        f"{model.quits:.0%} of Regular Season Games are given up part way."
    )
