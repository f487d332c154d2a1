"""Talents, weapons and gear as a stat block words them."""

import re
from dataclasses import replace

from rimward.errors import Refusal
from rimward.exchange.importers import wording
from rimward.exchange.importers.batch import LISTED, ImportBatch
from rimward.exchange.importers.descriptions import described, has_own_words
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import (
    bare,
    entries,
    is_blank,
    keyed,
    lines,
    plain_name,
    prose,
    whole,
    words,
)
from rimward.exchange.importers.skill_names import Match, names_in
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.item import Item, ItemKind, armour_rules
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.characters.weapon import Quality, Weapon, read_quality
from rimward.rules.combat.damage_dice import damage_pool
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.keys import Defined, own_key, stock_key
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import ONE, Rule, Rules
from rimward.rules.mechanisms.when import When
from rimward.rules.text import MAX_NAME

RANGES = {each.value: each for each in Range} | {"close": Range.ENGAGED}
_BONUS = re.compile(r"\+ ?(\d{1,2}) (soak|(?:melee |ranged )?defen[cs]e)", re.IGNORECASE)
_BRAWN_PLUS = re.compile(r"br(?:awn)?(?: ?\+ ?(\d+))?", re.IGNORECASE)
_OF_ARMOUR = re.compile(r"\b(cortosis|superior|inferior)(?: quality)?\s*(?:[,;)]|$)", re.IGNORECASE)
_DICE = re.compile(r"(?:damage:? )?\b(\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3})?)\b(?: damage)?", re.IGNORECASE)
_WEAPON_FIELDS = (
    *("name", "skill", "damage", "plusdamage", "critical", "range", "qualities", "encumbrance"),
    *("notes", "description"),
)
# These have no field on an item, and are written into its text.
_WEAPON_DETAILS = ("arc", "hardpoints", "price", "rarity", "restricted", "source", "tags")
# What the site of Star Wars Adversaries keeps for itself.
IRRELEVANT = ("id", "devonly", "favourite")


def weapon_key(name: str) -> str:
    return LISTED + bare(name)


def no_stats(name: str) -> str:
    return f"No stats for {name}; import a weapon list with this file"


def listed_weapons(batch: ImportBatch, name: str) -> list[Item]:
    """The weapons of this name, best first: in a weapon list, in a data set, and among those that ship."""
    plain = plain_name(name)
    found = batch.known.get(weapon_key(name)), batch.arms_by_name.get(plain), batch.shipped_arms.get(plain)
    weapons = (each for each in found if isinstance(each, Item) and each.weapon)
    return [replace(each, source_key=each.source_key or weapon_key(name)) for each in weapons]


def add_talent(draft: CharacterDraft, entry: object, *, is_ability: bool) -> None:
    name, text = _named(draft, entry, "Talent", "ranks", "rank")
    if not name:
        return
    names = names_in(draft.batch.book)
    name, explained = wording.name_and_description(
        name, lambda choice: bool(names.skill(choice) or names.characteristic(choice))
    )
    text = lines([explained, text])
    if power := wording.power_named(name):
        if all(bare(each.name) != bare(power) for each in draft.who.powers):
            draft.set(powers=(*draft.who.powers, ForcePower(power, text=text)))
        return
    stem, ranked = wording.name_and_ranks(name)
    given = keyed(entry)
    ranks = draft.number(f"{stem}, ranks", given.get("ranks", given.get("rank")), 1, 20) or ranked or 1
    talent = as_in_library(draft.batch, Talent(stem, ranks=ranks, text=text, is_ability=is_ability))
    if is_ability and ranked and talent.key == own_key(stem):
        # The number of an unknown ability may be a part of its name.
        talent = Talent(name, text=text, is_ability=True)
    if talent.key == "FORCERAT":
        draft.totals[Stat.FORCE_RATING] = max(draft.totals.get(Stat.FORCE_RATING, 0), talent.ranks)
    # A table may list each rank as it was bought.
    draft.talent(talent, adds_up=talent.ranks == 1 and not ranked and not is_ability)


def as_in_library(batch: ImportBatch, talent: Talent) -> Talent:
    """The talent with the key, rules and text that a data set has under its name."""
    known = batch.talents_by_name.get(plain_name(talent.name))
    if not known or not known.source_key.startswith("oggdude:"):
        return talent
    known = described(batch, known)
    if talent.key == known.key and not has_own_words(known):
        # The table's text says more than the number of a page.
        return replace(talent, own_rules=known.own_rules)
    return replace(talent, key=known.key, own_rules=known.own_rules, text=talent.text or known.text)


