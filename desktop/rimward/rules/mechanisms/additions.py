"""The rules that can be added to a thing, each as it is most often wanted."""

from collections.abc import Iterator
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.item import ItemKind
from rimward.rules.characters.stats import DEFENCES
from rimward.rules.checks.modifier import Change
from rimward.rules.mechanisms.choices import LINKS, OF_THE_ITEM, QUALITIES, Choices, acts_at
from rimward.rules.mechanisms.cost import FREE, Cost, Takes, Uses
from rimward.rules.mechanisms.does import TO_FIGURES, Does
from rimward.rules.mechanisms.mending import mended
from rimward.rules.mechanisms.names import what_words
from rimward.rules.mechanisms.place import Bearer, Place
from rimward.rules.mechanisms.rule import ONE, Amount, Per, Rule, Rules
from rimward.rules.mechanisms.when import Fact, Moment, When

# Totals and characteristics go by their own names.
_NAMES = {
    Does.DAMAGE: "Damage of a hit",
    Does.CRITICAL_ROLL: "Critical roll",
    Does.TARGET_DEFENCE: "Target's defence",
    Does.TARGET_SILHOUETTE: "Target's silhouette",
    Does.BASE_DAMAGE: "Weapon's damage",
    Does.SETS_DAMAGE: "Set the weapon's damage",
    Does.CRITICAL_RATING: "Critical rating",
    Does.SETS_CRITICAL: "Set the critical rating",
    Does.QUALITY: "Quality",
    Does.SETS_QUALITY: "Set a quality",
    Does.REMOVES_QUALITY: "Remove a quality",
    Does.CHEAPER_QUALITY: "A quality costs less",
    Does.RANGE: "Range",
    Does.SKILL: "Weapon's skill",
    Does.ENCUMBRANCE: "Encumbrance of the item",
    Does.HARD_POINTS: "Hard points",
    Does.LINK: "Another {} for a skill",
    Does.BETTER_LINK: "A higher {} for a skill",
    Does.CHECK: "A check of its own",
    Does.REROLL: "Reroll",
    Does.REROLL_DICE: "Reroll some dice",
    Does.LEAPS: "Engage without a manoeuvre",
    Does.IGNORES_INJURIES: "Ignore critical injuries",
    Does.TURN_ASIDE: "Turn damage aside",
    Does.MORE_SOAK: "More soak against a hit",
    Does.LESS_STRAIN: "Suffer less strain",
    Does.IGNORES_QUALITY: "Ignore a quality of a hit",
    Does.STRIKE_BACK: "Hit back",
    Does.REDIRECT: "Send a hit on",
    Does.HEAL: "Heal wounds",
    Does.RECOVER: "Recover strain",
    Does.MORE_HEALING: "More wounds healed by a treatment",
    Does.MORE_RECOVERY: "More strain recovered after an encounter",
    Does.STRAIN: "Deal strain",
    Does.HURT: "Deal damage",
    Does.CONDITION: "Cause a condition",
    Does.ENDS_CONDITION: "End a condition",
    Does.REPAIR_HULL: "Repair a hull",
    Does.REPAIR_SYSTEMS: "Repair system strain",
    Does.TOP_SPEED: "A vehicle's top speed",
    Does.MORE_USES: "More uses",
    Does.TALENT: "Lend a talent",
    Does.DROID: "Is a droid",
    Does.DARK_SIDE: "Uses the dark side",
    Does.IGNORES_TERRAIN: "Ignores difficult terrain",
    Does.CHEAPER_MODS: "Mods cost half",
    Does.SKILL_RANK: "Ranks in a skill",
    Does.THROWS: "Throw a melee weapon",
    Does.REACHES: "Let a throw hit",
    Does.RIGS_ITEMS: "Improve items",
    Does.ADDS_HARD_POINTS: "Add hard points to items",
    Does.BY_HAND: "Something by hand",
}
_USUAL_N: dict[Change | Does, int] = {Does.CRITICAL_ROLL: 10, Does.CHECK: 2, Does.CRITICAL_RATING: -1}
_USUAL_FACT: dict[Change | Does, Fact] = {
    **dict.fromkeys(
        (Does.DAMAGE, Does.CRITICAL_ROLL, Does.TARGET_DEFENCE, Does.TARGET_SILHOUETTE), Fact.ATTACK
    ),
    **dict.fromkeys(TO_FIGURES, Fact.ATTACK),
    Does.MORE_HEALING: Fact.TREATMENT,
    Does.MORE_RECOVERY: Fact.RECOVERY,
}


