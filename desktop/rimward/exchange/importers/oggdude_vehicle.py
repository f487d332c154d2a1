"""OggDude's vehicles."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import lines, numbered, whole
from rimward.exchange.importers.oggdude_fields import (
    code,
    flag,
    number,
    prose,
    source_key,
    source_line,
    text,
    texts,
    unread,
)
from rimward.exchange.importers.oggdude_weapons import qualities, weapon_of, with_qualities
from rimward.exchange.importers.vehicle_words import arcs_in, is_planetary
from rimward.rules.characters.item import Item
from rimward.rules.characters.weapon import Weapon
from rimward.rules.vehicles.vehicle import Mount, Vehicle, Zone

_DETAILS = {
    "crew": "Crew",
    "singlepilot": "Single pilot",
    "starfighters": "Starfighters",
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
    "restricted": "Restricted",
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
        if (value := text(root, tag)).lower() not in ("", "0", "false", "none")
    ]
    kinds, attached = texts(root, "categories/category"), texts(root, "builtinattachments/key")
    details += [
        f"{label}: {', '.join(each)}"
        for label, each in (("Categories", kinds), ("Attachments", attached))
        if each
    ]
    mounts = [_mount(batch, each, unclear) for each in root.findall("vehicleweapons/vehicleweapon")]
    mounts += map(_built_in, root.findall("weaponmodifiers/weaponmodifier"))
    # The file leaves out whatever is false, so what nothing calls a starship is none.
    is_starship = flag(root, "starship")
    planetary = is_planetary(
        [*kinds, text(root, "type")], has_hyperdrive=number(root, "hyperdriveprimary") > 0, has_ceiling=True
    )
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
        massive=stated("massive"),
        planetary=bool(planetary) and not is_starship,
        mounts=numbered(key, mounts),
        notes=lines([prose(root, "description"), *_rules(root), *details, source_line(root)]),
        source_key=key,
    )
    unclear += [f"{field}: {values}" for field, values in unread(root)]
    batch.add_vehicle(vehicle, list(dict.fromkeys(unclear)), by_name=not code(root))


def _rules(entry: Element) -> list[str]:
    """The special rules of a vehicle or its weapon, as text."""
    rules = []
    for mod in entry.findall("basemods/mod"):
        key, count = code(mod), number(mod, "count") or 1
        rules += [f"Modification: {key} {count}" if key else "", prose(mod, "miscdesc")]
    return list(filter(None, rules))


def _mount(batch: ImportBatch, entry: Element, unclear: list[str]) -> Mount:
    key = code(entry) or "WEAPON"
    if not (listed := batch.find(Item, source_key("weapon", key))):
        listed = Item(key)
        unclear.append(f"No stats for {key}; import OggDude's Weapons.xml with this file")
    weapon = with_qualities(listed.weapon or Weapon("GUNN"), qualities(entry))
    details = _mounting(entry, number(entry, "count"))
    return Mount(listed.name, weapon, text=lines(details, "; "), arcs=arcs_in(_arcs(entry)))


def _built_in(entry: Element) -> Mount:
    """A weapon whose figures are in the vehicle's own file."""
    weapon = weapon_of(entry)
    place = entry.find("vehicleweaponproperties")
    place = Element("") if place is None else place
    details = _mounting(place, number(entry, "vehicleweaponcount"))
    scale = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text(entry, "scale").removeprefix("ws")).lower()
    details += [f"scale: {scale}" if scale else "", *_rules(entry)]
    weapon = replace(weapon, skill=weapon.skill or "GUNN", adds_brawn=False)
    name = text(entry, "unarmedname") or "Built-in weapon"
    return Mount(name, weapon, text=lines(details, "; "), arcs=arcs_in(_arcs(place)))


def _arcs(entry: Element) -> str:
    return ", ".join(each.tag for each in entry.findall("firingarcs/*") if flag(each, "."))


def _mounting(entry: Element, count: int) -> list[str]:
    return [
        f"{count} of them" if count > 1 else "",
        text(entry, "location").replace("Unspecified", ""),
        *(each for each in ("turret", "retractable") if flag(entry, each)),
        # Arcs that limit the gun are among its figures already.
        f"fires {arcs}" if (arcs := _arcs(entry)) and not arcs_in(arcs) else "",
    ]
