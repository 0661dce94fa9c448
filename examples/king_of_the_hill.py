"""A format: the king holds the hill against each challenger in turn, and the last king wins."""

from commish import Competition, Context, Format, Standing, Timetable, View, fixtures, hookimpl


def queue(view: View, competition: Competition) -> list[str]:
    """The king first. Whoever loses goes to the back."""
    line = list(dict.fromkeys(map(competition.holder, competition.teams)))
    for fixture in fixtures(view, competition.number, competition.name):
        if result := fixture.result:
            for loser in (competition.holder(id) for id in fixture.teams if id != result.winner):
                line.append(line.pop(line.index(loser)))
    return [id for id in line if id in competition.entrants]


class KingOfTheHill(Format):
    """The winner stays on."""

    name = "king_of_the_hill"
    needs_winner = True
    takes = ("rounds",)

    def draw(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        competition.rounds = competition.rounds or len(competition.teams) - 1
        king, challenger, *_ = queue(ctx, competition)
        timetable.add(timetable.last_round + 1, king, challenger)

    def rank(self, view: View, competition: Competition, table: list[Standing]) -> list[Standing]:
        order = [*queue(view, competition), *competition.teams]
        return sorted(table, key=lambda row: order.index(row.id))

    def is_over(self, view: View, competition: Competition) -> bool:
        return len(competition.entrants) < 2 or super().is_over(view, competition)


@hookimpl
def formats() -> Format:
    return KingOfTheHill()
