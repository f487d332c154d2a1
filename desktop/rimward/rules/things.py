"""Anything in a campaign that can be found, linked to and opened."""

from dataclasses import dataclass
from enum import StrEnum


class ThingKind(StrEnum):
    CHARACTER = "character"
    VEHICLE = "vehicle"
    PAGE = "page"
    ENCOUNTER = "encounter"
    # The party's stash, a vehicle's hold or what a fight left lying.
    STASH = "stash"
    # A talent, item, species or other definition.
    LIBRARY = "library"
    SESSION = "session"
    LOG = "log"


@dataclass(frozen=True)
class Thing:
    kind: ThingKind
    id: str
    name: str
