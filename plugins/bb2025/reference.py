"""What `rules lookup` finds of this edition, with the league's own figures."""

from collections.abc import Iterator

from bb2025.hirelings import clubs_of
from bb2025.lists import CHARACTERISTICS, TEAM_LISTS, stars
from bb2025.mistakes import EXPENSIVE_MISTAKES
from bb2025.options import Options
from bb2025.pages import conditions, profile
from bb2025.prayers import PRAYERS
from bb2025.progress import ADVANCEMENTS
from bb2025.skills import SKILLS, TRAIT, Skill
from bb2025.wares import INDUCEMENTS, is_allowed
from commish import Ruling, View, hookimpl, listed


def _before_a_match(view: View, o: Options) -> dict[str, str]:
    money = view.money
    return {
        "Team Value": "Players with their advancements, staff and re-rolls. Dedicated Fans and the "
        "treasury are left out.",
        "Current Team Value": "Team Value without those who miss the game, and with the journeymen.",
        "Journeymen": f"Free linemen with Loner (4+) bring a side up to {o.min_players}. They earn "
        "SPPs, and can be signed afterwards at their value.",
        "Petty cash": "The side with the higher Current Team Value buys inducements first, from its "
        "treasury. The other gets the gap and what the first spent, and may add "
        f"{money(o.underdog_top_up)} of its own. What is left is lost. Level sides buy nothing.",
        "Mercenaries": f"Up to {o.max_mercenaries} from the team's own list, at {money(o.mercenary_fee)} "
        f"over the price, and {money(o.mercenary_skill_fee)} more with a primary skill. They have "
        "Loner (4+), count against position limits, and cannot be signed.",
        "Stars": f"Up to {o.max_stars} for one match, a pair being one. They earn nothing, and their "
        "injuries end with the match.",
    }


def _injuries(view: View, o: Options) -> dict[str, str]:
    limits = (
        f"{one.key.upper()} {one.written(one.worst)} to {one.written(one.best)}"
        for one in view.rules.characteristics.values()
    )
    return {
        "Regenerate": f"Regeneration is rolled before the casualty: on {o.regenerate_on}+ there is none.",
        "Apothecary": "Once a match he gives a second casualty roll, and the coach keeps either. If "
        "that is Badly Hurt, the player goes back to the reserves.",
        "Niggling injuries": "Each adds 1 to the player's casualty rolls, as Decay does.",
        "Getting Even": "A player whom an opponent makes miss the next game gains Hatred of one of "
        f"that opponent's keywords, roles apart, on {o.hatred_on}+.",
        "Characteristics": f"They run {listed(limits)}. Each can be improved {o.max_increase} times.",
        "Temporary retirement": "After a Lasting Injury a player may sit out the season. He keeps his "
        "place, is left out of Current Team Value, and may heal between seasons.",
    }


def _after_a_match(view: View, o: Options) -> dict[str, str]:
    money = view.money
    levels = (
        f"{r.random}/{r.primary}/{r.secondary}/{r.characteristic}" for r in view.rows(ADVANCEMENTS)
    )
    values = (f"{row.name} {money(row.value)}" for row in view.rows(CHARACTERISTICS))
    risks = (
        f"{r.band}: {', '.join(r.results)}" for r in view.rows(EXPENSIVE_MISTAKES) if r.results
    )
    return {
        "Star Player points": f"Completion {o.completion_award}, throw {o.throw_award}, landing "
        f"{o.landing_award}, interception {o.interception_award}, casualty {o.casualty_award}, "
        f"touchdown {o.touchdown_award}, MVP {o.mvp_award}.",
        "MVP": f"One of {o.mvp_nominees} nominees who played. Not a star, and not the dead.",
        "Winnings": f"{money(o.winnings_unit)} for each two of the attendance, for each touchdown, "
        "and for not stalling.",
        "Dedicated Fans": "A winner gains one on a D6 of at least what it has, up to "
        f"{o.max_dedicated_fans}. A loser drops one on a D6 under it.",
        "Advancement": f"SPPs for a random/primary/secondary skill or a characteristic: {', '.join(levels)}. "
        "A player may save until he can pay for a characteristic. Value: primary "
        f"{money(o.primary_value)}, secondary {money(o.secondary_value)}, elite "
        f"{money(o.elite_value)} more; {', '.join(values)}.",
        "Hiring and firing": "In order: hire, fire, staff, journeymen, expensive mistakes. Firing "
        f"must leave {o.min_players} fit players.",
        "Expensive mistakes": f"By the treasury, on a D6 of 1, 2 and so on. {'; '.join(risks)}.",
        "Conceding": f"The score is 0 to at least {o.awarded_score}. The team loses its winnings, "
        f"its SPPs and D3 Dedicated Fans, and each player with {o.deserters_from} advancements leaves "
        "on 1-3. The winner has the whole attendance and both MVPs. With under "
        f"{o.players_to_play_on} players to field, only the score applies.",
        "Friendlies": "No SPPs or winnings. Every casualty is Badly Hurt, and no missed game is served.",
        "Overtime": "A level knockout match has extra time, and then a shoot-out of five roll-offs.",
        "Redraft": f"{money(o.starting_cash)}, the treasury, {money(o.redraft_per_game)} a game, "
        f"{money(o.redraft_per_win)} a win and {money(o.redraft_per_draw)} a draw, up to "
        f"{money(o.redraft_cap)}. Keeping a player costs his value and {money(o.agent_fee)} a season."
        + ("" if o.redraft else " This league has none."),
    }


