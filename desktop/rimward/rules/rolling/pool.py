"""A handful of dice, and how it is written."""

import re
from collections import Counter
from collections.abc import Iterable

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.text import within

MAX_DICE = 60
MAX_SYMBOLS = 200
MAX_BONUS = 999
_MAX_WRITTEN = 400
DIE_ORDER = {die: place for place, die in enumerate(Die)}
D100 = (Die.TENS, Die.UNITS)


@frozen
class Pool:
    """The dice to roll.

    `fixed` symbols and the `bonus` are added to whatever comes up; a total must meet the `target`.
    """

    dice: tuple[Die, ...] = ()
    fixed: str = ""
    bonus: int = 0
    target: int | None = None

    def __post_init__(self) -> None:
        _limit(len(self.dice))

    def __str__(self) -> str:
        """The pool as it is written: `yyyppp`, `d20+5`, `w 2d6`."""
        letters = "".join(die for die in self.dice if die.is_narrative)
        numbered = Counter(die for die in self.dice if not die.is_narrative and die is not Die.UNITS)
        words = [f"{n if n > 1 else ''}{'d100' if die is Die.TENS else die}" for die, n in numbered.items()]
        return " ".join(filter(None, [letters, *words])) + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def has_numbers(self) -> bool:
        return any(not die.is_narrative for die in self.dice)

    @property
    def has_symbols(self) -> bool:
        return bool(self.fixed) or not self.dice or any(die.is_narrative for die in self.dice)


def in_order(dice: Iterable[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=DIE_ORDER.__getitem__))


def _limit(dice: int) -> None:
    if dice > MAX_DICE:
        raise Refusal(f"A pool can have at most {MAX_DICE} dice; this one would have {dice:,}.")


_NAMED_DICE: dict[str, tuple[Die, ...]] = {die.value: (die,) for die in Die if die not in D100}
_NAMED_DICE |= {"d100": D100, "d%": D100}
_POOL_TERM = re.compile(r"\s*(?:([+-])\s*([0-9]+)(?![0-9a-z])|\+?\s*([0-9]*)\s*(d[0-9]+|d%|\S))")


def parse_pool(text: str) -> Pool:
    """Reads a written pool, such as `yygpp`, `2Y 1g 2p`, `d20-1` or `d100`."""
    dice: list[tuple[int, tuple[Die, ...]]] = []
    bonus = 0
    for sign, amount, count, name in _POOL_TERM.findall(_written(text, "A pool")):
        if sign:
            bonus += int(sign + amount)
        elif name in _NAMED_DICE:
            dice.append((int(count or 1), _NAMED_DICE[name]))
        elif name.isdigit():
            raise Refusal(f"The count {count}{name} in the pool needs a die after it, as in 2y.")
        else:
            raise Refusal(f"{name!r} is not a die. Use y g b r p k w, or d4 d6 d8 d10 d12 d20 d100.")
    _limit(sum(count * len(kind) for count, kind in dice))
    within(bonus, -MAX_BONUS, MAX_BONUS, "A bonus")
    pool = Pool(in_order(die for count, kind in dice for die in kind * count), bonus=bonus)
    if not pool.dice:
        raise Refusal("The pool has no dice. Write one like yygpp, 2y 1g 2p or d20+5.")
    if bonus and not pool.has_numbers:
        raise Refusal("A bonus can only be added to numbered dice, as in d20+5.")
    return pool


def parse_symbols(text: str) -> str:
    """Reads `ssa`, `2s 1a`, or `-` for nothing, and gives one letter for each symbol."""
    terms = re.findall(r"\s*([0-9]*)\s*([^\s,])", _written(text, "A roll"))
    if not terms:
        raise Refusal("No symbols are given. Write them like 2s1a, or - for none.")
    for count, letter in terms:
        if letter.isdigit():
            raise Refusal(f"The count {count}{letter} needs a symbol after it, as in 2s.")
        if letter != "-" and letter not in tuple(Symbol):
            raise Refusal(f"{letter!r} is not a symbol. Use s f a t x d l n, or - for none.")
    counts = [(int(count or 1), letter) for count, letter in terms if letter != "-"]
    within(sum(count for count, _ in counts), 0, MAX_SYMBOLS, "The number of symbols")
    return "".join(letter * count for count, letter in counts)


def _written(text: str, what: str) -> str:
    if len(text) > _MAX_WRITTEN:
        raise Refusal(f"{what} can be written in at most {_MAX_WRITTEN} characters.")
    return " ".join(text.lower().replace("−", "-").split())
