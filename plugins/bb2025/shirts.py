"""Several players, as a coach types them."""

import re

from commish import Player, Team


def read_shirts(team: Team, typed: str, nobody: str) -> list[Player]:
    """Like "1-8, 11". A range passes over numbers that no player wears."""
    players = []
    for word in re.split(r"[\s,]+", re.sub(r"\s*[-\u2013]\s*", "-", typed.strip())):
        if ends := re.fullmatch(r"#?([0-9]{1,3})-#?([0-9]{1,3})", word):
            low, high = sorted(map(int, ends.groups()))
            within = [one for one in team.players if low <= one.number <= high]
            if not within:
                raise ValueError(f"{team} has nobody numbered from {low} to {high}.")
            players += within
        elif word.lower() not in ("", nobody):
            players.append(team.player(word))
    return players
