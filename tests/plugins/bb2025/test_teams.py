"""Drafting, adopting and valuing a team."""

import tomllib

import pytest

from bb2025_support import LINEMEN, adopt, bb2025, fans, led_by, play, player, team_file
from commish import AddTeams, Fire, Hire, ShowTeam, TeamFile
from commish.teams.adoption import AdoptTeams
from commish.testing import broken_invariants
from support import refused, shown


def test_every_list_has_a_suggested_roster(empty):
    for name in empty.rules.open_lists:
        assert len(empty.add_team(name, name).players) >= 11
    assert broken_invariants(empty) == []


def test_a_draft_has_a_million_and_one_free_fan(empty):
    buy = {
        "rerolls": 2,
        "dedicated_fans": 2,
        "assistant_coaches": 1,
        "cheerleaders": 2,
        "apothecary": 1,
    }
    team = empty.add_team("A", "Human", LINEMEN, buy=buy)
    assert team.treasury == 1_000_000 - 550_000 - 100_000 - 10_000 - 30_000 - 50_000
    assert fans(empty) == 3 and shown(empty, "A")["value"] == 730_000
    assert shown(empty, "A")["rating"] == 73


@pytest.mark.parametrize(
    ("team_list", "players", "keys", "code"),
    [
        ("Human", {"Human Lineman": 10}, {}, "too_few_players"),
        ("Human", {"Human Lineman": 16, "Halfling Hopeful": 1}, {}, "roster_full"),
        ("Human", {"Human Lineman": 8, "Human Blitzer": 3}, {}, "position_limit"),
        ("Human", LINEMEN, {"buy": {"rerolls": 9}}, "item_limit"),
        ("Human", LINEMEN, {"buy": {"assistant_coaches": 7}}, "item_limit"),
        ("Human", LINEMEN, {"buy": {"cheerleaders": 7}}, "item_limit"),
        ("Human", LINEMEN, {"buy": {"dedicated_fans": 3}}, "starting_fan_factor"),
        ("Tomb Kings", {"Skeleton Lineman": 11}, {"buy": {"apothecary": 1}}, "item_limit"),
        ("Chaos Chosen", {"Beastman Lineman": 9, "Ogre": 1, "Troll": 1}, {}, "big_guy_limit"),
        (
            "Snotling",
            {"Snotling Lineman": 7, "Fun-hoppa": 2, "Stilty Runna": 2},
            {},
            "too_insignificant",
        ),
        ("Human", LINEMEN, {"league": "Chaos Clash"}, "unknown_league"),
        (
            "Norse",
            {"Norse Raider": 11},
            {"league": "Old World Classic", "favoured_of": "Khorne"},
            "unknown_god",
        ),
        ("Human", led_by("Ogre", captain=True), {}, "big_guy_captain"),
        ("Human", [{"position": "Human Lineman", "count": 11, "captain": True}], {}, "one_captain"),
        ("Norse", led_by("Valkyrie", "Norse Raider", captain=True), {}, "no_captain"),
        ("Human", led_by("Griff Oberwald", **{"from": "Star Players"}), {}, "star_for_one_match"),
    ],
)
def test_an_illegal_draft(team_list, players, keys, code):
    with refused(code):
        bb2025(teams="", starting_cash="2000k").auto(
            AddTeams([team_file("A", team_list, players, **keys)])
        )


def test_renegades_take_three_of_their_four_big_guys(empty):
    adopt(
        empty, "A", "Chaos Renegades", {"Renegade Human": 8, "Ogre": 1, "Troll": 1}, treasury="900k"
    )
    empty.auto(Hire("A", "Minotaur"))
    with refused("big_guy_limit"):
        empty.auto(Hire("A", "Rat Ogre"))


def test_a_league_and_a_god_decide_the_stars(empty):
    def offers(name):
        return {one["name"] for one in empty.command("team inducements", team=name).data}

    empty.add_team("A", "Norse", {"Norse Raider": 11}, league="chaos clash")
    with empty.scripted(league="Old World Classic"):
        empty.add_team("B", "Norse", {"Norse Raider": 11})
    empty.add_team("C", "Chaos Chosen", {"Beastman Lineman": 11}, favoured_of="Nurgle")
    empty.add_team("D", "Vampire")
    assert [shown(empty, name)["favoured_of"] for name in "ABC"] == ["Khorne", None, "Nurgle"]
    assert {"Max Spleenripper", "Lord Borak the Despoiler"} <= offers("A") - offers("B")
    assert "Griff Oberwald" in offers("B") - offers("A")
    assert {"Plague Doctor", "Guffle Pusmaw"} <= offers("C") - offers("A")
    assert "Morg 'n' Thorg" in offers("A") - offers("D") and "Grak" in offers("D")


