"""The `[team_manager_cards]` section of league.toml."""

from typing import Annotated

from attrs import frozen

from commish import Between, Count, Formerly, Money
from team_manager_cards.charts import Expansion

Positive = Annotated[int, Between(1, 99)]


@frozen(kw_only=True)
class Date:
    tournament: str
    after_games: Count = 0
    """It waits until every team has played so many Regular Season Games, apart from the absent and
    those who cannot play another."""


@frozen(kw_only=True)
class Options:
    calendar: tuple[str | Date, ...] = ()
    """The season's tournaments in order, like ["Chaos Cup", { tournament = "Dungeonbowl",
    after_games = 4 }]. Left empty, any tournament can be held at any time."""
    expansions: tuple[Expansion, ...] = ("Sudden Death", "Foul Play")
    """The expansions that the league owns. Each brings three teams and a tournament."""
    one_team_each: bool = False
    """No two managers may have the same race, as when there is one copy of the game."""
    halve_underhanded_dealings: bool = True
    """Remind each game that Underhanded Dealings gives half its printed fans."""
    starting_cash: Money = 1_000
    """What a new team has to spend."""
    min_players: Positive = 12
    """The least roster, and the size of a deck."""
    max_players: Positive = 16
    """The most players on a roster."""
    players_to_start: Positive = 10
    """The fewest fit players with which a team can start a game."""
    players_to_play_on: Count = 6
    """A deck that falls below this must forfeit."""
    wizard_price: Money = 30
    """The price and value of a Team Wizard."""
    dok_price: Money = 50
    """The price and value of a Team Dok."""
    reroll_price: Money = 110
    """The price and value of a Team Reroll."""
    max_wizards: Count = 1
    """The most Wizards that a team may own."""
    max_doks: Count = 2
    """The most Doks."""
    max_rerolls: Count = 4
    """The most Rerolls."""
    permanent_improvements: Annotated[bool, Formerly(False)] = True
    """A team cannot dismiss a Wizard, a Dok or a Reroll."""
    max_team_upgrades: Count = 2
    """The most Team Upgrades that a team carries from game to game."""
    max_staff_upgrades: Count = 6
    """The most Staff Upgrades."""
    team_upgrade_value: Money = 60
    """What a carried Team Upgrade adds to Team Value."""
    staff_upgrade_value: Money = 30
    """What a carried Staff Upgrade adds."""
    level_value: Money = 30
    """What each of a player's levels adds."""
    cash_per_fan: Money = 2
    """Earnings for each fan."""
    forfeit_pay: Money = 50
    """What a manager gets who forfeits."""
    early_forfeit_prize: Money = 150
    """What his opponent gets if that is before the end of round 1."""
    late_forfeit_prize: Money = 100
    """What his opponent gets later, on top of his fans."""
    points_per_mvp: Positive = 3
    """Card points for one MVP. A Team Upgrade is 3, a Star Player 2 and a Staff Upgrade 1."""
    max_level: Positive = 6
    """The highest level."""
    level_spread: Count = 2
    """How many levels may lie between a team's best and worst players."""
    games_between_tournaments: Positive = 2
    """How often two managers may meet between one Tournament Game and the next. A drawn fixture
    can be played all the same."""
    both_play_between: Annotated[bool, Formerly(False)] = True
    """Before a rematch, each manager must have played somebody else. If false, one is enough."""
    max_tournament_teams: Annotated[int, Between(2, 99)] = 6
    """With more managers than this, a tournament is played in divisions."""
