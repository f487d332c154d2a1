"""Saving characters as a file for people or for other programs."""

from collections.abc import Sequence
from pathlib import Path

from rimward.errors import Refusal
from rimward.exchange.own_csv import characters_csv
from rimward.exchange.own_json import characters_json
from rimward.exchange.writing import write_file
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import portrait
from rimward.rules.characters.character import Character
from rimward.storage.campaign import Campaign
from rimward.storage.file import APPLICATION_ID, SUFFIX, explained

# Where SQLite keeps a database's application id.
_STAMP = slice(68, 72)


def portraits(campaign: Campaign, characters: Sequence[Character]) -> dict[str, bytes]:
    return {each.id: image for each in characters if (image := portrait(campaign, each.id))}


def as_json(campaign: Campaign, characters: Sequence[Character]) -> bytes:
    return characters_json(rulebook(campaign), characters, portraits(campaign, characters))


def as_csv(campaign: Campaign, characters: Sequence[Character]) -> bytes:
    return characters_csv(rulebook(campaign), characters)


def save_export(campaign: Campaign, path: Path, data: bytes) -> None:
    """Writes an export. It replaces any file but a campaign, whatever that is called."""
    refuse_a_campaign(campaign, path)
    write_file(path, data)


def refuse_a_campaign(campaign: Campaign, path: Path) -> None:
    with explained(path, "write"):
        if path.is_file() and _is_campaign(path, campaign):
            raise Refusal(f"Cannot write {path.name}: it is a campaign. Choose another name.")


def _is_campaign(path: Path, campaign: Campaign) -> bool:
    # The open one is not read here: closing a second handle would drop SQLite's locks on it.
    if path.resolve().suffix.lower() == SUFFIX or path.resolve() == campaign.path:
        return True
    with path.open("rb") as file:
        return int.from_bytes(file.read(_STAMP.stop)[_STAMP]) == APPLICATION_ID
