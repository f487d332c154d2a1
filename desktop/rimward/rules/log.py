"""An entry in the campaign's log."""

from dataclasses import field, replace
from datetime import datetime
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.checks.record import RollRecord
from rimward.rules.limits import new_id
from rimward.rules.players.milestones import Milestone


class EntryKind(StrEnum):
    ROLL = "roll"
    CONTEST = "contest"
    CHASE = "chase"
    RACE = "race"
    NOTE = "note"
    DESTINY = "destiny"
    SESSION = "session"
    AWARD = "award"
    LOOT = "loot"
    ENCOUNTER = "encounter"
    DAMAGE = "damage"


class Audience(StrEnum):
    EVERYONE = "everyone"
    # The GM and the player of one character.
    PLAYER = "player"
    GM = "gm"


@frozen
class Entry:
    """One entry of the log.

    `parent_id` is the entry that this one amends or settles; `about` has the ids of its characters. A note
    attached to an entry is the GM's unless `note_shared`, whoever may see the entry.
    """

    kind: EntryKind
    at: datetime
    title: str
    text: str = ""
    record: RollRecord | None = None
    note: str = ""
    note_shared: bool = False
    about: tuple[str, ...] = ()
    audience: Audience = Audience.EVERYONE
    # For an audience of one player, their character.
    player_id: str | None = None
    session_id: str | None = None
    parent_id: str | None = None
    # What the players knew some of those in it as, by their real names.
    aliases: dict[str, str] = field(default_factory=dict)
    # What it adds to the recap.
    milestones: tuple[Milestone, ...] = ()
    ends_a_fight: bool = False
    id: str = field(default_factory=new_id)

    @property
    def is_secret(self) -> bool:
        """Whether the table as a whole is kept from seeing it."""
        return self.audience is not Audience.EVERYONE

    @property
    def readers(self) -> str:
        """The audience as one word: `everyone`, `gm`, or the id of the one player's character."""
        return self.player_id or self.audience

    def narrowed_to(self, other: "Entry") -> "Entry":
        """The entry for only those who may read both it and the other."""
        if not self.is_secret:
            return replace(self, audience=other.audience, player_id=other.player_id)
        return self if not other.is_secret or other.readers == self.readers else self.for_the_gm()

    def for_the_gm(self) -> "Entry":
        return replace(self, audience=Audience.GM, player_id=None)

    @property
    def cast(self) -> tuple[str, ...]:
        """The ids of those whom it is about, and of all who rolled."""
        rollers = (each.character_id for each in self.record.attempts) if self.record else ()
        return tuple(dict.fromkeys([*self.about, *filter(None, rollers)]))
