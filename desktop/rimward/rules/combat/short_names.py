"""Shorter names for those in a fight, which still tell each from the others."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import dropwhile

from rimward.rules.common_words import TITLES
from rimward.rules.text import folded, phrase, shortened

# From the whole name, over two words and one, to a word's first letters.
BREVITIES = 4
_LETTERS = 5
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
# What follows the telling part, as in "Sinasu the Hutt" and "Guard (veteran)".
_TAIL = re.compile(r",? (?:the|of|in|on|with|from) .*|,.*| [^\w\s].*")


def numbered(name: str) -> tuple[str, str]:
    """A name without a copy's number, and that number if it has one."""
    stem, _, number = name.rpartition(" ")
    return (stem, number) if stem and number.isdigit() else (name, "")


def _forms(name: str, is_a_pc: bool) -> list[str]:
    """A PC goes by the first name after any title. Of others the end says most: a surname, or a calling."""
    stem, number = numbered(name)
    words = _TAIL.sub("", _ARTICLE.sub("", stem)).split() or [stem]
    if is_a_pc:
        words = list(dropwhile(lambda word: folded(word).rstrip(".") in TITLES, words)) or words
    two, one = (words[:2], words[0]) if is_a_pc else (words[-2:], words[-1])
    start = one if len(one) <= _LETTERS + 1 else one[:_LETTERS] + "."
    return [name, *(phrase(each[:1].upper() + each[1:], number) for each in (" ".join(two), one, start))]


def name_within(name: str, most: int, *, is_a_pc: bool) -> str:
    """The longest form of one name that has at most so many letters."""
    forms = _forms(name, is_a_pc)
    return next((each for each in forms if len(each) <= most), shortened(forms[-1], most))


def short_names(are_pcs: Mapping[str, bool]) -> dict[str, list[str]]:
    """For each name, its form at each brevity. A form that could be another's gives way to a longer one."""
    forms = {name: _forms(name, is_a_pc) for name, is_a_pc in are_pcs.items()}
    bearers = defaultdict(set)
    for name, own in forms.items():
        for form in own:
            bearers[folded(form)].add(name)
    for own in forms.values():
        for at in range(1, BREVITIES):
            if len(bearers[folded(own[at])]) > 1:
                own[at] = own[at - 1]
    return forms
