"""The starting deck, a plausible game, and what managers who cannot be asked would do."""

from random import Random

from commish import (
    Action,
    Buy,
    Hire,
    Match,
    Purchase,
    Recruit,
    Report,
    StartMatch,
    Team,
    TeamFile,
    View,
    hookimpl,
    may_buy,
)
from team_manager_cards import charts, tournaments
from team_manager_cards.injuries import dugout_of
from team_manager_cards.options import Date, Options
from team_manager_cards.pre_game import Induce, Wallet
from team_manager_cards.rosters import (
    DOK,
    REROLLS,
    WIZARD,
    Card,
    Locker,
    fit_players,
    forced_hires,
    objections_to_star,
    star_cards,
)

# From one league's reports, and from the payouts on the Highlight cards.
FANS, SPREAD = 39, 8
CARDS = {"team_upgrades": 3, "staff_upgrades": 4.5, "stars": 5}


@hookimpl
def suggest_roster(view: View, team: Team, roster: TeamFile) -> None:
    cards = view.rules.team_list(team.team_list).positions
    roster.players = [
        Recruit(card.name, count=card.start)
        for card in cards
        if isinstance(card, Card) and card.start
    ]


@hookimpl
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    for team, part in zip(match.teams, report.teams, strict=True):
        part.score = max(0, round(rng.gauss(FANS, SPREAD)))
        part.extra = {kind: round(rng.uniform(0, 2 * usual)) for kind, usual in CARDS.items()}
        locker = team.state(Locker)
        for kind, carried in (("team", locker.team_upgrades), ("staff", locker.staff_upgrades)):
            if part.extra[f"{kind}_upgrades"] and rng.random() < 0.5:
                part.extra[f"keep_{kind}_upgrade"] = (
                    f"{kind.capitalize()} Upgrade {match.id}-{len(carried)}"
                )
        stars = [
            c
            for c in star_cards(view)
            if c.race == team.team_list and not list(objections_to_star(view, team, c))
        ]
        if part.extra["stars"] and stars and rng.random() < 0.2:
            part.extra["buy_star"] = rng.choice(stars).name
        deck = dugout_of(match, team).deck
        for id in rng.sample(deck, min(len(deck), rng.choices((0, 1, 2), (60, 32, 8))[0])):
            part.line(team.player(id).number).extra["injury"] = "roll"
    if not match.needs_winner and rng.random() < 0.04:
        quitter = rng.choice(report.teams)
        quitter.conceded, quitter.extra["rounds_played"] = True, rng.randrange(5)


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if match := view.league.match_of(team):
        wallet = match.side(team).state(Wallet)
        rows = [
            row
            for row in view.rows(charts.INDUCEMENTS)
            if 0 < row.cost <= wallet.cash and row.key not in wallet.bought
        ]
        return Induce(team.id, max(rows, key=lambda row: row.cost).key) if rows else None
    positions = [
        p
        for p in view.rules.team_list(team.team_list).positions
        if may_buy(view, Purchase(team, p))
    ]
    if forced_hires(view, team) or (
        positions and len(fit_players(view, team)) <= view.options(Options).players_to_start
    ):
        return Hire(team.id, min(positions, key=lambda position: position.cost).name)
    for key in (DOK, WIZARD, REROLLS) if team.treasury > 150 else ():
        if team.has(key) < 2 and may_buy(view, Purchase(team, view.items(team)[key])):
            return Buy(team.id, key)
    return None


@hookimpl
def commissioner_move(view: View) -> Action | None:
    if view.league.season.phase != "regular":
        return None
    usual = [
        Date(tournament=one.name, after_games=games)
        for games, one in enumerate(tournaments.on_offer(view.rules), 1)
    ]
    dates = tournaments.to_come(view, tournaments.planned(view.rules) or usual)
    if still := tournaments.unfinished(view):
        name, waiting = still
    elif dates and tournaments.games_by_all(view) >= dates[0].after_games:
        name, waiting = dates[0].tournament, view.league.teams()
    else:
        return None
    if len(waiting) < 2:
        return None
    division, least = (
        tournaments.divisions(view, waiting)[0],
        view.options(Options).players_to_start,
    )
    absent = [
        team.id
        for team in division
        if forced_hires(view, team) or len(fit_players(view, team)) < least
    ]
    return StartMatch([team.id for team in division], extra={"tournament": name, "absent": absent})