def test_later_purchases(league):
    league.adjust("A", "treasury=200k")
    league.command("team buy", team="A", item="rerolls")
    league.command("team buy", team="A", item="apothecary")
    assert (league.team("A").treasury, shown(league, "A")["value"]) == (50_000, 650_000)
    with refused("cannot_dismiss"):
        league.command("team dismiss", team="A", item="rerolls")
    with refused("fan_factor_not_for_sale"):
        league.command("team buy", team="A", item="dedicated fans")


def test_firing_leaves_eleven_fit(league):
    with refused("too_few_fit"):
        league.auto(Fire("A", 1))
    league.adjust("A", "misses=1", player=1)
    league.auto(Fire("A", 1))
    assert league.team("A").treasury == 0 and len(league.team("A").players) == 10


def test_a_captain_has_pro_for_nothing_and_stays_until_he_is_maimed(empty):
    empty.auto(AddTeams([team_file("A", players=led_by(count=12, captain=True))]))
    assert (player(empty, 1)["skills"], player(empty, 1)["value"]) == (["Pro"], 50_000)
    with refused("captain_stays"):
        empty.auto(Fire("A", 1))
    with refused("one_captain"):
        empty.command("team captain", team="A", number=2)
    empty.adjust("A", "injuries=+Smashed Knee", player=1)
    empty.auto(Fire("A", 1))
    empty.command("team captain", team="A", number=2)
    assert player(empty, 2)["skills"] == ["Pro"]


def test_the_amazon_export_comes_to_1200k(empty):
    players = [
        {"position": "Eagle Warrior", "count": 3, "skills": ["Block"]},
        {"position": "Eagle Warrior", "skills": ["Wrestle"]},
        {"position": "Eagle Warrior"},
        {"position": "Python Warrior", "skills": ["Leader"]},
        {"position": "Python Warrior"},
        {"position": "Piranha Warrior", "count": 2},
        {"position": "Jaguar Warrior", "skills": ["Guard"]},
        {"position": "Jaguar Warrior"},
    ]
    adopt(empty, "A", "Amazon", players, rerolls=3, apothecary=1, dedicated_fans=5, treasury="90k")
    assert shown(empty, "A")["value"] == 1_200_000


def test_current_value_leaves_out_the_absent_and_cheap_linemen(empty):
    gnoblars = [
        {"position": "Gnoblar Lineman", "skills": ["Catch"]},
        {"position": "Gnoblar Lineman", "count": 8},
    ]
    ogres = [
        {"position": "Ogre Blocker", "misses": 1},
        {"position": "Ogre Blocker", "retired": True},
    ]
    adopt(empty, "A", "Ogre", [*gnoblars, *ogres, {"position": "Ogre Blocker"}])
    team = shown(empty, "A")
    assert (team["value"], team["current_value"]) == (9 * 15_000 + 20_000 + 420_000, 160_000)


def test_figures_are_shown_as_the_edition_writes_them(empty):
    adopt(empty, "A", "Dwarf", led_by("Deathroller", "Dwarf Lineman"))
    page = empty.show(ShowTeam("A"))
    assert page.data["players"][0]["stats"] == {"ma": 5, "st": 7, "ag": 5, "pa": None, "av": 11}
    assert list(page.blocks[0].columns[3:8]) == ["MA", "ST", "AG", "PA", "AV"]
    assert page.blocks[0].rows[0][3:8] == ["5", "7", "5+", "-", "11+"]


@pytest.mark.parametrize(
    ("keys", "earned", "left"),
    [
        ({}, 0, 0),
        ({"experience": 25}, 25, 3),
        ({"unspent": 4}, 26, 4),
        ({"experience": 30, "unspent": 1}, 30, 1),
    ],
)
def test_an_adopted_player_has_paid_for_his_advancements(empty, keys, earned, left):
    adopt(empty, "A", players=led_by(skills=["Block", "Hatred (Orc)"], ag="2+", **keys))
    one = player(empty, 1)
    assert (one["advances"], one["value"]) == (["Block", "+1 AG"], 110_000)
    assert (one["experience"], one["unspent"]) == (earned, left)


