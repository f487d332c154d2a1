"""Dice that have come to rest: thrown by the app, or real ones read off the table."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from random import Random

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.rolling.dice import Die, Face
from rimward.rules.rolling.pool import Pool, parse_symbols
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import within


class Thrown(StrEnum):
    BY_APP = "app"
    ENTERED = "entered"
    # Rolled with real dice, and nobody typed what came up.
    UNRECORDED = "unrecorded"


@frozen
class Roll:
    """A pool and what came up on it.

    `faces` has an index into each die's faces, or None where only the sum, `entered`, is known.
    """

    pool: Pool
    faces: tuple[int | None, ...]
    thrown: Thrown = Thrown.BY_APP
    entered: tuple[Face, ...] = ()

    @property
    def known(self) -> list[tuple[Die, int]]:
        return [(die, at) for die, at in zip(self.pool.dice, self.faces, strict=True) if at is not None]

    @property
    def showing(self) -> list[Face]:
        thrown = zip(self.pool.dice, self.faces, strict=True)
        return [*[die.faces[at] for die, at in thrown if at is not None], *self.entered]

    @cached_property
    def tally(self) -> Tally:
        return Tally.of([*self.showing, self.pool.fixed, self.pool.bonus])


def throw(pool: Pool, random: Random) -> Roll:
    return Roll(pool, tuple([random.randrange(len(die.faces)) for die in pool.dice]))


def unrecorded(pool: Pool) -> Roll:
    return Roll(pool, (None,) * len(pool.dice), Thrown.UNRECORDED)


def enter(pool: Pool, text: str) -> Roll:
    """Makes a roll from real dice as typed: `2s1a`, or the `14` on a d20.

    The pool's fixed symbols and bonus still count.
    """
    words = text.split()
    entered: list[Face] = []
    if pool.has_numbers:
        numbered = [die for die in pool.dice if not die.is_narrative]
        low, high = (sum(int(die.faces[end]) for die in numbered) for end in (0, -1))
        number = words.pop(0) if words else ""
        if not (number.isascii() and number.isdigit() and len(number) < 9):
            raise Refusal(f"Enter the number that came up, from {low} to {high}, without any bonus.")
        entered.append(within(int(number), low, high, "The number that came up"))
    if pool.has_symbols:
        entered.append(parse_symbols(" ".join(words)))
    elif words:
        raise Refusal("Enter one number: what the dice show, without any bonus.")
    if len(pool.dice) == 1 and pool.has_numbers and len(entered) == 1:
        return Roll(pool, (pool.dice[0].faces.index(entered[0]),), Thrown.ENTERED)
    return Roll(pool, (None,) * len(pool.dice), Thrown.ENTERED, tuple(entered))


def throw_or_enter(pool: Pool, random: Random, real: str | None) -> Roll:
    return throw(pool, random) if real is None else enter(pool, real)


def add_dice(roll: Roll, added: Roll) -> Roll:
    """The roll with forgotten dice put after the others, which stay as they fell."""
    if roll.thrown is Thrown.UNRECORDED:
        raise Refusal("This roll has no symbols to add to. Enter what came up first.")
    pool = replace(roll.pool, dice=roll.pool.dice + added.pool.dice)
    return Roll(pool, roll.faces + added.faces, _thrown(roll, added), roll.entered + added.entered)


def reroll(roll: Roll, position: int, again: Roll) -> Roll:
    """The roll with the die at `position` now showing what the one die of `again` shows."""
    faces = (*roll.faces[:position], *again.faces, *roll.faces[position + 1 :])
    return replace(roll, faces=faces, thrown=_thrown(roll, again))


def _thrown(roll: Roll, part: Roll) -> Thrown:
    return Thrown.ENTERED if part.thrown is Thrown.ENTERED else roll.thrown
