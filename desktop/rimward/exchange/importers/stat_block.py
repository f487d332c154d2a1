"""Talents, weapons and gear as a stat block words them."""

import re
from dataclasses import replace

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import bare, entries, is_blank, keyed, lines, whole, words
from rimward.exchange.importers.skill_names import names_in
from rimward.rules.characters.grants import Grants, Stat
from rimward.rules.characters.item import Item, ItemKind, Quality, Range, Weapon
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.text import MAX_NAME

RANKED_STATS = {
    "adversary": Stat.ADVERSARY,
    "parry": Stat.PARRY,
    "reflect": Stat.REFLECT,
    "forcerating": Stat.FORCE_RATING,
}
RANGES = {each.value: each for each in Range} | {"close": Range.ENGAGED}
_RANKED = re.compile(r"(.*\S) ([1-9]|1\d|20)")
_RANK_FIRST = re.compile(r"([^()]*\S) (\d+) (\(.*\))")
_COUNTED = re.compile(r"(\d{1,4}) ?[x×]? (\S.*)")
_POWER = re.compile(r"force power ?[:(-] ?([^)]+)\)?", re.IGNORECASE)
_BONUS = re.compile(r"\+ ?(\d{1,2}) (soak|(?:melee |ranged )?defen[cs]e)", re.IGNORECASE)
_BRAWN_PLUS = re.compile(r"br(?:awn)?(?: ?\+ ?(\d+))?", re.IGNORECASE)
_SYMBOL = re.compile(r":([a-z-]{4,20}):")
_WEAPON_FIELDS = ("name", "skill", "damage", "plusdamage", "critical", "range", "qualities", "id", "tags")


def prose(value: object) -> str:
    """A value as text, with dice and symbols in words: `:boost:` reads `[Boost]`."""
    return _SYMBOL.sub(lambda found: f"[{found[1].capitalize()}]", words(value))


def weapon_key(name: str) -> str:
    return f"swa:weapon:{bare(name)}"


def add_talent(draft: CharacterDraft, entry: object, *, is_ability: bool) -> None:
    name, text = _named(entry, "description")
    if not name:
        draft.unclear.append(f"Talent: {words(entry)}")
        return
    if power := _POWER.fullmatch(name):
        draft.set(powers=(*draft.who.powers, ForcePower(power[1], text=text)))
        return
    if turned := _RANK_FIRST.fullmatch(name):
        name = f"{turned[1]} {turned[3]} {turned[2]}"
    ranked = _RANKED.fullmatch(name)
    stem, ranks = (ranked[1], int(ranked[2])) if ranked else (name, 1)
    # "Parry (Improved) 4" stands for four ranks of Parry as well.
    stat = RANKED_STATS.get(re.sub("improved|supreme", "", bare(stem)) if ranked else bare(stem))
    if is_ability and not stat:
        stem, ranks = name, 1
    if stat:
        draft.totals[stat] = max(draft.totals.get(stat, 0), ranks)
    grants = Grants(stats={stat: 1} if stat else {})
    talent = Talent(stem, ranks=ranks, text=text, is_ability=is_ability, grants=grants)
    draft.set(talents=(*draft.who.talents, talent))


def add_weapon(draft: CharacterDraft, entry: object) -> None:
    if not isinstance(entry, dict):
        add_gear(draft, entry, is_weapon=True)
    elif _named(entry, "notes")[0]:
        draft.set(items=(*draft.who.items, weapon_item(draft.batch, entry, draft.unclear)))
    else:
        draft.unclear.append(f"Weapon: {words(entry)}")


def add_gear(draft: CharacterDraft, entry: object, *, is_weapon: bool = False) -> None:
    """Adds gear such as `3 Frag grenades`, `Padded armour (+2 Soak)`, or a library weapon by its name."""
    name, text = _named(entry, "description")
    if not name:
        draft.unclear.append(f"Gear: {words(entry)}")
        return
    if len(name) > MAX_NAME and not text and len(several := entries(name)) > 1:
        for each in several:
            add_gear(draft, each, is_weapon=is_weapon)
        return
    counted = _COUNTED.fullmatch(name)
    count, name = (int(counted[1]), counted[2]) if counted else (1, name)
    items = draft.who.items
    spellings = (weapon_key(name), weapon_key(name.removesuffix("s")))
    held = next(
        (each for each in items if each.kind is ItemKind.WEAPON and weapon_key(each.name) in spellings), None
    )
    if held and counted:
        draft.set(items=tuple(replace(each, count=count) if each is held else each for each in items))
        return
    item = next((draft.batch.known[key] for key in spellings if key in draft.batch.known), None)
    if isinstance(item, Item):
        item = replace(item, id=Item(name).id)
    elif is_weapon:
        item = Item(name, ItemKind.WEAPON, source_key=spellings[0])
        draft.unclear.append(f"No stats for {name}; import a weapon list with this file")
    else:
        item = _gear(name, text)
    draft.set(items=(*items, replace(item, count=count)))


def weapon_item(batch: ImportBatch, entry: object, unclear: list[str]) -> Item:
    given = keyed(entry)
    name = words(given.get("name"))
    notes = prose(given.get("notes") or given.get("description"))
    rest = [
        f"{key.capitalize()}: {words(value)}"
        for key, value in given.items()
        if key not in (*_WEAPON_FIELDS, "notes", "description") and not is_blank(value)
    ]

    def number(key: str) -> int:
        if (found := whole(given.get(key))) is None and not is_blank(given.get(key)):
            unclear.append(f"{name}, {key}: {words(given[key])}")
        return found or 0

    skill = names_in(batch.book).skill(words(given.get("skill")))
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
    return Item(name, ItemKind.WEAPON, text=lines([notes, *rest]), weapon=weapon, source_key=weapon_key(name))


def _named(entry: object, text_key: str) -> tuple[str, str]:
    given = keyed(entry) if isinstance(entry, dict) else {"name": entry}
    return " ".join(prose(given.get("name")).split()), prose(given.get(text_key))


def _quality(text: str) -> Quality:
    name, _, last = text.rpartition(" ")
    rating = whole(last) if name else None
    return Quality(text) if rating is None else Quality(name, rating)


def _gear(name: str, text: str) -> Item:
    stem, bracket, detail = name.partition(" (")
    stats: dict[Stat, int] = {}
    for amount, what in _BONUS.findall(name):
        sides = {"s": [Stat.SOAK], "m": [Stat.MELEE_DEFENCE], "r": [Stat.RANGED_DEFENCE]}
        both = [Stat.MELEE_DEFENCE, Stat.RANGED_DEFENCE]
        stats |= dict.fromkeys(sides.get(what[0].lower(), both), int(amount))
    # A word or two in brackets is part of the name, as in "Comlink (long range)".
    inside, _, after = detail.rpartition(")") if ")" in detail else (detail, "", "")
    if bracket and not after.strip(". ") and (stats or len(detail.split()) > 3):
        name, text = stem, lines([inside, text])
    return Item(name, ItemKind.ARMOUR if stats else ItemKind.GEAR, text=text, grants=Grants(stats=stats))
