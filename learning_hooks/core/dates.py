"""Dates as people type them."""

import re
from datetime import date
from functools import lru_cache

from learning_hooks.core.light_typing import NamedTuple

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_TIME = (
    r"(?i)(?:T|,? +(?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?"
    r" ?(?:[ap]m)? ?(?:[a-z]{1,5})? ?(?:[+-][\d:]{1,5})?$"
)
_FILLER = r"(?i)(?<=\d)(?:st|nd|rd|th)\b|\bof\b|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[年月日년월일]"


class Day(NamedTuple):
    date: date
    time: str  # as written after the date; empty for a plain date


@lru_cache(maxsize=256)  # several rules ask about the same one
def read_day(text: str) -> Day:
    """Raises ValueError, with a message that continues the quoted text, if it is not one clear date."""
    text = text.strip()
    if len(text) > 64:
        raise ValueError("is not a date")
    time = re.search(_TIME, text)
    day = text[: time.start()] if time else text
    return Day(_spelt_date(re.findall(r"\d+|[^\W\d]+", re.sub(_FILLER, " ", day))), time[0] if time else "")


def _spelt_date(parts: list[str]) -> date:
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    numbers = [part for part in parts if part.isdecimal()]
    years = [number for number in numbers if len(number) == 4]
    if len(parts) != 3 or len(numbers) < 2:
        raise ValueError("is not a date")
    if len(years) != 1:
        raise ValueError("is not a date with a four-digit year")
    numbers.remove(years[0])
    if len(numbers) == 1:
        return _existing(years[0], _month(next(part for part in parts if not part.isdecimal())), numbers[0])
    first, second = numbers
    if parts[0] == years[0] or int(second) > 12 or int(first) == int(second):
        return _existing(years[0], first, second)
    if int(first) > 12:
        return _existing(years[0], second, first)
    raise ValueError("is ambiguous: the day or the month could come first")


def _month(word: str) -> str:
    for number, month in enumerate(_MONTHS, 1):
        if len(word) >= 3 and month.startswith(word.lower()):
            return str(number)
    raise ValueError("is not a date")


def _existing(*parts: str) -> date:
    try:
        return date(*map(int, parts))
    except (ValueError, OverflowError):
        raise ValueError("is not a day of the calendar") from None
