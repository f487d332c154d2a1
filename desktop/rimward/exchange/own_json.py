"""Characters as Rimward's own JSON, which holds whole sheets."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel, ConfigDict

from rimward.rules.characters.character import Character
from rimward.rules.rulebook import Rulebook

FORMAT = "rimward-characters"
VERSION = 1
PRIVATE = {"characters": {"__all__": {"gm_notes"}}}


class Export(BaseModel):
    """The `rulebook` says what the sheets' keys mean. `portraits` go by character id."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: str = FORMAT
    version: int = VERSION
    rulebook: Rulebook
    characters: tuple[Character, ...]
    portraits: dict[str, bytes] = {}


def characters_json(book: Rulebook, characters: Sequence[Character], portraits: Mapping[str, bytes]) -> bytes:
    pictures = {each.id: portraits[each.id] for each in characters if portraits.get(each.id)}
    export = Export(rulebook=book, characters=tuple(characters), portraits=pictures)
    return export.model_dump_json(indent=1, exclude=PRIVATE).encode() + b"\n"
