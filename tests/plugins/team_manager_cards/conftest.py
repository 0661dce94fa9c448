import pytest

from cards_support import cards


@pytest.fixture
def league():
    return cards()
