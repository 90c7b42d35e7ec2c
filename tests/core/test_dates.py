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
    ("written", "cause"),
    [
        ("01/02/2026", "ambiguous"),
        ("2026-02-30", "calendar"),
        ("19/03/26", "four-digit"),
        ("soon", "not a date"),
    ],
)
def test_refusals_name_the_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        read_day(written)
