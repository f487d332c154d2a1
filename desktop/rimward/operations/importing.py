"""Storing what was read from other files, as one undo step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.exchange.importers.batch import Exported, ImportBatch, Imported
from rimward.exchange.importers.completing import completed_sheet, completed_vehicle
from rimward.exchange.importers.descriptions import described, has_descriptions, source_of, with_descriptions
from rimward.exchange.importers.encodings import USUAL
from rimward.exchange.importers.namesakes import matched
from rimward.exchange.importers.reading import read_again
from rimward.exchange.importers.report import Report
from rimward.exchange.importers.tally import Tally
from rimward.exchange.importers.updating import merged_character, merged_export, updated
from rimward.frozen import frozen
from rimward.operations.advancement import today
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import MAX_PORTRAIT, set_portrait, store_character
from rimward.operations.last_imports import LastImports, stored_definitions
from rimward.operations.library import library_row, save_library_entry
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.bin import binned_ids
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import all_characters, everyone, find_character, portrait
from rimward.queries.game_data import game_data
from rimward.queries.library import library, on_this_computer
from rimward.queries.vehicles import all_vehicles
from rimward.rules.characters.character import Character, fitted
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions import sources
from rimward.rules.definitions.library import Definition
from rimward.rules.handover.borrowing import with_borrowed
from rimward.rules.players.sheet import player_sheet
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, folded
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


@frozen
class Choices:
    """What the user has said where the files alone are ambiguous.

    With `update_namesakes`, a name updates an earlier import from any file. With `take_exports`, an
    exported sheet replaces the campaign's, edited or not.
    """

    encoding: str = USUAL
    update_namesakes: bool = False
    take_exports: bool = False
    # A player's file gets no copy of a data set, which the computer keeps.
    keeps_the_library_out: bool = False


UNASKED = Choices()


def step_name(paths: Sequence[Path]) -> str:
    return f"Import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"


def new_batch(campaign: Campaign) -> ImportBatch:
    """An empty batch with all that the readers need of the campaign, so they can work on another thread."""
    batch = batch_without_a_campaign(rulebook(campaign), today(campaign))
    batch.known |= {each.source_key: each for each in library(campaign) if each.source_key}
    with campaign.reading() as session:
        batch.definitions |= stored_definitions(session)
    return batch


def batch_without_a_campaign(book: Rulebook, on: date) -> ImportBatch:
    """An empty batch that knows this computer's game data."""
    known, data = on_this_computer(book.game), game_data()
    definitions = dict(data.definitions) if data and known else {}
    return ImportBatch(book, on, {each.source_key: each for each in known}, definitions)


def store_batch(campaign: Campaign, batch: ImportBatch, step: str, choices: Choices = UNASKED) -> Report:
    here = overview(campaign)
    if batch.sent_rules and here.for_player:
        # The GM's rules hold in a player's file.
        batch.book = with_borrowed(
            batch.sent_rules, batch.book, next(iter(all_characters(campaign)), Character(""))
        )
    elif batch.sent_rules:
        for skill in (each for each in batch.sent_rules.skills if each.key not in batch.book.skill):
            with suppress(Refusal):
                batch.add_skill(skill)
    with campaign.step(step) as session:
        return _Storing(campaign, session, batch, choices).run()


def complete_characters(campaign: Campaign) -> Report:
    """Gives imported characters what the game data has gained since they came."""
    with campaign.step("Complete from the game data") as session:
        return _Storing(campaign, session, new_batch(campaign), UNASKED).run(completing=True)


