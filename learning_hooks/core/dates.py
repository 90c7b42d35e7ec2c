"""Dates as people type them."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
# A time of day at the end, such as `T09:30:00Z` or `, at 9:30 pm CET`.
_TIME = (
    r"(?i)(?:T|,? +(?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?"
    r" ?(?:[ap]m)? ?(?:[a-z]{1,5})? ?(?:[+-][\d:]{1,5})?$"
)
# What may stand around the three parts of a date, as in `Monday, 2nd of March 2026` and `2026年3月2日`.
_FILLER = r"(?i)(?<=\d)(?:st|nd|rd|th)\b|\bof\b|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[年月日년월일]"


class Day(NamedTuple):
    date: date
    time: str  # as written after the date; empty for a plain date


@lru_cache(maxsize=256)  # several rules ask about the same one
def read_day(text: str) -> Day:
    """Return the day that `text` spells.

    Raises ValueError, with a message that continues the quoted text, if it is not one clear date.
    """
    text = text.strip()
    if len(text) > 64:
        raise ValueError("is not a date")
    time = ""
    # Most dates are only digits and hyphens, and compiling the two patterns would slow every commit.
    if not text.replace("-", "").isdecimal():
        time_match = re.search(_TIME, text)
        if time_match:
            time = time_match[0]
            text = text[: time_match.start()]
        text = re.sub(_FILLER, " ", text)
    numbers_and_words = re.findall(r"\d+|[^\W\d]+", text)
    return Day(_read_date(numbers_and_words), time)


def _read_date(parts: list[str]) -> date:
    """Return the date of a year, a month and a day in any order that leaves no doubt."""
    if len(parts) == 1 and len(parts[0]) == 8:  # as in 20260302
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    numbers = [part for part in parts if part.isdecimal()]
    words = [part for part in parts if not part.isdecimal()]
    years = [number for number in numbers if len(number) == 4]
    if len(parts) != 3 or len(words) > 1:
        raise ValueError("is not a date")
    if len(years) != 1:
        raise ValueError("is not a date with a four-digit year")
    numbers.remove(years[0])
    year = int(years[0])
    if words:
        return _make_date(year, _read_month(words[0]), int(numbers[0]))
    first, second = map(int, numbers)
    starts_with_year = parts[0] == years[0]
    if starts_with_year or second > 12 or first == second:
        return _make_date(year, month=first, day=second)
    if first > 12:
        return _make_date(year, month=second, day=first)
    raise ValueError("is ambiguous: the day or the month could come first")


def _read_month(word: str) -> int:
    for number, month in enumerate(_MONTHS, 1):
        if len(word) >= 3 and month.startswith(word.lower()):
            return number
    raise ValueError("is not a date")


def _make_date(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except (ValueError, OverflowError):
        raise ValueError("is not a day of the calendar") from None
