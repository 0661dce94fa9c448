"""Every code block in the docs has a test. A new block needs a test, and a line here."""

from collections import Counter

from support import ROOT, fences

# For each page, the test that runs its blocks. "sh 2 3" is its second and third `sh` blocks, and
# "text" stands for a block with no language.
TESTS = {
    "README.md": {
        "sh 1": "test_the_first_command_installs_commish_and_plays_a_season",
        "sh 2": "test_ci_runs_the_readmes_test_command",
        "sh 3": "test_the_readme_takes_a_newcomer_to_the_standings",
        "python 1": "test_the_house_rule_pays_both_teams_for_a_first_meeting_only",
    },
    "CONTRIBUTING.md": {
        "sh 1": "test_ci_runs_the_tests_and_each_linter",
        "sh 2": "test_the_mischief_script_asks_for_so_many_runs_of_each_combination",
        "sh 3 4": "test_a_long_run_names_a_test_that_takes_its_size",
    },
    "benchmarks/README.md": {"sh 1": "test_the_benchmarks_take_their_arguments"},
    "examples/playtest/README.md": {"sh 1": "test_the_playtest_of_jaded_runs"},
    "docs/architecture.md": {"text 1": None, "text 2": "test_the_layout_names_only_what_is_there"},
    "docs/bases.md": {"python 1, sh 1": "test_the_page_on_bases_gives_a_whole_one"},
    "docs/bb2025.md": {"sh 1 2 3": "test_a_week_and_a_redraft_of_the_2025_edition"},
    "docs/chat.md": {"sh 1": "test_the_pages_commands_ask_for_the_address_and_post_a_greeting"},
    "docs/combinations.md": {"sh 1": "test_the_combinations_page"},
    "docs/competitions.md": {
        "sh 1 2 3 4 5 6, toml 1": "test_a_big_club_plays_two_seasons",
        "csv 1": "test_its_own_pairings_go_in_and_the_site_shows_what_is_overdue",
    },
    "docs/corrections.md": {
        "sh 1": "test_a_correction_keeps_or_drops_later_purchases",
        "sh 2": "test_an_objection_is_overruled_and_the_log_says_why",
    },
    "docs/files.md": {
        "toml 1": "test_a_team_that_has_played_comes_in_as_it_stands",
        "sh 1": "test_level_teams_are_put_in_order_or_tossed_for",
    },
    "docs/forecast.md": {
        "sh 1": "test_the_pages_commands_run",
        "sh 2": "test_the_pages_commands_put_the_odds_on_the_site",
    },
    "docs/guide.md": {
        "sh 1": "test_a_league_is_a_folder",
        "toml 1 2": "test_the_guides_team_file_and_report_go_in",
        # The next two tests in its file run the block's other lines.
        "sh 2, text 1": "test_a_match_is_finished_by_answering_a_line_about_each_team",
        "sh 3": "test_a_waiting_question_is_listed_and_then_answered_or_cancelled",
        "toml 3": "test_the_points_and_tie_breaks_order_the_table",
        "sh 4": "test_a_team_and_a_player_are_adjusted",
    },
    "docs/house_rules.md": {
        "toml 1 2 3, python 1 2": "test_the_tutorial_runs",
        "sh 1": "test_a_dry_run_shows_the_first_house_rule_at_work",
        "py 1": "test_the_pages_edit_takes_a_star_out",
        "py 2": "test_a_champion_without_play_offs_is_rewarded_and_a_correction_moves_it",
        "py 3": "test_an_unplayed_match_is_drawn_and_its_awards_count",
        "py 4 5": "test_a_report_key_is_on_the_form_and_an_invariant_notices_a_second_mascot",
        "sh 2": "test_plugin_new_writes_what_the_page_lists",
    },
    "docs/house_rules_2001.md": {
        "sh 1 2 3 4": "test_a_week_of_the_house_rules_of_2001",
        "toml 1": "test_the_house_rules_of_2001_without_sales_and_with_two_days_to_answer",
    },
    "docs/jaded_pbbl.md": {
        "sh 1 2 3 4 5, toml 1": "test_a_week_of_jaded_and_its_own_table_of_quirks"
    },
    "docs/match_model.md": {"python 1": "test_the_pages_plugin_replaces_the_pull"},
    "docs/mixed_race.md": {"sh 1 2": "test_the_mixed_race_page"},
    "docs/moving.md": {"sh 1 2 3 4 5, csv 1 2": "test_a_league_moves_in_from_one_page"},
    "docs/python_api.md": {"python 1 2 3": "test_the_python_api_pages_code_runs"},
    "docs/safety.md": {
        "sh 1": "test_a_backup_can_take_the_place_of_the_league",
        "sh 2": "test_an_export_comes_back_as_a_league_with_the_same_dice",
    },
    "docs/serving.md": {
        "sh 1": "test_the_demo_is_served_with_a_link_for_the_commissioner",
        "toml 1": "test_a_private_league_that_approves_every_team",
        "sh 2": "test_the_command_for_the_wifi_asks_to_listen_everywhere",
        "sh 3": "test_a_server_with_a_public_address_answers_to_that_name",
        "nginx 1": "test_nginx_passes_requests_on",
        "sh 4": "test_the_docs_script_runs",
    },
    "docs/simulate.md": {"sh 1 2, python 1": "test_the_page_on_simulation_runs"},
    "docs/site.md": {
        "sh 1": "test_the_site_is_written_inside_the_leagues_folder",
        "python 1": "test_neither_the_seed_nor_a_path_is_published",
    },
    "docs/team_manager_cards.md": {
        "sh 1 2 3 4 5, toml 1": "test_a_game_night_a_tournament_and_a_calendar_of_the_card_game"
    },
    "docs/upgrading.md": {"toml 1": "test_each_old_reading_is_an_option_that_is_not_the_default"},
}

