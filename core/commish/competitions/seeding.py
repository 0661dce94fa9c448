"""From a table to a knockout: who goes through, and where each is put."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import combinations

from commish.competitions.bracket import bracket_of, lay_out
from commish.competitions.cut_offs import level_groups, settle_line
from commish.competitions.fixtures import pairing, round_name
from commish.competitions.standings import Ranking
from commish.competitions.tie_breaks import by_column
from commish.engine.context import Context, execution_of
from commish.formats.words import listed
from commish.model.matches import FINAL, THIRD_PLACE
from commish.model.seasons import Competition, Season, Standing
from commish.model.state import from_plain

_STAKE = "the last play-off place"
_PER_MATCH = by_column("points", "points a match", lambda row: row.points / max(1, row.played))


def qualifiers(
    ctx: Context,
    competition: Competition,
    table: list[Standing],
    able: list[Standing],
    wanted: int,
    wild_cards: int = 0,
) -> list[str]:
    """Each division has an equal share of the places. The best of the rest take what is left."""
    groups = level_groups(ctx, competition, table)
    names = dict.fromkeys(row.division for row in able if row.division)
    divisions = [[row for row in able if row.division == name] for name in names]
    if len(divisions) < 2:
        in_order = settle_line(ctx, competition, able, wanted, groups, _STAKE)
        return [row.id for row in in_order[:wanted]]
    ranking, share = Ranking(ctx, competition), max(0, wanted - wild_cards) // len(divisions)
    # A team in a larger division has had more games in which to score.
    sizes = Counter(row.division for row in table if not row.retired)
    unequal = len({sizes[name] for name in names}) > 1
    first = _PER_MATCH if unequal and ctx.rules.settings.standings.rank_by == "points" else None
    # With fewer places than divisions, only their winners are in the running.
    winners_only = not (share or wild_cards)
    line = 1 if winners_only else share
    divisions = [
        settle_line(ctx, competition, rows, line, groups, f"{_STAKE} of {rows[0].division}")
        for rows in divisions
    ]
    through = []
    for place in range(share):
        alike = [rows[place] for rows in divisions if place < len(rows)]
        through += [row for group in ranking.level_groups(alike, first) for row in group]
    rest = [row for rows in divisions for row in (rows[:1] if winners_only else rows[share:])]
    # A team in no division has no share, and has won none.
    rest += [row for row in able if not (row.division or winners_only)]
    if places := wanted - len(through):
        groups = ranking.level_groups(rest, first)
        rest = [row for group in groups for row in group]
        wild = settle_line(ctx, competition, rest, places, groups, _STAKE)[:places]
        ctx.say(f"Wild cards: {listed(row.team for row in wild) or 'none'}.")
        through += wild
    return kept_apart(competition, [row.id for row in through])


def kept_apart(competition: Competition, seeds: list[str]) -> list[str]:
    """The lower seeds change places for as long as that makes division-mates meet later."""
    division = {id: competition.division_of(id) for id in seeds}

    def mates(order: Sequence[str]) -> list[int]:
        """How many pairs of them could meet in the first round, by the second, and so on."""
        places, found, size = lay_out(order), [], 2
        while size < len(places):
            blocks = Counter((n // size, division[id]) for n, id in enumerate(places) if id)
            found.append(sum(together * (together - 1) for together in blocks.values()))
            size *= 2
        return found

    lower = range(len(lay_out(seeds)) // 2, len(seeds))
    swaps = sorted(combinations(lower, 2), key=lambda pair: (pair[1] - pair[0], -pair[0]))
    best, improved = mates(seeds), True
    while improved:
        improved = False
        for i, j in swaps:
            other = [*seeds[:i], seeds[j], *seeds[i + 1 : j], seeds[i], *seeds[j + 1 :]]
            if (score := mates(other)) < best:
                seeds, best, improved = other, score, True
    return seeds


def as_it_was(ctx: Context, competition: Competition) -> Competition | None:
    """In a replay, a competition as the entry left it at the time."""
    past = execution_of(ctx).chance.past
    plain = past.after(f"season/{competition.number}") if past else None
    season = from_plain(plain, Season) if plain else None
    each = [season, *season.competitions] if season else []
    return next((one for one in each if one.name == competition.name), None)


def as_seeded(ctx: Context, competition: Competition, seeds: list[str]) -> list[str]:
    """In a replay, the bracket follows the corrected table only until a tie has been played."""
    past, then = execution_of(ctx).chance.past, as_it_was(ctx, competition)
    if not (past and then and then.seeds and set(then.seeds) <= set(competition.teams)):
        return seeds
    if then.seeds == seeds or not any(r.is_tie and competition.counts(r) for r in past.results):
        return seeds
    names = listed(ctx.league.names[id] for id in seeds)
    ctx.say(f"The table would now seed {names}. The play-offs stay as they were drawn.")
    return then.seeds


def open_bracket(
    ctx: Context, competition: Competition, seeds: list[str], start: date | None, every: int
) -> None:
    """`start` is when its first round is due."""
    competition.phase, competition.seeds = "play-offs", seeds
    names = (f"{place} {ctx.league.names[id]}" for place, id in enumerate(seeds, 1))
    ctx.say(f"Seeds: {', '.join(names)}")
    if any(competition.prizes[3 if competition.third_place else 2 :]):
        last = "third" if competition.third_place else "second"
        ctx.say(f"This knockout decides no place below {last}, so the other prizes go to nobody.")
    ties = bracket_of(ctx, competition).ties
    rounds = list(dict.fromkeys(tie.round for tie in ties if tie.round != THIRD_PLACE))
    for tie in ties:
        if start:
            place = rounds.index(FINAL if tie.round == THIRD_PLACE else tie.round)
            dues = ctx.league.schedule(competition.number, competition.name).dues
            dues[tie.id] = start + timedelta(days=every * place)
        if all(tie.teams):
            ctx.say(f"{round_name(tie.round)}: {pairing(ctx, tie)}")
