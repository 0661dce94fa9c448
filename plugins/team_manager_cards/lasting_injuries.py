"""What an injury costs a player once the game is over."""

import re
from collections.abc import Iterator

from attrs import frozen

from commish import Adjustment, Context, Match, Player, Team, adjusted_list, hookimpl
from team_manager_cards import charts
from team_manager_cards.decks import dugout_of
from team_manager_cards.rosters import shortfall
from team_manager_cards.team_lists import POWER


def take_effect(ctx: Context, match: Match, team: Team) -> None:
    for hurt in dugout_of(match, team).hurt:
        player = team.player(hurt.player)
        player.rule_out(hurt.name, hurt.misses)
        if hurt.harms:
            player.injuries.append(hurt.name)
        if hurt.loses == "life":
            ctx.say(f"{player} of {team} is dead.")
            ctx.release(team, player, "dead")
        elif hurt.loses == "star power" and POWER in player.stats:
            player.stats[POWER] = max(0, player.stats[POWER] - 1)
            ctx.say(f"{player} of {team} is down to Star Power {player.stats[POWER]}.")
        elif hurt.loses == "star power":
            ctx.say(f"{player} of {team} loses a Star Power: mark his card.")


@frozen
class Loss:
    """One skill or icon to lose, out of an entry on the card, and what remains of that entry."""

    name: str
    entry: str
    rest: str = ""
    aliases: tuple[str, ...] = ()


def _losses(entry: str, known: set[str]) -> Iterator[Loss]:
    """An entry may be a choice of runs of icons, like 'Tackle+Cheat/Tackle'."""
    runs = [run.split("+") for run in entry.split("/")]
    for which, run in enumerate(runs):
        for place, icon in enumerate(run):
            left = [*runs[:which], run[:place] + run[place + 1 :], *runs[which + 1 :]]
            rest = "/".join(dict.fromkeys("+".join(one) for one in left if one))
            # Text that is on no skill list, such as Bloodlust, cannot be lost.
            if icon.partition(" (")[0] in known:
                yield Loss(f"{icon} (leaving {rest})" if rest else icon, entry, rest, (icon,))


def lose_skills(ctx: Context, match: Match, team: Team) -> None:
    """The owner picks what a Fractured Skull costs."""
    known = {skill.name for skill in ctx.rows(charts.SKILLS)}
    for hurt in dugout_of(match, team).hurt:
        player = ctx.league.player(team, hurt.player)
        if hurt.loses == "skill" and not player.left:
            losses = {loss.name: loss for s in player.skills for loss in _losses(s, known)}
            if losses:
                prompt = f"{hurt.name}: what does {player} lose?"
                lost = ctx.ask("lost skill", prompt, list(losses.values()), team, player)
                place = player.skills.index(lost.entry)
                player.skills[place : place + 1] = [lost.rest] if lost.rest else []
                ctx.say(f"{player} loses {lost.name}.")
            elif not player.skills and player.team_list != team.team_list:
                ctx.say(f"{player} loses an icon or skill of your choice: mark his card.")


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    for team in match.teams:
        for hurt in dugout_of(match, team).hurt:
            if hurt.misses:
                ctx.say(f"The injury to {team.player(hurt.player)} of {team} stands: {hurt.name}.")
        take_effect(ctx, match, team)
        lose_skills(ctx, match, team)
        for line in shortfall(ctx, team):
            ctx.say(line)


def _adjust(ctx: Context, team: Team, player: Player, typed: str) -> str:
    names = [row.name + end for row in ctx.rows(charts.INJURY) for end in ("", ", treated")]
    # The comma of "Concussion, treated" does not start another injury.
    plain = {name.replace(",", ""): name for name in (*names, *player.injuries)}
    now = [name.replace(",", "") for name in player.injuries]
    typed = re.sub(r"(?i),\s*treated", " treated", typed)
    player.injuries = [plain[name] for name in adjusted_list(now, typed, plain, "injury")]
    return "; ".join(player.injuries) or "none"


@hookimpl
def adjustments() -> Adjustment:
    about = "the injuries on his record; what they cost him is set apart"
    return Adjustment(
        "injuries", "player", about, _adjust, lambda v, t, player: player.injuries or None
    )
