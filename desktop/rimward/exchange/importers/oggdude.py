"""OggDude's characters and adversaries. Companions nest the same tags, so every path starts at the root."""

import base64
import re
from collections import Counter
from dataclasses import replace
from datetime import date
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers import oggdude_data as data
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.labels import likely_kind
from rimward.exchange.importers.loose import bare, lines, numbered, stable_id, whole
from rimward.exchange.importers.oggdude_data import code, flag, number, prose, source_key, text
from rimward.exchange.importers.skill_names import CYBERNETICS, Match, names_in
from rimward.rules.characters.character import Kind, ObligationOrDuty
from rimward.rules.characters.grants import Grants
from rimward.rules.characters.item import Item, ItemKind, Quality, Weapon
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.definitions.origins import Specialization, names_a_droid
from rimward.rules.rulebook import Skill
from rimward.rules.text import MAX_NAME

_ITEMS = (
    ("weapon", "weapons/charweapon", "customweap"),
    ("armor", "armor/chararmor", "customarmor"),
    ("gear", "gear/chargear", "customgear"),
)
_UNARMED = Weapon("BRAWL", 0, True, 5, qualities=(Quality("Disorient", 1), Quality("Knockdown")))
_APPEARANCE = {tag: tag.capitalize() for tag in ("gender", "age", "height", "build", "hair", "eyes")} | {
    "otherfeatures": "Features",
    "playername": "Player",
}
_LEFT_AS_TEXT = {
    "Vehicle": "vehicles/charvehicle",
    "Companion": "npcs/adversary",
    "Schematic": "schematics/charschematic",
}
_PICTURES = (b"\x89PNG", b"\xff\xd8", b"BM", b"GIF8")


def read_character(batch: ImportBatch, root: Element) -> None:
    if root.find("characteristics/charcharacteristic") is None:
        raise Refusal("It is not one of OggDude's characters: it has no characteristics.")
    name = text(root, "description/charname") or text(root, "name") or "Unnamed character"
    draft = CharacterDraft.new(batch, name, source_key(root.tag, code(root) or name.upper()))
    for each in root.findall("characteristics/charcharacteristic"):
        if key := names_in(batch.book).characteristic(code(each)):
            draft.score(key, _ranks(draft, each.find("rank")))
        else:
            draft.unclear.append(f"Characteristic {code(each)}: {_ranks(draft, each.find('rank'))}")
    for tag, stat in data.ATTRIBUTES.items():
        if (attribute := root.find(f"attributes/{tag}")) is not None:
            draft.total(stat, _ranks(draft, attribute))
    if root.tag == "adversary":
        draft.kind(text(root, "type"), likely_kind(draft))
    for read in (_skills, _talents, _powers, _items, _background, _obligations_and_duties, _experience):
        read(draft, root)
    portrait = _portrait(draft, root)
    batch.imported.append(Imported(draft.finish(), portrait, by_name=not code(root)))


def _ranks(draft: CharacterDraft, parts: Element | None) -> int:
    """Adds up the parts of a rating, as the file stores no total. Non-career ranks only mark a price."""
    total = 0
    for part in [] if parts is None else parts:
        if part.tag.endswith("ranks") and part.tag != "noncareerranks":
            amount = draft.number(
                part.tag.removesuffix("ranks").capitalize() + " ranks", part.text, -(10**7), 10**7
            )
            total += -(amount or 0) if part.tag == "injuryranks" else amount or 0
    return total


def _skills(draft: CharacterDraft, root: Element) -> None:
    for each in root.findall("skills/charskill"):
        given, career = code(each), flag(each, "iscareer")
        rank = draft.number(given, max(_ranks(draft, each.find("rank")), 0), 0, MAX_RATING) or 0
        linked = names_in(draft.batch.book).characteristic(code(each, "charkeyoverride"))
        if not given or not (rank or career or linked):
            continue
        key = _skill_key(draft.batch, given)
        minion = draft.who.kind is Kind.MINION
        draft.rank(Match(key, linked or ""), max(rank, career) if minion else rank)
        if career and not minion and key not in draft.who.career_skills:
            draft.set(career_skills=(*draft.who.career_skills, key))
    draft.set(ranks={key: rank for key, rank in draft.who.ranks.items() if rank})


