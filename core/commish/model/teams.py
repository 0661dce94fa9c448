"""Teams and their players."""

from datetime import date

from attrs import Factory, define

from commish.errors import refusal
from commish.formats.words import fold, hint
from commish.model.state import Stateful


@define(eq=False, kw_only=True)
class Player(Stateful):
    id: str
    number: int
    name: str
    position: str
    team_list: str
    """The list that his position is on, which need not be his team's."""
    cost: int
    """His position's list price when he signed."""
    stats: dict[str, int] = Factory(dict)
    skills: list[str] = Factory(list)
    tags: list[str] = Factory(list)
    experience: int = 0
    advances: list[str] = Factory(list)
    injuries: list[str] = Factory(list)
    misses: int = 0
    """How many of his team's next played matches he has to miss."""
    out_for: str = ""
    """Why he has to miss them."""
    temporary: bool = False
    """Hired for one match."""
    career: dict[str, int] = Factory(dict)
    left: str = ""
    """Why he is no longer on the team: 'dead', 'fired', or a plugin's own reason."""
    granted: int = 0
    """How many improvements `grant_advance` has given him, whether or not he has taken them."""

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"

    def rule_out(self, why: str, matches: int = 1) -> None:
        """Have him miss at least so many of his team's next played matches. Two causes do not add
        up, unless you pass `player.misses + 1`."""
        if matches and matches >= self.misses:
            self.misses, self.out_for = matches, why


@define(eq=False, kw_only=True)
class Team(Stateful):
    id: str
    """Empty for a team that is only being drafted."""
    name: str
    coach: str
    team_list: str
    treasury: int = 0
    """Moved by `ctx.pay` alone."""
    debt: int = 0
    """What it spent, by the commissioner's leave, and did not have. Income pays this first."""
    assets: dict[str, int] = Factory(dict)
    players: list[Player] = Factory(list)
    founded: int = 1
    """The season in which it joined."""
    retired: int | None = None
    """The season in which it retired."""
    joined: date | None = None
    """The day on which it was entered. None if that was before Commish 0.3.0."""

    def __str__(self) -> str:
        return self.name

    def shares_coach(self, other: "Team") -> bool:
        """However his name was typed for each."""
        return fold(self.coach) == fold(other.coach)

    def has(self, asset: str) -> int:
        return self.assets.get(asset, 0)

    def gain(self, asset: str, change: int = 1) -> None:
        """Change how many of an asset the team has, stopping at none."""
        self.assets[asset] = max(0, self.has(asset) + change)

    def player(self, which: int | str, where: str = "") -> Player:
        """The player with this shirt number, id or name."""
        for player in self.players:
            if which == player.id or which == player.number:
                return player
        wanted = str(which).strip().removeprefix("#")
        for player in self.players:
            if wanted in (player.id, str(player.number)):
                return player
        named = [player for player in self.players if fold(player.name) == fold(wanted)]
        if len(named) == 1:
            return named[0]
        if wanted.isdigit() or named:
            numbers = ", ".join(str(player.number) for player in self.players)
            fix = f"Its numbers are {numbers}." if numbers else "It has no players."
        else:
            fix = hint(wanted, (player.name for player in self.players))
        fault = "more than one player" if named else "no player"
        raise refusal("unknown_player", f"{self.name} has {fault} {wanted}.", fix, where)

    def free_number(self) -> int:
        taken = {player.number for player in self.players}
        return next(number for number in range(1, len(taken) + 2) if number not in taken)
