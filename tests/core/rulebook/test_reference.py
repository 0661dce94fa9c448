"""`rules lookup`, `rules note` and `rules odds`, through the command line."""

import shlex

import pytest

HOUSE = "house_rules_2001"


@pytest.fixture
def under(nowhere):
    def found(*rules, **config):
        nowhere.text("init", ".", "--rules", ",".join(rules))
        nowhere.configure(rules=list(rules), **config)
        return nowhere

    return found


def entries(cli, topic):
    return [one for one in cli.data("rules", "lookup", topic) if one["topic"] == topic]


def owners(cli, topic):
    return [(one["plugin"], one["overridden"]) for one in entries(cli, topic)]


def topics(cli, *words):
    return list(dict.fromkeys(one["topic"] for one in cli.data("rules", "lookup", *words)))


def odds(cli, words):
    return cli.data("rules", "odds", *shlex.split(words))


@pytest.mark.parametrize("base", ["third_edition", "jaded_pbbl"])
def test_a_house_ruling_is_shown_over_the_base_rule(under, base):
    cli = under(base, HOUSE)
    assert owners(cli, "Apothecary") == [(HOUSE, False), (base, True)]
    house, beneath = entries(cli, "Regenerate")
    assert "3+" in house["text"] and "4+" in beneath["text"]
    text = cli.text("rules", "lookup", "regeneration")
    assert text.index(f"{HOUSE}:") < text.index(f"Before that, {base}:")
    assert "tabletop_common" not in text


def test_only_what_is_in_force_is_found(under):
    cli = under("third_edition", HOUSE, house_rules_2001={"apothecary": False, "regenerate_on": 2})
    assert owners(cli, "Apothecary") == [("third_edition", False)]
    assert "2+" in entries(cli, "Regenerate")[0]["text"]
    assert topics(cli, "Xenophobe") == topics(cli, "allies") == []


def test_the_2001_rulings_and_the_reference_sheet_are_there(under):
    cli = under("third_edition", HOUSE)
    wanted = """Kick-off, Actions, Picking up, Movement, Blocking, Passing, Fouling, Injuries,
    Diving Tackle, Frenzy, Pro, Stunty, Magic Helmet, Sewer Map, Sweltering Heat, Very Sunny, Nice,
    Pouring Rain, Blizzard, Catching modifiers, Dodging modifiers, Landing modifiers,
    Passing modifiers, Interception modifiers, Picking up modifiers, Block dice"""
    for topic in map(str.strip, wanted.split(",")):
        assert topics(cli, topic)[0] == topic


def test_a_search_starts_at_a_word_and_ignores_case_and_hyphens(under):
    cli = under("third_edition", HOUSE)
    assert topics(cli, "KICKOFF")[0] == topics(cli, "kick", "off")[0] == "Kick-off"
    assert "Hail Mary Pass" in topics(cli, "blizzard")
    assert "Interception modifiers" in topics(cli, "intercept")
    assert topics(cli, "lizzard") == []
    assert 'Did you mean "Blizzard"?' in cli.text("rules", "lookup", "lizzard")


def test_jadeds_quirks_bonuses_penalties_and_events(under):
    cli = under("jaded_pbbl", "mixed_race")
    assert "Opposites: Xenophobe" in entries(cli, "Broad-minded")[0]["text"]
    assert "Star Bonus" in entries(cli, "On fire")[0]["text"]
    assert "Random Event" in entries(cli, "Bankruptcy")[0]["text"]
    found = cli.data("rules", "lookup", "penalty")
    assert any(one["text"].startswith("A Star Penalty") for one in found)
    assert entries(cli, "Allies of Dwarf")[0]["text"] == "Human, Norse and Ogre."


def test_the_card_game_has_its_skills_and_nothing_of_the_pitch(under):
    cli = under("team_manager_cards", HOUSE)
    assert owners(cli, "Guard") == [("team_manager_cards", False)]
    assert topics(cli, "Diving Tackle", "Secret Weapon") == topics(cli, "Block dice") == []
    assert "no command" in cli.text("rules", "odds", "block", code=2)


