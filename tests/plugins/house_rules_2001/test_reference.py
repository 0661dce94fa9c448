import pytest

from commish import Refused
from commish.rulebook.pages import CheckRules
from commish.rulebook.reference import LookUp
from house_support import BASES, CARDS, HOUSE, JADED, THIRD, house
from support import adjust

SKILLS = (
    "Diving Tackle",
    "Dump-Off",
    "Frenzy",
    "Hail Mary Pass",
    "Multiple Block",
    "Pass Block",
    "Piling On",
    "Pro",
    "Regenerate",
    "Spikes",
    "Strip Ball",
    "Strong Arm",
    "Stunty",
    "Sure Feet",
    "Throw Team-Mate",
)
OTHER_HEADINGS = (
    "Kick-off",
    "Actions",
    "Picking up",
    "Movement",
    "Blocking",
    "Passing",
    "Fouling",
    "Injuries",
    "Apothecary",
    "Star Player points",
    "Overtime",
    "Special Play cards",
    "Duh",
    "Eye of the Eagle",
    "Magic Helmet",
    "Merchandising",
    "Player Strike",
    "Sewer Map",
    "Selling players",
    "Conceding",
)
ANY_GAME = ("teams", "challenges", "rematches", "forfeits", "disputes")


def ours(league, topic):
    found = league.show(LookUp(topic.split())).data
    mine = [one for one in found if one["topic"].lower().startswith(topic.lower())]
    return [one["text"] for one in mine if one["plugin"] == HOUSE]


def notes(league):
    return " ".join(league.show(CheckRules()).data["notes"])


def test_every_heading_of_the_rulebook_can_be_looked_up(on_miniatures):
    found = {topic: ours(on_miniatures, topic) for topic in (*SKILLS, *OTHER_HEADINGS, *ANY_GAME)}
    assert [topic for topic, texts in found.items() if not texts or "{" in texts[0]] == []


def test_a_house_ruling_is_shown_over_the_bases(league):
    found = league.show(LookUp(["overtime"])).data
    assert [(one["plugin"], one["overridden"]) for one in found[:2]] == [
        (HOUSE, False),
        (THIRD, True),
    ]


def test_a_ruling_follows_the_options():
    league = house(teams="", regenerate_on=5, gap_waived_for="challenged")
    assert "5+" in ours(league, "Regenerate")[0]
    assert "challenged team is on 200" in ours(league, "Challenges")[0]


def test_jadeds_niggles_never_flare_up_so_its_rule_stands(league):
    assert ours(league, "Niggling") and not ours(house(JADED, ""), "Niggling")


def test_a_skills_ruling_is_on_the_sheet_when_somebody_there_has_it(league):
    adjust(league, "A", f"skills={','.join(SKILLS)}", player=1)
    adjust(league, "C", "skills=Frenzy", "misses=1", player=1)
    sheet = league.start("A", "B").text
    assert [skill for skill in SKILLS if f"House ruling, {skill}:" not in sheet] == []
    assert "House ruling" not in league.start("C", "D").text


def test_rulings_switched_off():
    league = house(off=["rulings"])
    adjust(league, "A", "skills=Frenzy", player=1)
    assert not ours(league, "Frenzy") and "House ruling" not in league.start("A", "B").text


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("section", ANY_GAME)
def test_a_section_that_is_off_is_reported_and_not_found(base, section):
    league = house(base, "", off=[section])
    assert f"switched off: {section}." in notes(league)
    assert not ours(league, section)


def test_the_card_game_says_which_sections_it_cannot_use(league):
    cards = house(CARDS, "")
    assert "sections off" in notes(cards) and "sales" in notes(cards)
    assert not ours(cards, "Kick-off") and "off" not in notes(league)


@pytest.mark.parametrize("option", ["teams_per_coach", "rating_gap", "meetings_per_season"])
def test_a_limit_of_nothing_is_refused(option):
    with pytest.raises(Refused, match=option):
        house(teams="", **{option: 0})
