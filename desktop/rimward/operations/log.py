"""Writing in the log, and deciding who may read it."""

from dataclasses import replace
from functools import reduce

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, find_character
from rimward.queries.encounters import aliases, hidden_ids
from rimward.queries.game_sessions import running_session
from rimward.queries.log import children, entry, find_entry
from rimward.rules.checks.outcome import outcome
from rimward.rules.log import Audience, Entry, EntryKind
from rimward.rules.players.aliases import used_in
from rimward.rules.text import clean_name, clean_text, shortened
from rimward.storage.bin import move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.log_index import tags_of, words_of
from rimward.storage.notice import Topic
from rimward.storage.tables.bin import BinRow
from rimward.storage.tables.log import LogRow

_WORDS_AS_NAME = 60
# An entry's number, or else the next, which is past those that notes in the bin will want back.
_NUMBER = select(
    func.coalesce(
        select(LogRow.number).where(LogRow.id == bindparam("id")).scalar_subquery(),
        func.max(
            select(func.coalesce(func.max(col(LogRow.number)), 0)).scalar_subquery(),
            select(func.coalesce(func.max(col(BinRow.log_number)), 0)).scalar_subquery(),
        )
        + 1,
    )
)


def write_entry(campaign: Campaign, new: Entry) -> Entry:
    """Writes an entry, and is the only way into the log.

    A new entry joins the running game session; one with a known id replaces the old. Either may be made
    secret here, and only `set_secret` and `whisper` reveal.
    """
    with campaign.step("Write in the log"):
        old = find_entry(campaign, new.id)
        if old is None:
            running = running_session(campaign)
            new = replace(new, session_id=running.id if running else None)
        new = replace(_with_audience(campaign, old, new), aliases=_aliases(campaign, old, new))
        # A copy of an entry, such as a reroll, starts with its own note private.
        return _store(campaign, new if old else replace(new, note_shared=False))


def _aliases(campaign: Campaign, old: Entry | None, new: Entry) -> dict[str, str]:
    """Those that an entry had, and the present ones of those whom it names."""
    return used_in(new, aliases(campaign, *new.cast)) | (old or new).aliases


def _with_audience(campaign: Campaign, old: Entry | None, new: Entry) -> Entry:
    """Narrows who may read an entry. Of a rewritten one only what is new counts, so a reveal stands."""
    newcomers = set(new.cast) - set(old.cast if old else ())
    if (campaign.in_secret and not old) or newcomers & hidden_ids(campaign):
        return new.for_the_gm()
    follows = new.parent_id if not old or old.parent_id != new.parent_id else None
    parent = find_entry(campaign, follows) if follows else None
    return reduce(Entry.narrowed_to, filter(None, (old, parent)), new)


def _store(campaign: Campaign, new: Entry) -> Entry:
    with campaign.step("Write in the log") as session:
        number = session.exec(_NUMBER, params={"id": new.id}).one()
        words, tags = words_of(new, _implied_words(campaign, new)), tags_of(new)
        row = LogRow(
            number=number, id=new.id, kind=new.kind, audience=new.readers, entry=new, words=words, tags=tags
        )
        row.parent_id = new.parent_id
        session.merge(row)
    return new


def _implied_words(campaign: Campaign, new: Entry) -> list[str]:
    """What one would search for though the entry does not spell it out."""
    words = [sheet.name for who in new.about if (sheet := find_character(campaign, who))]
    words += new.aliases.values()
    if new.record:
        result = outcome(rulebook(campaign).game, new.record)
        words += [result.headline, result.detail]
    return words


def add_note(campaign: Campaign, text: str) -> Entry:
    """Adds a note to the log, which is private until it is shared."""
    if not text.strip():
        raise Refusal("A note cannot be empty.")
    note = Entry(
        EntryKind.NOTE, campaign.clock(), "Note", note=clean_text(text.strip()), audience=Audience.GM
    )
    with campaign.step("Add a note"):
        return write_entry(campaign, note)


def set_note(campaign: Campaign, entry_id: str, text: str) -> None:
    with campaign.step("Change a note", f"note {entry_id}"):
        write_entry(campaign, replace(entry(campaign, entry_id), note=clean_text(text.strip())))


def rename_note(campaign: Campaign, entry_id: str, title: str) -> None:
    with campaign.step("Rename a note"):
        write_entry(campaign, replace(_note(campaign, entry_id), title=clean_name(title, "A title")))


def delete_note(campaign: Campaign, entry_id: str) -> None:
    """Moves a note to the bin, where one that was never given a title goes by its first words."""
    note = _note(campaign, entry_id)
    has_title = note.title != "Note" or not note.note
    name = note.title if has_title else shortened(" ".join(note.note.split()), _WORDS_AS_NAME)
    with campaign.step("Delete a note") as session:
        move_to_bin(session, (Topic.LOG, entry_id), name, "Note", campaign.clock())


def share_attached_note(campaign: Campaign, entry_id: str, shared: bool) -> None:
    with campaign.step("Share a note" if shared else "Make a note private"):
        write_entry(campaign, replace(entry(campaign, entry_id), note_shared=shared))


def set_secret(campaign: Campaign, entry_id: str, secret: bool) -> None:
    """Hides an entry from the players, or reveals it to them all."""
    with campaign.step("Hide from the players" if secret else "Reveal to the players"):
        audience = Audience.GM if secret else Audience.EVERYONE
        _show_to(campaign, replace(entry(campaign, entry_id), audience=audience, player_id=None))


def whisper(campaign: Campaign, entry_id: str, character_id: str) -> None:
    """Shows an entry to one character's player, and to no other."""
    sheet = character(campaign, character_id)
    if not sheet.is_pc:
        raise Refusal(f"{sheet.name} has no player.")
    with campaign.step(f"Show to {sheet.name}'s player"):
        _show_to(campaign, replace(entry(campaign, entry_id), audience=Audience.PLAYER, player_id=sheet.id))


def _show_to(campaign: Campaign, changed: Entry) -> None:
    """Stores a new audience. What followed from the entry would give it away, so that narrows with it."""
    is_shown = changed.audience is not Audience.GM
    _store(campaign, replace(changed, aliases=_aliases(campaign, None, changed)) if is_shown else changed)
    for child in children(campaign, changed.id) if changed.is_secret else ():
        _show_to(campaign, child.narrowed_to(changed))


def _note(campaign: Campaign, entry_id: str) -> Entry:
    found = entry(campaign, entry_id)
    if found.kind is not EntryKind.NOTE:
        raise Refusal("That entry is not a note. What was played can be hidden or undone, but not rewritten.")
    return found
