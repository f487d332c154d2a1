"""OggDude's characters and adversaries. Companions nest the same tags, so every path starts at the root."""

import base64
import re
from datetime import date
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.labels import likely_kind
from rimward.exchange.importers.loose import bare, lines, numbered, whole
from rimward.exchange.importers.oggdude_cells import read_cells
from rimward.exchange.importers.oggdude_fields import (
    code,
    codes,
    dealt_with,
    flag,
    kept,
    number,
    prose,
    source_key,
    source_line,
    text,
    unread,
)
from rimward.exchange.importers.oggdude_items import read_items
from rimward.exchange.importers.oggdude_powers import read_powers
from rimward.exchange.importers.oggdude_rules import ATTRIBUTES
from rimward.exchange.importers.oggdude_species import species_of, traits_of
from rimward.exchange.importers.oggdude_talents import read_talents
from rimward.exchange.importers.skill_names import CYBERNETICS, Match, names_in
from rimward.rules.bestiary.filing import as_stock
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind, ObligationOrDuty
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.weapon import UNARMED
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.creation.making import inborn_weapons
from rimward.rules.definitions.motives import Motive
from rimward.rules.definitions.origins import Career, Specialization, names_a_droid
from rimward.rules.definitions.stock import stock_careers
from rimward.rules.limits import stable_id
from rimward.rules.rulebook import Skill
from rimward.rules.text import MAX_NAME, shortened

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
_OF_GEAR = ("itemranks", "attachranks", "cyberranks", "defweaponranks", "defweaponattachranks")
_LONGEST_UNREAD = 2000
_USUAL_MORALITY = 50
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
    for tag, stat in ATTRIBUTES.items():
        if (attribute := root.find(f"attributes/{tag}")) is not None:
            draft.total(stat, _ranks(draft, attribute))
    if root.tag == "adversary":
        listed = root.findall("skills/charskill")
        unranked = listed and not any(whole(each.text) for each in root.findall("skills/charskill/rank/*"))
        draft.kind(
            text(root, "type"), Kind.MINION if unranked and len(listed) < _ALL_SKILLS else likely_kind(draft)
        )
    _skills(draft, root)
    traits = traits_of(batch, root)
    read_talents(draft, root, traits)
    weapons = inborn_weapons(draft.who.id, traits)
    innate = [each for trait in traits for each in trait.weapons if each.key != UNARMED]
    read_items(
        draft, root, innate + read_powers(draft, root), next((e for e in weapons if e.key == UNARMED), None)
    )
    for read in (_less_lent_ranks, _background, read_cells, _obligations_and_duties, _morality, _experience):
        read(draft, root)
    portrait = _portrait(draft, root)
    draft.unclear += [f"{field}: {shortened(values, _LONGEST_UNREAD)}" for field, values in unread(root)]
    batch.imported.append(Imported(as_stock(draft.finish()), portrait, by_name=not code(root)))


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


def _less_lent_ranks(draft: CharacterDraft, root: Element) -> None:
    """Takes the ranks that gear lends out of the skills, where the file has added them in."""
    for each in root.findall("skills/charskill"):
        key = _skill_key(draft.batch, code(each)) if code(each) else ""
        of_gear = sum(whole(part.text) or 0 for part in each.findall("rank/*") if part.tag in _OF_GEAR)
        if (lent := min(of_gear, totals.lent_ranks(draft.who, key), draft.who.ranks.get(key, 0))) > 0:
            ranks = draft.who.ranks | {key: draft.who.ranks[key] - lent}
            draft.set(ranks={skill: rank for skill, rank in ranks.items() if rank})


def _skill_key(batch: ImportBatch, key: str) -> str:
    if key in batch.book.skill:
        return key
    entry = kept(batch, "skill", key)
    name = text(entry, "name") or (CYBERNETICS.name if key == CYBERNETICS.key else key.capitalize())
    if same := next((each for each in batch.book.skills if bare(each.name) == bare(name)), None):
        return same.key
    characteristic = code(entry, "charkey") or CYBERNETICS.characteristic
    batch.add_skill(Skill(key, name[:MAX_NAME], characteristic))
    return key


def _career(batch: ImportBatch, key: str) -> Career | None:
    return batch.find(Career, source_key("career", key)) or stock_careers().get(key) if key else None


def _motive_name(batch: ImportBatch, sort: str, key: str) -> str:
    known = batch.find(Motive, source_key(sort, key))
    return known.name if known else key.capitalize()


def _motive(batch: ImportBatch, entry: Element) -> str:
    key, specific = code(entry, "motivekey"), code(entry, "specmotivekey")
    known, name = batch.find(Motive, source_key("specificmotivation", specific)), text(entry, "name") or key
    return known.name if known else lines([name, specific], ": ")


def _background(draft: CharacterDraft, root: Element) -> None:
    batch, species, career = draft.batch, code(root, "species/specieskey"), code(root, "career/careerkey")
    motives = [
        lines([_motive(batch, each), text(each, "notes")], ": ")
        for each in root.findall("motivations/charmotivation")
    ]
    for pair in root.findall("morality/moralitypairs/moralitypair"):
        motives += [
            f"{side.capitalize()}: {_motive_name(batch, 'morality', code(pair, side + 'key'))}"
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
        named = (each.name for each in traits_of(batch, root) if each.id == key)
        origins.append(f"Sub-species: {next(named, key)}")
    gifts = codes(root, "grants/freespecs/key") if flag(root, "grants/usegrants") else ()
    specializations = [
        Specialization(text(each, "name") or code(each), code(each), code(each) in gifts)
        for each in root.findall("specializations/charspecialization")
    ]
    kind, calling = species_of(batch, root), _career(batch, career)
    species_name = kind.name if kind else species.capitalize()
    draft.set(
        species=species_name,
        species_key=species,
        is_droid=names_a_droid(species) or bool(kind and kind.is_droid),
        career=calling.name if calling else career.capitalize(),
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


def _morality(draft: CharacterDraft, root: Element) -> None:
    """Sets Morality for one who tracks it. The generator writes a value for everybody."""
    value, key = draft.number("Morality", text(root, "morality/moralityvalue"), 0, 100), draft.who.career_key
    signs = [
        value not in (0, _USUAL_MORALITY),
        root.find("morality/moralitypairs/moralitypair") is not None,
        number(root, "morality/modifiedmorality"),
        text(root, "morality/options/option").lower() not in ("", "none"),
        (career := _career(draft.batch, key)) and career.uses_force,
    ]
    dealt_with(*root.findall("morality/options"))
    draft.set(morality=value if any(signs) else None)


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
