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
from rimward.exchange.importers.oggdude_data import source_key
from rimward.exchange.importers.oggdude_fields import (
    code,
    dealt_with,
    flag,
    number,
    prose,
    source_line,
    text,
    texts,
    unread,
)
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
from rimward.rules.text import MAX_NAME, shortened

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
# A file that lists this many skills lists them all, whether they are had or not.
_ALL_SKILLS = 25
_LONGEST_UNREAD = 2000
_PICTURES = (b"\x89PNG", b"\xff\xd8", b"BM", b"GIF8")


def read_character(batch: ImportBatch, root: Element) -> None:
    if root.find("characteristics/charcharacteristic") is None:
        raise Refusal("It is not one of OggDude's characters: it has no characteristics.")
    own_name = text(root, "name")
    name = text(root, "description/charname") or own_name or "Unnamed character"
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
        listed = root.findall("skills/charskill")
        unranked = listed and not any(whole(each.text) for each in root.findall("skills/charskill/rank/*"))
        draft.kind(
            text(root, "type"), Kind.MINION if unranked and len(listed) < _ALL_SKILLS else likely_kind(draft)
        )
    for read in (_skills, _talents, _powers, _items, _background, _obligations_and_duties, _experience):
        read(draft, root)
    portrait = _portrait(draft, root)
    draft.unclear += [f"{field}: {shortened(values, _LONGEST_UNREAD)}" for field, values in unread(root)]
    batch.imported.append(Imported(draft.finish(), portrait, by_name=not code(root)))


def _ranks(draft: CharacterDraft, parts: Element | None) -> int:
    """Adds up the parts of a rating, as the file stores no total. Non-career ranks only mark a price."""
    total = 0
    for part in [] if parts is None else parts:
        if part.tag.endswith("ranks") and part.tag != "noncareerranks":
            amount = draft.number(
                part.tag.removesuffix("ranks").capitalize() + " ranks", text(part, "."), -(10**7), 10**7
            )
            total += -(amount or 0) if part.tag == "injuryranks" else amount or 0
    return total


def _skills(draft: CharacterDraft, root: Element) -> None:
    listed, minion = root.findall("skills/charskill"), draft.who.kind is Kind.MINION
    for each in listed:
        # A minion's group skills are just listed, unless all skills are.
        given, career = code(each), flag(each, "iscareer") or (minion and len(listed) < _ALL_SKILLS)
        rank = draft.number(given, max(_ranks(draft, each.find("rank")), 0), 0, MAX_RATING) or 0
        linked = names_in(draft.batch.book).characteristic(code(each, "charkeyoverride"))
        if not given or not (rank or career or linked):
            continue
        key = _skill_key(draft.batch, given)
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
    """The cells of a tree that were bought. The file lists the others too."""
    cells = parent.findall(path)
    for each in cells:
        if not flag(each, "purchased"):
            dealt_with(each)
    return [each for each in cells if flag(each, "purchased")]


def _choices(draft: CharacterDraft, cell: Element) -> list[str]:
    """The names of the skills and characteristics that were chosen with a talent. The ranks include them."""
    keys = texts(cell, "selectedskills/key") + texts(cell, "careerskills/key")
    for each in cell.findall("bonuschars/bonuschar"):
        keys += [code(each, "charkey")] * min(max(number(each, "bonus"), 1), MAX_RATING)
    book = draft.batch.book
    return [
        found.name if (found := book.skill.get(key) or book.characteristic.get(key)) else key for key in keys
    ]


def _name_or_key(entry: Element) -> str:
    key = code(entry)
    return text(entry, "name") or key


