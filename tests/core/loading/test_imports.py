import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "words", ["standings", "match finish --team A --team B --score 1-0 --auto"]
)
def test_a_common_command_leaves_the_heavy_modules_alone(cli, words):
    script = (
        "import sys, commish.cli; assert not commish.cli.run(sys.argv[1:]); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, *words.split(), "--json"])
    heavy = {"flask", "rich", "jinja2", "pygal", "multiprocessing", "third_edition.simulation"}
    assert not heavy & set(output.decode().splitlines()[-1].split())
