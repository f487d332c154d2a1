"""The file that passes between a player and the GM. docs/character-file.md describes it."""

import json
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, ConfigDict, TypeAdapter, ValidationError, with_config

from rimward.errors import Refusal, cause_of
from rimward.exchange.writing import write_file
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.handover.revisions import Revisions, Shared
from rimward.rules.limits import checked
from rimward.rules.players.sheet import PlayerSheet, player_sheet
from rimward.rules.rulebook import Rulebook, valid_rulebook
from rimward.rules.text import clean_text
from rimward.upgrades.ladder import upgrade_character_file
from rimward.upgrades.version import VERSION, refuse_if_newer

MAX_MEGABYTES = 16


class Sender(StrEnum):
    PLAYER = "player"
    GM = "gm"


@dataclass(frozen=True, kw_only=True)
class _Heading:
    format: Literal["rimward-character"]
    version: int


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True, kw_only=True)
class CharacterFile(_Heading):
    format: Literal["rimward-character"] = "rimward-character"
    version: int = VERSION
    sender: Sender
    sent: AwareDatetime = field(default_factory=lambda: datetime.now(UTC))
    character: PlayerSheet
    rulebook: Rulebook
    talents: tuple[Talent, ...] = ()
    items: tuple[Item, ...] = ()
    past: Revisions = field(default_factory=Revisions)
    portrait: bytes | None = None
    # What a player's own import did not understand. The GM's files never have any.
    import_notes: str = ""

    @property
    def shared(self) -> Shared:
        return Shared(self.character, self.portrait)


_FILE, _HEADING = TypeAdapter(CharacterFile), TypeAdapter(_Heading)


def write_character_file(path: Path, file: CharacterFile) -> None:
    data = _FILE.dump_json(file, exclude={"past": {"own"}})
    if len(data) > MAX_MEGABYTES * 1_000_000:
        raise Refusal(f"Cannot write {path.name}: a character file can take at most {MAX_MEGABYTES} MB.")
    write_file(path, data)


def read_character_file(path: Path) -> CharacterFile:
    try:
        return _parsed(_bytes(path))
    except Refusal as refusal:
        raise Refusal(f"Cannot open {path.name}. {refusal}") from refusal
    except OSError as error:
        raise Refusal(f"Cannot open {path.name}: {cause_of(error)}.") from error


def _bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise Refusal(f"A character file can take at most {MAX_MEGABYTES} MB.")
    if not path.is_file():
        raise Refusal("It is not an ordinary file.")
    return path.read_bytes().removeprefix(b"\xef\xbb\xbf")


def _upgraded(data: bytes, version: int) -> bytes:
    body = json.loads(data)
    upgrade_character_file(body, version)
    return json.dumps(body).encode()


def _parsed(data: bytes) -> CharacterFile:
    try:
        version = _HEADING.validate_json(data).version
    except ValidationError as error:
        raise Refusal("It is damaged, or is not a Rimward character file.") from error
    refuse_if_newer(version)
    if version < VERSION:
        data = _upgraded(data, max(version, 1))
    try:
        file = _FILE.validate_json(data)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))[:80]
        raise Refusal(f"It is damaged: {where} cannot be read.") from error
    if any(key.count("/") < 2 for key in file.past.marks):
        raise Refusal("It is damaged: past.marks cannot be read.")
    if file.character.kind is not Kind.PC:
        raise Refusal(f"{file.character.name[:80]} is not a player character.")
    return replace(
        file,
        character=player_sheet(checked(file.character.as_character())),
        import_notes=clean_text(file.import_notes),
        rulebook=valid_rulebook(file.rulebook),
        talents=tuple(map(checked, file.talents)),
        items=tuple(map(checked, file.items)),
    )
