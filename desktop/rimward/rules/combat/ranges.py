"""The range bands."""

from enum import StrEnum


class Range(StrEnum):
    ENGAGED = "engaged"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"

    def moved(self, bands: int) -> "Range":
        """The band so many further out, or nearer if negative."""
        every = list(Range)
        return every[min(max(every.index(self) + bands, 0), len(every) - 1)]
