"""Reading Rimward's own JSON and CSV."""

import base64
import json
import zlib
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rimward.errors import Refusal
from rimward.exchange.importers import labels
from rimward.exchange.importers.batch import Exported, ImportBatch, Imported
from rimward.exchange.importers.documents import Json, parse_json
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.limits import MAX_BYTES
from rimward.exchange.importers.loose import bare, entries, numbered, whole, words
from rimward.exchange.own_csv import CELL, MARK, SHEET, plain_cells
from rimward.exchange.own_json import FORMAT, Export, digest
from rimward.json_values import to_json
from rimward.rules.characters.character import Character, Kind, with_career, with_import_notes, with_species
from rimward.rules.limits import checked, stable_id
from rimward.rules.rulebook import Rulebook, valid_rulebook
from rimward.rules.text import folded
from rimward.upgrades.ladder import upgrade_export
from rimward.upgrades.version import VERSION, refuse_if_newer

_MAX_SHEET = 5_000_000
_CHARACTERS = TypeAdapter(tuple[Character, ...])
_NAMED = {"species": with_species, "career": with_career}
_TEXTS = ("name", "concept", "species", "career", "motivation", "story", "notes")

# These hold the keys of definitions, which may be spelt like a skill's.
_DEFINITIONS = ("species_key", "career_key")


def is_own(document: Json) -> bool:
    return isinstance(document.value, dict) and document.value.get("format") == FORMAT


def is_sheet(label: str) -> bool:
    return bare(label).startswith(bare(SHEET))


def read_export(batch: ImportBatch, document: Json) -> None:
    export = _export(document)
    batch.expect(len(export.characters))
    record, originals = None, {}
    if export.as_exported:
        damaged = (
            "Its “as_exported” is damaged. Remove it to import the sheets without knowing what was edited."
        )
        record = _export(_unpacked(export.as_exported, MAX_BYTES, damaged))
        # Apart, so that the campaign gains no skill for a sheet that was taken out of the file.
        originals = {each.id: each for each in _rekeyed_sheets(batch.part(), record)}
    for who in _rekeyed_sheets(batch, export):
        image = export.portraits.get(who.id)
        if record and (original := originals.get(who.id)):
            pictured = bool(image) and digest(image or b"") != record.portraits.get(who.id)
            exported = Exported(original, _stamp(record, original), new_portrait=pictured)
        else:
            exported = Exported(who, _stamp(export, who), shows_edits=False)
        batch.imported.append(Imported(who, image, exported))


def _stamp(export: Export, sheet: Character) -> str:
    """What tells one export of a sheet from another. Those of version 1 have no id."""
    return export.id or stable_id(to_json(sheet))


def read_row(batch: ImportBatch, cells: list[tuple[str, str]]) -> None:
    """Imports a row of Rimward's own CSV: the packed sheet, changed by each cell edited since the export."""
    text = "".join(cell.strip().removeprefix(MARK) for label, cell in cells if is_sheet(label))
    damaged = f"A cell under “{SHEET}” is damaged. Empty it to import just that character's plain cells."
    export = _export(_unpacked(text, _MAX_SHEET, damaged))
    if len(export.characters) != 1:
        raise Refusal(f"A cell under “{SHEET}” does not hold one character.")
    (who,) = _rekeyed_sheets(batch, export)
    draft = CharacterDraft(batch, who)
    written = plain_cells(export.rulebook, export.characters[0].as_character())
    edited = False
    for label, cell in cells:
        was = next((each for each in written if bare(each[0]) == bare(label)), None)
        if was:
            written.remove(was)
        if is_sheet(label) or _same(cell, was[2] if was else ""):
            continue
        edited = True
        if was and was[1]:
            _edit_rank(draft, _key_here(batch.book, export.rulebook, was[1]), label, cell)
        else:
            _edit(draft, label, cell)
    exported = Exported(who, _stamp(export, who), in_table=True)
    batch.imported.append(Imported(_finished(draft, who) if edited else who, exported=exported))


def _same(cell: str, written: str | int) -> bool:
    """Whether a cell is as it was written, but for what a spreadsheet does to it unasked.

    That may write `007` as 7, and a question mark for each letter that its encoding lacks.
    """
    if (number := whole(written)) is not None:
        return whole(cell) == number
    cell, written = " ".join(cell.split()), " ".join(str(written).split())
    if "?" in cell and len(cell) == len(written):
        return all(
            now == was or (now == "?" and not was.isascii()) for now, was in zip(cell, written, strict=True)
        )
    return cell == written


def _unpacked(text: str, most: int, damaged: str) -> Json:
    try:
        return parse_json(zlib.decompressobj().decompress(base64.b64decode(text), most).decode())
    except (ValueError, zlib.error, Refusal) as error:
        raise Refusal(damaged) from error


