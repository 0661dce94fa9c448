"""`test_NAME` tries `examples/hooks/NAME.py`, which it gets as `example`."""

import ast
import os

import pytest

from support import ROOT


@pytest.fixture
def example(request, tmp_path):
    """The example's path. With COMMISH_UNHOOKED=1 it lacks its hook, and the test must fail."""
    hook = request.node.originalname.removeprefix("test_")
    path = ROOT / "examples" / "hooks" / f"{hook}.py"
    if not os.environ.get("COMMISH_UNHOOKED"):
        return str(path)
    request.applymarker(pytest.mark.xfail(strict=True, reason="the hook is never called"))
    module = ast.parse(path.read_text("utf-8"))
    module.body = [one for one in module.body if getattr(one, "name", None) != hook]
    copy = tmp_path / path.name
    copy.write_text(ast.unparse(module), "utf-8")
    return str(copy)
