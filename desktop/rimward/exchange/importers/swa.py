"""The JSON of Star Wars Adversaries: characters, weapon lists and vehicles."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.exchange.importers import labels, stat_block
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import bare, entries, is_blank, keyed, lines, numbered, whole, words
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Weapon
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
}


def read_weapons(batch: ImportBatch, value: object) -> None:
    for entry in _entries(batch, value):
        if _sort_of(entry) == "weapon":
            unclear: list[str] = []
            item = stat_block.weapon_item(batch, entry, unclear)
            batch.unclear += unclear
            batch.add_to_library(replace(item, text=lines([item.text, *unclear])))


def read_stat_blocks(batch: ImportBatch, value: object) -> None:
    for place, entry in enumerate(_entries(batch, value), 1):
        sort = _sort_of(entry)
        if sort == "character" and isinstance(entry, dict):
            _character(batch, entry)
        elif sort == "vehicle":
            _vehicle(batch, keyed(entry))
        elif not sort:
            batch.unclear.append(f"Entry {place} is no named character, weapon or vehicle: {words(entry)}")


def _entries(batch: ImportBatch, value: object) -> list[object]:
    if isinstance(value, dict) and not _sort_of(value):
        value = [entry for each in value.values() if isinstance(each, list) for entry in each]
    found = value if isinstance(value, list) else [value]
    batch.expect(len(found))
    if not any(map(_sort_of, found)):
        raise Refusal("It holds no characters, weapons or vehicles of Star Wars Adversaries or Rimward.")
    batch.need_game(GameKey.NARRATIVE)
    return found


def _sort_of(entry: object) -> str:
    given = keyed(entry)
    if not words(given.get("name")):
        return ""
    if "silhouette" in keyed(given.get("characteristics")) and "brawn" not in keyed(given["characteristics"]):
        return "vehicle"
    if any(isinstance(given.get(key), dict) for key in ("characteristics", "derived")):
        return "character"
    return "weapon" if given.keys() & {"damage", "plusdamage"} or given.keys() >= {"skill", "range"} else ""


def _source_key(sort: str, given: dict[str, object]) -> str:
    return f"swa:{sort}:" + " ".join(folded(words(given.get("id")) or words(given["name"])).split())


def _character(batch: ImportBatch, entry: dict[str, object]) -> None:
    given = keyed(entry)
    draft = CharacterDraft.new(batch, words(given["name"]), _source_key("character", given))
    # In a fixed order, so that "3 Frag grenades" in the gear finds the weapon already there.
    for label in sorted(entry, key=lambda each: (bare(each) in ("gear", "tags"), bare(each))):
        if bare(label) not in ("name", "type", "id"):
            labels.read_value(draft, label, entry[label])
    skills = given.get("skills")
    grouped = bool(skills) and isinstance(skills, list)
    draft.kind(words(given.get("type")), Kind.MINION if grouped else labels.likely_kind(draft))
    batch.imported.append(Imported(draft.finish(), by_name=True))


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
    used = ("name", "id", "fullname", "characteristics", "derived", "weapons", "info")
    about = {label: value for label, value in given.items() if label not in used}
    about |= keyed(given.get("info")) or {"info": given.get("info")}
    notes = [f"{label.capitalize()}: {stat_block.prose(v)}" for label, v in sorted(about.items()) if words(v)]
    mounts = [_mount(batch, each, unclear) for each in entries(given.get("weapons"))]
    vehicle = replace(vehicle, defence=defence, mounts=numbered(key, mounts), notes=lines(notes))
    batch.add_vehicle(replace(vehicle, **numbers), unclear, by_name=True)  # type: ignore[arg-type]


def _mount(batch: ImportBatch, entry: object, unclear: list[str]) -> Mount:
    given = keyed(entry) or {"name": entry}
    name = words(given.get("name")) or "Weapon"
    item = stat_block.weapon_item(batch, {"skill": "Gunnery"} | given | {"name": name}, unclear)
    if not isinstance(entry, dict):
        listed = batch.known.get(item.source_key)
        if isinstance(listed, type(item)):
            item = listed
        else:
            unclear.append(f"No stats for {name}; import a weapon list with this file")
    return Mount(name, item.weapon or Weapon(), text=item.text)
