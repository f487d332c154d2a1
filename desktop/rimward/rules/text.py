"""Limits on what people type, and small turns of phrase."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

from rimward.errors import Refusal

MAX_NAME = 80
MAX_TEXT = 100_000
# SQLite cuts text at a NUL, and half a surrogate pair has no UTF-8 form.
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


def clean_name(name: str, what: str = "A name", *, optional: bool = False) -> str:
    """A name as one trimmed line, or a refusal: `"  Kessa \\n Varn"` is `"Kessa Varn"`."""
    name = " ".join(name.split())
    if not optional and all(unicodedata.category(letter) == "Cf" for letter in name):
        raise Refusal(f"{what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"{what} can have at most {MAX_NAME} characters; this one has {len(name):,}.")
    return clean_text(name, what)


def clean_text(text: str, what: str = "A note") -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(f"{what} can have at most {MAX_TEXT:,} characters; this one has {len(text):,}.")
    if found := _UNSTORABLE.search(text):
        raise Refusal(f"{what} holds a character that cannot be stored (U+{ord(found[0]):04X}).")
    return text


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def typed_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise Refusal("Write the date as year-month-day, like 2026-03-04.") from None


def shortened(text: str, most: int = MAX_NAME) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def folded(text: str) -> str:
    """Text as it is searched and sorted: without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spelling(name: str) -> str:
    """The letters and digits that two ways of writing a name share: `Auto-fire` is `autofire`."""
    return "".join(filter(str.isalnum, folded(name)))


def listed(words: Sequence[str], last: str = "and") -> str:
    """Joins words as a sentence would: `a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 wound`, `2 wounds`."""
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def percent(chance: float) -> str:
    """A chance in whole percents, which never show the unlikely as impossible or the likely as sure."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{abs(chance):.0%}"


def phrase(*parts: str) -> str:
    """The parts that are not empty, with spaces between."""
    return " ".join(filter(None, parts))
