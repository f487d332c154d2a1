"""Dice and symbols as texts write them: `[Threat]`, `:boost:` or OggDude's `[SE]`."""

import re
from typing import TypeAlias, TypeGuard

from rimward.rules.checks.builder import DIFFICULTIES
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.text import spelling

DiceMark: TypeAlias = Die | Symbol

_CODES: dict[str, DiceMark] = {
    "AB": Die.ABILITY, "PR": Die.PROFICIENCY, "BO": Die.BOOST, "DI": Die.DIFFICULTY, "CH": Die.CHALLENGE,
    "SE": Die.SETBACK, "FO": Die.FORCE, "SU": Symbol.SUCCESS, "AD": Symbol.ADVANTAGE, "TR": Symbol.TRIUMPH,
    "FA": Symbol.FAILURE, "TH": Symbol.THREAT, "DE": Symbol.DESPAIR, "LI": Symbol.LIGHT, "DA": Symbol.DARK,
}  # fmt: skip
# A Force point of either side has no symbol of its own.
_EITHER_PIP = (Symbol.LIGHT, "/", Symbol.DARK)
_WORDS: dict[str, tuple[DiceMark | str, ...]] = {
    **{each.name.lower(): (each,) for each in Die if each.is_narrative},
    **{each.name.lower(): (each,) for each in Symbol},
    **{f"{side}{word}": (Symbol[side.upper()],) for side in ("light", "dark") for word in ("pip", "side")},
    **dict.fromkeys(("forcepip", "forcepoint"), _EITHER_PIP),
    "remsetback": ("remove ", Die.SETBACK),
    **{name.lower(): (f"{name} ", *[Die.DIFFICULTY] * n) for name, n in DIFFICULTIES.items() if n},
}
# Not `[Light]`, which is part of a skill's name, and `[Dark]` for likeness.
del _WORDS["light"], _WORDS["dark"]
_MARKUP = re.compile(r"(\[[A-Za-z][A-Za-z -]{1,14}\]|:[a-z][a-z-]{3,14}:)")


def has_markup(text: str) -> bool:
    return any(map(_meaning, _MARKUP.findall(text)))


def with_marks(text: str) -> list[DiceMark | str]:
    """A text in parts: `Add [BO].` is `Add `, a Boost die and `.`. Marks are strings too: ask `is_mark`."""
    parts: list[DiceMark | str] = []
    for written in filter(None, _MARKUP.split(text)):
        for part in _meaning(written) or (written,):
            if parts and not is_mark(part) and not is_mark(parts[-1]):
                parts[-1] += part
            else:
                parts.append(part)
    return parts


def is_mark(part: DiceMark | str) -> TypeGuard[DiceMark]:
    return isinstance(part, Die | Symbol)


def _meaning(written: str) -> tuple[DiceMark | str, ...]:
    if not _MARKUP.fullmatch(written):
        return ()
    inside = written[1:-1]
    if inside == "FP":
        return _EITHER_PIP
    return (_CODES[inside],) if inside in _CODES else _WORDS.get(spelling(inside), ())


def markup_of(mark: DiceMark) -> str:
    return f"[{mark.label} pip]" if mark in (Symbol.LIGHT, Symbol.DARK) else f"[{mark.label}]"