# The blocks that are not run in full. Their tests check what can be checked.
NOT_IN_FULL = {
    ("README.md", "sh 1"): "Installing needs a package index. The demo is run.",
    ("README.md", "sh 2"): "It runs these tests. CI runs it.",
    ("CONTRIBUTING.md", "sh 1"): "It runs these tests. CI runs its checks.",
    ("CONTRIBUTING.md", "sh 2"): "It makes 2,800 runs. The script is run without them.",
    ("CONTRIBUTING.md", "sh 3 4"): "They are tests of this suite, at a size that takes minutes.",
    ("benchmarks/README.md", "sh 1"): "It takes minutes, and needs an old checkout.",
    ("examples/playtest/README.md", "sh 1"): "It takes minutes, so it is run on one short season.",
    ("docs/architecture.md", "text 1"): "It is a diagram.",
    ("docs/architecture.md", "text 2"): "It is a directory tree. Each path in it must exist.",
    ("docs/forecast.md", "sh 1 2"): "They are run on fewer seasons.",
    ("docs/simulate.md", "sh 1 2"): "They are run on fewer seasons.",
    ("docs/serving.md", "sh 2"): "It would open a port to the network.",
    ("docs/serving.md", "sh 4"): "It is run on another port, and only where curl is installed.",
    ("docs/serving.md", "nginx 1"): "It is run on other ports, and only where nginx is installed.",
}

# scripts/write_reference.py writes these. tests/examples/hooks/ runs the examples of hooks.
GENERATED = {"docs/hooks.md", "docs/reference.md"}
PATTERNS = ("*.md", "docs/**/*.md", "benchmarks/**/*.md", "examples/**/*.md")


def named(*lists):
    """Reads "sh 1 2, toml 1" as ("sh", 1), ("sh", 2) and ("toml", 1)."""
    parts = [part.split() for one in lists for part in one.split(",")]
    return sorted((language, int(n)) for language, *numbers in parts for n in numbers)


def on_page(page):
    counts = Counter(language or "text" for language, _ in fences(page))
    return sorted((language, n + 1) for language, count in counts.items() for n in range(count))


def out_of_step(root, tests):
    """The blocks under `root` that `tests` does not list, and those listed that are not there."""
    pages = {page.relative_to(root).as_posix() for one in PATTERNS for page in root.glob(one)}
    found = {(page, *block) for page in pages - GENERATED for block in on_page(root / page)}
    listed = {(page, *block) for page, some in tests.items() for block in named(*some)}
    return sorted(found - listed), sorted(listed - found)


def missing(tests):
    """The listed tests that no file both defines and names the page of."""
    sources = [file.read_text("utf-8") for file in (ROOT / "tests").rglob("test_*.py")]
    return [
        (page, test)
        for page, some in tests.items()
        for test in filter(None, some.values())
        if not any(f"\ndef {test}(" in source and f'"{page}"' in source for source in sources)
    ]


def test_every_block_is_listed_and_every_listed_block_is_there():
    unlisted, gone = out_of_step(ROOT, TESTS)
    assert unlisted == [], "Write a test that runs each of these blocks, and name it in TESTS."
    assert gone == []


def test_each_listed_test_exists_in_a_file_that_names_its_page():
    assert missing(TESTS) == []


def test_a_block_with_no_test_has_a_reason_and_no_reason_is_left_over():
    excused = {(page, block) for page, some in NOT_IN_FULL for block in named(some)}
    tests = {
        (page, block): test
        for page, listed in TESTS.items()
        for some, test in listed.items()
        for block in named(some)
    }
    assert {block for block, test in tests.items() if not test} <= excused <= tests.keys()


def test_a_new_block_a_new_page_and_a_lost_block_are_noticed(tmp_path):
    (tmp_path / "docs").mkdir()
    for page, count in {"README.md": 2, "docs/new.md": 1, "docs/hooks.md": 1}.items():
        (tmp_path / page).write_text("```sh\ncommish standings\n```\n" * count)
    unlisted, gone = out_of_step(tmp_path, {"README.md": {"sh 1, toml 1": "test_it"}})
    assert unlisted == [("README.md", "sh", 2), ("docs/new.md", "sh", 1)]
    assert gone == [("README.md", "toml", 1)]


def test_a_test_that_is_gone_or_is_about_another_page_is_noticed():
    wrong = {"sh 1": "test_that_was_deleted", "sh 2": "test_a_league_is_a_folder"}
    assert missing({"README.md": wrong}) == [("README.md", test) for test in wrong.values()]


def test_a_block_is_found_however_it_is_fenced(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```sh\na\n```\nb\n```\nc\n```\n- d\n  ```sh title\n  e\n  ```\n~~~toml\n~~~\n")
    assert on_page(page) == named("sh 1 2, text 1, toml 1")
