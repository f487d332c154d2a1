"""What OggDude's mods do. Its descriptors are only labels, so the meaning of each key is given here."""

from collections.abc import Iterable
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import lines
from rimward.exchange.importers.oggdude_fields import code, flag, kept, number, remark, source_key, text
from rimward.exchange.importers.oggdude_rules import by_hand, dice_rules, scaled
from rimward.exchange.importers.oggdude_weapons import quality, weapon_of
from rimward.frozen import frozen
from rimward.rules.characters.figures import costly_qualities, is_rated
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.mechanisms.cost import Cost, Uses
from rimward.rules.mechanisms.does import TO_FIGURES, Does
from rimward.rules.mechanisms.rule import ONE, Amount, Rule, Rules, raises
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment, When
from rimward.rules.mechanisms.words import effect_words
from rimward.rules.text import signed

_ATTACKING = When(needs=(Fact.ATTACK,))
_ON_A_SUCCESS = When(Moment.AFTER, needs=(Fact.SUCCESS,))
# For a count of 1. On a weapon, these count only with that weapon.
_OF_A_WEAPON = {
    "DAMADD": Rule(Does.BASE_DAMAGE),
    "DAMADDCRYS": Rule(Does.BASE_DAMAGE),
    "DAMSUB": Rule(Does.BASE_DAMAGE, Amount(-1)),
    "DAMSUBCRYS": Rule(Does.BASE_DAMAGE, Amount(-1)),
    "DAMSET": Rule(Does.SETS_DAMAGE),
    "CRITSET": Rule(Does.SETS_CRITICAL),
    "CRITADD": Rule(Does.CRITICAL_RATING),
    "CRITSUB": Rule(Does.CRITICAL_RATING, Amount(-1)),
    "RANGEADD": Rule(Does.RANGE),
    "RANGESUB": Rule(Does.RANGE, Amount(-1)),
    "USERANGLT": Rule(Does.SKILL, ONE, "RANGLT"),
    "USERANGHVY": Rule(Does.SKILL, ONE, "RANGHVY"),
    "NOSTUN": Rule(Does.REMOVES_QUALITY, ONE, "STUNSETTING"),
    "BOOSTADD": Rule(Change.BOOST, when=_ATTACKING),
    "SETBACKADD": Rule(Change.SETBACK, when=_ATTACKING),
    "SETBACKSUB": Rule(Change.REMOVE_SETBACK, when=_ATTACKING),
    "ADVADDCOM": Rule(Change.ADVANTAGE, when=_ATTACKING),
    "DIFFSUBLONG": Rule(Change.DIFFICULTY, Amount(-1), when=replace(_ATTACKING, ranges=(Range.LONG,))),
    "DIFFSUBLONGEXT": Rule(
        Change.DIFFICULTY, Amount(-1), when=replace(_ATTACKING, ranges=(Range.LONG, Range.EXTREME))
    ),
}
# These do not say which checks they are for, which only a weapon makes plain.
_OF_A_CHECK = {
    "ADVADD": Rule(Change.ADVANTAGE, when=_ON_A_SUCCESS, cost=Cost(uses=Uses.ROLL)),
    "SUCCADD": Rule(Change.SUCCESS),
    "THRADD": Rule(Change.THREAT),
    "UPGRADEDIFF": Rule(Change.UPGRADE_DIFFICULTY),
}
_OF_ANY_ITEM = {
    "ENCADD": (Rule(Does.ENCUMBRANCE),),
    "ENCSUB": (Rule(Does.ENCUMBRANCE, Amount(-1)),),
    "ENCSUB2": (Rule(Does.ENCUMBRANCE, Amount(-2)),),
    "HPADD": (Rule(Does.HARD_POINTS),),
    "HPADD2": (Rule(Does.HARD_POINTS, Amount(2)),),
    "HPSUB": (Rule(Does.HARD_POINTS, Amount(-1)),),
    "ENCTADD": (raises(Stat.ENCUMBRANCE_THRESHOLD),),
    "ENCTADD3": (raises(Stat.ENCUMBRANCE_THRESHOLD, 3),),
    "ENCTBRADD": (raises(Stat.ENCUMBRANCE_THRESHOLD),),
    "ENCTOTSUB": (raises(Stat.ENCUMBRANCE_THRESHOLD),),
    "ENCTSUB": (raises(Stat.ENCUMBRANCE_THRESHOLD, -1),),
    "STRAINADD": (raises(Stat.STRAIN_THRESHOLD),),
    "SOAKADD": (raises(Stat.SOAK),),
    "MELEEDEFADD": (raises(Stat.MELEE_DEFENCE),),
    "RANGEDEFADD": (raises(Stat.RANGED_DEFENCE),),
    "DEFADD": tuple(map(raises, DEFENCES)),
    "DEFSET": tuple(Rule(Does.SETS_DEFENCE, what=each) for each in DEFENCES),
    "FORCEADD": (raises(Stat.FORCE_RATING),),
    "FORCESUB": (raises(Stat.FORCE_RATING, -1),),
    "ADVADDINIT": (Rule(Change.ADVANTAGE, when=When(skills=("COOL", "VIGIL"), needs=(Fact.INITIATIVE,))),),
}
_TO_QUALITIES = (Does.QUALITY, Does.SETS_QUALITY, Does.REMOVES_QUALITY)
_SETTERS = ("DAMSET", "CRITSET", "SOAKSET", "DEFSET")


