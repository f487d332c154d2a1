"""What drives a character: an Obligation, a Duty, an emotional strength or weakness, a motivation."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.definitions.keys import give_key, own_key
from rimward.rules.limits import identity


class MotiveKind(StrEnum):
    OBLIGATION = "obligation"
    DUTY = "duty"
    STRENGTH = "strength"
    WEAKNESS = "weakness"
    MOTIVATION = "motivation"


@frozen
class Motive:
    name: str
    kind: MotiveKind = MotiveKind.MOTIVATION
    key: str = ""
    id: str = identity()
    text: str = ""
    source: str = ""
    source_key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or own_key(self.name))
