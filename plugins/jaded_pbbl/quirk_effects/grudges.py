"""Quirks that set a Star against other players."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Match, Player, Team, View
from jaded_pbbl import contracts
from jaded_pbbl.draws import by_lot
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.gaining import add_quirk, disillusion, lose_quirk
from jaded_pbbl.quirks.quirk import DISILLUSIONED, Quirk, holding
from jaded_pbbl.records import Held, clubs_of, is_foreign, stars_of, talent


class Hatred(Quirk):
    def _targets(self, view: View, team: Team, player: Player) -> list[dict[str, str]]:
        """Races, teams and Stars that he could come to hate: each a description by its id."""
        minds_loans = not view.rules.predate("0.3.0")
        own = clubs_of(view, team, player) if minds_loans else [team]
        others = [other for other in view.league.teams() if other not in own]
        races = {t.team_list: f"{t.team_list} players" for t in view.league.teams()}
        races.pop(player.team_list, None)
        stars = {
            star.id: f"{star.name} of {other}"
            for other in others
            for star in stars_of(other)
            if not (minds_loans and talent(star).owner in [club.id for club in own])
        }
        hated = [held.target for held in talent(player).quirks if held.name == self.name]
        kinds = (races, {other.id: other.name for other in others}, stars)
        return [{id: text for id, text in kind.items() if id not in hated} for kind in kinds]

    def open_to(self, view: View, team: Team, player: Player) -> bool:
        return any(self._targets(view, team, player))

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        races, teams, stars = self._targets(ctx, team, player)
        roll = ctx.roll("D6", "hatred", player)
        kind = (races if roll == 1 else teams if roll <= 3 else stars) or teams or races or stars
        if not kind:
            return
        ids = {text: id for id, text in kind.items()}
        among = list(ids)
        if kind is stars and not ctx.rules.predate("0.3.0"):
            clubs = [t for t in ctx.league.teams() if any(p.id in stars for p in t.players)]
            club = by_lot(ctx, "hatred team", clubs, player)
            ids |= (his := {stars[p.id]: p.id for p in club.players if p.id in stars})
            among = list(his)
        drawn = ctx.pick("hatred target", among, player)
        prompt = f"Whom does {player.name} hate? Chance says {drawn}, unless you know of a grudge."
        held.detail = ctx.ask("grudge", prompt, list(dict.fromkeys([drawn, *ids])), about=player)
        held.target = ids[held.detail]
        ctx.say(f"Hatred: {roll.told}, {player.name} hates {held.detail}")

    def gained_again(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        add_quirk(ctx, team, player, self)

    def shuns(self, view: View, team: Team, player: Player, held: Held) -> bool:
        roster = team.players + ([] if view.rules.predate("0.3.0") else view.lent_out(team))
        hates_a_player = any(held.target in (p.id, p.team_list) for p in roster)
        return held.target == team.id or hates_a_player

    def team_mate_signed(
        self, ctx: Context, team: Team, player: Player, held: Held, newcomer: Player
    ) -> None:
        if held.target in (newcomer.id, newcomer.team_list):
            ctx.say(f"{player.name} hates {newcomer.name}")
            disillusion(ctx, team, player)

    def gone_for_good(self, ctx: Context, team: Team, player: Player, held: Held, id: str) -> None:
        if held.target == id:
            lose_quirk(ctx, team, player, held)

    def kick_off(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> Iterator[str]:
        opponent = match.opponent(team)
        lineup = ctx.league.lineup(match, opponent)
        here = [str(p.number) for p in lineup if held.target in (p.id, p.team_list, opponent.id)]
        if here:
            yield f"Today he hates: {', '.join(here)}"


class Xenophobe(Quirk):
    def _strangers(
        self, view: View, team: Team, player: Player, among: list[Player]
    ) -> list[Player]:
        at_home = not is_foreign(view, team, player)
        others = [other for other in among if other.team_list != player.team_list]
        minds_stars = view.options(Options).xenophobes_mind_published_stars
        return [
            other
            for other in others
            if not at_home
            or is_foreign(view, team, other)
            or (minds_stars and tabletop.STAR in other.tags)
        ]

    def gained(self, ctx: Context, team: Team, player: Player, held: Held) -> None:
        if player in stars_of(team) and is_foreign(ctx, team, player):
            already = holding(player, DISILLUSIONED)
            disillusion(ctx, team, player)
            if not already and player in team.players and holding(player, DISILLUSIONED):
                contracts.dispute(ctx, team, player)

    def shuns(self, view: View, team: Team, player: Player, held: Held) -> bool:
        return tabletop.home_position(view, team, player) is None

    def kick_off(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> Iterator[str]:
        for other in ctx.league.lineup(match, team):
            yield from self.joined_by(ctx, team, player, other)

    def joined_by(
        self, ctx: Context, team: Team, player: Player, newcomer: Player
    ) -> Iterator[str]:
        for other in self._strangers(ctx, team, player, [newcomer]):
            roll = ctx.roll("D6", "xenophobia", player)
            yield f"{roll.told}: he will {'not ' if roll <= 2 else ''}take the field with {other}"

    def form(self, view: View, match: Match, team: Team, player: Player, held: Held) -> int:
        return -1 if held.level > 1 and self._strangers(view, team, player, team.players) else 0
