"""What an import did, and how that is told."""

from collections import Counter
from dataclasses import dataclass, field

from rimward.exchange.importers.notes import some
from rimward.rules.text import counted, listed

_NAMES_SHOWN = 60
_FIELDS_SHOWN = 30


@dataclass
class Report:
    """What an import did. `added`, `updated` and `unchanged` name characters and vehicles.

    `replaced` and `not_taken` each give both values of something in which the campaign and a file differed.
    """

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    library_added: int = 0
    library_updated: int = 0
    # New or changed species, attachments and so on, which are kept for the characters that name them.
    definitions: int = 0
    replaced: list[str] = field(default_factory=list)
    not_taken: list[str] = field(default_factory=list)
    respelled: list[str] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # How many of those added are in the bestiary.
    stock: int = 0
    # The one to show: of the cast if any came, or else of the bestiary.
    first_character: str | None = None
    # Where the user could choose otherwise. The sample is some bytes that depend on the encoding.
    encoded_sample: bytes = b""
    namesakes_apart: bool = False
    exports_differ: bool = False
    # The computer's game data is outside any campaign's undo.
    is_undoable: bool = True

    @property
    def changed(self) -> bool:
        return bool(
            self.added or self.updated or self.library_added or self.library_updated or self.definitions
        )

    @property
    def summary(self) -> str:
        parts = [f"{len(names):,} {word}" for word, names in self._tallies.items() if names]
        if in_library := self.library_added + self.library_updated:
            parts.append(f"{in_library:,} {'entry' if in_library == 1 else 'entries'} for the library")
        if self.definitions:
            parts.append(f"{self.definitions:,} {'definition' if self.definitions == 1 else 'definitions'}")
        if self.not_taken:
            parts.append(f"{counted(len(self.not_taken), 'difference')} not taken")
        return listed(parts) or "Nothing new"

    @property
    def sections(self) -> dict[str, list[str]]:
        """Headings and their lines, those that need a look first."""
        stock = f"{counted(self.stock, 'entry', 'entries')} went to the bestiary, on the Library screen."
        sections = {
            "Notes": self.remarks + [stock] * bool(self.stock),
            "Replaced": self.replaced,
            "Not taken": self.not_taken,
            "Not understood": self.unclear,
            "Respelled": [", ".join(self.respelled)] if self.respelled else [],
            "Left out": self.left_out,
        }
        sections |= {word.capitalize(): [_names(names)] for word, names in self._tallies.items() if names}
        return {title: lines for title, lines in sections.items() if lines}

    @property
    def lines(self) -> list[str]:
        """The whole report as plain text."""
        lines = [f"{self.summary}."]
        for title, section in self.sections.items():
            lines += ["", f"{title}:", *(f"  {line}" for line in section)]
        return lines

    @property
    def _tallies(self) -> dict[str, list[str]]:
        return {"added": self.added, "updated": self.updated, "unchanged": self.unchanged}


def _names(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def left_out_lines(counts: Counter[tuple[str, str]]) -> list[str]:
    """A line for each sort of entry, with the fields that Rimward has no place for and how many had each."""
    sorts: dict[str, list[str]] = {}
    for (sort, name), times in counts.most_common():
        sorts.setdefault(sort, []).append(f"{name} ({times:,})")
    return [f"Of {sort}: {some(names, _FIELDS_SHOWN)}" for sort, names in sorted(sorts.items())]
