"""Feats that the base does not count: which earn Star Player points, and which do not."""

from collections.abc import Iterator

from attrs import asdict, frozen

from commish import Context, Count, Keys, Match, Objection, Rules, Step, View, hookimpl
from house_rules_2001.options import Options


@frozen(kw_only=True)
class FeatKeys:
    crowd_casualties: Count = 0
    """Opponents whom he pushed into the crowd and who were hurt there. They count as casualties."""
    falls_caused: Count = 0
    """Opponents hurt by a failed dodge from him, or on an extra square. They earn nothing."""
    throw_ins_intercepted: Count = 0
    """They earn nothing."""
    dazed_feats: Count = 0
    """Passes, interceptions and casualties at his own side's cost while dazed. They earn nothing."""


def record_feats(ctx: Context, match: Match) -> None:
    """A casualty in the crowd earns points. Falls, throw-ins and dazed feats only go on the record."""
    for team in match.teams:
        side = match.side(team)
        for line in (line for line in match.report_of(team).players if line.id in side.lineup):
            feats = asdict(line.keys(FeatKeys))
            in_crowd = feats["casualties"] = feats.pop("crowd_casualties")
            side.tallies["casualties"] = side.tallies.get("casualties", 0) + in_crowd
            for feat, number in feats.items():
                side.credit(team.player(line.id), feat, number)


@hookimpl
def keys(rules: Rules) -> Keys | None:
    return Keys("report.player", FeatKeys) if rules.options(Options).star_player_points else None


@hookimpl(codes=["too_many_casualties"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    if not view.options(Options).star_player_points:
        return
    for team in match.teams:
        part, opponent = match.report_of(team), match.opponent(team)
        caused = sum(line.keys(FeatKeys).crowd_casualties for line in part.players)
        # Healed players come back, so the bound is only against slips of the finger.
        if caused > 2 * len(match.side(opponent).lineup):
            message = f"{caused} crowd casualties is more than {opponent} could suffer."
            yield Objection("too_many_casualties", message, place=part.where, fix="Correct it.")


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if rules.options(Options).star_player_points:
        yield Step("post_match", "other_feats", record_feats, after="report")