def add_weapon(draft: CharacterDraft, entry: object) -> None:
    if not isinstance(entry, dict):
        add_gear(draft, entry, is_weapon=True)
    elif words(keyed(entry).get("name")):
        draft.set(items=(*draft.who.items, weapon_item(draft.batch, entry, draft.unclear)))
    else:
        draft.unclear.append(f"Weapon: {words(entry)}")


def add_gear(draft: CharacterDraft, entry: object, *, is_weapon: bool = False) -> None:
    """Adds gear such as `3 Frag grenades`, `Padded armour (+2 Soak)` or `500 credits`.

    A weapon is worded as in the books, or is the library's of that name.
    """
    name, text = _named(draft, entry, "Gear")
    several = entries(name) if len(name) > MAX_NAME and not text else []
    if len(several) > 1 or len(several := list(wording.alternatives(name))) > 1:
        for each in several:
            add_gear(draft, each, is_weapon=is_weapon)
    elif amount := wording.credits_in(name):
        draft.pocket += draft.number("Credits", amount, 0, MAX_CREDITS) or 0
    elif name:
        _add_item(draft, name, text, is_weapon=is_weapon)


def _add_item(draft: CharacterDraft, name: str, text: str, *, is_weapon: bool) -> None:
    known, items = draft.batch.known, draft.who.items
    count, name = wording.count_and_name(
        name, lambda each: weapon_key(each) in known or bool(stock_key(Defined.ITEMS, each))
    )
    spellings = (weapon_key(name), weapon_key(name.removesuffix("s")))
    held = count and next(
        (each for each in items if each.kind is ItemKind.WEAPON and weapon_key(each.name) in spellings), None
    )
    if held:
        draft.set(items=tuple(replace(each, count=count or 1) if each is held else each for each in items))
        return
    item = next((known[key] for key in spellings if key in known), None)
    if is_weapon and not item:
        item = next(iter(listed_weapons(draft.batch, name)), None)
    deals_dice = is_weapon and not draft.batch.book.game.has_combat_rules
    worded = _with_dice(draft.batch, name, draft.unclear) if deals_dice else None
    if worded := worded or worded_weapon(draft.batch, name, draft.unclear):
        item = replace(worded, text=text)
    elif isinstance(item, Item):
        item = replace(item, id=Item(name).id, text=lines([item.text, text]))
    elif is_weapon:
        item = Item(name, ItemKind.WEAPON, text=text, source_key=spellings[0])
        draft.unclear.append(no_stats(name))
    else:
        item = _gear(name, text)
    draft.set(items=(*items, replace(item, count=1 if count is None else count)))


def worded_weapon(batch: ImportBatch, text: str, unclear: list[str], skill: str = "") -> Item | None:
    """The weapon that a text gives in the books' wording, if it does. `skill` is for one that names none."""
    if not (figures := wording.weapon_figures(text)):
        return None
    qualities = []
    for part in map(words, entries(figures.pop("rest"))):
        if "skill" not in figures and names_in(batch.book).skill(part):
            figures["skill"] = part
            continue
        for each in map(words, entries(re.sub(r"(?i)^(special|qualities)\s*:", "", part))):
            quality = _quality(each)
            if stock_key(Defined.QUALITIES, quality.name) or (quality.rating and len(each.split()) <= 3):
                qualities.append(each)
            elif "range" not in figures and bare(each) in RANGES:
                figures["range"] = each
            elif "skill" not in figures and names_in(batch.book).skill(each):
                figures["skill"] = each
            else:
                unclear.append(f"{figures['name']}: {each}")
    if not figures.setdefault("skill", skill):
        unclear.append(f"{figures['name']}: No skill")
    return weapon_item(batch, figures | {"qualities": qualities}, unclear)


def _with_dice(batch: ImportBatch, text: str, unclear: list[str]) -> Item | None:
    """A d20 weapon, such as `Carbine 1d6` or `Laser pistol (Marksmanship, 1d8+1 damage)`."""
    if not (dice := _DICE.search(text)):
        return None
    name, *details = (each.strip(" .-–") for each in re.split(r"[(),;:]", _DICE.sub(",", text, count=1)))
    try:
        pool = damage_pool(dice[1])
    except Refusal:
        return None
    if not name:
        return None
    skills = {each: names_in(batch.book).skill(each) for each in details if each}
    skill = next((found.key for found in skills.values() if found), "")
    unclear += [f"{name}: {each}" for each, found in skills.items() if not found]
    if not skill:
        unclear.append(f"{name}: No skill")
    return Item(name, ItemKind.WEAPON, weapon=Weapon(skill, dice=str(pool)), source_key=weapon_key(name))


