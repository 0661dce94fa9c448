"""Who really played stands: an absence is put off, and one who has left is a guest for the match."""

from collections.abc import Iterator

from commish.engine.context import Context, execution_of
from commish.engine.past import Past, player_after, players_in
from commish.errors import Objection
from commish.formats.reports import PlayerReport
from commish.matches.lifecycle import END_OF_HIRE
from commish.model.matches import Match
from commish.model.state import from_plain, to_plain
from commish.model.teams import Player, Team

PLAYER_ABSENT = "player_absent"
_PUT_OFF = ", put off"


def says_nothing(line: PlayerReport) -> bool:
    """A form lists everybody, so a line left as it was written is no sign that he played."""
    return line.absent or (bool(line.extra) and not any(line.extra.values()))


def play_anyway(ctx: Context, match: Match, team: Team, player: Player) -> None:
    """Field one who should have missed this match. He misses the next that he does not play in."""
    side = match.side(team)
    side.field(player)
    if player.id in side.serving:
        side.serving.remove(player.id)
        player.out_for = (player.out_for or "ruled out").removesuffix(_PUT_OFF) + _PUT_OFF
        ctx.say(f"{player} of {team} played, so he still has to miss a match.")


class Guests:
    """In a replay of `match finish`, those who played and now could not have."""

    def __init__(self, ctx: Context, match: Match) -> None:
        self._ctx, self._match, self._run = ctx, match, execution_of(ctx)
        self._present: list[tuple[Team, Player, str, bool]] = []

    def admit(self, hires: bool) -> None:
        """`hires` is whether those who are hired for the match have come by now."""
        past = self._run.chance.past
        if past is None:
            return
        past.missing.clear()
        for team in self._match.teams:
            side, roster = self._match.side(team), {one.id: one for one in team.players}
            for then in self._played(past, team):
                if then.id in side.lineup or (then.temporary and not hires):
                    continue
                if not self._run.waives(PLAYER_ABSENT):
                    if _signed_later(past, team, then):
                        message = (
                            f"{then} of {team} would not have been hired, and was signed since."
                        )
                        self._ctx.require([Objection(PLAYER_ABSENT, message)])
                    past.missing.append(f"{then} of {team}")
                    continue
                if past.everyone or then.id not in roster:
                    guests = past.allowances.guests.setdefault(team.id, [])
                    guests += [] if then in guests else [then]
                player = roster.get(then.id) or self._invite(team, then)
                why = side.absent.get(player.id, "no longer on the team")
                self._run.overrule(Objection(PLAYER_ABSENT, f"{player} of {team} played ({why})."))
                play_anyway(self._ctx, self._match, team, player)

    def see_out(self) -> None:
        """They were never signed, so no rule hears of their leaving."""
        for team, guest, left, temporary in self._present:
            if guest in team.players and not guest.temporary:
                continue  # but a rule has signed this one, as it did at the time
            team.players = [one for one in team.players if one is not guest]
            guest.left, guest.temporary = left, temporary
            self._run.registrar.archive(team, guest)

    def _played(self, past: Past, team: Team) -> Iterator[Player]:
        """Those of whom the match has something to tell, as they were at its start."""
        stored = {guest.id: guest for guest in past.allowances.guests.get(team.id, ())}
        yield from stored.values()
        then = past.after(f"match/{self._match.id}") if past.settled else None
        sides = [side for side in then["sides"] if side["team"] == team.id] if then else []
        lines = self._match.report_of(team).players
        named = {line.id for line in lines if not says_nothing(line)}
        roster = players_in(past.before(f"team/{team.id}"))
        lineup = sides[0]["lineup"] if sides else {}
        for id in roster | lineup if past.everyone else lineup:
            before, after = roster.get(id), player_after(past, team.id, id)
            if after is None or id in stored:
                continue
            if before is None:
                before = after | {"career": {}, "experience": 0, "misses": 0, "temporary": True}
            hurt = after["injuries"] != before["injuries"] or after["misses"] > before["misses"]
            gone = after["left"] and not before["temporary"]
            if id not in lineup and any(one.id == id for one in team.players):
                continue
            player = from_plain(before, Player)
            told = id in lineup and lineup[id]["tallies"].keys() - {"appearances"}
            if (
                past.everyone
                or id in named
                or hurt
                or gone
                or told
                or _signed_later(past, team, player)
            ):
                yield player

    def _invite(self, team: Team, then: Player) -> Player:
        former = self._run.documents.get(f"former/{team.id}/{then.id}", Player)
        guest = former or from_plain(to_plain(then), Player)
        left = former.left if former else END_OF_HIRE if then.temporary else "guest"
        self._present.append((team, guest, left, guest.temporary))
        guest.number, guest.left, guest.temporary = then.number, "", True
        team.players = sorted([*team.players, guest], key=lambda one: one.number)
        return guest


def _signed_later(past: Past, team: Team, player: Player) -> bool:
    signed = players_in(past.latest(f"team/{team.id}")).get(player.id)
    return bool(player.temporary and signed and not signed["temporary"])
