import ast
import re
from pathlib import Path

from support import ROOT


def functions_in(path):
    return [one.name for one in ast.parse(path.read_text("utf-8")).body if hasattr(one, "args")]


def test_every_hook_has_an_example_and_a_test():
    hooks = re.findall(r"^### (\w+)$", (ROOT / "docs" / "hooks.md").read_text("utf-8"), re.M)
    examples = list((ROOT / "examples" / "hooks").glob("*.py"))
    assert sorted(hooks) == sorted(one.stem for one in examples if one.stem in functions_in(one))
    assert len(examples) == len(hooks)
    tests = {
        name for path in Path(__file__).parent.glob("test_*.py") for name in functions_in(path)
    }
    assert [hook for hook in hooks if f"test_{hook}" not in tests] == []
