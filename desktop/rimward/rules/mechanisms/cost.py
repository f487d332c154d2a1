"""What a rule costs its owner."""

import re
from enum import StrEnum

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.limits import number

# As a cost, a Force pip of either colour.
PIP = "l"


class Uses(StrEnum):
    """How often something can be used: any number of times, or once in one of these."""

    ANY = "any"
    ROLL = "roll"
    ROUND = "round"
    ENCOUNTER = "encounter"
    SESSION = "session"


class Takes(StrEnum):
    NO_TIME = "no_time"
    MANOEUVRE = "manoeuvre"
    ACTION = "action"


@frozen
class Cost:
    """With `each` it can be paid up to once for each rank, and the rule works that many times.

    `symbols` are letters of one kind, such as `aa`, and are paid from the roll.
    """

    strain: int = number(0, 0, 99)
    credits: int = number(0, 0, 999_999)
    destiny: bool = False
    symbols: str = ""
    each: bool = False
    takes: Takes = Takes.NO_TIME
    uses: Uses = Uses.ANY

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([axtdl])\1{0,8}|", self.symbols):
            raise Refusal("A cost in symbols is up to nine of one kind: a, x, t, d, or l for a Force pip.")

    def __bool__(self) -> bool:
        return self != FREE


FREE = Cost()
