"""The parts of a name that would give away somebody who has an alias."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import combinations

from rimward.rules.combat.short_names import numbered
from rimward.rules.common_words import COMMON_WORDS
from rimward.rules.text import folded

# For a part that several share, who have different aliases.
_EITHER = "somebody"
_MOST_WORDS = 6
_WORD = re.compile(r"\w+(?:[-'’]\w+)*")


def with_parts(aliases: Mapping[str, str], others: Iterable[str]) -> dict[str, str]:
    """The aliases, also under each shorter form of the name that has a word of its bearer's own.

    *Captain Harrow Tace* gives *Tace*, *Harrow* and *Captain Tace*, but not *Captain*. `others` are the names
    of everybody and everything else; their words are left alone.
    """
    taken = COMMON_WORDS | {word for each in others for word in _folded_words(each)}
    parts: dict[str, str] = {}
    for name, alias in aliases.items():
        for form in _forms(numbered(name)[0], taken | _folded_words(alias)):
            parts[form] = alias if parts.get(form, alias) == alias else _EITHER
    return parts | dict(aliases)


def _folded_words(name: str) -> set[str]:
    """*Tace's driver* has the word *tace's*, and so is no namesake of Tace."""
    return set(_WORD.findall(folded(name)))


def _forms(name: str, taken: Set[str]) -> Iterator[str]:
    words = _WORD.findall(name)
    own = {each for each in words if each[1:] and not (each.islower() or each.isdigit())}
    own = {each for each in own if folded(each) not in taken}
    yield from own
    yield from [name] * bool(own)
    for count in range(2, min(len(words), _MOST_WORDS)):
        for chosen in combinations(words[:_MOST_WORDS], count):
            # A form that ended in "the" would swallow a word of the sentence.
            if own.intersection(chosen) and not (chosen[0].islower() or chosen[-1].islower()):
                yield " ".join(chosen)
