"""Keeping count while an import is stored, with both values wherever the campaign and a file differed."""

from rimward.exchange.importers.batch import LISTED, ImportBatch
from rimward.exchange.importers.differences import Difference, Differences
from rimward.exchange.importers.notes import gathered, some
from rimward.exchange.importers.report import Report, left_out_lines
from rimward.rules.characters.character import Character
from rimward.rules.definitions.library import Definition
from rimward.rules.players.sheet import player_sheet
from rimward.rules.text import folded
from rimward.rules.vehicles.vehicle import Vehicle

Entry = Character | Vehicle | Definition
_UNEDITED = (
    "An export changes a sheet that is here only where the file was edited after it was exported. "
    "The other differences are under Not taken, for {}."
)
_TOO_OLD = (
    "The file has no record of what was exported, as it is older or was put together by hand, so it cannot "
    "show what was edited. What is here stays, and the differences are under Not taken, for {}."
)


class Tally:
    """Makes an import's report, from each entry as it is stored.

    It is told of the entry as it was here, as its file had it `last` and has it now, and as stored.
    Where there is no `last`, everything that was here counts as edited here.
    """

    def __init__(self, batch: ImportBatch) -> None:
        self._batch, self._report = batch, Report()
        # By id, as one import may hold several exports of a sheet.
        self._names: dict[str, str] = {}
        self._characters: list[str] = []
        self._stock: dict[str, None] = {}
        self._added: set[str] = set()
        self._updated: set[str] = set()
        self._raised: dict[int, list[str]] = {}
        self._differing: dict[str, list[str]] = {}

    def library(self, old: Entry | None, last: Entry | None, theirs: Entry, stored: Entry) -> None:
        self._report.library_added += old is None
        self._report.library_updated += old not in (None, stored)
        if old:
            who = f"{stored.name} in the library"
            # A weapon list has only names for keys, so the one that is replaced may be another list's.
            self._replaced(who, old, None if theirs.source_key.startswith(LISTED) else last, stored)
            self._changes_not_taken(who, last, theirs, stored)

    def entry(self, old: Entry | None, last: Entry | None, theirs: Entry, stored: Entry) -> None:
        """Counts another program's character or vehicle."""
        self._count(old, last, stored)
        if old:
            self._changes_not_taken(stored.name, last, theirs, stored)

    def export(
        self,
        old: Character | None,
        last: Character | None,
        theirs: Character,
        stored: Character,
        *,
        shows_edits: bool,
    ) -> None:
        """Counts one of Rimward's own sheets. All that it has otherwise than the campaign is told."""
        self._count(old, last, stored)
        shared = player_sheet(theirs).as_character(stored)
        if old and (differences := self._between(stored, shared).all):
            self._not_taken(stored.name, differences)
            self._differing.setdefault(_UNEDITED if shows_edits else _TOO_OLD, []).append(stored.name)
            self._report.exports_differ = True

    def definitions(self, changed: int) -> None:
        self._report.definitions = changed

    def described(self, entry: Entry) -> None:
        """Counts a character, a vehicle or an entry of the library that was here, and has been completed."""
        if isinstance(entry, Character | Vehicle):
            self._names[entry.id] = entry.name
            self._updated.add(entry.id)
        else:
            self._report.library_updated += 1

    def left_in_bin(self, who: Character) -> None:
        self._report.not_taken.append(f"{who.name}: deleted here, and stays in the bin")
        self._report.exports_differ = True

    def portrait(self, who: Character, *, taken: bool, chosen_here: bool) -> None:
        if not taken:
            ours = "one picture" if chosen_here else "none"
            self._not_taken(who.name, [Difference((), "Portrait", ours, "another" if chosen_here else "one")])
            self._report.exports_differ = True
            return
        self._updated.add(who.id)
        if chosen_here:
            self._report.replaced.append(f"{who.name} · Portrait: was the one chosen here, is now the file's")

    def raised(self, who: Character) -> None:
        self._raised.setdefault(who.level, []).append(who.name)

    def report(self, names_before: set[str], apart: set[str]) -> Report:
        """The finished report. Those `apart` were added beside an earlier import of their name."""
        batch, report = self._batch, self._report
        for key, name in self._names.items():
            names = report.added if key in self._added else report.updated if key in self._updated else None
            (report.unchanged if names is None else names).append(name)
        shown = self._characters or list(self._stock)
        changed = (key for key in shown if key in self._added or key in self._updated)
        report.first_character = next(changed, None) or next(iter(shown), None)
        report.stock = len(self._stock.keys() & self._added)
        report.encoded_sample = batch.encoded_sample
        report.respelled = list(dict.fromkeys(batch.respelled))
        report.unclear, report.left_out = gathered(batch.unclear), left_out_lines(batch.left_out)
        report.remarks = list(dict.fromkeys(batch.remarks))
        report.remarks += [words.format(some(names)) for words, names in self._differing.items()]
        if beside := list(dict.fromkeys(name for name in report.added if folded(name) in names_before)):
            were = (
                "was here already, and stays as it was"
                if len(beside) == 1
                else "were here already, and stay as they were"
            )
            report.remarks.append(f"Another {some(beside)} {were}.")
        report.namesakes_apart = any(folded(self._names[key]) in names_before for key in apart)
        for level, names in sorted(self._raised.items()):
            verb = "is" if len(names) == 1 else "are"
            report.remarks.append(f"{some(names)} {verb} now level {level}, to keep every filled bubble.")
        return report

    def _count(self, old: Entry | None, last: Entry | None, stored: Entry) -> None:
        self._names[stored.id] = stored.name
        if isinstance(stored, Character | Vehicle) and stored.stock:
            self._stock[stored.id] = None
        elif isinstance(stored, Character):
            self._characters.append(stored.id)
        if not old:
            self._added.add(stored.id)
        elif old != stored:
            self._updated.add(stored.id)
            self._replaced(stored.name, old, last, stored)

    def _replaced(self, who: str, old: Entry, last: Entry | None, stored: Entry) -> None:
        edits = self._between(last, old) if last and old != stored else None
        self._report.replaced += [
            f"{who} · {each.label}: was {each.one} here, is now {each.other}"
            for each in self._between(old, stored).all
            if edits is None or edits.touch(each.place)
        ]

    def _changes_not_taken(self, who: str, last: Entry | None, theirs: Entry, stored: Entry) -> None:
        """Tells what another program's file has changed, where the campaign's own change stands."""
        if last and last != theirs:
            changes = self._between(last, theirs)
            self._not_taken(who, [e for e in self._between(stored, theirs).all if changes.touch(e.place)])

    def _not_taken(self, who: str, differences: list[Difference]) -> None:
        self._report.not_taken += [
            f"{who} · {each.label}: {each.one} here, {each.other} in the file" for each in differences
        ]

    def _between(self, one: Entry, other: Entry) -> Differences:
        return Differences(one, other, self._batch.book)