@frozen
class Modification:
    """One mod of a file. With `sets`, its count is the new figure, and otherwise how often it counts."""

    key: str
    count: int
    words: str
    sets: bool
    entry: Element

    @property
    def sort(self) -> tuple[str, str]:
        """What is the same for each installation of one mod."""
        return self.key, self.words


def modifications(entries: Iterable[Element]) -> list[Modification]:
    found = []
    for each in entries:
        key, count = code(each), number(each, "count")
        sets = any([flag(each, "qualset"), flag(each, "qualreplace"), key in _SETTERS])
        found.append(Modification(key, count if sets else count or 1, remark(each, "miscdesc"), sets, each))
    return [each for each in found if each.key or each.words or each.entry.find("diemodifiers/*") is not None]


def is_quality(batch: ImportBatch, key: str) -> bool:
    return key in rows(Defined.QUALITIES) or flag(kept(batch, "itemdescriptor", key), "isquality")


def is_for_a_weapon(batch: ImportBatch, mod: Modification) -> bool:
    return mod.key in _OF_A_WEAPON or is_quality(
        batch, mod.key.removeprefix("SUBQUAL").removeprefix("REMQUAL")
    )


def mod_rules(batch: ImportBatch, host: Item, mods: Iterable[Modification]) -> Rules:
    """The rules of some mods on an item. All that no rule can say is named in one, as by hand."""
    is_weapon = host.kind is ItemKind.WEAPON
    weapon_skill = host.weapon.skill if is_weapon and host.weapon else "" if is_weapon else None
    rules: list[Rule] = []
    rest = []
    for mod in mods:
        dice = [scaled(each, max(mod.count, 1)) for each in dice_rules(batch.book, mod.entry, weapon_skill)]
        keyed = _keyed_rules(batch, host, mod)
        rules += (*dice, *keyed)
        if not keyed and (mod.key or not dice):
            rest.append(lines([_label(batch, mod), mod.words], ": "))
    return (*rules, *by_hand(rest, When(needs=(Fact.THIS_WEAPON,)) if is_weapon else ALWAYS))


def _keyed_rules(batch: ImportBatch, host: Item, mod: Modification) -> Rules:
    key, count = mod.key, mod.count
    if rule := _of_the_weapon(batch, host, mod):
        if host.kind is ItemKind.WEAPON or (host.weapon and rule.does in TO_FIGURES):
            return (_with_it(rule),)
        # Armour and gear have qualities, but no damage or range to change.
        return () if rule.does in TO_FIGURES and rule.does not in _TO_QUALITIES else (rule,)
    if key in _OF_A_CHECK:
        rule = _counted(_OF_A_CHECK[key], count)
        unsure = replace(rule, when=replace(rule.when, situation="with this item"))
        return (_with_it(rule) if host.kind is ItemKind.WEAPON else unsure,)
    if key in _OF_ANY_ITEM:
        return tuple(_counted(each, count) for each in _OF_ANY_ITEM[key])
    if key == "SOAKSET":
        return (raises(Stat.SOAK, count - host.soak),)
    if key in batch.book.characteristic:
        return (Rule(Does.CHARACTERISTIC, Amount(count), key),)
    if key in batch.book.skill:
        text(mod.entry, "skillisranked")
        if flag(mod.entry, "skilliscareer"):
            return by_hand(["Makes it a career skill"], When(skills=(key,)))
        return (Rule(Does.SKILL_RANK, Amount(count), key),)
    return _lent(talent, host, max(count, 1)) if (talent := known_talent(batch, key)) else ()


