"""The JSON of Star Wars Adversaries: characters, weapon lists and vehicles."""

from dataclasses import replace

from rimward.exchange.importers import labels, stat_block
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.json_kinds import Sort, swa_entries
from rimward.exchange.importers.loose import (
    bare,
    entries,
    is_blank,
    keyed,
    lines,
    numbered,
    prose,
    whole,
    words,
)
from rimward.exchange.importers.stat_block import IRRELEVANT
from rimward.exchange.importers.vehicle_words import arcs_in, is_planetary
from rimward.rules.bestiary.filing import as_stock
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import DEFENCES
from rimward.rules.characters.weapon import Weapon
from rimward.rules.games import GameKey
from rimward.rules.text import folded
from rimward.rules.vehicles.vehicle import Mount, Vehicle, Zone

_VEHICLE_NUMBERS = {
    "silhouette": "silhouette",
    "speed": "speed",
    "handling": "handling",
    "armour": "armour",
    "armor": "armour",
    "hull": "hull_threshold",
    "system": "strain_threshold",
    "massive": "massive",
}
_VEHICLE_PARTS = ("name", "fullname", "characteristics", "derived", "weapons", "info")
# These have no field on a vehicle, and are written into its notes.
_VEHICLE_DETAILS = (
    *("type", "group", "manufacturer", "hyperdrive", "navicomputer", "sensors", "altitude", "complement"),
    *("encumbrance", "passengers", "consumables", "price", "rarity", "restricted", "hardpoints"),
    *("description", "notes", "abilities", "tags", "source"),
)


def read_weapons(batch: ImportBatch, value: object) -> None:
    for sort, entry in _entries(batch, value):
        if sort is Sort.WEAPON:
            unclear: list[str] = []
            batch.add_to_library(stat_block.weapon_item(batch, entry, unclear))
            batch.note("The weapon list", unclear)


def read_stat_blocks(batch: ImportBatch, value: object, file: str) -> None:
    for place, (sort, entry) in enumerate(_entries(batch, value), 1):
        if sort is Sort.CHARACTER and isinstance(entry, dict):
            _character(batch, entry)
        elif sort is Sort.VEHICLE:
            _vehicle(batch, keyed(entry))
        elif not sort:
            batch.note(file, [f"Not a character, weapon or vehicle: entry {place}, {words(entry)}"])


def _entries(batch: ImportBatch, value: object) -> list[tuple[Sort | None, object]]:
    batch.expect(len(value) if isinstance(value, list) else 0)
    found = swa_entries(value)
    batch.expect(len(found))
    batch.need_game(GameKey.NARRATIVE)
    return found


def _has_id(given: dict[str, object]) -> bool:
    """Whether an entry has an id that is more than its name in other letters."""
    return bare(words(given.get("id"))) not in ("", bare(words(given["name"])))


def _source_key(sort: str, given: dict[str, object]) -> str:
    return f"swa:{sort}:" + " ".join(folded(words(given.get("id")) or words(given["name"])).split())


def _character(batch: ImportBatch, entry: dict[str, object]) -> None:
    given = keyed(entry)
    draft = CharacterDraft.new(batch, words(given["name"]), _source_key("character", given))
    # In a fixed order, so that "3 Frag grenades" in the gear finds the weapon already there.
    for label in sorted(entry, key=lambda each: (bare(each) in ("gear", "tags"), bare(each))):
        if bare(label) not in ("name", "type", *IRRELEVANT):
            labels.read_value(draft, label, entry[label])
    skills = given.get("skills")
    grouped = bool(skills) and isinstance(skills, list) and not any(map(str.isdigit, words(skills)))
    draft.kind(words(given.get("type")), Kind.MINION if grouped else labels.likely_kind(draft))
    _leave_defences(draft)
    batch.imported.append(Imported(as_stock(draft.finish()), by_name=True, has_id=_has_id(given)))


