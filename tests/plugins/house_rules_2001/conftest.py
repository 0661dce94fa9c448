import pytest

from house_support import BASES, MINIATURES, house


@pytest.fixture
def league():
    return house()


@pytest.fixture(params=BASES)
def on_any_base(request):
    return house(request.param)


@pytest.fixture(params=MINIATURES)
def on_miniatures(request):
    return house(request.param)
