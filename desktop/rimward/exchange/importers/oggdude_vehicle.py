"""OggDude's vehicles."""

from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import lines, numbered, whole
from rimward.exchange.importers.oggdude_data import (
    code,
    flag,
    number,
    prose,
    qualities,
    source_key,
    text,
    with_qualities,
)
from rimward.rules.characters.item import Item, Weapon
from rimward.rules.vehicles.vehicle import Mount, Vehicle, Zone

_DETAILS = {
    "crew": "Crew",
    "passengers": "Passengers",
    "encumbrancecapacity": "Encumbrance",
    "consumables": "Consumables",
    "hyperdriveprimary": "Hyperdrive",
    "hyperdrivebackup": "Backup hyperdrive",
    "navicomputer": "Navicomputer",
    "sensorrangevalue": "Sensors",
    "maxaltitude": "Altitude",
    "hp": "Hard points",
    "price": "Price",
    "rarity": "Rarity",
}
# Only ships larger than this have port and starboard zones.
_TWO_ZONES_UP_TO = 4


def read_vehicle(batch: ImportBatch, root: Element) -> None:
    name = text(root, "name") or code(root)
    if not name or root.find("silhouette") is None:
        raise Refusal("It is not one of OggDude's vehicles: it lacks a name or a silhouette.")
    key = source_key("vehicle", code(root) or name.upper())
    unclear: list[str] = []

    def stated(tag: str) -> int:
        if text(root, tag) and whole(text(root, tag)) is None:
            unclear.append(f"{tag.capitalize()}: {text(root, tag)}")
        return number(root, tag)

    silhouette = stated("silhouette")
    details = [
        f"{label}: {'yes' if value.lower() == 'true' else value.removeprefix('sr')}"
        for tag, label in _DETAILS.items()
        if (value := text(root, tag)).lower() not in ("", "0", "false")
    ]
    vehicle = Vehicle(
        name,
        model=text(root, "type"),
        silhouette=silhouette,
        speed=stated("speed"),
        handling=stated("handling"),
        defence={
            zone: n
            for zone in Zone
            if (n := stated(f"def{zone}")) or zone in (Zone.FORE, Zone.AFT) or silhouette > _TWO_ZONES_UP_TO
        },
        armour=stated("armor"),
        hull_threshold=stated("hulltrauma"),
        strain_threshold=stated("systemstrain"),
        mounts=numbered(
            key, [_mount(batch, e, unclear) for e in root.findall("vehicleweapons/vehicleweapon")]
        ),
        notes=lines([prose(root, "description"), *details]),
        source_key=key,
    )
    batch.add_vehicle(vehicle, list(dict.fromkeys(unclear)), by_name=not code(root))


def _mount(batch: ImportBatch, entry: Element, unclear: list[str]) -> Mount:
    key = code(entry) or "WEAPON"
    listed = batch.known.get(source_key("weapon", key))
    if not isinstance(listed, Item):
        listed = Item(key)
        unclear.append(f"No stats for {key}; import OggDude's Weapons.xml with this file")
    arcs = [each.tag for each in entry.findall("firingarcs/*") if flag(each, ".")]
    details = [
        f"{count} of them" if (count := number(entry, "count")) > 1 else "",
        text(entry, "location").replace("Unspecified", ""),
        "turret" if flag(entry, "turret") else "",
        f"fires {', '.join(arcs)}" if arcs else "",
    ]
    weapon = with_qualities(listed.weapon or Weapon("GUNN"), qualities(entry))
    return Mount(listed.name, weapon, text=lines(details, "; "))