def _leave_defences(draft: CharacterDraft) -> None:
    """Keeps Defensive and Deflection out of a defence that a stat block omits, as it omits a 0."""
    who = draft.who
    keys = {quality.key for each in who.items for quality in each.all_qualities}
    if keys & {"DEFENSIVE", "DEFLECTION"}:
        unarmed = replace(who, items=tuple(each for each in who.items if not each.weapon))
        draft.totals = {each: totals.stat(unarmed, each).value for each in DEFENCES} | draft.totals


def _vehicle(batch: ImportBatch, given: dict[str, object]) -> None:
    key = _source_key("vehicle", given)
    vehicle = Vehicle(words(given["name"]), model=words(given.get("fullname")), source_key=key)
    stated = keyed(given.get("characteristics")) | keyed(given.get("derived"))
    shields = stated.pop("defence", None) or stated.pop("defense", None)
    if isinstance(shields, list) and len(shields) in (2, 4):
        order = ("fore", "aft") if len(shields) == 2 else ("fore", "port", "starboard", "aft")
        shields = dict(zip(order, shields, strict=True))
    numbers, defence, unclear = {}, dict(vehicle.defence), []
    for label, value in (stated | (keyed(shields) or {"defence": shields})).items():
        number = whole(value)
        if number is not None and label in _VEHICLE_NUMBERS:
            numbers[_VEHICLE_NUMBERS[label]] = number
        elif number is not None and label in list(Zone):
            defence[Zone(label)] = number
        elif not is_blank(value):
            unclear.append(f"{label.capitalize()}: {words(value)}")
    about = {label: value for label, value in given.items() if label not in (*_VEHICLE_PARTS, *IRRELEVANT)}
    about |= keyed(given.get("info")) or {"info": given.get("info")}
    details = {label: prose(value) for label, value in sorted(about.items()) if words(value)}
    notes = [f"{label.capitalize()}: {text}" for label, text in details.items() if label in _VEHICLE_DETAILS]
    unclear += [
        f"{label.capitalize()}: {text}" for label, text in details.items() if label not in _VEHICLE_DETAILS
    ]
    planetary = is_planetary(
        [details.get("type", ""), details.get("group", ""), vehicle.model, details.get("tags", "")],
        has_hyperdrive=bare(details.get("hyperdrive", "")) not in ("", "0", "no", "none"),
        has_ceiling="altitude" in details,
    )
    if planetary is None:
        batch.note(vehicle.name, ["Nothing says whether it is a starship, and it is taken for one"])
    mounts = [_mount(batch, each, unclear) for each in entries(given.get("weapons"))]
    vehicle = replace(
        vehicle, defence=defence, mounts=numbered(key, mounts), notes=lines(notes), planetary=bool(planetary)
    )
    vehicle = replace(vehicle, **numbers)  # type: ignore[arg-type]
    batch.add_vehicle(vehicle, unclear, by_name=True, has_id=_has_id(given))


def _mount(batch: ImportBatch, entry: object, unclear: list[str]) -> Mount:
    if isinstance(entry, str) and (
        worded := stat_block.worded_weapon(batch, words(entry), unclear, "Gunnery")
    ):
        return Mount(worded.name, worded.weapon or Weapon())
    given = keyed(entry) or {"name": entry}
    name = words(given.get("name")) or "Weapon"
    arcs = arcs_in(arc := words(given.get("arc")))
    # One word for an arc that limits the gun is among its figures already.
    stated = {"name": name, "arc": "" if arcs and arc.isalpha() else arc}
    item = stat_block.weapon_item(batch, {"skill": "Gunnery"} | given | stated, unclear)
    if not isinstance(entry, dict):
        if listed := stat_block.listed_weapons(batch, name):
            item = listed[0]
        else:
            unclear.append(stat_block.no_stats(name))
    return Mount(name, item.weapon or Weapon(), text=item.text, arcs=arcs)