def weapon_item(batch: ImportBatch, entry: object, unclear: list[str]) -> Item:
    given = keyed(entry)
    name = words(given.get("name"))
    notes = [prose(given.get("notes")), prose(given.get("description"))]
    for key, value in given.items():
        if key in _WEAPON_DETAILS and not is_blank(value):
            notes.append(f"{key.capitalize()}: {words(value)}")
    unclear += _others(name, entry, *_WEAPON_FIELDS, *_WEAPON_DETAILS)

    def number(key: str) -> int:
        if (found := whole(given.get(key))) is None and not is_blank(given.get(key)):
            unclear.append(f"{name}, {key}: {words(given[key])}")
        return found or 0

    skill = names_in(batch.book).weapon_skill(written := words(given.get("skill")))
    if skill and skill.respelled and skill.key in batch.book.skill:
        batch.respelled.append(f"“{written}” as {batch.book.skill[skill.key].name}")
    reach = RANGES.get(bare(words(given.get("range"))))
    for key, found in (("skill", skill), ("range", reach)):
        if not found and not is_blank(given.get(key)):
            unclear.append(f"{name}, {key}: {words(given[key])}")
    if brawn := _BRAWN_PLUS.fullmatch(words(given.get("damage"))):
        given["damage"] = f"+{brawn[1] or 0}"
    plus = not is_blank(given.get("plusdamage"))
    weapon = Weapon(
        skill.key if skill else "",
        number("plusdamage" if plus else "damage"),
        plus or words(given.get("damage")).startswith("+"),
        number("critical"),
        reach or Range.ENGAGED,
        tuple(_quality(words(each)) for each in entries(given.get("qualities"))),
    )
    return Item(
        name,
        ItemKind.WEAPON,
        encumbrance=number("encumbrance"),
        text=lines(notes),
        weapon=weapon,
        rules=_linking(batch, skill),
        source_key=weapon_key(name),
    )


def _linking(batch: ImportBatch, skill: Match | None) -> Rules:
    """The rule of a weapon whose skill names another characteristic, as `Lightsaber (Willpower)` does."""
    usual = skill and batch.book.skill.get(skill.key)
    if not (skill and usual) or skill.characteristic in ("", usual.characteristic):
        return ()
    return (Rule(Does.LINK, ONE, skill.characteristic, When(skills=(skill.key,))),)


def _named(draft: CharacterDraft, entry: object, sort: str, *also: str) -> tuple[str, str]:
    """An entry's name and description. Its fields beyond those and `also` are noted as not understood."""
    given = keyed(entry) if isinstance(entry, dict) else {"name": entry}
    name = " ".join(prose(given.get("name")).split())
    draft.unclear += (
        _others(name, entry, "name", "description", *also) if name else [f"{sort}: {words(entry)}"]
    )
    return name, prose(given.get("description"))


def _others(name: str, entry: object, *understood: str) -> list[str]:
    return [
        f"{name}, {key}: {words(value)}"
        for key, value in (entry.items() if isinstance(entry, dict) else ())
        if bare(key) not in (*understood, *IRRELEVANT) and not is_blank(value)
    ]


def _quality(text: str) -> Quality:
    name, _, last = text.rpartition(" ")
    rating = whole(last) if name else None
    return read_quality(text) if rating is None else Quality(name, rating)


def _gear(name: str, text: str) -> Item:
    stem, bracket, detail = name.partition(" (")
    stats: dict[Stat, int] = {}
    for amount, what in _BONUS.findall(name):
        sides = {"s": [Stat.SOAK], "m": [Stat.MELEE_DEFENCE], "r": [Stat.RANGED_DEFENCE]}
        stats |= dict.fromkeys(sides.get(what[0].lower(), DEFENCES), int(amount))
    # A word or two in brackets is part of the name, as in "Comlink (long range)".
    inside, _, after = detail.rpartition(")") if ")" in detail else (detail, "", "")
    if bracket and not after.strip(". ") and (stats or len(detail.split()) > 3):
        name, text = stem, lines([inside, text])
    rules = armour_rules(*(stats.get(each, 0) for each in (Stat.SOAK, *DEFENCES)))
    qualities = tuple(Quality(each.capitalize()) for each in _OF_ARMOUR.findall(detail)) if stats else ()
    kind = ItemKind.ARMOUR if stats else ItemKind.GEAR
    return Item(name, kind, text=text, rules=rules, qualities=qualities)