def test_advancements_alone_will_do(empty):
    adopt(empty, "A", players=led_by(advances=["guard", "+PA", "+1 AV"]))
    one = player(empty, 1)
    assert (one["skills"], one["stats"]["pa"], one["stats"]["av"]) == (["Guard"], 3, 10)
    assert one["value"] == 50_000 + 50_000 + 20_000 + 10_000


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"skills": ["Claws"]}, "skill_not_open"),
        ({"skills": ["Regeneration"]}, "skill_not_open"),
        ({"skills": ["Frenzy", "Grab"]}, "skill_barred"),
        ({"skills": ["Strong Arm"]}, "skill_barred"),
        (
            {"skills": ["Block", "Dodge", "Fend", "Kick", "Pro", "Tackle", "Taunt"]},
            "too_many_advancements",
        ),
        ({"ma": 9}, "characteristic_limit"),
        ({"av": 2}, "characteristic_limit"),
        ({"st": 4, "advances": []}, "characteristic_limit"),
        ({"skills": ["Block"], "advances": []}, "skill_not_learnt"),
        ({"advances": ["Blcok"]}, "unknown_advancement"),
    ],
)
def test_an_impossible_past(empty, keys, code):
    with refused(code) as caught:
        adopt(empty, "A", players=led_by(**keys))
    assert all(reason.place for reason in caught.value.reasons)


def test_a_team_comes_back_from_its_own_file(empty):
    entries = led_by(
        captain=True, skills=["Pro", "Dodge", "Hatred (Elf)"], unspent=2, seasons=2, pa=3
    )
    adopt(empty, "A", players=entries, dedicated_fans=4, trophies=["League Trophy"])
    adopt(empty, "B")
    play(empty, {2: {"injury": "Broken Arm", "touchdowns": 1}}, a={"retire": [2]})
    other = bb2025(teams="")
    other.auto(
        AdoptTeams([TeamFile.parse(tomllib.loads(empty.show(ShowTeam("A", True)).data["toml"]))])
    )
    before, after = shown(empty, "A"), shown(other, "A")
    for key in ("value", "current_value", "assets", "notes"):
        assert after[key] == before[key]
    for key in ("skills", "stats", "advances", "experience", "unspent", "notes", "value"):
        assert [one[key] for one in after["players"]] == [one[key] for one in before["players"]]
    assert player(other, 1)["advances"] == ["Dodge", "+1 PA"]


def test_a_spreadsheet_may_write_figures_as_the_book_does(nowhere):
    nowhere.text("init", ".", "--rules", "bb2025")
    rows = ["team,coach,list,position,AG,PA,AV,unspent", "A,Ann,Dwarf,Deathroller,4+,-,11+,2"]
    nowhere.text("team", "add", "--existing", nowhere.write("a.csv", "\n".join(rows)))
    [one] = nowhere.data("team", "show", "A")["players"]
    assert (one["advances"], one["unspent"], one["value"]) == (["+1 AG"], 2, 200_000)


def test_a_skill_set_by_hand_is_an_advancement_and_a_breach_is_named(league):
    league.adjust("A", "skills=+Block,+Hatred (Orc)", player=1)
    assert player(league, 1)["value"] == 80_000 and broken_invariants(league) == []
    league.adjust("A", "skills=-Block", "ma=7", player=1)
    assert player(league, 1)["value"] == 50_000
    [broken] = broken_invariants(league)
    assert "MA 7, with no advancement" in broken


def test_a_league_changes_options_and_tables():
    tables = {
        "team_lists": {
            "change": [{"name": "Human", "positions": [{"name": "Human Lineman", "cost": "40k"}]}]
        },
        "characteristics": {"change": [{"name": "ST", "value": "80k"}]},
    }
    league = bb2025(
        teams="", config={"tables": tables}, dedicated_fans_price="10k", min_dedicated_fans=2
    )
    assert league.add_team("A", "Human", LINEMEN, buy={"fans": 1}).treasury == 550_000
    adopt(league, "B", players=led_by(st=4))
    assert (fans(league), player(league, 1, "B")["value"]) == (3, 120_000)
    with refused("unknown_key"):
        bb2025(fan_factor_price="10k")


@pytest.mark.parametrize(
    ("table", "edit", "code"),
    [
        ("mistakes", {"change": [{"name": "Minor", "lose_dice": "three"}]}, "bad_table"),
        ("mistakes", {"remove": ["Major"]}, "unknown_mistake"),
        ("advancements", {"rows": []}, "bad_table"),
        ("stars", {"remove": ["Grak"]}, "bad_table"),
    ],
)
def test_a_table_that_cannot_work_is_named(table, edit, code):
    with refused(code) as caught:
        bb2025(teams="", config={"tables": {table: edit}}).command("rules check")
    assert table in str(caught.value)
