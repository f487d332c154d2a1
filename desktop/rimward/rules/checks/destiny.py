"""The Destiny pool: players spend light points, the GM dark ones, and a spent point flips."""

from enum import StrEnum

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.text import within

MAX_POINTS = 24


class Side(StrEnum):
    LIGHT = "light"
    DARK = "dark"

    @property
    def other(self) -> "Side":
        return Side.DARK if self is Side.LIGHT else Side.LIGHT


@frozen
class Destiny:
    light: int = 0
    dark: int = 0

    def __post_init__(self) -> None:
        for side in Side:
            within(self.points(side), 0, MAX_POINTS, f"The number of {side} points")
        within(self.light + self.dark, 0, MAX_POINTS, "The number of Destiny points")

    def points(self, side: Side) -> int:
        return self.light if side is Side.LIGHT else self.dark

    def can_spend(self, side: Side) -> bool:
        """Whether that side has a point to spend.

        An empty pool means that the table keeps its points by hand.
        """
        return self.points(side) > 0 or self == Destiny()

    def spend(self, *sides: Side) -> "Destiny":
        """The pool after a point is flipped for each of `sides`.

        Points spent on one check flip together, so neither side can use what the other has just spent.
        """
        if self == Destiny():
            return self
        for side in Side:
            if sides.count(side) > self.points(side):
                raise Refusal(f"There is no {side} Destiny point left to spend.")
        flipped = sides.count(Side.LIGHT) - sides.count(Side.DARK)
        return Destiny(self.light - flipped, self.dark + flipped)
