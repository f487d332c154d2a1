"""The dice of both games and what is on their faces."""

from enum import StrEnum
from functools import cached_property
from typing import TypeAlias


class Symbol(StrEnum):
    SUCCESS = "s"
    TRIUMPH = "x"
    FAILURE = "f"
    DESPAIR = "d"
    ADVANTAGE = "a"
    THREAT = "t"
    LIGHT = "l"
    DARK = "n"

    @property
    def label(self) -> str:
        return self.name.capitalize()


# Symbol letters on a narrative die ("" is blank), or a number.
Face: TypeAlias = str | int


class Die(StrEnum):
    """The kinds of die, in the order in which pools are written."""

    PROFICIENCY = "y"
    ABILITY = "g"
    BOOST = "b"
    CHALLENGE = "r"
    DIFFICULTY = "p"
    SETBACK = "k"
    FORCE = "w"
    D20 = "d20"
    D12 = "d12"
    D10 = "d10"
    D8 = "d8"
    D6 = "d6"
    D4 = "d4"
    # A d100 is thrown as these two. The units run from 1 to 10, so the pair simply adds up to 1 to 100.
    TENS = "d00"
    UNITS = "d01"

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        return _FACES[self]

    @property
    def is_narrative(self) -> bool:
        return len(self.value) == 1

    @property
    def label(self) -> str:
        if self in (Die.TENS, Die.UNITS):
            return f"d100 {self.name.lower()}"
        return self.name.capitalize() if self.is_narrative else self.value


def _symbols(faces: str) -> tuple[Face, ...]:
    return tuple(face.strip("-") for face in faces.split())


_FACES: dict[Die, tuple[Face, ...]] = {
    Die.PROFICIENCY: _symbols("- s s ss ss a sa sa sa aa aa x"),
    Die.ABILITY: _symbols("- s s ss a a sa aa"),
    Die.BOOST: _symbols("- - s sa aa a"),
    Die.CHALLENGE: _symbols("- f f ff ff t t ft ft tt tt d"),
    Die.DIFFICULTY: _symbols("- f ff t t t tt ft"),
    Die.SETBACK: _symbols("- - f f t t"),
    Die.FORCE: _symbols("n n n n n n nn l l ll ll ll"),
    Die.D20: tuple(range(1, 21)),
    Die.D12: tuple(range(1, 13)),
    Die.D10: tuple(range(1, 11)),
    Die.D8: tuple(range(1, 9)),
    Die.D6: tuple(range(1, 7)),
    Die.D4: tuple(range(1, 5)),
    Die.TENS: tuple(range(0, 100, 10)),
    Die.UNITS: tuple(range(1, 11)),
}
