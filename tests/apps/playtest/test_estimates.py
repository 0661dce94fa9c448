import pytest

from commish_playtest.estimates import Running, students_t


@pytest.mark.parametrize(
    ("freedom", "printed"),
    [(1, 12.706), (7, 2.365), (8, 2.306), (10, 2.228), (30, 2.042), (1000, 1.962)],
)
def test_students_t_agrees_with_the_printed_table(freedom, printed):
    assert students_t(freedom) == pytest.approx(printed, abs=0.002)


def test_an_interval():
    running = Running()
    assert running.estimate() is None
    running.add(2)
    assert (running.estimate().mean, running.estimate().low) == (2, None)
    for value in (4, 4, 4, 5, 5, 7, 9):
        running.add(value)
    # Squares of 32 over 7 degrees of freedom; t is 2.365.
    margin = 2.365 * (32 / 7 / 8) ** 0.5
    estimate = running.estimate()
    assert (estimate.low, estimate.high) == pytest.approx((5 - margin, 5 + margin), abs=0.001)