def _skill_key(batch: ImportBatch, key: str) -> str:
    if key in batch.book.skill:
        return key
    name = batch.names.get(("skill", key)) or (
        CYBERNETICS.name if key == CYBERNETICS.key else key.capitalize()
    )
    if same := next((each for each in batch.book.skills if bare(each.name) == bare(name)), None):
        return same.key
    characteristic = batch.names.get(("skill characteristic", key)) or CYBERNETICS.characteristic
    batch.add_skill(Skill(key, name[:MAX_NAME], characteristic))
    return key


def _owned(parent: Element, path: str) -> list[Element]:
    return [each for each in parent.findall(path) if flag(each, "purchased")]


def _talents(draft: CharacterDraft, root: Element) -> None:
    ranks = Counter(map(code, _owned(root, "specializations/charspecialization/talents/chartalent")))
    for each in (*root.findall("talents/chartalent"), *root.findall("species/speciestalents/chartalent")):
        ranks[code(each)] += max(number(each, "ranks"), 1)
    del ranks[""]
    talents, missing = [], []
    for key, count in ranks.items():
        talent = draft.batch.known.get(source := source_key("talent", key))
        if not isinstance(talent, Talent):
            if stat := data.COMBAT_TALENTS.get(key):
                talent = Talent(stat.label, grants=Grants(stats={stat: 1}), source_key=source, key=key)
            else:
                talent = Talent(key, source_key=source, key=key)
                missing.append(key)
        talents.append(replace(talent, ranks=count))
    for each in root.findall("abilities/*"):
        name = text(each, "name") or code(each) or "Ability"
        talents.append(Talent(name, text=prose(each, "description"), is_ability=True))
    for each in root.findall("sigabilities/charsigability"):
        if nodes := _owned(each, "sigabilitynodes/charsigabilitynode"):
            name = text(each, "name") or code(each) or "Signature ability"
            talents.append(Talent(name, text=f"Bought: {', '.join(map(code, nodes))}", is_ability=True))
    draft.set(talents=tuple(talents))
    if missing:
        draft.unclear.append(
            f"Talents known only by key; import Talents.xml with this file: {', '.join(missing)}"
        )


def _powers(draft: CharacterDraft, root: Element) -> None:
    powers = []
    for each in root.findall("forcepowers/charforcepower"):
        key = code(each)
        bought = [code(cell) for cell in _owned(each, "forceabilities/charforceability")]
        if bought or root.tag == "adversary":
            counts = Counter(_upgrade_name(cell, key) for cell in bought if cell and "BASIC" not in cell)
            upgrades = numbered(draft.who.id + key, (Upgrade(name, ranks=n) for name, n in counts.items()))
            name = text(each, "name") or key or "Force power"
            powers.append(ForcePower(name, upgrades=upgrades, source_key=source_key("power", key), key=key))
    draft.set(powers=tuple(powers))


def _upgrade_name(cell: str, power: str) -> str:
    """The name for a Force upgrade's key: `MOVERANGE` is Range, and `ENHANCECONT2` is Control."""
    kinds = {"CONT": "Control", "RANGE": "Range", "MAG": "Magnitude", "STR": "Strength", "DUR": "Duration"}
    kinds["MASTER"] = "Mastery"
    return next((name for part, name in kinds.items() if part in cell.removeprefix(power)), cell)


def _items(draft: CharacterDraft, root: Element) -> None:
    items, missing = [], []
    for sort, path, custom_tag in _ITEMS:
        for each in root.findall(path):
            key, custom = code(each, "itemkey"), each.find(custom_tag)
            item = draft.batch.known.get(source := source_key(sort, key or code(each)))
            if custom is not None and len(custom):
                item = data.item(draft.batch, custom, sort)
            elif not key and code(each) == "UNARMED":
                item = Item("Unarmed", ItemKind.WEAPON, weapon=_UNARMED)
            elif not isinstance(item, Item):
                item = data.defined(Item(key or sort.capitalize(), data.KINDS[sort]), sort, key)
                missing.append(item.name)
            worn = flag(each, "equipped") or flag(each, "innate") or root.tag == "adversary"
            carried = worn or flag(each, "held")
            count = whole(text(each, "count"))
            item = replace(
                _attached(item, each),
                name=text(each, "rename") or item.name,
                count=count or 1,
                carried=carried,
                equipped=carried if sort == "weapon" else worn,
                source_key=source,
            )
            items.append(item)
    draft.set(
        items=tuple(items), credits=draft.number("Credits", text(root, "credits"), -(10**9), 10**9) or 0
    )
    if missing:
        files = "Weapons.xml, Armor.xml and Gear.xml"
        draft.unclear.append(f"Items known only by key; import {files} with this file: {', '.join(missing)}")


