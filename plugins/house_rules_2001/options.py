"""The `[house_rules_2001]` section of league.toml."""

from typing import Annotated, Literal

from attrs import frozen

from commish import Between, Count, Formerly, Money

OnD6 = Annotated[int, Between(1, 7)]
OneOrMore = Annotated[int, Between(1, 999)]
Ruled = Annotated[bool, Formerly(False)]


@frozen(kw_only=True)
class Options:
    teams: bool = True
    """The section on starting cash, second teams and retiring."""
    big_guy_starting_cash: Money = 1_500_000
    """What a new all-Big-Guy team has to spend."""
    teams_per_coach: OneOrMore = 2
    """The most active teams that a coach may have."""
    second_team_rating: Count = 150
    """The rating that a coach's team needs before he adds another."""
    second_team_rating_big_guys: Count = 200
    """The same, if his team is all Big Guys."""
    retire_below_players: Count = 8
    """A team with fewer fit players than this may retire."""
    retire_after_matches: Count = 5
    """So may one that has played this many matches."""
    retirements_per_season: Count = 2
    """The most teams that a coach may retire in a season."""
    always_a_way_out: Ruled = True
    """Any team may retire once the season is over, and at any time if it cannot start a game."""
    journeymen_count: Ruled = True
    """Players whom the base lends a short team are among those that it can field."""
    own_ties_unpenalised: Ruled = True
    """Where a draw pairs one coach's teams, the one that gives way has an ordinary loss."""

    challenges: bool = True
    """The section on challenges."""
    challenges_per_opponent: OneOrMore = 1
    """How often in a season a team may challenge the same one."""
    response_hours: Annotated[int, Between(1, 9999)] = 24
    """How long a challenged coach has to answer."""
    rating_gap: OneOrMore = 20
    """A team may not challenge one that is rated this far below it."""
    gap_waived_from: Count = 200
    """The rating from which that gap does not matter."""
    gap_waived_for: Literal["challenger", "challenged"] = "challenger"
    """Whose rating that is."""

    rematches: bool = True
    """The section on rematches: none twice running, and a limit for the regular season."""
    meetings_per_season: OneOrMore = 2
    """That limit."""
    friendlies_are_games: Ruled = True
    """A friendly counts in the rule against meeting twice running, though not toward the limit."""
    fixtures_come_first: Ruled = True
    """Neither rule leaves a drawn fixture with no way to be played."""

    forfeits: bool = True
    """The section on forfeits, before or during a game."""
    forfeit_free_below: Count = 3
    """With fewer able players than this, a forfeit is an ordinary loss."""
    forfeit_losses: OneOrMore = 2
    """How many losses any other forfeit is in the table."""
    forfeit_fan_factor: Count = 1
    """And what it costs in fan factor."""
    forfeits_break_ties: Ruled = True
    """Of teams level on points, the one with fewer such forfeits goes above."""

    sales: bool = True
    """The section on selling and releasing players."""
    price_per_point: Money = 2_000
    """What each point of experience adds to a player's least price."""
    price_step: Annotated[int, Between(1, 1_000_000, money=True)] = 10_000
    """That price is rounded up to a multiple of this."""
    injury_discount: Money = 20_000
    """What comes off it for each niggling injury or lost characteristic point."""
    transaction_fee: Money = 10_000
    """What the league takes from each sale."""
    longest_loan: Count = 10
    """Where the base has loans, the most matches that a player can be lent for. 0 bans them."""
    pay_for_released_stars: Ruled = True
    """A team that releases a player is paid even if the base's own market places him."""

    overtime: bool = True
    """Overtime only where a match needs a winner."""
    characteristics: bool = True
    """Limits on characteristics that bind magic and mutation too."""
    max_increase: Count = 2
    """How far above its starting value a characteristic may go."""
    max_characteristic: Count = 10
    """None goes above this."""
    min_characteristic: Count = 1
    """Nor below this."""
    apothecary: bool = True
    """The apothecary may treat one niggling injury, or a member of staff."""
    apothecary_on: OnD6 = 2
    """The D6 roll on which that works."""
    regenerate: bool = True
    """Regenerate has its own roll, and the Undead need their Necromancer for it."""
    regenerate_on: OnD6 = 3
    """That roll."""
    star_player_points: bool = True
    """Report keys for crowd casualties, which earn points, and for feats that earn none."""
    skills: bool = True
    """Stunty is only for the weak."""
    stunty_up_to: Count = 2
    """The greatest ST at which it can be taken or used."""
    cards: bool = True
    """Merchandising pays on the roster's fan factor, even with the fans banned."""
    merchandising_per_point: Money = 10_000
    """What it pays for each point."""
    disputes: bool = True
    """A logged coin toss for disputes that no commissioner is there to settle."""
    rulings: bool = True
    """The on-pitch rulings, in `rules lookup` and on the match sheet."""
