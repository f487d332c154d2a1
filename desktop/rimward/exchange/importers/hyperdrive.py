"""Hyperdrive's characters. It has OggDude's keys and fields, so its JSON is read as that program's XML."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers import oggdude_data
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.hyperdrive_fields import Fields, as_element, bought_cells, item_as_held
from rimward.exchange.importers.loose import bare, lines, whole, words
from rimward.exchange.importers.oggdude import read_character
from rimward.exchange.importers.oggdude_fields import source_key
from rimward.exchange.importers.skill_names import names_in
from rimward.rules.characters.advancement import HIGHEST_RANK_AT_CREATION
from rimward.rules.characters.character import Character, with_import_notes
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Item
from rimward.rules.definitions.species import Species
from rimward.rules.games import GameKey
from rimward.rules.trees.tree import Tree

_ITEMS = {"Weapons": ("weapon", "Weapons"), "Armor": ("armor", "Armors"), "Gear": ("gear", "Gears")}
_XP_BONUSES = {"XP5": 5, "XP10": 10, "XPC": 5}
# What a file may hold that no sheet has a place for.
_LEFT_AS_TEXT = ("SignatureAbilities", "Vehicles", "Mentor", "Holocron", "Ally", "Modifiers")


def is_hyperdrive(value: object) -> bool:
    return isinstance(value, dict) and value.keys() >= {"Characteristics", "Specializations", "CareerRanks"}


def read_hyperdrive(batch: ImportBatch, value: object, file: str) -> None:
    """The definitions that the file carries serve this character, where no data set has them."""
    batch.need_game(GameKey.NARRATIVE)
    given = Fields(value)
    own = ImportBatch(batch.book, batch.today, dict(batch.known), dict(batch.definitions))
    carried = _read_definitions(own, given)
    name = given.text("Name") or PurePosixPath(file.partition(" in ")[0]).stem
    part = own.part()
    read_character(part, as_element("Character", _character(part, given, name)))
    (imported,) = part.imported
    who = _as_stated(imported.value, carried)
    unclear = [f"{field}: {said}" for field in _LEFT_AS_TEXT if (said := _told(given, field))]
    batch.note(who.name, unclear)
    batch.imported.append(replace(imported, value=with_import_notes(who, lines(unclear))))
    batch.book, batch.missed = part.book, part.missed | carried
    batch.unclear += part.unclear
    batch.remarks += part.remarks


def _told(given: Fields, field: str) -> str:
    named = (each.text("Name") or words(each.value)[:200] for each in given.each(field))
    return lines(named, ", ") or given.text(field)


def _skills(batch: ImportBatch, names: list[str]) -> list[str]:
    found = (names_in(batch.book).skill(each) for each in names)
    return [each.key for each in found if each]


def _read_definitions(batch: ImportBatch, given: Fields) -> set[str]:
    """Reads those that the batch lacks, and gives their source keys."""
    items = [each for field in _ITEMS for each in given.each(field)]
    files = {
        "ItemDescriptors": given.each("UsedQualities"),
        "ForceAbilities": [each.one("data") for each in given.each("BoughtPowers")],
        "Talents": [each.one("data") for each in given.each("BoughtTalents")],
        "ItemAttachments": [part for each in items for part in each.each("Attachments")],
        **{root: [e.without_attachments() for e in given.each(f)] for f, (_, root) in _ITEMS.items()},
        **{root: given.each(root) for root in ("Career", "Species")},
        "Specialization": given.each("Specializations"),
    }
    carried = set()
    for root, entries in files.items():
        sort = oggdude_data.sort_of(root.lower())
        for entry in entries:
            key = entry.text("Key").upper()
            if (
                key in ("", "UNARMED")
                or source_key(sort, key) in batch.known
                or f"{sort} {key}" in batch.definitions
            ):
                continue
            element = as_element(
                sort, entry.value | {"CareerSkills": _skills(batch, entry.texts("CareerSkills"))}
            )
            holder, part = Element(root.lower()), batch.part()
            holder.append(element)
            oggdude_data.read_data(part, element if sort == root.lower() else holder)
            batch.absorb(part)
            carried.add(source_key(sort, key))
    return carried


def _character(batch: ImportBatch, given: Fields, name: str) -> dict[str, Any]:
    """The character in the shape of OggDude's files."""
    scores, morality = given.one("Characteristics"), given.one("Morality")
    if not scores.value:
        raise Refusal("It is not one of Hyperdrive's characters: it has no characteristics.")
    stated = {
        "WoundThreshold": given.text("Wounds"),
        "StrainThreshold": given.text("Strain"),
        "SoakValue": given.text("Soak"),
        "DefenseMelee": given.one("Defense").text("Melee"),
        "DefenseRanged": given.one("Defense").text("Ranged"),
        "ForceRating": given.text("ForceRating"),
    }
    species, background = given.one("Species"), given.one("Background")
    told = (
        f"{field}: {said}"
        for field in ("Culture", "Force", "Adventure")
        if (said := background.one(field).text("Name"))
    )
    pairs = [
        {f"{side}Key": each.one(side).text("Name") for side in ("Strength", "Weakness")}
        for each in morality.each("StrengthWeakness")
    ]
    return {
        "Description": {"CharName": name},
        "Story": background.text("Text"),
        "Notes": lines([*told, given.text("Notes")]),
        "Characteristics": {
            "CharCharacteristic": [
                {"Key": key, "Rank": {"PurchasedRanks": n}} for key, n in scores.value.items()
            ]
        },
        "Attributes": {tag: {"PurchasedRanks": n} for tag, n in stated.items() if n},
        "Species": {
            "SpeciesKey": species.text("Key"),
            "SelectedOptions": {
                "CharOption": [
                    {"ChoiceKey": e.text("Key"), "OptionKey": e.text("Selected")}
                    for e in species.each("OptionChoices")
                ]
            },
        },
        "Career": {"CareerKey": given.one("Career").text("Key")},
        "Skills": {"CharSkill": list(_ranks(batch, given))},
        "Specializations": {
            "CharSpecialization": [
                _specialization(batch, given, each) for each in given.each("Specializations")
            ]
        },
        "ForcePowers": {
            "CharForcePower": [_power(batch, given, key) for key in given.one("ForcePowers").value]
        },
        **{
            field: {f"Char{sort}": [item_as_held(each) for each in given.each(field)]}
            for field, (sort, _) in _ITEMS.items()
        },
        "Credits": given.text("Credits"),
        **{
            field: {
                tag: [
                    {"Name": e.text("Name"), "Size": e.text("Total"), "Notes": e.text("Text")}
                    for e in given.each(field)
                    if e.flag("Toggle")
                ]
            }
            for field, tag in (("Obligations", "CharObligation"), ("Duties", "CharDuty"))
        },
        "Morality": {"MoralityValue": morality.text("Score"), "MoralityPairs": {"MoralityPair": pairs}}
        if morality.flag("Toggle")
        else {},
        "Motivations": {
            "CharMotivation": [
                {
                    "Name": lines(
                        [e.one("Motivation").text("Name"), e.one("SpecificMotivation").text("Name")], ": "
                    ),
                    "Notes": e.text("Text"),
                }
                for e in given.each("Motivations")
            ]
        },
        "Experience": _experience(given),
    }