@frozen
class Addition:
    """One or two new rules under a name. Their skill or their `what` may have to be asked for."""

    name: str
    rules: Rules
    asks_skill: bool = False
    asks_what: bool = False


def rule_name(place: Place, rule: Rule) -> str:
    """A short name for what a rule does: `Boost`, `Soak`, `Recover strain`."""
    does, book = rule.does, place.book
    if isinstance(does, Change):
        return does.label
    if does in _NAMES:
        return _NAMES[does].format(book.game.characteristic_word)
    what = what_words(does, rule.what, book)
    if rule.what not in DEFENCES:
        return what
    # Armour sets a defence, and anything else is taken to increase it.
    is_usual = (does is Does.SETS_DEFENCE) == _is_armour(place)
    return what if is_usual else f"{'Set' if does is Does.SETS_DEFENCE else 'Increase'} {what.lower()}"


def _is_armour(place: Place) -> bool:
    return place.bearer is Bearer.ITEM and place.kind is ItemKind.ARMOUR


def additions(place: Place) -> list[Addition]:
    return [*_to_dice(place), *_to_totals(place), *_others(place)]


def _to_dice(place: Place) -> Iterator[Addition]:
    for change in Change:
        if (change is Change.BONUS) != place.book.game.has_symbols:
            yield Addition(change.label, (_new(place, change),))


def _to_totals(place: Place) -> Iterator[Addition]:
    has_defence = place.book.game.has_combat_rules
    for does in (Does.TOTAL, Does.CHARACTERISTIC, *[Does.SETS_DEFENCE] * has_defence):
        for what in Choices(place, Rule(does)).whats:
            rule = _new(place, does, what)
            yield Addition(rule_name(place, rule), (rule,))
        if does is Does.TOTAL and has_defence:
            usual = Does.SETS_DEFENCE if _is_armour(place) else Does.TOTAL
            yield Addition("Defence, melee and ranged", tuple(_new(place, usual, each) for each in DEFENCES))


def _others(place: Place) -> Iterator[Addition]:
    for does in _NAMES:
        if _suits(place, does):
            whats = Choices(place, Rule(does)).whats
            rule = _new(place, does, whats[0] if whats else "")
            yield Addition(
                rule_name(place, rule), (rule,), does in (*LINKS, Does.CHECK, Does.THROWS), bool(whats)
            )


def _suits(place: Place, does: Does) -> bool:
    if not place.book.game.has_combat_rules:
        return does is Does.LINK
    if does in (Does.ENCUMBRANCE, Does.HARD_POINTS, Does.TALENT):
        return place.kind is not None
    if does in OF_THE_ITEM or does is Does.CHEAPER_QUALITY:
        return place.is_weapon
    if does in TO_FIGURES and place.is_part:
        return place.is_weapon or does in QUALITIES
    only_learned = (Does.MORE_USES, Does.RIGS_ITEMS, Does.ADDS_HARD_POINTS, Does.REACHES)
    return place.is_learned or does not in only_learned


def _new(place: Place, does: Change | Does, what: str = "") -> Rule:
    """On a weapon or a part of one, it is for that weapon alone wherever it can be."""
    moment, cost = acts_at(does)[0], FREE
    amount = Amount(_USUAL_N.get(does, 1), Per.RANK if place.has_ranks else Per.ONCE)
    needs = [Fact.THIS_WEAPON] if place.is_weapon and does is not Does.CHECK else []
    if (fact := _USUAL_FACT.get(does)) and not (needs and fact is Fact.ATTACK):
        needs.append(fact)
    if does is Does.CHECK:
        amount, cost = replace(amount, per=Per.ONCE), Cost(takes=Takes.ACTION)
    elif does in (Does.REROLL, Does.REROLL_DICE) and place.is_learned:
        cost = Cost(uses=Uses.SESSION)
    elif does is Does.BY_HAND and not place.is_weapon:
        moment = Moment.USE
    rule = Rule(does, amount, what, When(moment, needs=tuple(needs)), cost)
    return mended(place, rule if Choices(place, rule).has_amount else replace(rule, amount=ONE))
