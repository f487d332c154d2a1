"""What Jury Rigged and Tinkerer do for an item. Each improvement is an attachment without hard points."""

from collections.abc import Iterator
from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.figures import costly_qualities, fitted
from rimward.rules.characters.item import Attachment, Item, ItemKind
from rimward.rules.characters.stats import DEFENCES
from rimward.rules.limits import new_id
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule, raises
from rimward.rules.mechanisms.when import Fact, When
from rimward.rules.mechanisms.words import effect_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.trade.fitting import with_part
from rimward.rules.trade.market import owned_item

# OggDude's keys, for a weapon and for anything else.
JURY_RIGGED = ("JURYRIGGEDW", "JURYRIGGEDA")
_TINKERED = "TINKERED"
_WITH_IT = When(needs=(Fact.THIS_WEAPON,))


def tinkering(hard_points: int = 1) -> Attachment:
    rule = Rule(Does.HARD_POINTS, Amount(hard_points))
    return Attachment("Tinkerer", _TINKERED, rules=(rule,), hard_points=0, key=_TINKERED)


def improvements(character: Character, item: Item, book: Rulebook) -> list[Attachment]:
    """What the ranks that are left can still do for an item. Each one's text says what."""
    key = JURY_RIGGED[item.weapon is None]
    rigs = (Attachment("Jury Rigged", rules=(each,), hard_points=0, key=key) for each in _rigs(fitted(item)))
    return [
        replace(each, text=effect_words(each.rules[0], book))
        for each in (*rigs, tinkering())
        if _has_a_rank_for(character, item, each)
    ]


def improved(character: Character, item_id: str, part: Attachment) -> Character:
    item = owned_item(character, item_id)
    if not _has_a_rank_for(character, item, part):
        raise Refusal(f"{character.name} has no rank of {part.name} left for {item.name}.")
    return with_part(character, item, replace(part, id=new_id()))


def _has_a_rank_for(character: Character, item: Item, part: Attachment) -> bool:
    """Each rank is for another item."""
    keys, does = (
        (JURY_RIGGED, Does.RIGS_ITEMS) if part.key in JURY_RIGGED else ((_TINKERED,), Does.ADDS_HARD_POINTS)
    )
    done = [each.id for each in character.items if any(e.key in keys for e in each.attachments)]
    return not item.is_natural and item.id not in done and len(done) < totals.granted(character, does)


def _rigs(item: Item) -> Iterator[Rule]:
    if weapon := item.weapon:
        yield Rule(Does.BASE_DAMAGE, when=_WITH_IT)
        if weapon.critical > 1:
            yield Rule(Does.CRITICAL_RATING, Amount(-1), when=_WITH_IT)
        costly = (each.key for each in weapon.qualities if each.key in costly_qualities())
        yield from (Rule(Does.CHEAPER_QUALITY, what=each, when=_WITH_IT) for each in costly)
    if item.kind is ItemKind.ARMOUR:
        yield from map(raises, DEFENCES)
    if item.encumbrance > 1:
        yield Rule(Does.ENCUMBRANCE, Amount(-min(item.encumbrance - 1, 2)))
