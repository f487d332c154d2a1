"""What a received character file would do to the campaign."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from rimward.errors import Refusal
from rimward.exchange.character_file import CharacterFile, Sender
from rimward.frozen import frozen
from rimward.queries.campaigns import overview
from rimward.queries.characters import cast, find_character, party, portrait
from rimward.queries.library import library_items, library_talents
from rimward.rules.characters import gate
from rimward.rules.characters.character import Character, fitted, valid_character, with_import_notes
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry, available
from rimward.rules.characters.levels import following_xp, level_up_words
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.keys import own_key, points_to
from rimward.rules.handover.borrowing import with_borrowed
from rimward.rules.handover.changes import Difference, differences, entry_words, question, settled_with
from rimward.rules.handover.duplicates import PossibleDuplicate
from rimward.rules.handover.merge import Merge, merge
from rimward.rules.handover.places import Place
from rimward.rules.handover.recounts import Recount
from rimward.rules.handover.revisions import Revisions, Shared, brought_up_to_date, with_undone
from rimward.rules.players.sheet import PlayerSheet, player_sheet
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import folded, listed
from rimward.rules.trees.requirements import stranded
from rimward.storage.campaign import Campaign
from rimward.storage.tables.handovers import HandoverRow, SentRow

E = TypeVar("E", Talent, Item)


@frozen
class Review:
    """All that accepting would store, and the same in words. In a conflict, `one` is ours."""

    character: Character
    portrait: bytes | None
    past: Revisions
    heard: datetime
    book: Rulebook
    library: tuple[Talent | Item, ...]
    is_new: bool
    undone: tuple[str, ...]
    changes: tuple[str, ...]
    notes: tuple[str, ...]
    conflicts: tuple[Difference, ...]
    duplicates: tuple[PossibleDuplicate, ...]
    recounts: tuple[Recount, ...]

    @property
    def has_news(self) -> bool:
        questions = self.conflicts, self.duplicates, self.recounts
        return any((self.is_new, self.undone, self.changes, self.notes, *questions))


def handover(campaign: Campaign, character_id: str) -> tuple[Revisions, datetime | None]:
    """The character's revisions, and when the latest file that was accepted for it had been sent."""
    with campaign.reading() as session:
        row, sent = session.get(HandoverRow, character_id), session.get(SentRow, character_id)
        past = with_undone(row.past if row else Revisions(), sent.past if sent else Revisions())
        return past, datetime.fromisoformat(row.heard) if row and row.heard else None


def review(campaign: Campaign, file: CharacterFile, taken: Collection[Place] = ()) -> Review:
    here, theirs = overview(campaign), file.character
    if file.rulebook.game_key is not here.rulebook.game_key:
        raise Refusal(
            f"{theirs.name} was made for {file.rulebook.game.name}, "
            f"and {here.name} plays {here.rulebook.game.name}."
        )
    old = find_character(campaign, theirs.id)
    if here.for_player and not old and party(campaign):
        raise Refusal(f"That file holds {theirs.name}, who is not your character.")
    past, heard = handover(campaign, theirs.id)
    ours = Shared(player_sheet(old), portrait(campaign, old.id)) if old else None
    merged = (
        merge(ours, past, file.shared, file.past, taken)
        if ours
        else Merge(file.shared, replace(brought_up_to_date(file.past, file.shared), own=()))
    )
    is_latest = heard is None or file.sent >= heard
    # The GM's rules hold in a player's file, never the other way round.
    adopts = here.for_player and file.sender is Sender.GM and is_latest
    first, second = (file.rulebook, here.rulebook) if adopts else (here.rulebook, file.rulebook)
    unfitted = with_import_notes(merged.shared.sheet.as_character(old), file.import_notes)
    book = with_borrowed(first, second, unfitted)
    xp_before = max(available((old or theirs).ledger), available(theirs.ledger))
    if available(unfitted.ledger) > xp_before:
        unfitted = following_xp(unfitted, book, xp_before)
    new = valid_character(fitted(unfitted, book), book)
    library: tuple[Talent | Item, ...] = (
        *_lacking(file.talents, library_talents(campaign), new.talents),
        *_lacking(file.items, library_items(campaign), new.items),
    )
    notes = _rule_notes(here.rulebook, book) + _character_notes(campaign, book, old, unfitted, new)
    notes += _ledger_notes(merged, [each for each in (old, theirs) if each], new)
    if library:
        notes.append(f"Added to the library: {listed([each.name for each in library])}.")
    undone = _undone(merged, taken, ours.sheet, file.sender) if ours else {}
    now = Shared(player_sheet(new), merged.shared.portrait)
    return Review(
        new,
        merged.shared.portrait,
        merged.past,
        heard if heard and not is_latest else file.sent,
        book,
        library,
        is_new=ours is None,
        undone=tuple(f"Undone {why}: {entry_words(entry)}" for entry, why in undone.items()),
        changes=differences(ours, now, book, told={each.id for each in undone}) if ours else (),
        notes=tuple(notes),
        conflicts=tuple(
            question(merged.sides[0], merged.sides[1], place, merged.ties.get(place), book)
            for place in merged.conflicts
        ),
        duplicates=merged.duplicates,
        recounts=merged.recounts,
    )