def test_a_note_prevails_and_can_be_changed_withdrawn_and_restored(under):
    cli = under("third_edition", HOUSE)
    cli.text("rules", "note", "Apothecary", "Buy him a drink first.")
    assert owners(cli, "Apothecary") == [
        ("the commissioner", False),
        (HOUSE, True),
        ("third_edition", True),
    ]
    cli.text("rules", "note", "APOTHECARY", "Two drinks.")
    assert [one["text"] for one in entries(cli, "Apothecary")[:-2]] == ["Two drinks."]
    cli.text("rules", "note", "apothecary", "--remove")
    assert topics(cli, "drinks") == []
    cli.text("undo")
    assert topics(cli, "drinks") == ["Apothecary"]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["Dice"], "bad_request"),
        (["Dice", "  "], "bad_request"),
        (["Dice", "Flat.", "--remove"], "bad_request"),
        (["Dice", "Fl\x1bat."], "bad_value"),
        (["", "Flat."], "bad_name"),
        (["Dice", "--remove"], "unknown_ruling_of_yours"),
    ],
)
def test_a_bad_note_is_refused(under, words, code):
    assert under("third_edition").codes("rules", "note", *words) == [code]


def test_the_reference_sheets_modifiers(under):
    cli = under("third_edition")
    sheet = {
        "catch": 1,
        "catch --scattered": 0,
        "dodge": 1,
        "land": 0,
        "land --scattered": -1,
        "pass --range quick": 1,
        "pass --range short": 0,
        "pass --range long": -1,
        "pass --range bomb": -2,
        "intercept": -2,
        "pick-up": 1,
    }
    for words, modifier in sheet.items():
        assert odds(cli, words)["modifier"] == modifier, words
        assert odds(cli, f"{words} --tackle-zones 2")["modifier"] == modifier - 2, words


def test_the_target_is_seven_less_agility_but_never_1_or_7(under):
    cli = under("third_edition")
    assert [odds(cli, f"pass --ag {ag}")["target"] for ag in range(1, 7)] == [6, 5, 4, 3, 2, 2]
    assert odds(cli, "dodge --ag 6")["chance"] == pytest.approx(5 / 6)
    assert odds(cli, "intercept --ag 1 --tackle-zones 3")["chance"] == pytest.approx(1 / 6)
    assert "AG 4 needs 3+" in cli.text("rules", "odds", "dodge", "--ag", 4, "--tackle-zones", 1)


@pytest.mark.parametrize(
    ("base", "weather", "hampered"),
    [
        ("third_edition", "sunny", {"pass"}),
        ("third_edition", "rain", {"catch", "pick-up"}),
        ("third_edition", "blizzard", set()),
        ("jaded_pbbl", "Pouring Rain", {"catch", "pick-up", "intercept"}),
    ],
)
def test_weather(under, base, weather, hampered):
    cli = under(base)
    for action in ("catch", "dodge", "land", "pass", "intercept", "pick-up"):
        fair, foul = odds(cli, action), odds(cli, f"{action} --weather '{weather}'")
        assert fair["modifier"] - foul["modifier"] == (action in hampered), action


@pytest.mark.parametrize("distance", ["long", "bomb"])
def test_a_blizzard_bars_long_throws(under, distance):
    words = ("rules", "odds", "pass", "--range", distance, "--weather", "blizzard")
    assert "cannot be thrown. [third_edition]" in under("third_edition").text(*words, code=1)


@pytest.mark.parametrize(
    ("words", "of", "expected"),
    [
        ("", 6, (2, 2, 0, 1, 1)),
        ("--attacker-block", 6, (3, 2, 0, 0, 1)),
        ("--defender-block", 6, (2, 2, 0, 0, 2)),
        ("--attacker-block --defender-block", 6, (2, 2, 1, 0, 1)),
        ("--defender-dodge", 6, (1, 3, 0, 1, 1)),
        ("--block-dice 2", 36, (20, 12, 0, 3, 1)),
        ("--block-dice -2", 36, (4, 12, 0, 9, 11)),
        ("--block-dice 3 --attacker-block", 216, (189, 26, 0, 0, 1)),
    ],
)
def test_block_outcomes(under, words, of, expected):
    chances = odds(under("third_edition"), f"block {words}")
    outcomes = ("defender down", "push", "nothing", "both down", "attacker down")
    assert [chances[outcome] * of for outcome in outcomes] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("juggle", "unknown_action"),
        ("pass --range far", "unknown_range"),
        ("pass --weather fog", "unknown_weather"),
        ("block --block-dice 0", "bad_value"),
    ],
)
def test_bad_odds_are_refused(under, words, code):
    assert under("third_edition").codes("rules", "odds", *words.split()) == [code]
