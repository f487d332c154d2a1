"""Reads a talent's name as people write it, with its ranks and what was chosen."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rimward.rules.definitions.keys import Defined, own_key, rows, stock_key
from rimward.rules.text import MAX_NAME, spelling

_ROMAN = ("I", "II", "III", "IV", "V")
_COUNT = r"(?i:[x×] ?|ranks?:? )?([1-9]|1[0-9]|20|I{1,3}|IV|V)(?i: ranks?)?"
# As in `Grit 2`, `Grit2`, `Grit: 2`, `Grit x2`, `Grit II`, `Grit [2]` and `Grit (2 ranks)`.
_RANKS = re.compile(
    rf"(?:(?::| [-–—])? [(\[]?|[(\[]|(?<=[a-z)])(?=\d)){_COUNT}[)\]]?\.?(?= ?[(\[:]| [-–—] |$)"
)
_BRACKET = re.compile(r"(.+?) ?(?:[(\[](.*)[)\]]|(?::| [-–—]) (.*))")


class Written(NamedTuple):
    key: str
    name: str
    ranks: int = 1
    choice: str = ""


def read_name(written: str) -> Written:
    """`Deadly Accuracy 2 (Brawl)` is two ranks of `DEADACC` for `BRAWL`, and the key `TOUGH` is Toughened.

    A name that is not in the table stays as it is written.
    """
    table, name, ranks = rows(Defined.TALENTS), " ".join(written.split()), 1
    if name in table and name.isupper():
        return Written(name, table[name]["name"])
    if len(name) > MAX_NAME:
        return Written(own_key(written), written)
    if found := _RANKS.search(name):
        name = name[: found.start()] + name[found.end() :]
        ranks = _ROMAN.index(found[1]) + 1 if found[1] in _ROMAN else int(found[1])
    if key := stock_key(Defined.TALENTS, name):
        return Written(key, name, ranks)
    parts = _BRACKET.fullmatch(name)
    inside = spelling(parts[2] or parts[3] or "") if parts else ""
    # An improved talent that the table lacks is not the plain one.
    if (
        parts
        and not inside.startswith(("improved", "supreme"))
        and (key := stock_key(Defined.TALENTS, parts[1]))
    ):
        return Written(key, name, ranks, _choices().get(inside, "") if _has_choice(key) else "")
    return Written(own_key(written), written)


def tells_ranks(text: str) -> bool:
    """Whether a text, such as `2 ranks`, is nothing but a number of ranks."""
    return bool(re.fullmatch(_COUNT, text))


def _has_choice(key: str) -> bool:
    rules = rows(Defined.TALENTS)[key].get("rules", ())
    return any(each.get("when", {}).get("chosen") or each["does"] == "characteristic" for each in rules)


@cache
def _choices() -> dict[str, str]:
    """The keys of the narrative game's skills and characteristics, by their spellings."""
    game = json.loads(files("rimward_resources").joinpath("games", "narrative.json").read_bytes())
    named = {spelling(each["name"]): each["key"] for each in game["skills"] + game["characteristics"]}
    return named | {name.removeprefix("knowledge"): key for name, key in named.items()}
