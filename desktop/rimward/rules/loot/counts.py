"""The count at the start of some words: `1,200`, `2x`, `a`, `half a dozen`, `two hundred and fifty`."""

import re

from rimward.rules.nouns import UNITS

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ADDED = {word: n for n, word in enumerate(UNITS) if n} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_TIMES = {"dozen": 12, "hundred": 100}
_GROUPS = {"thousand": 1000, "million": 1_000_000}
_WORD = "(?:" + "|".join([*_ADDED, *_TIMES, *_GROUPS]) + r")\b"
_SPELT = rf"{_WORD}(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)) and ){_WORD})*"
_FIGURES = r"[0-9]{1,3}(?:[,.' ’][0-9]{3})+(?![0-9])|[0-9]+"
_COUNT = re.compile(
    rf"""(?: (?P<thousands>[0-9]{{1,6}}(?:\.[0-9]{{1,3}})?)k\b
          | (?P<figures>{_FIGURES}) (?:\ ?[x×](?=\ )|\ ?×|(?=\ |$|cr))
          | (?P<half>half\ an?\ dozen|a\ half[ -]dozen)\b
          | (?P<pair>a\ (?:couple|brace)(?:\ of)?)\b
          | (?:an?\ )?(?P<spelt>{_SPELT.replace(" ", "[ ]").replace("[[ ]-]", "[ -]")})(?=\ |$)
          | (?:an?|the|some|another)(?=\ )
        )\ ?""",
    re.IGNORECASE | re.VERBOSE,
)


def _spelt(words: str) -> int:
    total = group = 0
    for word in re.findall("[a-z]+", words.lower()):
        if word in _ADDED:
            group += _ADDED[word]
        elif word in _TIMES:
            group = (group or 1) * _TIMES[word]
        elif word in _GROUPS:
            total, group = total + (group or 1) * _GROUPS[word], 0
    return total + group


def leading_count(words: str) -> tuple[int | None, str]:
    """The count that the words start with, if they do, and the rest of them."""
    found = _COUNT.match(words)
    if not found:
        return None, words
    count = 6 if found["half"] else 2 if found["pair"] else 1
    if found["thousands"]:
        count = round(float(found["thousands"]) * 1000)
    elif found["figures"]:
        count = int(re.sub("[^0-9]", "", found["figures"]))
    elif found["spelt"]:
        count = _spelt(found["spelt"])
    return count, words[found.end() :]
