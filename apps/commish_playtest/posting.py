"""Putting a forecast on the league's web site."""

from pathlib import Path
from typing import Self

from attrs import evolve, frozen

from commish import View
from commish.engine.rules import composition_of
from commish.errors import refusal
from commish.journal.history import journal_of
from commish_playtest.forecast import Odds
from commish_playtest.odds_page import chances
from commish_web import posted_odds
from commish_web.posted_odds import PostedOdds


@frozen
class Posting:
    """The league as it was when the forecast began: coaches may report while it runs."""

    file: Path
    ids: dict[str, str]
    blank: PostedOdds

    @classmethod
    def of(cls, view: View) -> Self:
        league = view.league
        if league.season.phase == "over":
            message = f"Season {league.season.number} is over, so the site has no odds to show."
            raise refusal("season_over", message, "Leave out --post, or run `commish season next`.")
        blank = PostedOdds(
            made=view.now.date(),
            results=len(league.results(league.season)),
            next_entry=journal_of(view).next_entry(),
            rules=composition_of(view.rules).fingerprint,
            seasons=0,
            teams=[],
        )
        ids = {name: id for id, name in league.names.items()}
        return cls(posted_odds.odds_file(view), ids, blank)

    def post(self, odds: Odds, seasons: int, dry_run: bool) -> str:
        if dry_run:
            return f"That was a dry run. {self.file} was not written."
        teams = chances(odds, self.ids)
        posted_odds.write(evolve(self.blank, seasons=seasons, teams=teams), self.file)
        return (
            "The odds are posted: `commish serve` shows them, and so will the next "
            f"`commish publish`. To take them down, delete {self.file}."
        )