def _export(document: Json) -> Export:
    """Reads an export of any released version."""
    body, text = document.value if isinstance(document.value, dict) else {}, document.text
    version = found if isinstance(found := body.get("version"), int) else 1
    refuse_if_newer(version)
    if version < VERSION:
        upgrade_export(body, max(version, 1))
        text = json.dumps(body)
    try:
        export = Export.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(f"It is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    valid_rulebook(export.rulebook)
    return export


def _key_here(here: Rulebook, there: Rulebook, key: str) -> str:
    """This campaign's key for another campaign's skill or characteristic.

    One that the two each added has one name, but may have two keys.
    """
    if key in here.skill or key in here.characteristic:
        return key
    name = folded((there.skill.get(key) or there.characteristic[key]).name)
    ours = here.skills if key in there.skill else here.characteristics
    return next((each.key for each in ours if folded(each.name) == name), key)


def _rekeyed_sheets(batch: ImportBatch, export: Export) -> tuple[Character, ...]:
    """The sheets in this campaign's keys. It gains the skills and characteristics that they need."""
    there = export.rulebook
    batch.need_game(there.game_key)
    keys = {key: _key_here(batch.book, there, key) for key in (*there.skill, *there.characteristic)}
    used: set[str] = set()

    def rekeyed(value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            # Only a purchase's key can be a skill's; that of anything with a name is its definition's.
            own = ("key",) if "name" in value else ()
            return {rekeyed(key): each if key in own else rekeyed(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [rekeyed(each, field) for each in value]
        if (
            isinstance(value, str)
            and value in keys
            and field not in (*_TEXTS, "text", "reason", *_DEFINITIONS)
        ):
            used.add(keys[value])
            return keys[value]
        return value

    sheets = tuple(
        checked(with_import_notes(each.as_character(), export.import_notes.get(each.id, "")))
        for each in export.characters
    )
    sheets = _CHARACTERS.validate_python(rekeyed(_CHARACTERS.dump_python(sheets, mode="json")))
    for each in there.characteristics:
        if each.key in used and each.key not in batch.book.characteristic:
            batch.book = valid_rulebook(
                replace(batch.book, characteristics=(*batch.book.characteristics, each))
            )
            batch.remarks.append(f"The campaign has a new {there.game.characteristic_word}: {each.name}.")
    for skill in there.skills:
        if skill.key in used and skill.key not in batch.book.skill:
            batch.add_skill(replace(skill, characteristic=keys[skill.characteristic]))
    return sheets


def _edit_rank(draft: CharacterDraft, key: str, label: str, cell: str) -> None:
    who = draft.who
    if cell.strip() and whole(cell) is None and who.kind is not Kind.MINION:
        draft.unclear.append(f"{label}: {cell}")
        return
    draft.set(
        ranks={each: rank for each, rank in who.ranks.items() if each != key},
        group_skills=tuple(each for each in who.group_skills if each != key),
    )
    skill = draft.batch.book.skill.get(key)
    draft.skill(skill.name if skill else label, cell)


def _edit(draft: CharacterDraft, label: str, cell: str) -> None:
    plain = bare(label)
    if plain in _NAMED:
        draft.who = _NAMED[plain](draft.who, cell.strip())
    elif plain in _TEXTS:
        # A cell holds only the start of a very long text.
        rest = getattr(draft.who, plain)[CELL:] if cell.strip() else ""
        draft.set(**{plain: cell.strip() + rest})
    elif plain == "type":
        draft.kind(cell.strip(), draft.who.kind)
    elif plain in ("talents", "abilities", "gear"):
        _edit_list(draft, plain, cell)
    else:
        labels.read_value(draft, label, cell)


def _edit_list(draft: CharacterDraft, label: str, cell: str) -> None:
    """Applies an edited cell of talents, abilities or gear.

    What is still named keeps all that the sheet knows about it.
    """
    field, amount = ("items", "count") if label == "gear" else ("talents", "ranks")
    before = getattr(draft.who, field)
    listed = [each for each in before if label == "gear" or each.is_ability == (label == "abilities")]
    result = [each for each in before if each not in listed]
    for entry in map(words, entries(cell, ";\n")):
        first, _, rest = entry.partition(" ")
        stem, _, last = entry.rpartition(" ")
        name, number = (rest, whole(first)) if label == "gear" else (stem, whole(last))
        readings = {folded(name): number} if number is not None else {}
        readings[folded(entry)] = 1
        if old := next((each for each in listed if folded(each.name) in readings), None):
            listed.remove(old)
            result.append(replace(old, **{amount: readings[folded(old.name)]}))
        else:
            draft.set(**{field: ()})
            labels.read_value(draft, label, [entry])
            result += getattr(draft.who, field)
    draft.set(**{field: tuple(result)})


def _finished(draft: CharacterDraft, exported: Character) -> Character:
    """Finishes an edited sheet.

    What was typed into a cell gets stable ids, as it would in any other table.
    """
    for field in ("talents", "items", "powers"):
        old = {each.id for each in getattr(exported, field)}
        now = getattr(draft.who, field)
        new = numbered(stable_id(exported.id, *sorted(old)), (each for each in now if each.id not in old))
        draft.set(**{field: (*(each for each in now if each.id in old), *new)})
    return draft.finish(renumber=False)
