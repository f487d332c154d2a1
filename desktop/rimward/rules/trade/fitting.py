"""Fitting an attachment to an item, and installing its mods."""

from dataclasses import replace
from datetime import date
from enum import Enum, auto

from rimward.errors import Refusal
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, with_item
from rimward.rules.characters.credits import Deal
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Attachment, Item, ItemKind, MadeFor, Mod
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.ranges import Range
from rimward.rules.limits import new_id
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule, raises
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import counted, spelling
from rimward.rules.trade.market import HARDEST, at_most_formidable, owned_item, with_credits
from rimward.rules.trees.tree import COPIED

MOD_PRICE = 100
FIRST_MOD_DIFFICULTY = 3


class Attempted(Enum):
    """What came of trying to install a mod."""

    INSTALLED = auto()
    FAILED = auto()
    RUINED = auto()


def is_made_for(item: Item, fit: MadeFor) -> bool:
    """Whether an attachment is meant for an item. A typed one has no tags, and is taken to have any."""
    tags = {spelling(each) for each in item.tags}
    is_named = item.key in fit.keys or any(spelling(each) in tags for each in fit.tags)
    return (
        (not fit.kinds or item.kind in fit.kinds)
        and (is_named or not (fit.keys or (fit.tags and tags)))
        and (not fit.skills or (item.weapon is not None and item.weapon.skill in fit.skills))
        and _is_between(item.encumbrance, fit.least_encumbrance, fit.most_encumbrance)
        and _is_between(item.soak, fit.least_soak, fit.most_soak)
    )


def _is_between(value: int, least: int, most: int | None) -> bool:
    return least <= value and (most is None or value <= most)


def why_not(item: Item, attachment: Attachment) -> str:
    """Why an attachment cannot go on an item, or nothing."""
    free = fitted(item).hard_points - item.hard_points_used
    if not is_made_for(item, attachment.fits):
        return f"{attachment.name} is not made for {item.name}."
    if any(each.key == attachment.key for each in item.attachments):
        return f"{item.name} has it already."
    if attachment.hard_points > max(free, 0):
        takes = counted(attachment.hard_points, "hard point")
        return f"It takes {takes}, and {item.name} has {max(free, 0)} free."
    return ""


def fitted_to(item: Item, definition: Attachment) -> Attachment:
    """An item's own copy of an attachment."""
    rules, bands = definition.rules, list(Range)
    if more := definition.sets_soak and definition.sets_soak - item.soak:
        rules += (raises(Stat.SOAK, more),)
    if item.weapon and definition.longest_range:
        shorter = min(bands.index(definition.longest_range) - bands.index(item.weapon.range), 0)
        rules += (Rule(Does.RANGE, Amount(shorter)),) if shorter else ()
    own = replace(definition, fits=MadeFor(), weapons=(), sets_soak=0, longest_range=None)
    return replace(own, id=new_id(), rules=rules, source_key=COPIED + definition.key)


def fit_attachment(
    character: Character, item_id: str, definition: Attachment, price: int, on: date
) -> Character:
    """Buys an attachment and fits it."""
    item = owned_item(character, item_id)
    if reason := why_not(item, definition):
        raise Refusal(reason)
    part = fitted_to(item, definition)
    reason = f"Bought {definition.name} for {item.name}"
    character = with_credits(character, -price, reason, on, Deal(item.id, part=part.id))
    added = []
    for each in definition.weapons:
        mods = (Attachment(part.name, hard_points=0, mods=each.mods),) if each.mods else ()
        weapon = Item(each.name, ItemKind.WEAPON, weapon=each.weapon, rules=each.rules, attachments=mods)
        added.append(replace(weapon, source_key=COPIED + part.id))
    character = with_part(character, item, part)
    return replace(character, items=(*character.items, *added))


def with_part(character: Character, item: Item, part: Attachment) -> Character:
    """Puts an attachment on an item. Of several items in one entry, one is set apart for it."""
    rest = [replace(item, id=new_id(), count=item.count - 1, equipped=False)] if item.count > 1 else []
    character = with_item(
        character, replace(item, count=min(item.count, 1), attachments=(*item.attachments, part))
    )
    return replace(character, items=(*character.items, *rest))


def _installed(attachment: Attachment) -> int:
    return sum(each.installed for each in attachment.mods)


def mod_price(character: Character, attachment: Attachment) -> int:
    """100 credits for an attachment's first mod, 200 for its second, and so on."""
    price = MOD_PRICE * (_installed(attachment) + 1)
    return price // 2 if any(totals.in_force(character, Does.CHEAPER_MODS)) else price


def is_a_lightsaber(item: Item) -> bool:
    return item.weapon is not None and item.weapon.skill == "LTSABER"


def mod_check(who: str, item: Item, attachment: Attachment) -> CheckPlan:
    """Hard Mechanics for the first mod, and a step harder for each further one.

    It is two easier on one's own lightsaber.
    """
    dice = FIRST_MOD_DIFFICULTY + _installed(attachment) - 2 * is_a_lightsaber(item)
    return at_most_formidable(CheckPlan(Approach(who, "MECH")), dice, dice - HARDEST, "Past Formidable")


def attempted(tally: Tally) -> Attempted:
    if tally.success > 0:
        return Attempted.INSTALLED
    return Attempted.RUINED if tally.despair else Attempted.FAILED


def try_mod(
    character: Character,
    item_id: str,
    attachment_id: str,
    mod_id: str,
    result: Attempted,
    price: int,
    on: date,
) -> Character:
    """Pays for a try at a mod. A failure uses up that try, and a ruined attachment is gone."""
    item = owned_item(character, item_id)
    part = next((each for each in item.attachments if each.id == attachment_id), None)
    mod: Mod | None = next((each for each in part.mods if each.id == mod_id), None) if part else None
    if not (part and mod and mod.tries_left):
        raise Refusal("That mod can no longer be installed.")
    said = {Attempted.INSTALLED: "installed", Attempted.FAILED: "failed", Attempted.RUINED: "ruined it"}
    reason = f"Mod for {part.name}: {mod.name}, {said[result]}"
    character = with_credits(character, -price, reason, on, Deal(item.id, part=part.id, mod=mod.id))
    is_in = result is Attempted.INSTALLED
    tried = replace(mod, installed=mod.installed + is_in, failed=mod.failed + (not is_in))
    new = replace(part, mods=tuple(tried if each is mod else each for each in part.mods))
    parts = (new if each is part else each for each in item.attachments)
    kept = tuple(each for each in parts if each is not new or result is not Attempted.RUINED)
    character = with_item(character, replace(item, attachments=kept))
    gone = COPIED + part.id if result is Attempted.RUINED else None
    return replace(character, items=tuple(each for each in character.items if each.source_key != gone))
