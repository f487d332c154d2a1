"""The parts of a name that would give away somebody who has an alias."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import combinations

from rimward.rules.combat.short_names import numbered
from rimward.rules.common_words import CALLINGS, COMMON_WORDS, TITLES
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
    others = tuple(others)
    taken = COMMON_WORDS | {word for each in others for word in _folded_words(each)}
    parts: dict[str, str] = {}
    for name, alias in aliases.items():
        for form in _forms(numbered(name)[0], taken | _folded_words(alias)):
            parts[form] = alias if parts.get(form, alias) == alias else _EITHER
    # Somebody called only Varn must not take the half of Kessa Varn.
    whole = {each: each for each in others if not aliases.keys().isdisjoint(_WORD.findall(each))}
    return parts | whole | dict(aliases)


def _folded_words(name: str) -> set[str]:
    """*Tace's driver* has the word *tace's*, and so is no namesake of Tace."""
    return set(_WORD.findall(folded(name)))


def _is_a_post(name: str, words: Sequence[str]) -> bool:
    """Whether it is like *Black Sun Vigo*, whose first words name a group or a place, and no person."""
    if len(words) < 3 or name != " ".join(words) or any(each.islower() for each in words):
        return False
    return folded(words[-1]) in CALLINGS | TITLES and folded(words[0]) not in TITLES


def _forms(name: str, taken: Set[str]) -> Iterator[str]:
    words = _WORD.findall(name)
    own = {each for each in words if each[1:] and not (each.islower() or each.isdigit())}
    own = {each for each in own if folded(each) not in taken}
    is_a_post = _is_a_post(name, words)
    yield from () if is_a_post else own
    yield from [name] * bool(own)
    for count in range(2, min(len(words), _MOST_WORDS)):
        for chosen in combinations(words[:_MOST_WORDS], count):
            if is_a_post and chosen[-1] != words[-1]:
                continue
            # A form that ended in "the" would swallow a word of the sentence.
            if own.intersection(chosen) and not (chosen[0].islower() or chosen[-1].islower()):
                yield " ".join(chosen)
