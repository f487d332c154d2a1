"""The totals that a sheet has."""

from enum import StrEnum

from rimward.rules.rulebook import Rulebook


class Stat(StrEnum):
    """A total on the sheet. In the d20 game the wound threshold is a character's health."""

    WOUND_THRESHOLD = "wound_threshold"
    STRAIN_THRESHOLD = "strain_threshold"
    SOAK = "soak"
    MELEE_DEFENCE = "melee_defence"
    RANGED_DEFENCE = "ranged_defence"
    FORCE_RATING = "force_rating"
    ENCUMBRANCE_THRESHOLD = "encumbrance_threshold"
    SILHOUETTE = "silhouette"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()

    def called(self, book: Rulebook) -> str:
        return "Health" if self is Stat.WOUND_THRESHOLD and not book.game.has_combat_rules else self.label


DEFENCES = (Stat.MELEE_DEFENCE, Stat.RANGED_DEFENCE)
# Those that a stat block states.
BLOCK_STATS = (
    Stat.WOUND_THRESHOLD,
    Stat.STRAIN_THRESHOLD,
    Stat.SOAK,
    Stat.MELEE_DEFENCE,
    Stat.RANGED_DEFENCE,
    Stat.FORCE_RATING,
)


def block_stats(book: Rulebook) -> tuple[Stat, ...]:
    """The totals that a stat block states in this game."""
    return BLOCK_STATS if book.game.has_combat_rules else (Stat.WOUND_THRESHOLD,)
