"""What a roll comes to once its symbols have cancelled."""

from collections.abc import Iterable

from rimward.frozen import frozen
from rimward.rules.rolling.dice import Face


@frozen
class Tally:
    """What a roll comes to.

    `success` and `advantage` are net and signed; `total` is the sum of the numbers.
    """

    success: int = 0
    advantage: int = 0
    triumph: int = 0
    despair: int = 0
    light: int = 0
    dark: int = 0
    total: int = 0

    @classmethod
    def of(cls, faces: Iterable[Face]) -> "Tally":
        """Adds up faces: `["sx", "f", "tt"]` is 1 net success, 1 Triumph and 2 Threat."""
        symbols, total = "", 0
        for face in faces:
            if isinstance(face, str):
                symbols += face
            else:
                total += face
        count = symbols.count
        triumph, despair = count("x"), count("d")
        success = count("s") + triumph - count("f") - despair
        return cls(success, count("a") - count("t"), triumph, despair, count("l"), count("n"), total)

    @property
    def threat(self) -> int:
        return max(-self.advantage, 0)

    @property
    def symbols(self) -> str:
        """The symbols to draw, one for each that the words count: 2 Success and a Despair is `ssd`.

        They are what is left after cancelling, so they are not to be added up again.
        """
        plain = abs(self.success) - self.included
        left = ("s" if self.success > 0 else "f") * plain
        return left + self.to_resolve + "l" * self.light + "n" * self.dark

    @property
    def included(self) -> int:
        """The Triumphs among the net successes, or Despairs among the net failures, if none was cancelled."""
        special = self.triumph if self.success > 0 else self.despair
        return special if special <= abs(self.success) else 0

    @property
    def to_resolve(self) -> str:
        """The symbols that have effects of their own, win or lose."""
        return "x" * self.triumph + "d" * self.despair + "a" * self.advantage + "t" * self.threat