def _talents(draft: CharacterDraft, root: Element) -> None:
    bought = _owned(root, "specializations/charspecialization/talents/chartalent")
    given = [*root.findall("talents/chartalent"), *root.findall("species/speciestalents/chartalent")]
    ranks: Counter[str] = Counter()
    chosen: dict[str, list[str]] = {}
    for each in (*bought, *given):
        # A free cell is an unranked talent that is had from elsewhere. One outside a tree is always had.
        ranks[code(each)] += 0 if flag(each, "free") else max(number(each, "ranks"), 1)
        flag(each, "purchased")
        chosen.setdefault(code(each), []).extend(_choices(draft, each))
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
        choices = f"Chosen: {', '.join(chosen[key])}" if chosen[key] else ""
        talents.append(replace(talent, ranks=max(count, 1), text=lines([talent.text, choices])))
    for each in root.findall("abilities/*"):
        name = _name_or_key(each) or "Ability"
        talents.append(Talent(name, text=prose(each, "description"), is_ability=True))
    for each in root.findall("sigabilities/charsigability"):
        if nodes := _owned(each, "sigabilitynodes/charsigabilitynode"):
            name = _name_or_key(each) or "Signature ability"
            talents.append(Talent(name, text=f"Bought: {', '.join(map(code, nodes))}", is_ability=True))
        else:
            dealt_with(each)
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
        else:
            dealt_with(each)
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
            key, own_key, custom = code(each, "itemkey"), code(each), each.find(custom_tag)
            item = draft.batch.known.get(source := source_key(sort, key or own_key))
            if custom is not None and len(custom):
                item = _crafted(draft, custom, sort)
            elif not key and own_key == "UNARMED":
                item = Item("Unarmed", ItemKind.WEAPON, weapon=_UNARMED)
            elif not isinstance(item, Item):
                item = data.defined(Item(key or sort.capitalize(), data.KINDS[sort]), sort, key)
                missing.append(item.name)
            worn = any([flag(each, "equipped"), flag(each, "innate"), root.tag == "adversary"])
            carried = flag(each, "held") or worn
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


def _crafted(draft: CharacterDraft, entry: Element, sort: str) -> Item:
    item = data.item(draft.batch, entry, sort)
    if rest := [f"{field} {values}" for field, values in unread(entry)]:
        draft.unclear.append(f"{item.name}: {'; '.join(rest)}")
    dealt_with(entry)
    return item


def _attached(item: Item, entry: Element) -> Item:
    weapon, notes = item.weapon, [item.text, prose(entry, "notes")]
    for attachment in entry.findall("purchasedattachments/charitemattachment"):
        notes.append(f"Attachment: {code(attachment, 'attachkey')}")
        for mod in attachment.findall("allmods/mod"):
            if changed := weapon and data.modified(weapon, mod):
                weapon = changed
            else:
                keyed = f"Modification: {code(mod)} {text(mod, 'count')}".strip()
                notes.append(prose(mod, "miscdesc") or keyed)
    return replace(item, weapon=weapon, text=lines(notes))


def _stock_name(kind: Defined, key: str) -> str:
    return str(rows(kind).get(key, {}).get("name", key.capitalize()))


def _motive(entry: Element) -> str:
    key = code(entry, "motivekey")
    return text(entry, "name") or key


def _background(draft: CharacterDraft, root: Element) -> None:
    names, species, career = (
        draft.batch.names,
        code(root, "species/specieskey"),
        code(root, "career/careerkey"),
    )
    motives = [
        lines([_motive(each), code(each, "specmotivekey"), text(each, "notes")], ": ")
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
    if key := code(root, "species/subspecieskey"):
        origins.append(f"Sub-species: {key}")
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
        story=lines([text(root, "story"), prose(root, "description")], "\n\n"),
        notes=lines([*looks, *origins, text(root, "notes"), source_line(root)]),
    )
    for label, path in _LEFT_AS_TEXT.items():
        for each in root.findall(path):
            tags = ("rename", "name", "reftemplate/name", "itemkey", "key")
            draft.unclear.append(
                f"{label}: {next(filter(None, (text(each, tag) for tag in tags)), 'unnamed')}"
            )
            dealt_with(each)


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
