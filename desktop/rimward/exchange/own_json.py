"""Characters as Rimward's own JSON, which holds whole sheets."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel, ConfigDict, Field

from rimward.rules.characters.character import Character
from rimward.rules.players.sheet import PlayerSheet, player_sheet
from rimward.rules.rulebook import Rulebook
from rimward.upgrades.version import VERSION

FORMAT = "rimward-characters"


class Export(BaseModel):
    """The contents of an exported JSON file.

    The `rulebook` says what the sheets' keys mean. `portraits` go by character id.
    """

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: str = FORMAT
    version: int = VERSION
    rulebook: Rulebook
    characters: tuple[PlayerSheet, ...]
    portraits: dict[str, bytes] = {}
    # Only files of version 1 have these, by character id. They are read, and never written.
    import_notes: dict[str, str] = Field(default={}, exclude=True)


def characters_json(book: Rulebook, characters: Sequence[Character], portraits: Mapping[str, bytes]) -> bytes:
    pictures = {each.id: portraits[each.id] for each in characters if portraits.get(each.id)}
    export = Export(rulebook=book, characters=tuple(map(player_sheet, characters)), portraits=pictures)
    return export.model_dump_json(indent=1).encode() + b"\n"
