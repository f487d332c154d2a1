"""Keeping a copy of the game data on this computer, and giving a campaign's library to the players."""

from pathlib import Path

from rimward.errors import Refusal, cause_of
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.library_file import library_file, write_library_file
from rimward.operations.exports import refuse_a_campaign
from rimward.operations.last_imports import stored_definitions
from rimward.queries.campaigns import rulebook
from rimward.queries.game_data import game_data, game_data_path
from rimward.queries.library import on_this_computer, user_library
from rimward.rules.definitions.library import Library
from rimward.rules.text import folded
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.stock import stock_rulebook


def has_a_data_set(batch: ImportBatch) -> bool:
    """Whether the files had any of OggDude's data files among them."""
    return not batch.sent_rules and any(each.source_key.startswith("oggdude:") for each in batch.library)


def keep_game_data(batch: ImportBatch, *, replacing: bool = False) -> None:
    """Lays a batch's definitions over the computer's copy, or has them take its place."""
    if not batch.library:
        raise Refusal("There is no game data in these files.")
    old = game_data()
    old = old if old and not replacing and old.rulebook.game_key is batch.book.game_key else None
    entries = {each.source_key: each for each in (*(old.library if old else ()), *batch.library)}
    new = (each.value for each in batch.imported if each.is_game_data and isinstance(each.value, Vehicle))
    fleet = {each.source_key: each for each in (*(old.vehicles if old else ()), *new)}
    file = library_file(
        batch.sent_rules or (old.rulebook if old else stock_rulebook(batch.book.game_key)),
        Library.of(entries.values()),
        (old.definitions if old else {}) | batch.new_definitions,
        tuple(sorted(fleet.values(), key=lambda each: folded(each.name))),
    )
    try:
        game_data_path().parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot keep the game data: {cause_of(error)}.") from error
    write_library_file(game_data_path(), file)


def remove_game_data() -> None:
    """Removes the computer's copy. Campaigns and sheets keep their own."""
    try:
        game_data_path().unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot remove the game data: {cause_of(error)}.") from error


def give_library(campaign: Campaign, path: Path) -> int:
    """Writes the campaign's rules and all that it offers as one file. Gives the number of entries."""
    refuse_a_campaign(campaign, path)
    book, data, entries = rulebook(campaign), game_data(), user_library(campaign)
    definitions = data.definitions if data and on_this_computer(book.game) else {}
    with campaign.reading() as session:
        definitions = definitions | stored_definitions(session)
    # A text for one adversary's own talent would give that adversary away.
    public = {
        key: each
        for key, each in definitions.items()
        if not (key.startswith("description ") and " of " in key)
    }
    write_library_file(path, library_file(book, entries, public))
    return len(entries)
