import pytest

from bb2025_support import bb2025


@pytest.fixture
def league():
    return bb2025()


@pytest.fixture
def empty():
    return bb2025(teams="")
