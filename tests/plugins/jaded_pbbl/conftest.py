import pytest

from jaded_support import jaded


@pytest.fixture
def league():
    return jaded()
