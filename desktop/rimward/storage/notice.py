"""Word of what a step changed."""

from enum import StrEnum

from rimward.frozen import frozen


class Topic(StrEnum):
    """What a notice can be about: one for each table, by the table's name."""

    CAMPAIGN = "campaign"
    CHARACTERS = "character"
    PORTRAITS = "portrait"
    HANDOVERS = "handover"
    LOG = "log_entry"
    SESSIONS = "game_session"
    ENCOUNTERS = "encounter"
    TALENTS = "library_talent"
    ITEMS = "library_item"
    ATTACHMENTS = "library_attachment"
    SPECIES = "library_species"
    CAREERS = "library_career"
    TREES = "library_tree"
    MOTIVES = "library_motive"
    VEHICLES = "vehicle"
    BESTIARY = "bestiary"
    CONTEST = "contest"
    CHASE = "chase"
    RACE = "race"
    PAGES = "page"
    PICTURES = "picture"
    STASHES = "stash"
    IMPORTS = "imported"
    BIN = "bin"


LIBRARY_TOPICS = tuple(each for each in Topic if each.startswith("library_"))


@frozen
class Notice:
    """The topic and id of every row that was added, changed or removed."""

    rows: frozenset[tuple[str, str]] = frozenset()

    def touches(self, *topics: Topic) -> bool:
        return any(topic in topics for topic, _ in self.rows)

    def ids(self, topic: Topic) -> set[str]:
        return {row_id for each, row_id in self.rows if each == topic}

    def __or__(self, other: "Notice") -> "Notice":
        return Notice(self.rows | other.rows)
