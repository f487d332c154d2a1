"""Sheets, their talents and their items, from version 1 to 2."""

from collections import Counter
from contextlib import suppress
from typing import Any

from rimward.rules.characters.effect import effect_key
from rimward.rules.characters.item import usual_service
from rimward.rules.definitions.keys import Defined, key_of, own_key
from rimward.rules.definitions.origins import names_a_droid
from rimward.rules.definitions.talent_names import read_name
from rimward.upgrades.raw import TOTALS_BEFORE, Json, every_object, objects, text
from rimward.upgrades.to_2.rules import RANKED_TOTALS, convert_item_rules, convert_talent_rules, take_rules

_STATS = (
    *("wound_threshold", "strain_threshold", "soak", "melee_defence", "ranged_defence"),
    *("force_rating", "encumbrance_threshold", "adversary", "parry", "reflect"),
)


def convert_sheet(sheet: Json) -> None:
    # A sheet that cannot be added up cannot be read either, and its reader says why.
    with suppress(TypeError, AttributeError):
        sheet[TOTALS_BEFORE] = _totals(sheet)
    species, career = text(sheet, "species"), text(sheet, "career")
    sheet["species_key"] = species and key_of(Defined.SPECIES, species)
    sheet["is_droid"] = names_a_droid(species)
    sheet["career_key"] = career and key_of(Defined.CAREERS, career)
    if isinstance(names := sheet.get("specializations"), list):
        sheet["specializations"] = _specializations(names)
    for entry in objects(sheet.get("ledger")):
        if isinstance(bought := entry.get("purchase"), dict) and bought.get("what") == "specialization":
            bought["key"] = own_key(text(bought, "key"))
    for talent in objects(sheet.get("talents")):
        convert_talent(talent)
    _convert_ranked_totals(sheet)
    for item in objects(sheet.get("items")):
        convert_item(item)
    for power in objects(sheet.get("powers")):
        power["key"] = _oggdude_key(power).partition(":")[2] or key_of(Defined.POWERS, text(power, "name"))
    for effect in objects(sheet.get("effects")):
        effect["key"], effect["rules"] = effect_key(text(effect, "name")), take_rules(effect)


def convert_talent(talent: Json) -> None:
    imported = _oggdude_key(talent).partition(":")[2]
    key, name, ranks, choice = read_name(text(talent, "name"))
    talent["key"] = imported or key
    if talent["key"] == key and isinstance(talent.get("name"), str):
        talent["name"] = name
        talent |= {"choice": choice} if choice else {}
        talent |= {"ranks": ranks} if ranks > 1 and talent.get("ranks", 1) == 1 else {}
    # Version 1 sold Dedication under a name for each characteristic.
    raised = grants.get("characteristics") if isinstance(grants := talent.get("grants"), dict) else None
    if name.startswith("Dedication (") and isinstance(raised, dict) and len(raised) == 1:
        talent["key"], talent["choice"] = "DEDI", next(iter(raised))
    convert_talent_rules(talent)


def _convert_ranked_totals(sheet: Json) -> None:
    """Turns what a stat block's figure, or an adjustment, added to Adversary, Parry or Reflect into ranks."""
    before = sheet.get(TOTALS_BEFORE, {})
    for total, (plain, improved) in RANKED_TOTALS.items():
        own = [each for field in ("bases", "adjustments") if isinstance(each := sheet.get(field), dict)]
        if not sum(n for each in own if isinstance(n := each.pop(total, 0), int)) or total not in before:
            continue
        talents = objects(sheet.get("talents"))
        if talent := next(
            (each for key in (plain, improved) for each in talents if each["key"] == key), None
        ):
            talent["ranks"] = min(max(before[total], 1), 20)
        elif before[total]:
            name = total.capitalize()
            sheet["talents"] = [
                *talents,
                {"name": name, "id": plain, "key": plain, "ranks": min(before[total], 20)},
            ]


def convert_item(item: Json) -> None:
    name, key = text(item, "name"), _oggdude_key(item)
    item["key"] = "UNARMED" if key == "weapon:UNARMED" else key or key_of(Defined.ITEMS, name)
    item["serves_as"] = usual_service(name, item["key"])
    convert_parts(item)
    convert_item_rules(item)


def convert_parts(value: Json) -> None:
    """Gives keys to the qualities, and ids to the modifiers' sources, anywhere within a value."""
    for part in every_object(value):
        for quality in objects(part.get("qualities")):
            quality["key"] = key_of(Defined.QUALITIES, text(quality, "name"))
        if "change" in part and isinstance(label := part.get("source"), str):
            part["source"] = {"label": label, "id": "by hand" if label == "Added by hand" else label}


def _oggdude_key(entry: Json) -> str:
    """OggDude's key for an entry that came from there, such as `gear:MEDPAC`, or else nothing."""
    origin, _, key = text(entry, "source_key").partition(":")
    return key if origin == "oggdude" and not key.endswith(":") else ""


def _specializations(names: list[Any]) -> list[Any]:
    """Turns names into specializations with keys.

    Version 1 let a name be typed twice, and each keeps its place.
    """
    turns: Counter[str] = Counter()
    converted = []
    for name in names:
        key = own_key(str(name))
        turns[key] += 1
        key += f"-{turns[key]}" if turns[key] > 1 else ""
        converted.append({"name": name, "key": key} if isinstance(name, str) and name.strip() else name)
    return [each for each in converted if each != ""]


def _totals(sheet: Json) -> Json:
    """The totals and the characteristics by the rules of version 1."""
    in_force = [(each, each.get("ranks", 1)) for each in objects(sheet.get("talents"))]
    in_force += [(each, 1) for each in objects(sheet.get("effects"))]
    in_force += [
        (each, 1)
        for each in objects(sheet.get("items"))
        if each.get("equipped", True) and each.get("carried", True) and each.get("count", 1)
    ]

    def granted(group: str, key: str) -> int:
        return sum(each.get("grants", {}).get(group, {}).get(key, 0) * times for each, times in in_force)

    scores = {
        key: min(max(base + granted("characteristics", key), min(base, 0)), 10)
        for key, base in sheet.get("characteristics", {}).items()
    }
    brawn = scores.get("BR", 0)
    given = {"soak": brawn, "encumbrance_threshold": 5 + brawn}
    own = [sheet.get("bases", {}), sheet.get("adjustments", {}), given]
    stats = {key: max(sum(each.get(key, 0) for each in own) + granted("stats", key), 0) for key in _STATS}
    return stats | {"characteristics": scores}
