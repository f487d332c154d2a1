"""The Obligation, Duty or Morality that a character starts with, and what it can be traded for."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rimward.errors import Refusal
from rimward.frozen import frozen

USUAL_MORALITY = 50
# The starting Obligation or Duty, by the largest party that has it.
PARTY_SIZES = {"2 PCs": 20, "3 PCs": 15, "4 or 5": 10, "6 or more": 5}


class Track(StrEnum):
    OBLIGATION = "Obligation"
    DUTY = "Duty"
    MORALITY = "Morality"
    NONE = "None"


class Bonus(NamedTuple):
    """Something to start with, for so many `points` more Obligation or less Duty."""

    xp: int = 0
    credits: int = 0
    points: int = 0
    morality: int = USUAL_MORALITY

    @property
    def words(self) -> str:
        gains = [f"{self.xp} XP"] * bool(self.xp) + [f"{self.credits:,} credits"] * bool(self.credits)
        return " and ".join(gains) or f"Start at {self.morality}"


_FOR_POINTS = (Bonus(5, points=5), Bonus(10, points=10), Bonus(0, 1000, 5), Bonus(0, 2500, 10))
BONUSES = {
    Track.OBLIGATION: _FOR_POINTS,
    Track.DUTY: _FOR_POINTS,
    Track.MORALITY: (Bonus(10), Bonus(0, 2500), Bonus(5, 1000), Bonus(morality=71), Bonus(morality=29)),
    Track.NONE: (),
}


@frozen
class Commitment:
    """`name` is the kind of Obligation or Duty, or with Morality the emotional strength."""

    track: Track = Track.OBLIGATION
    name: str = ""
    weakness: str = ""
    size: int = 10
    bonuses: frozenset[Bonus] = frozenset()

    @property
    def xp(self) -> int:
        return sum(each.xp for each in self.bonuses)

    @property
    def credits(self) -> int:
        return sum(each.credits for each in self.bonuses)

    @property
    def points(self) -> int:
        return sum(each.points for each in self.bonuses)

    @property
    def value(self) -> int:
        """The Obligation, Duty or Morality that the character starts play with."""
        if self.track is Track.MORALITY:
            return next((each.morality for each in self.bonuses), USUAL_MORALITY)
        return self.size + (-self.points if self.track is Track.DUTY else self.points)

    def toggled(self, bonus: Bonus) -> "Commitment":
        """Takes a bonus or gives it back. Morality has one, and Obligation or Duty each at most once."""
        others = self.bonuses & {bonus} if self.track is Track.MORALITY else self.bonuses
        return replace(self, bonuses=others ^ {bonus}).checked()

    def checked(self) -> "Commitment":
        if self.points > self.size:
            limit = (
                "Only the starting Duty can be spent"
                if self.track is Track.DUTY
                else "Obligation can at most double"
            )
            raise Refusal(f"{limit}: {self.size} points, and these bonuses take {self.points}.")
        return self