class _Storing:
    """One import on its way into the campaign."""

    def __init__(self, campaign: Campaign, session: Session, batch: ImportBatch, choices: Choices) -> None:
        self._campaign, self._session, self._batch, self._choices = campaign, session, batch, choices
        self._last = LastImports(session)
        self._tally, self._binned = Tally(batch), binned_ids(campaign)
        self._vehicles = {each.id: each for each in all_vehicles(campaign)}
        self._files = frozenset(file for each in batch.imported for file in each.files)

    def run(self, *, completing: bool = False) -> Report:
        completing = completing or bool(self._batch.library or self._batch.new_definitions)
        earlier = self._read_again() if completing else []
        if self._batch.book != rulebook(self._campaign):
            change_rules(self._campaign, self._batch.book)
        if not self._choices.keeps_the_library_out:
            self._tally.definitions(self._last.define(self._batch.new_definitions))
            self._store_library()
        listings = everyone(self._campaign)
        taken = {folded(each.name) for each in listings} | {folded(v.name) for v in self._vehicles.values()}
        used = {each.id for each in listings} | self._vehicles.keys() | self._last.entry_ids
        matching = matched(
            self._batch.imported, self._last, used, by_name_alone=self._choices.update_namesakes
        )
        fresh = {each.value.id for each in matching.imported}
        for imported in (*(each for each in earlier if each.value.id not in fresh), *matching.imported):
            try:
                self._store(imported)
            except Refusal as refusal:
                raise Refusal(f"Cannot import {imported.value.name}. {refusal}") from refusal
        if completing:
            self._complete_the_rest()
        if has_descriptions(self._batch):
            self._describe_the_rest()
        for file in self._files:
            if (encoding := self._batch.encodings.get(file, "")) or self._last.text(f"encoding {file}"):
                self._last.swap_text(f"encoding {file}", encoding)
        return self._tally.report(taken, matching.apart)

    def _store_library(self) -> None:
        held = {each.id: each for each in library(self._campaign)}
        ids = {each.source_key: each.id for each in held.values()}
        with self._session.no_autoflush:
            for entry in map(self._described, self._batch.library):
                # A data set's talent takes the place of one that was only a description.
                twin = ids.pop(source_of(entry), None) if isinstance(entry, Talent) else None
                entry = replace(entry, id=ids.get(entry.source_key) or twin or entry.id)
                old, last = held.get(entry.id), self._last.swap(entry)
                last = last and self._described(last)
                new = updated(last, old, entry) if old else entry
                if not old:
                    # It was checked as it was read.
                    self._session.add(library_row(new))
                elif new != old:
                    save_library_entry(self._campaign, new)
                self._tally.library(old, last, entry, new)

    def _described(self, entry: Definition) -> Definition:
        return described(self._batch, cast(Any, entry)) if isinstance(entry, Talent | Item) else entry

    def _read_again(self) -> list[Imported]:
        """Reads anew the characters and vehicles that came before something that they name.

        What the campaign knew already is read as it was, since newer data changes no sheet unasked.
        """
        batch, originals = self._batch, self._last.originals()
        had = batch.known.keys() | batch.definitions.keys()
        waiting = {
            who: each
            for who, each in originals.items()
            if not had.isdisjoint(each.missed)
            and (who in self._vehicles or find_character(self._campaign, who))
        }
        if not waiting:
            return []
        before = new_batch(self._campaign)
        found = []
        for who, original in waiting.items():
            missed = set(original.missed)
            reader = ImportBatch(
                batch.book,
                batch.today,
                batch.known | {key: each for key, each in before.known.items() if key not in missed},
                batch.definitions
                | {key: each for key, each in before.definitions.items() if key not in missed},
            )
            again = read_again(reader, original)
            batch.book = reader.book
            found.append(replace(again, value=replace(again.value, id=who), by_name=False))
        return found

    def _complete_the_rest(self) -> None:
        """Fills in what any sheet or vehicle knows only by its key or its name."""
        known = self._batch.known_library
        for who in all_characters(self._campaign):
            lacking = [each for each in sources.updates(who, known, known) if each.completes]
            sheet = completed_sheet(self._batch, sources.updated(who, self._batch.book, lacking))
            if sheet != who:
                self._tally.described(self._store_sheet(sheet))
        for ship in all_vehicles(self._campaign):
            if (armed := completed_vehicle(self._batch, ship)) != ship:
                self._tally.described(store_vehicle(self._session, armed))

    def _describe_the_rest(self) -> None:
        """Gives the descriptions to all in the campaign that has no text of its own."""
        for entry in library(self._campaign):
            if (new := self._described(entry)) != entry:
                save_library_entry(self._campaign, new)
                self._tally.described(new)
        for who in all_characters(self._campaign):
            if (sheet := with_descriptions(self._batch, who)) != who:
                self._tally.described(self._store_sheet(sheet))

    def _store(self, imported: Imported) -> None:
        theirs = imported.value
        if imported.exported:
            assert isinstance(theirs, Character)
            self._store_export(imported, theirs, imported.exported)
            return
        last = self._last.swap(theirs)
        self._last.keep_original(theirs.id, imported.original)
        if imported.by_name:
            others = self._last.held_by(theirs.id) - self._files if last == theirs else frozenset()
            self._last.keep_files(theirs.id, imported.files | others)
        if isinstance(theirs, Vehicle):
            assert not isinstance(last, Character)
            ship = self._vehicles.get(theirs.id)
            ship, last = (each and completed_vehicle(self._batch, each) for each in (ship, last))
            # An import never moves anything into the bestiary or out of it.
            new = replace(updated(last, ship, theirs), stock=ship.stock) if ship else theirs
            stored = store_vehicle(self._session, new)
            self._tally.entry(ship, last, theirs, stored)
        else:
            assert not isinstance(last, Vehicle)
            # A description or a definition that came since the last import is nobody's edit.
            old = find_character(self._campaign, theirs.id)
            if last and old and old != last:
                last = completed_sheet(self._batch, last)
                old = completed_sheet(self._batch, old)
            last = last and with_descriptions(self._batch, last)
            merged = replace(merged_character(last, old, theirs), stock=old.stock) if old else theirs
            sheet = self._store_sheet(merged)
            self._tally.entry(old, last, theirs, sheet)
            self._store_new_portrait(sheet, imported.portrait, is_added=not old)

    def _store_export(self, imported: Imported, theirs: Character, exported: Exported) -> None:
        old = find_character(self._campaign, theirs.id)
        if not old and theirs.id in self._binned and not self._choices.take_exports:
            self._tally.left_in_bin(theirs)
            return
        last = self._last.swap(theirs, "own")
        # An edit counts once, however often its file is imported.
        again = self._last.swap_text(f"export {theirs.id}", exported.stamp) == exported.stamp
        base = last if last and again and exported.shows_edits else exported.sheet
        whole = self._choices.take_exports
        if not old:
            sheet = theirs
        else:
            sheet = merged_export(exported, base, old, theirs, self._batch.book)
            sheet = player_sheet(theirs).as_character(sheet) if whole else sheet
        sheet = self._store_sheet(sheet)
        self._tally.export(old, None if whole else base, theirs, sheet, shows_edits=exported.shows_edits)
        if not (image := imported.portrait):
            return
        if not old or exported.new_portrait:
            self._store_new_portrait(sheet, image, is_added=not old)
        elif image != (ours := portrait(self._campaign, sheet.id)):
            if whole:
                set_portrait(self._campaign, sheet.id, image)
            self._tally.portrait(sheet, taken=whole, chosen_here=bool(ours))

    def _store_sheet(self, sheet: Character) -> Character:
        stored = store_character(self._session, fitted(sheet, self._batch.book), self._batch.book)
        if stored.level != sheet.level:
            self._tally.raised(stored)
        self._session.flush()
        return stored

    def _store_new_portrait(self, who: Character, image: bytes | None, *, is_added: bool) -> None:
        """Stores a file's portrait, unless the file had the same one the last time."""
        if image and len(image) > MAX_PORTRAIT:
            self._batch.note(who.name, ["The portrait is too large; import in the window to shrink it"])
        elif image:
            digest, ours = sha256(image).hexdigest(), portrait(self._campaign, who.id)
            last = self._last.swap_text(f"portrait {who.id}", digest)
            if (is_added or last != digest) and image != ours:
                set_portrait(self._campaign, who.id, image)
                self._tally.portrait(
                    who, taken=True, chosen_here=bool(ours and sha256(ours).hexdigest() != last)
                )
