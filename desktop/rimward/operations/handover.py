"""Passing a character between a player's own file and the GM's campaign."""

from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.exchange.character_file import CharacterFile, Sender, write_character_file
from rimward.operations.campaigns import change_rules, create_campaign
from rimward.operations.characters import set_portrait, store_character
from rimward.operations.library import save_library_entry
from rimward.queries.campaigns import campaign_row, overview, rulebook
from rimward.queries.characters import character, everyone, portrait
from rimward.queries.handover import Review, handover, in_use, review
from rimward.queries.library import library_items, library_talents
from rimward.rules.characters.character import Kind
from rimward.rules.games import GameKey
from rimward.rules.handover.borrowing import skills_used
from rimward.rules.handover.places import Place
from rimward.rules.handover.revisions import Revisions, Shared, brought_up_to_date
from rimward.rules.players.sheet import player_sheet
from rimward.rules.text import counted
from rimward.storage.campaign import Campaign
from rimward.storage.tables.handovers import HandoverRow, SentRow

T = TypeVar("T")


def create_player_file(path: Path, name: str, game: GameKey, fill: Callable[[Campaign], T]) -> T:
    """Makes a campaign of the one character that `fill` puts there.

    Nothing is left behind if it is refused.
    """
    create_campaign(path, name, game)
    with ExitStack() as failure:
        failure.callback(path.unlink)
        with Campaign(path) as campaign, campaign.step("Begin") as session:
            campaign_row(session).for_player = True
            filled = fill(campaign)
            if [each.kind for each in everyone(campaign)] != [Kind.PC]:
                raise Refusal("Choose a file with one player character in it, and nobody else.")
        failure.pop_all()
    return filled


def send(campaign: Campaign, paths: Mapping[str, Path]) -> None:
    """Writes a file for each character's id."""
    with campaign.step(f"Send {counted(len(paths), 'character file')}") as session:
        for character_id, path in paths.items():
            if path.resolve() == campaign.path:
                raise Refusal(f"Cannot write {path.name}: it is the file that is open.")
            file = _packed(campaign, character_id)
            _keep_past(session, character_id, file.past, handover(campaign, character_id)[1])
            session.merge(SentRow(id=character_id, past=file.past))
            write_character_file(path, file)


def _packed(campaign: Campaign, character_id: str) -> CharacterFile:
    sheet, here = character(campaign, character_id), overview(campaign)
    if not sheet.is_pc:
        raise Refusal(f"Only player characters are sent, and {sheet.name} is not one.")
    book, picture = here.rulebook, portrait(campaign, character_id)
    if here.for_player:
        used = skills_used(sheet)
        book = replace(
            book, skills=tuple(each for each in book.skills if each.key in used) or book.skills[:1]
        )
    return CharacterFile(
        sender=Sender.PLAYER if here.for_player else Sender.GM,
        sent=campaign.clock(),
        character=player_sheet(sheet),
        rulebook=book,
        talents=in_use(library_talents(campaign), sheet.talents),
        items=in_use(library_items(campaign), sheet.items),
        past=brought_up_to_date(handover(campaign, character_id)[0], Shared(player_sheet(sheet), picture)),
        portrait=picture,
        import_notes=sheet.import_notes if here.for_player else "",
    )


def accept(campaign: Campaign, file: CharacterFile, taken: Collection[Place] = ()) -> Review:
    """Merges a received character file into the campaign, as one undo step.

    `taken` answers the review's questions in favour of the file.
    """
    found = review(campaign, file, taken)
    sheet = found.character
    with campaign.step(f"Accept {sheet.name}'s file") as session:
        if found.book != rulebook(campaign):
            change_rules(campaign, found.book)
        store_character(session, sheet, found.book)
        set_portrait(campaign, sheet.id, found.portrait)
        for entry in found.library:
            save_library_entry(campaign, entry)
        _keep_past(session, sheet.id, found.past, found.heard)
    return found


def _keep_past(session: Session, character_id: str, past: Revisions, heard: datetime | None) -> None:
    session.merge(HandoverRow(id=character_id, past=past, heard=heard.isoformat() if heard else ""))
