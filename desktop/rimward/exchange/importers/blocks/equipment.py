"""The equipment of a stat block in plain text."""

import re
from dataclasses import replace

from rimward.errors import Refusal
from rimward.exchange.importers import stat_block, wording
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import entries, lines, plain_name
from rimward.exchange.importers.skill_names import names_in
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.weapon import Weapon
from rimward.rules.combat.damage_dice import damage_pool
from rimward.rules.limits import new_id

_DICE = re.compile(r"(?i)(?:damage:? )?(\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?)*)(?: damage)?")
_BONUS_LAST = re.compile(r"(?i)\b(soak|(?:melee |ranged )?defen[cs]e):? \+?(\d)(?=[,;)])")


def add_equipment(draft: CharacterDraft, entry: str, *, is_weapon: bool) -> None:
    arms = draft.batch.arms_by_name
    count, name = wording.count_and_name(entry, lambda each: plain_name(each) in arms)
    spellings = (name, name.removesuffix("s"))
    item = next((arms[key] for key in map(plain_name, spellings) if key in arms), None)
    if any(stat_block.weapon_key(each) in draft.batch.known for each in spellings):
        item = None
    if not draft.batch.book.game.has_combat_rules:
        item = _dice_weapon(draft, name) or item
    is_held = item and any(plain_name(each.name) == plain_name(item.name) for each in draft.who.items)
    if item and not is_held:
        draft.set(items=(*draft.who.items, replace(item, id=new_id(), count=count or 1)))
    else:
        if not wording.weapon_figures(entry):
            entry = _BONUS_LAST.sub(r"+\2 \1", entry)
            if re.search(r"(?i)\bdamage:? \+?\d.*\bcrit", entry) and len(wording.alternatives(entry)) == 1:
                draft.unclear.append(f"Kept as gear, though it may be a weapon: {entry}")
        stat_block.add_gear(draft, entry, is_weapon=is_weapon)


def _dice_weapon(draft: CharacterDraft, text: str) -> Item | None:
    """A weapon of the d20 game: `Sidearm (Marksmanship; 1d6+1)`, or `Sidearm 1d6+1`."""
    name, inside = wording.last_bracket(text)
    if not inside:
        name, _, inside = text.rpartition(" ")
    names, skill, dice, rest = names_in(draft.batch.book), "", "", []
    for part in map(str, entries(inside)):
        if not dice and (found := _DICE.fullmatch(part)):
            dice = found[1].replace(" ", "").lower()
        elif not skill and (match := names.skill(re.sub(r"(?i)^skill:? | [+-]\d+$", "", part))):
            skill = match.key
        else:
            rest.append(part)
    if not (name and dice):
        return None
    try:
        damage_pool(dice)
    except Refusal:
        draft.unclear.append(f"{name}, damage: {dice}")
        dice = ""
    if not skill:
        draft.unclear.append(f"{name}: No skill")
    return Item(name.rstrip(":"), ItemKind.WEAPON, text=lines(rest, ", "), weapon=Weapon(skill, dice=dice))
