"""Anything in a campaign that can be found, linked to and opened."""

from enum import StrEnum

from rimward.frozen import frozen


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


@frozen
class Thing:
    kind: ThingKind
    id: str
    name: str
