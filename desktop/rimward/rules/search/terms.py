"""Reading what was typed in a search as the words to look for."""

import re
import unicodedata
from functools import cached_property

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.search.word_forms import forms
from rimward.rules.text import clean_text, folded

LONGEST = 200
APOSTROPHES = "'’‘ʼ"
_MOST_TERMS = 12
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0e31-\u0e4e])+"
_WORD = re.compile(rf"{_LETTERS}(?:(?:['-]|(?<=\d)[,.](?=\d)){_LETTERS})*")
_ACCENTS_AND_APOSTROPHES = re.compile(f"[\u0300-\u036f{APOSTROPHES}]")
_CONTRACTION = re.compile(r"'(?:s|d|ll|re|ve)$")
_ASKING = "what who whom whose where when which why how"
_SMALL = (
    "a an the this that these those i me my we us our you your he him his she her it its they them their "
    "am is are was were be been do does did don't didn't has have had can could should would of in on at "
    "to for from with by about as and or but if so there"
)
# These say nothing in a question, but may be what is wanted outside one.
_VAGUE = "call called name named again guy one some somebody someone something thing much many still will"


@frozen
class Term:
    """One word to look for: whatever starts with one of its `beginnings`, or is one of its `forms`."""

    beginnings: tuple[str, ...]
    forms: tuple[str, ...]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds the term in text that is `bare`."""
        starts = (r"[\W_]+".join(map(re.escape, bare(each).split())) for each in self.beginnings)
        ways = [*starts, *(rf"{re.escape(each)}(?![^\W_])" for each in self.forms)]
        return re.compile(rf"(?<![^\W_])(?:{'|'.join(ways)})")


@frozen
class Wanted:
    """The terms of a search. A sentence may have words in it that the answer lacks."""

    typed: str
    terms: tuple[Term, ...]
    is_sentence: bool

    @property
    def is_short(self) -> bool:
        """Whether it is only a Latin letter or two, which nearly every text has a word for."""
        words = [each.beginnings[0] for each in self.terms]
        return len(words) == 1 and len(words[0]) < 3 and words[0].isascii() and words[0].isalpha()


def bare(text: str) -> str:
    """Text without case, accents or apostrophes, and with the same lines."""
    return _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text.casefold()))


def wanted(typed: str) -> Wanted:
    """`What do we owe that Rodian?` has the terms `owe` and `rodian`."""
    if len(typed) > LONGEST:
        raise Refusal(f"A search can have at most {LONGEST} characters; this one has {len(typed):,}.")
    tidy = re.sub(
        f"[{APOSTROPHES}]", "'", unicodedata.normalize("NFC", clean_text(typed, "A search").lower())
    )
    words = list(dict.fromkeys(_CONTRACTION.sub("", each) for each in _WORD.findall(tidy)))
    is_question = "?" in typed or any(each in _ASKING.split() for each in words)
    plain = [each for each in words if each not in f"{_ASKING} {_SMALL}".split()]
    telling = [each for each in plain if not (is_question and each in _VAGUE.split())] or plain or words
    is_sentence = is_question or len(words) - len(telling) > 1
    return Wanted(typed, tuple(map(_term, telling[:_MOST_TERMS])), is_sentence and len(telling) > 1)


def _term(word: str) -> Term:
    # `twi'lek`, `hold-out` and `2,500` are each written both in parts and as one.
    joined = re.sub("[',.-]", "", word)
    ways = [joined, re.sub("[',.-]", " ", word), re.sub("[,.-]", " ", word).replace("'", "")]
    if re.fullmatch("[1-9][0-9]+", joined):
        ways.append(f"{int(joined):,}".replace(",", " "))
    # The index takes the accents off Latin letters only, and the log's off all.
    beginnings = tuple(dict.fromkeys(way for each in ways for way in (folded(each), each) if way.strip()))
    beginnings = beginnings or (joined,)
    others = (each for each in forms(beginnings[0]) if not each.startswith(beginnings[0]))
    return Term(beginnings, tuple(sorted(others)))
