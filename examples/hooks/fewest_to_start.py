"""A team that cannot field seven players may not start a match, though it may forfeit one."""

from collections.abc import Iterator

from commish import Match, Objection, Plugin, View, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def fewest_to_start() -> int:
    return 7


@hookimpl(codes=["cannot_field"])
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    # The figure decides `can_start`. It takes a check to refuse the match.
    for team in match.teams:
        if match.status != "forfeited" and not view.can_start(team):
            yield Objection("cannot_field", f"{team} cannot field seven.", fix="Hire, or forfeit.")
