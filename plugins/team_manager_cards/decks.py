"""The deck and the bench, before a game and during it."""

from collections.abc import Iterator

from attrs import Factory, define

from commish import Context, Match, Player, Team, View, count, hookimpl, listed
from team_manager_cards.locker import Locker
from team_manager_cards.options import Options
from team_manager_cards.team_lists import POWER


def deck_of(view: View, team: Team, fit: list[Player]) -> list[Player]:
    """The most valuable of those whom the manager has not benched, and then of those he has."""
    bench = team.state(Locker).bench
    best = sorted(fit, key=lambda p: (p.id in bench, -view.player_value(team, p).total))
    return sorted(best[: view.options(Options).min_players], key=lambda player: player.number)


@define
class Hurt:
    player: str
    name: str
    misses: int = 0
    loses: str = ""

    @property
    def harms(self) -> bool:
        return bool(self.misses or self.loses)


@define
class Dugout:
    """One side during a game."""

    deck: list[str] = Factory(list)
    hurt: list[Hurt] = Factory(list)
    used: dict[str, int] = Factory(dict)
    induced_stars: int = 0
    tackled: bool = False
    """It has had a `match casualty`, so the first round has begun."""

    @property
    def players(self) -> int:
        """All who are known to be in the deck. Stars won in play show only in the report."""
        return len(self.deck) + self.induced_stars


def dugout_of(match: Match, team: Team) -> Dugout:
    return match.side(team).state(Dugout)


def bench_of(view: View, match: Match, team: Team) -> list[Player]:
    dugout = dugout_of(match, team)
    gone = {*dugout.deck, *(hurt.player for hurt in dugout.hurt)}
    return [player for player in view.league.lineup(match, team) if player.id not in gone]


def bring_on_substitute(ctx: Context, match: Match, team: Team, player: Player) -> None:
    dugout, options = dugout_of(match, team), [*bench_of(ctx, match, team), None]
    ctx.say(f"{player} is out of this game.")
    prompt = f"Who comes off the bench for {player}?"
    if substitute := ctx.ask("substitute", prompt, options, team, player):
        dugout.deck.append(substitute.id)
        ctx.say(f"Put {substitute} in the discard pile.")
    if (short := ctx.options(Options).players_to_play_on - dugout.players) > 0:
        ctx.say(
            f"{team} are down to {count(dugout.players, 'player')}, and must forfeit unless "
            f"their deck also has {count(short, 'Star Player')} won in this game."
        )


def pick_decks(ctx: Context, match: Match) -> None:
    """Each deck is made up, and the rest go on the bench."""
    for team in match.teams:
        deck = deck_of(ctx, team, ctx.league.lineup(match, team))
        dugout_of(match, team).deck = [player.id for player in deck]


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    dugout = dugout_of(match, team)
    deck = [player for player in view.league.lineup(match, team) if player.id in dugout.deck]
    yield f"Deck: {', '.join(str(player.number) for player in deck)}"
    if bench := bench_of(view, match, team):
        yield f"Bench: {listed(bench)}"
    for player in deck:
        if player.advances or player.injuries:
            skills = ", ".join(player.skills) or "no skills"
            yield f"Proxy {player}: Star Power {player.stats.get(POWER, '?')}; {skills}"
    yield from (f"Hurt: {view.league.player(team, one.player)} ({one.name})" for one in dugout.hurt)
