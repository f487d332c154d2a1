"""What was read from some files, before any of it is stored."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import TypeVar

from rimward.errors import Refusal
from rimward.exchange.importers.limits import MAX_ENTRIES
from rimward.exchange.importers.loose import clamped, lines, plain_name
from rimward.exchange.importers.notes import Note
from rimward.frozen import frozen
from rimward.rules.bestiary.filing import as_stock
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.definitions.library import Definition, Library, valid_definition
from rimward.rules.games import GameKey
from rimward.rules.limits import checked, stable_id
from rimward.rules.rulebook import Rulebook, Skill, valid_rulebook
from rimward.rules.vehicles.vehicle import Vehicle

D = TypeVar("D", bound=Definition)
# How the source key of a weapon from a weapon list begins.
LISTED = "swa:weapon:"


class OtherGame(Refusal):
    """The refusal of a file that is sound, but for another game than this campaign's."""


@frozen
class Exported:
    """A sheet as Rimward exported it, which tells what was changed in the file since.

    `stamp` is the same for every reading of one file of one export. Without `shows_edits` the file has no
    record of its export, and `sheet` is just what it holds now. A table's cells hold totals.
    """

    sheet: Character
    stamp: str = ""
    shows_edits: bool = True
    new_portrait: bool = False
    in_table: bool = False


@frozen
class Original:
    """An entry's file, kept to be read again once a data set has any of the things that it `missed`."""

    name: str
    text: str
    missed: tuple[str, ...]


@frozen
class Imported:
    """A character or vehicle that was read from the `files`, given by their ids.

    `exported` is set for Rimward's own files. One that is known `by_name` has no key that is sure to tell
    it from a namesake, though it may have an id of its program's, `has_id`.
    """

    value: Character | Vehicle
    portrait: bytes | None = None
    exported: Exported | None = None
    by_name: bool = False
    has_id: bool = False
    files: frozenset[str] = frozenset()
    # Whether a vehicle came in a data set, and the file of an entry that waits for more of one.
    is_game_data: bool = False
    original: Original | None = None


def _arms(items: Iterable[Item]) -> dict[str, Item]:
    return {plain_name(each.name): each for each in items if each.weapon or each.kind is ItemKind.ARMOUR}


@dataclass
class ImportBatch:
    """All that has been read for one import.

    `book` grows by the skills that the files need. `known` is the library so far, by source key.
    """

    book: Rulebook
    today: date
    known: dict[str, Definition] = field(default_factory=dict)
    # What data files say that the library has no place for, such as a mod's label, by its sort and key.
    # `new_definitions` are those of this import.
    definitions: dict[str, str] = field(default_factory=dict)
    new_definitions: dict[str, str] = field(default_factory=dict)
    imported: list[Imported] = field(default_factory=list)
    library: list[Definition] = field(default_factory=list)
    respelled: list[str] = field(default_factory=list)
    unclear: list[Note] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # How often each field of a data file was left out, by the sort of entry and the field.
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The encoding of each file that is not Unicode, by its id, and some bytes that depend on one.
    encodings: dict[str, str] = field(default_factory=dict)
    encoded_sample: bytes = b""
    # Whether a file could not be read in the encoding at all.
    undecodable: bool = False
    # The source keys and the definitions that were looked for, and are not known.
    missed: set[str] = field(default_factory=set)
    # The GM's rules, if a library file has brought them.
    sent_rules: Rulebook | None = None

    def part(self) -> "ImportBatch":
        """An empty batch for one file, so that nothing of it stays if it turns out to be broken."""
        return ImportBatch(self.book, self.today, self.known, self.definitions)

    def absorb(self, part: "ImportBatch") -> None:
        self.book = part.book
        self.known |= {each.source_key: each for each in part.library}
        self.definitions |= part.new_definitions
        self.new_definitions |= part.new_definitions
        self.imported += part.imported
        self.library += part.library
        self.respelled += part.respelled
        self.unclear += part.unclear
        self.remarks += part.remarks
        self.left_out += part.left_out
        self.sent_rules = part.sent_rules or self.sent_rules

    def define(self, sort: str, key: str, text: str) -> None:
        self.new_definitions[f"{sort} {key}"] = text

    def definition(self, sort: str, key: str) -> str:
        if f"{sort} {key}" not in self.definitions:
            self.missed.add(f"{sort} {key}")
        return self.definitions.get(f"{sort} {key}", "")

    def find(self, kind: type[D], source_key: str) -> D | None:
        """The library's entry that came from a file under this key."""
        if isinstance(found := self.known.get(source_key), kind):
            return found
        self.missed.add(source_key)
        return None

    @cached_property
    def known_library(self) -> Library:
        return Library.of(self.known.values())

    @cached_property
    def talents_by_name(self) -> dict[str, Talent]:
        """The imported library's talents by `plain_name`. Of namesakes, one with rules counts."""
        talents = (each for each in self.known.values() if isinstance(each, Talent))
        return {plain_name(each.name): each for each in sorted(talents, key=lambda each: bool(each.rules))}

    @cached_property
    def shipped_arms(self) -> dict[str, Item]:
        return _arms(built_in(self.book.game).items)

    @cached_property
    def arms_by_name(self) -> dict[str, Item]:
        """The weapons and armour that a stat block need only name, by `plain_name`."""
        # A weapon list's are found by their source keys.
        own = (each for each in self.known_library.items if not each.source_key.startswith(LISTED))
        listed = (each for each in self.known_library.items if each.source_key.startswith(LISTED))
        return self.shipped_arms | _arms(listed) | _arms(own)

    def drop_game_data_vehicles(self) -> None:
        """Leaves out a data set's hundreds of vehicles, which the computer keeps for every bestiary."""
        self.imported = [each for each in self.imported if not each.is_game_data]

    def note(self, who: str, unclear: Iterable[str]) -> None:
        self.unclear += [Note(who, each) for each in unclear]

    def expect(self, count: int) -> None:
        """Refuses if `count` more entries would be too many for one import."""
        if count + len(self.imported) + len(self.library) + len(self.new_definitions) > MAX_ENTRIES:
            raise Refusal(f"One import can hold at most {MAX_ENTRIES:,} entries.")

    def need_game(self, key: GameKey) -> None:
        if key is not self.book.game_key:
            game = replace(self.book, game_key=key).game.name
            raise OtherGame(f"It is for another game ({game}) than this campaign ({self.book.game.name}).")

    def add_skill(self, skill: Skill) -> None:
        if skill.characteristic not in self.book.characteristic:
            skill = replace(skill, characteristic=self.book.characteristics[0].key)
        self.book = valid_rulebook(replace(self.book, skills=(*self.book.skills, skill)))
        with_what = self.book.characteristic[skill.characteristic].name
        self.remarks.append(f"The campaign has a new skill: {skill.name}, rolled with {with_what}.")

    def add_to_library(self, entry: Definition) -> None:
        """Adds an entry. What it cannot take is only reported, as players get copies of its text."""
        unclear: list[str] = []
        entry = clamped(entry, unclear.append)
        self.note(entry.name, unclear)
        self.library.append(valid_definition(replace(entry, id=stable_id(entry.source_key))))

    def add_vehicle(
        self, vehicle: Vehicle, unclear: list[str], *, by_name: bool, has_id: bool = False
    ) -> None:
        vehicle = clamped(vehicle, unclear.append)
        self.note(vehicle.name, unclear)
        notes = lines(dict.fromkeys(unclear))
        vehicle = replace(vehicle, id=stable_id(vehicle.source_key), import_notes=notes)
        self.imported.append(Imported(checked(as_stock(vehicle)), by_name=by_name, has_id=has_id))
