"""Putting the names that the players know in place of the real ones."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeVar, cast

from rimward.rules.text import folded

_SMALL_WORDS = {"the", "an", "of", "in", "on", "at", "and"}
_ARTICLE = re.compile(r"(?:The|An?) ", re.IGNORECASE)
_MID_SENTENCE = re.compile(r"[\w,;] $")
T = TypeVar("T")
# The fields of entries and rolls that are read as words.
_WORDS = {"title", "text", "note", "name", "against", "amendment", "headline", "detail", "helpers", "words"}


def renamed(value: T, aliases: Mapping[str, str]) -> T:
    """A text with each name replaced, or a value with that done to all its words, at any depth."""
    return _reworded(value, lambda text: renamed_across([text], aliases)[0]) if aliases else value


def renamed_across(pieces: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    """The pieces of one text, renamed. An alias goes into the piece in which the name began."""
    text, done = "".join(pieces), list(pieces)
    starts = [0, *accumulate(map(len, pieces))]
    for start, end, _, words in reversed(list(_found(text, aliases))):
        for at, piece in enumerate(done):
            if starts[at] < end and start < starts[at + 1]:
                before = piece[: start - starts[at]] + words if starts[at] <= start else ""
                done[at] = before + piece[end - starts[at] :]
    return done


def fitted(text: str, aliases: Mapping[str, str]) -> str:
    """A text that was put together from aliases, with their articles made to suit its sentences."""
    return renamed(text, {each: each for each in aliases.values()})


def used_in(value: object, aliases: Mapping[str, str]) -> dict[str, str]:
    """Those of the aliases that `renamed` would put into the value."""
    used: dict[str, str] = {}

    def noted(text: str) -> str:
        used.update((name, aliases[name]) for _, _, name, _ in _found(text, aliases))
        return text

    if aliases:
        _reworded(value, noted)
    return used


@lru_cache(maxsize=32)
def _pattern(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """What finds the names, also in capitals as on a poster, and the name for each spelling."""
    spelt = {" ".join(form.split()): each for each in names for form in (each.upper(), each)}
    # The longest first, so that Guard 12 is not taken for Guard 1.
    forms = (r"\s+".join(map(re.escape, each.split())) for each in sorted(spelt, key=len, reverse=True))
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(forms)})(?![^\W_])"), spelt


def _found(text: str, aliases: Mapping[str, str]) -> Iterator[tuple[int, int, str, str]]:
    """Where each name starts and ends, the name, and its alias as it fits into the sentence."""
    if not aliases:
        return
    pattern, spelt = _pattern(tuple(aliases))
    for found in pattern.finditer(text):
        start, written = found.start(), " ".join(found[0].split())
        words = aliases[name := spelt[written]]
        if written != name and written.isupper():
            words = words.upper()
        elif _ARTICLE.match(words):
            before = text[max(start - 5, 0) : start]
            if re.search(r"\b[Tt]he $", before):
                words = words.partition(" ")[2]
            elif _MID_SENTENCE.search(before):
                words = words[0].lower() + words[1:]
        yield start, found.end(), name, words


def _reworded(value: T, reword: Callable[[str], str]) -> T:
    def changed(part: Any, is_words: bool = False) -> Any:
        if type(part) is str:
            return reword(part) if is_words else part
        if type(part) is tuple:
            return tuple(changed(each, is_words) for each in part)
        if not is_dataclass(part) or isinstance(part, type):
            return part
        old = {each.name: getattr(part, each.name) for each in fields(part) if each.init}
        new = {name: changed(each, name in _WORDS) for name, each in old.items()}
        return part if new == old else replace(part, **new)

    return cast(T, changed(value, True))


def shares_a_word(text: str, name: str) -> bool:
    """Whether a text has any telling part of a name, such as a surname."""
    words, parts = (set(re.findall(r"[^\W\d_]{2,}", folded(each))) for each in (text, name))
    return not words.isdisjoint(parts - _SMALL_WORDS)
