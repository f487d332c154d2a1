"""One evening of play."""

from dataclasses import dataclass
from datetime import datetime

from rimward.rules.limits import identity, one_line


@dataclass(frozen=True)
class GameSession:
    """`attending` has the ids of the player characters who came."""

    number: int
    started: datetime
    id: str = identity()
    title: str = one_line()
    attending: tuple[str, ...] = ()
    ended: datetime | None = None
    recap: str = ""
