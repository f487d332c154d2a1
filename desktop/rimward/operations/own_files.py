"""Where a player's own characters are kept."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from rimward.errors import Refusal
from rimward.operations.handover import create_player_file
from rimward.queries.campaigns import overview
from rimward.queries.characters import find_character, party
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from rimward.storage.file import SUFFIX
from rimward.storage.file_names import unused_file
from rimward.storage.folders import campaigns_folder

if TYPE_CHECKING:
    from rimward.exchange.importers.batch import ImportBatch

T = TypeVar("T")


def own_folder() -> Path:
    return campaigns_folder() / "My characters"


def own_files() -> list[Path]:
    return sorted(own_folder().glob(f"*{SUFFIX}"))


def own_file_of(character_id: str, elsewhere: Iterable[Path]) -> Path | None:
    for path in (*elsewhere, *own_files()):
        # A file that cannot be read is no reason to turn away the one that has arrived.
        with suppress(Refusal), Campaign(path, read_only=True) as campaign:
            if overview(campaign).for_player and find_character(campaign, character_id):
                return path
    return None


def new_own_file(name: str, game: GameKey, fill: Callable[[Campaign], T]) -> tuple[Path, T]:
    path = unused_file(own_folder(), name)
    return path, create_player_file(path, name, game, fill)


def keep_to_own_character(campaign: Campaign, batch: "ImportBatch") -> None:
    """Drops what a player's file has no place for. Somebody else's sheet is refused."""
    own = party(campaign)[0]
    batch.drop_game_data_vehicles()
    if other := next((each.value for each in batch.imported if each.value.id != own.id), None):
        raise Refusal(f"This file holds only {own.name}, and {other.name} is somebody else.")