def _counted(rule: Rule, count: int) -> Rule:
    # No pool has fewer than none of a die.
    return scaled(rule, max(count, 0) if isinstance(rule.does, Change) else count)


def _of_the_weapon(batch: ImportBatch, host: Item, mod: Modification) -> Rule | None:
    """The rule of a mod that changes a weapon's figures or dice, or an item's qualities."""
    key, count = mod.key, mod.count
    if key in _OF_A_WEAPON:
        return _counted(_OF_A_WEAPON[key], count)
    if key == "RANGEREDMED" and host.weapon:
        bands = list(Range)
        return Rule(Does.RANGE, Amount(min(bands.index(Range.MEDIUM) - bands.index(host.weapon.range), 0)))
    if key.startswith("REMQUAL"):
        return Rule(Does.REMOVES_QUALITY, ONE, quality(key.removeprefix("REMQUAL")).key)
    if key.startswith("SUBQUAL"):
        return Rule(Does.QUALITY, Amount(-abs(count)), quality(key.removeprefix("SUBQUAL")).key)
    if key.endswith("ADV") and (cheaper := key.removesuffix("ADV")) in costly_qualities():
        return Rule(Does.CHEAPER_QUALITY, Amount(abs(count)), cheaper)
    if is_quality(batch, key):
        key = quality(key).key
        amount = Amount(count if is_rated(key) else min(count, 0))
        return Rule(Does.SETS_QUALITY if mod.sets and is_rated(key) else Does.QUALITY, amount, key)
    return None


def _with_it(rule: Rule) -> Rule:
    needs = (Fact.THIS_WEAPON, *(each for each in rule.when.needs if each is not Fact.ATTACK))
    return replace(rule, when=replace(rule.when, needs=needs))


def known_talent(batch: ImportBatch, key: str) -> Talent | None:
    return batch.find(Talent, source_key("talent", key)) or stock_talents().get(key)


def _lent(talent: Talent, host: Item, ranks: int) -> Rules:
    """The rules for a talent that a mod gives. On a weapon, what it does for a check is for that weapon."""
    is_bound = host.kind is ItemKind.WEAPON and any(
        each.when.moment in (Moment.OWN, Moment.AFTER) and each.does is not Does.TOTAL
        for each in talent.rules
    )
    if talent.key in stock_talents() and talent.own_rules is None and not is_bound:
        return (Rule(Does.TALENT, Amount(ranks), talent.key),)
    return tuple(scaled(_with_it(each) if is_bound else each, ranks) for each in talent.rules)


def _label(batch: ImportBatch, mod: Modification) -> str:
    """What the data set calls a mod's key, with its count."""
    talent = known_talent(batch, mod.key)
    name = (
        remark(kept(batch, "itemdescriptor", mod.key), "moddesc").replace("{0}", "").strip()
        or (talent.name if talent else "")
        or text(kept(batch, "forceability", mod.key), "name")
        or mod.key
    )
    return name and name + (f" ×{mod.count}" if mod.count > 1 else "")


def mod_name(batch: ImportBatch, host: Item, mod: Modification) -> str:
    if mod.key in batch.book.skill:
        return f"{batch.book.skill[mod.key].name} {signed(mod.count)}"
    rules = mod_rules(batch, host, [mod])
    is_labelled = not rules or known_talent(batch, mod.key) or not rules[0].acts
    said = _label(batch, mod) if is_labelled else " and ".join(effect_words(e, batch.book) for e in rules)
    return mod.words or said or "Mod"


def innate_weapon(batch: ImportBatch, entry: Element) -> Item:
    """A weapon that comes with a species, a power, an attachment or another item."""
    name = text(entry, "unarmedname") or "Built-in weapon"
    key = "INNATE_" + "_".join(name.upper().split())
    item = Item(name, ItemKind.WEAPON, weapon=weapon_of(entry), source_key=source_key("weapon", key))
    return replace(item, rules=mod_rules(batch, item, modifications(entry.findall("basemods/mod"))))


def innate_weapons(batch: ImportBatch, entry: Element) -> list[Item]:
    found = entry.findall("weaponmodifiers/weaponmodifier")
    return [innate_weapon(batch, each) for each in found if text(each, "skillkey")]