def _attached(item: Item, entry: Element) -> Item:
    weapon, notes = item.weapon, [item.text, prose(entry, "notes")]
    for attachment in entry.findall("purchasedattachments/charitemattachment"):
        notes.append(f"Attachment: {code(attachment, 'attachkey')}")
        for mod in attachment.findall("allmods/mod"):
            if changed := weapon and data.modified(weapon, mod):
                weapon = changed
            else:
                notes.append(
                    prose(mod, "miscdesc") or f"Modification: {code(mod)} {text(mod, 'count')}".strip()
                )
    return replace(item, weapon=weapon, text=lines(notes))


def _stock_name(kind: Defined, key: str) -> str:
    return str(rows(kind).get(key, {}).get("name", key.capitalize()))


def _background(draft: CharacterDraft, root: Element) -> None:
    names, species, career = (
        draft.batch.names,
        code(root, "species/specieskey"),
        code(root, "career/careerkey"),
    )
    motives = [
        lines([text(each, "name"), code(each, "specmotivekey"), text(each, "notes")], ": ")
        for each in root.findall("motivations/charmotivation")
    ]
    for pair in root.findall("morality/moralitypairs/moralitypair"):
        motives += [
            f"{side.capitalize()}: {code(pair, side + 'key').capitalize()}"
            for side in ("strength", "weakness")
        ]
    looks = [
        f"{label}: {value}"
        for tag, label in _APPEARANCE.items()
        if (value := text(root, f"description/{tag}"))
    ]
    origins = [
        f"{tag.capitalize()}: {key}"
        for tag in ("class", "hook", "attitude")
        if (key := code(root, f"{tag}/{tag}key"))
    ]
    specializations = [
        Specialization(text(each, "name") or code(each), code(each))
        for each in root.findall("specializations/charspecialization")
    ]
    species_name = names.get(("species", species)) or _stock_name(Defined.SPECIES, species)
    draft.set(
        species=species_name,
        species_key=species,
        is_droid=names_a_droid(species) or names_a_droid(species_name),
        career=names.get(("career", career)) or _stock_name(Defined.CAREERS, career),
        career_key=career,
        specializations=tuple({each.key: each for each in specializations if each.name}.values()),
        motivation=lines(motives),
        story=text(root, "story") or prose(root, "description"),
        notes=lines([*looks, *origins, text(root, "notes")]),
    )
    for label, path in _LEFT_AS_TEXT.items():
        for each in root.findall(path):
            tags = ("rename", "name", "reftemplate/name", "itemkey", "key")
            draft.unclear.append(
                f"{label}: {next(filter(None, (text(each, tag) for tag in tags)), 'unnamed')}"
            )


def _obligations_and_duties(draft: CharacterDraft, root: Element) -> None:
    for field, path in (("obligations", "obligations/charobligation"), ("duties", "duties/charduty")):
        entries = [
            ObligationOrDuty(text(each, "name") or "Unnamed", number(each, "size"), text(each, "notes"))
            for each in root.findall(path)
        ]
        draft.set(**{field: numbered(draft.who.id + field, entries)})
    draft.set(morality=draft.number("Morality", text(root, "morality/moralityvalue"), 0, 100))


def _experience(draft: CharacterDraft, root: Element) -> None:
    day = re.match(r"\d{4}-\d\d-\d\d", text(root, "lastchanged"))
    try:
        on = date.fromisoformat(day[0]) if day else draft.batch.today
    except ValueError:
        on = draft.batch.today
    amounts = {
        "earned": _ranks(draft, root.find("experience/experienceranks")),
        "spent": -number(root, "experience/usedexperience"),
    }
    ledger = (
        LedgerEntry(on, xp, f"{word.capitalize()} in OggDude's generator", id=stable_id(draft.who.id, word))
        for word, xp in amounts.items()
        if xp
    )
    draft.set(ledger=tuple(ledger))


def _portrait(draft: CharacterDraft, root: Element) -> bytes | None:
    if not (written := text(root, "portrait")):
        return None
    try:
        image = base64.b64decode(written)
    except ValueError:
        image = b""
    if image.startswith(_PICTURES):
        return image
    draft.unclear.append("The portrait, which is not a picture")
    return None