def in_use(library: Iterable[E], owned: Collection[E]) -> tuple[E, ...]:
    """The definitions that a sheet's entries point to."""
    return tuple(each for each in library if any(points_to(copy, each) for copy in owned))


def _lacking(sent: Iterable[E], library: Collection[E], owned: Collection[E]) -> list[E]:
    known = {key for each in library for key in (each.id, each.key, own_key(each.name))}
    return [each for each in in_use(sent, owned) if known.isdisjoint((each.id, each.key, own_key(each.name)))]


def _undone(
    merged: Merge, taken: Collection[Place], old: PlayerSheet, sender: Sender
) -> dict[LedgerEntry | CreditEntry, str]:
    """The purchases and deals of either side that no longer count, each with the reason."""
    undone: dict[LedgerEntry | CreditEntry, str] = {
        entry: "by the answers above"
        for place, tie in merged.ties.items()
        for entry in settled_with(tie, merged.sides[place not in taken], merged.sides[place in taken])
    }
    undone |= dict.fromkeys(merged.called_off, "as the GM had already parted with the goods")
    # A deal that only gives way to its duplicate still counts.
    ours = {each.id for each in merged.sides[0].sheet.credit_ledger} if merged.sides else set()
    gone = ours - {each.id for each in merged.shared.sheet.credit_ledger}
    whose = "the GM" if sender is Sender.GM else "the player"
    struck = (each for each in old.credit_ledger if each.deal and each.id in gone and each not in undone)
    return undone | dict.fromkeys(struck, f"in {whose}'s file")


def _ledger_notes(merged: Merge, sides: list[Character | PlayerSheet], new: Character) -> list[str]:
    """What has come of purchases and deals that each side made without knowing of the other's."""
    notes = []
    if merged.repriced:
        entries = listed([entry_words(each) for each in merged.repriced])
        notes.append(f"Priced anew, as you have both changed the specializations: {entries}.")
    for what, left, had in (
        ("XP", available(new.ledger), [available(each.ledger) for each in sides]),
        ("credits", new.credits, [each.credits for each in sides]),
    ):
        if left < min(0, *had):
            notes.append(f"Together you have spent {-left:,} {what} more than {new.name} has.")
    return notes


def _rule_notes(old: Rulebook, new: Rulebook) -> list[str]:
    added = {
        "skills": [each.name for each in new.skills if each.key not in old.skill],
        f"{new.game.characteristic_word}s": [
            each.name for each in new.characteristics if each.key not in old.characteristic
        ],
    }
    notes = [f"Added to the {what}: {listed(names)}." for what, names in added.items() if names]
    kept = replace(
        new,
        skills=tuple(each for each in new.skills if each.key in old.skill),
        characteristics=tuple(each for each in new.characteristics if each.key in old.characteristic),
    )
    return notes if kept == old else [*notes, "The GM's lists and level rules replace those in your file."]


def _character_notes(
    campaign: Campaign, book: Rulebook, old: Character | None, unfitted: Character, new: Character
) -> list[str]:
    notes = []
    if new.level > unfitted.level:
        locked = [
            f"{book.skill[key].name} {rank} opens at level {gate.opens_at(book, rank)}"
            for key, rank in new.ranks.items()
            if gate.opens_at(book, rank) > unfitted.level
        ]
        raised = f"The level is raised from {unfitted.level} to {new.level}, to keep every filled bubble."
        notes.append(f"{listed(locked)}. {raised}")
    known = stranded(old) if old else {}
    if cut_off := [name for key, name in stranded(new).items() if key not in known]:
        notes.append(
            f"Owned without the link, the rating or the career skill that it needs: {listed(cut_off)}."
        )
    if old and book.gated and new.level > old.level:
        notes.append(level_up_words(book, new, old.level))
    if not old and any(folded(each.name) == folded(new.name) for each in cast(campaign)):
        notes.append(f"Another {new.name} is here already, who was made separately and stays as they are.")
    return notes
