"""What sheets and print ask of a talent, power or upgrade: its choice, its uses and its own rules."""

from dataclasses import replace
from typing import TypeVar

from rimward.rules.characters.character import Character
from rimward.rules.characters.talent import Learned, Talent
from rimward.rules.definitions.keys import Defined, own_key, rows
from rimward.rules.definitions.talent_names import read_name
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import lacks_what
from rimward.rules.mechanisms.names import name_of
from rimward.rules.mechanisms.offers import uses_left
from rimward.rules.mechanisms.rule import Per, Rules
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.rulebook import Rulebook

L = TypeVar("L", bound=Learned)
# The heading over the talents that `guards` picks out.
WHEN_ATTACKED = "When attacked"


def with_rules(entry: L, rules: Rules) -> L:
    """Gives it these rules. If they are the built-in ones, it follows those again."""
    return replace(entry, own_rules=None if rules == stock_rules(entry.table, entry.key) else rules)


def departs_from_the_table(entry: Learned) -> bool:
    """Whether it has rules of its own in the place of built-in ones."""
    return entry.own_rules is not None and stock_rules(entry.table, entry.key) not in ((), entry.own_rules)


def to_choose_from(talent: Talent, book: Rulebook) -> dict[str, str]:
    """The skills or characteristics that its owner chooses one of, by key. Most talents have none."""
    if any(map(lacks_what, talent.rules)):
        return {each.key: each.name for each in book.characteristics}
    chosen = [each.when for each in talent.rules if each.when.chosen]
    return {
        each.key: each.name
        for each in book.skills
        if any(when.covers(each.key, each.characteristic) for when in chosen)
    }


def waits_to_raise(talent: Talent) -> bool:
    """Whether it raises a characteristic that is yet to be chosen, and may have the point already."""
    return not talent.choice and any(
        each.does is Does.CHARACTERISTIC and lacks_what(each) for each in talent.rules
    )


def with_choice(talent: Talent, key: str, book: Rulebook) -> Talent:
    """Sets what was chosen. A name that tells the old choice, as `Dedication (Brawn)` does, tells the new."""
    name = talent.name.replace(f"({name_of(talent.choice, book)})", f"({name_of(key, book)})")
    return replace(talent, name=name, choice=key)


def as_a_definition(talent: Talent, book: Rulebook) -> Talent:
    """An owner's talent without their ranks and choice.

    A built-in one under a new name becomes another talent with the same rules, so that both stay on offer.
    """
    name = talent.name.removesuffix(f" ({name_of(talent.choice, book)})")
    bare = replace(talent, name=name, ranks=1, choice="")
    if talent.key not in rows(Defined.TALENTS) or read_name(name).key == talent.key:
        return bare
    return replace(bare, key=own_key(name), own_rules=talent.rules, text=talent.text or talent.description)


def guards(talent: Talent) -> bool:
    """Whether it matters as its owner is attacked, as Adversary, Dodge and Parry do."""
    attacks = {Fact.ATTACK, Fact.MELEE, Fact.RANGED}
    return any(
        each.when.moment is Moment.HIT
        or (each.when.moment is Moment.AGAINST and attacks & set(each.when.needs))
        for each in talent.rules
    )


def wanting_dice(character: Character) -> set[str]:
    """The ids of the talents, powers and upgrades that a further committed die would do something for."""
    return {
        each.holder.id
        for each in character.holdings.all
        if each.rule.amount.per is Per.COMMITTED_DIE
        or (Fact.COMMITTED in each.rule.when.needs and not each.holder.committed)
    }


def limited_uses(character: Character) -> dict[str, int]:
    """How often each talent, power or upgrade can be used in an encounter or a session, by its id."""
    return {
        each.holder.id: uses_left(character, each.holder) + each.holder.used
        for each in character.holdings.all
        if each.rule.cost.uses in (Uses.ENCOUNTER, Uses.SESSION)
    }