def _ranks(batch: ImportBatch, given: Fields) -> Iterator[dict[str, Any]]:
    """A skill's `value` has only the ranks that were bought. The free ones are listed apart."""
    species = given.one("Species")
    known = batch.find(Species, source_key("species", species.text("Key").upper()))
    chosen = [f"{e.text('Key')} {e.text('Selected')}".upper() for e in species.each("OptionChoices")]
    free = [key for each in (known.traits_with(chosen) if known else ()) for key in each.ranks]
    free += _skills(
        batch, [*species.texts("SelectedSkills"), *given.texts("CareerRanks"), *given.texts("SpecRanks")]
    )
    listed = [given.one("Career"), *given.each("Specializations")]
    selected = given.one("SelectedCareerSkills")
    names = [name for each in listed for name in each.texts("CareerSkills")]
    names += [*given.texts("ExtraCareerSkills"), *(n for key in selected.value for n in selected.texts(key))]
    careers = _skills(batch, names)
    for each in given.each("Skills"):
        key = each.text("Key").upper()
        ranks = {
            "CareerRanks": min(free.count(key), HIGHEST_RANK_AT_CREATION),
            "PurchasedRanks": each.text("value"),
        }
        yield {"Key": key, "isCareer": key in careers, "Rank": ranks}


def _specialization(batch: ImportBatch, given: Fields, entry: Fields) -> dict[str, Any]:
    key, dedications = entry.text("Key"), given.one("Dedications")
    raised = [name for name in dedications.value if key in dedications.texts(name)]
    bonus = [{"CharKey": names_in(batch.book).characteristic(each), "Bonus": 1} for each in raised[:1]]
    owned = set(bought_cells(entry.value.get("BoughtTalents")))
    cells = [
        {"Key": talent, "Row": row, "Col": column, "Purchased": (row, column) in owned}
        | ({"BonusChars": {"BonusChar": bonus}} if talent == "DEDI" else {})
        for row, line in enumerate(entry.each("TalentRows"))
        for column, talent in enumerate(line.texts("Talents"))
    ]
    return {"Key": key, "Name": entry.text("Name"), "Talents": {"CharTalent": cells}}


