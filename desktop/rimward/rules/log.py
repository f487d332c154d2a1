"""An entry in the campaign's log."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from rimward.rules.limits import new_id
from rimward.rules.record import RollRecord


class EntryKind(StrEnum):
    ROLL = "roll"
    CONTEST = "contest"
    NOTE = "note"
    DESTINY = "destiny"
    SESSION = "session"
    AWARD = "award"
    ENCOUNTER = "encounter"
    DAMAGE = "damage"


class Audience(StrEnum):
    EVERYONE = "everyone"
    GM = "gm"


@dataclass(frozen=True)
class Entry:
    """`parent_id` is the entry that this one amends or settles; `about` has the ids of its characters."""

    kind: EntryKind
    at: datetime
    title: str
    text: str = ""
    record: RollRecord | None = None
    note: str = ""
    about: tuple[str, ...] = ()
    audience: Audience = Audience.EVERYONE
    session_id: str | None = None
    parent_id: str | None = None
    id: str = field(default_factory=new_id)
