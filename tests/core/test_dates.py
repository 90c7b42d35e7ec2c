from datetime import date

import pytest

from learning_hooks.core.dates import read_day


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2026-03-19",
            "2026-3-19",
            "2026/03/19",
            "2026.03.19",
            "20260319",
            "19/03/2026",
            "3/19/2026",
            "19.03.2026",
        ),
        *("March 19, 2026", "19 Mar 2026", "19th of March 2026", "Thursday, March 19, 2026", "2026年3月19일"),
        *("2026-03-19T10:30:00Z", "2026-03-19 10:30:00 +02:00", "2026-03-19 9:05 PM", "19-Mar-2026"),
    ],
)
def test_spellings(written):
    assert read_day(written).date == date(2026, 3, 19)


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2026-03-04", date(2026, 3, 4)),
        ("2026/12/01", date(2026, 12, 1)),
        ("20260304", date(2026, 3, 4)),
        ("04/04/2026", date(2026, 4, 4)),
        ("12/13/2026", date(2026, 12, 13)),
        ("13/12/2026", date(2026, 12, 13)),
        ("4 March 2026", date(2026, 3, 4)),
    ],
)
def test_small_numbers_are_read_when_their_order_leaves_no_doubt(written, day):
    assert read_day(written).date == day


@pytest.mark.parametrize(
    ("written", "time"),
    [("2026-03-19", ""), ("2026-03-19T10:30:00Z", "T10:30:00Z"), ("19 Mar 2026 9:05 PM", " 9:05 PM")],
)
def test_a_time_is_kept_as_written(written, time):
    assert read_day(written).time == time


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("01/02/2026", "ambiguous"),
        ("12/01/2026", "ambiguous"),
        ("01/12/2026", "ambiguous"),
        ("19 Ma 2026", "not a date"),
        ("March April 2026", "not a date"),
        ("2026-03", "not a date"),
        ("2026-02-30", "calendar"),
        ("19/03/26", "four-digit"),
        ("soon", "not a date"),
    ],
)
def test_refusals_name_the_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        read_day(written)


@pytest.mark.parametrize("written", ["2026-03-19" + " x" * 40, "1" * 5000], ids=["words", "digits"])
def test_a_long_text_is_not_a_date(written):
    with pytest.raises(ValueError, match=r"^is not a date$"):
        read_day(written)
