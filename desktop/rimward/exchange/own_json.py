"""Characters as Rimward's own JSON, which holds whole sheets."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from hashlib import sha256

from pydantic import BaseModel, ConfigDict, Field

from rimward.rules.characters.character import Character
from rimward.rules.limits import new_id
from rimward.rules.players.sheet import PlayerSheet, player_sheet
from rimward.rules.rulebook import Rulebook
from rimward.upgrades.version import VERSION

FORMAT = "rimward-characters"


class Export(BaseModel):
    """The contents of an exported JSON file.

    The `rulebook` says what the sheets' keys mean. `portraits` go by character id. `as_exported` is the
    whole again, packed, with digests for portraits: against it an import finds what was edited in the file.
    """

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: str = FORMAT
    version: int = VERSION
    id: str = ""
    rulebook: Rulebook
    characters: tuple[PlayerSheet, ...]
    portraits: dict[str, bytes] = {}
    as_exported: str = ""
    # Only files of version 1 have these, by character id. They are read, and never written.
    import_notes: dict[str, str] = Field(default={}, exclude=True)


def characters_json(book: Rulebook, characters: Sequence[Character], portraits: Mapping[str, bytes]) -> bytes:
    pictures = {each.id: portraits[each.id] for each in characters if portraits.get(each.id)}
    export = export_of(book, characters)
    record = export.model_copy(update={"portraits": {key: digest(each) for key, each in pictures.items()}})
    export = export.model_copy(update={"portraits": pictures, "as_exported": packed(record)})
    return export.model_dump_json(indent=1).encode() + b"\n"


def export_of(book: Rulebook, characters: Sequence[Character]) -> Export:
    return Export(id=new_id(), rulebook=book, characters=tuple(map(player_sheet, characters)))


def packed(export: Export) -> str:
    return base64.b64encode(zlib.compress(export.model_dump_json().encode())).decode()


def digest(portrait: bytes) -> bytes:
    return sha256(portrait).digest()