def _power(batch: ImportBatch, given: Fields, key: str) -> dict[str, Any]:
    """A row lists its cells and not its columns, and only a data set says what each of them is."""
    mine = [
        e
        for e in given.each("BoughtPowers")
        if bare(e.one("data").text("Power")) == bare(key) or e.text("key").startswith(key)
    ]
    name = next((each.one("data").text("Power") for each in mine), "")
    if tree := batch.find(Tree, source_key("forcepower", key.upper())):
        rows = [[each for each in tree.cells if each.row == at] for at in range(tree.rows)]
        found = [
            e
            for row, at in bought_cells(given.one("ForcePowers").value[key])
            for line in rows[row : row + 1]
            for e in line[at : at + 1]
        ]
        cells = [{"Key": e.talent.key, "Row": e.row, "Col": e.column, "Purchased": True} for e in found]
        name = tree.name
    else:
        cells = [
            {"Key": e.text("key"), "Row": -1, "Purchased": True}
            for e in mine
            for _ in range(min(e.number("count"), 20))
        ]
    mentor = given.one("MentorBonuses").flag(key)
    return {"Key": key, "Name": name, "MentorDiscount": mentor, "ForceAbilities": {"CharForceAbility": cells}}


def _experience(given: Fields) -> dict[str, Any]:
    """The file has only what is left. What was earned is the starting XP, or more if the trees cost more."""
    species, left = given.one("Species"), given.number("XP")
    tracks = [
        each
        for field in ("Obligations", "Duties", "Morality")
        for each in given.each(field)
        if each.flag("Toggle")
    ]
    start = species.one("StartingAttrs").number("Experience") + species.number("StartingXPAdjust")
    start += sum(xp for each in tracks for field, xp in _XP_BONUSES.items() if each.flag(field))
    spent = given.number("UsedStartingXP")
    for each in given.each("Specializations"):
        spent += sum(5 * (row + 1) for row, _ in bought_cells(each.value.get("BoughtTalents")))
    powers = given.one("ForcePowers")
    spent += sum(
        whole(n) or 0 for key in powers.value for n in powers.one(key).one("PaidCosts").value.values()
    )
    earned = max(start, spent + left)
    return {"ExperienceRanks": {"PurchasedRanks": earned}, "UsedExperience": earned - left}


def _as_stated(who: object, carried: set[str]) -> Character:
    """The figures of a weapon that came with the file have its attachments in them already."""
    assert isinstance(who, Character)

    def bare_of_its_parts(item: Item) -> Item:
        own, whole_weapon = item.weapon, fitted(item).weapon
        if item.source_key not in carried or not (own and whole_weapon):
            return item
        damage = max(2 * own.damage - whole_weapon.damage, 0)
        return replace(
            item,
            weapon=replace(own, damage=damage, critical=max(2 * own.critical - whole_weapon.critical, 0)),
        )

    ledger = (replace(each, reason=f"{each.reason.split()[0]} in Hyperdrive") for each in who.ledger)
    return replace(who, items=tuple(map(bare_of_its_parts, who.items)), ledger=tuple(ledger))