def _special_rules(o: Options) -> dict[str, str]:
    return {
        "Brawlin' Brutes": f"A casualty earns {o.brutes_casualty_award} SPPs, and a touchdown "
        f"{o.brutes_touchdown_award}.",
        "Bribery and Corruption": "Bribes and the Biased Referee are cheaper.",
        "Low Cost Linemen": "Linemen's prices count for nothing in Current Team Value.",
        "Masters of Undeath": "Once a match, a dead opponent of ST 4 or less who is not Stunty rises "
        "as a lineman, who can be signed for nothing.",
        "Team Captain": "One player who is no Big Guy has Pro for nothing. He can be fired only once "
        "he has lost a characteristic.",
    }


_TRAITS = {
    "Decay": "It adds 1 to his casualty rolls.",
    "Insignificant": "At most half of a drafted team may have it.",
    "Plague Ridden": "Once a match, an opponent whom his block kills rises as a lineman, unless he is "
    "a Big Guy or has Decay, Regeneration or Stunty. Signing him costs the usual price.",
}


def _skill(skill: Skill) -> str:
    parts = ["A trait." if skill.category == TRAIT else f"{skill.category} skill."]
    parts += ["Elite."] if skill.elite else []
    parts += [f"Needs {listed(skill.requires, 'or')}."] if skill.requires else []
    parts += [f"Not with {listed(skill.excludes, 'or')}."] if skill.excludes else []
    return " ".join([*parts, _TRAITS.get(skill.name, "")]).strip()


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    options = view.options(Options)
    texts = (
        _before_a_match(view, options) | _injuries(view, options) | _after_a_match(view, options)
    )
    yield from (Ruling(topic, text) for topic, text in texts.items())
    for rule, text in _special_rules(options).items():
        lists = listed(row.name for row in view.rows(TEAM_LISTS) if rule in row.special_rules)
        yield Ruling(rule, f"{text} Lists: {lists or 'none'}.")
    for row in (row for row in view.rows(INDUCEMENTS) if is_allowed(view, row)):
        terms = filter(None, [f"{view.money(row.cost)}, up to {row.limit}", conditions(view, row)])
        yield Ruling(row.name, f"An inducement: {'; '.join(terms)}.", row.source)
    for prayer in view.rows(PRAYERS):
        earns = f" It adds {prayer.spps} SPPs to each of `{prayer.feat}`." if prayer.feat else ""
        yield Ruling(prayer.name, f"A Prayer to Nuffle, on {prayer.roll}.{earns}", prayer.source)
    for skill in view.rows(SKILLS):
        yield Ruling(skill.name, _skill(skill), skill.source)
    for star in stars(view).values():
        cost = star.cost + (stars(view)[star.pair].cost if star.pair in stars(view) else 0)
        price = view.money(cost) + (f" with {star.pair}" if star.pair else "")
        text = (
            f"A star, at {price}, for {clubs_of(star)}: {profile(view, star)}. {star.special_rule}"
        )
        yield Ruling(star.name, text.strip(), star.source)
