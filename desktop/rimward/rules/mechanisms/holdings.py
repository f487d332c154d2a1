"""All the rules that a character has in force, each with where it comes from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.figures import changes_all_weapons, changes_figures, fitted, trained
from rimward.rules.characters.item import Item, Repair
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Learned, Talent
from rimward.rules.characters.weapon import Quality
from rimward.rules.checks.modifier import Change, Source
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.cost import PIP, Cost
from rimward.rules.mechanisms.does import TO_THE_SHEET, Does
from rimward.rules.mechanisms.rule import ONE, Per, Rule, Rules
from rimward.rules.mechanisms.table import stock_name, stock_rules, stock_text
from rimward.rules.mechanisms.when import Fact, Moment, When

# Any power, and any upgrade without rules, can at least be paid for with a pip.
_ACTIVATION = Rule(Does.BY_HAND, ONE, when=When(Moment.AFTER, needs=(Fact.POWER,)), cost=Cost(symbols=PIP))
_WITH_IT = When(needs=(Fact.THIS_WEAPON,))
_DAMAGED = {
    Repair.MINOR: Rule(Change.SETBACK, when=_WITH_IT),
    Repair.MODERATE: Rule(Change.DIFFICULTY, when=_WITH_IT),
}


class State(StrEnum):
    """How much the app does about a talent."""

    COUNTED = "counted"
    OFFERED = "offered"
    BY_HAND = "by hand"


@frozen
class Holder:
    """A talent, item, quality or effect, as far as its rules need to know it."""

    name: str
    id: str
    key: str = ""
    text: str = ""
    ranks: int = 1
    choice: str = ""
    committed: int = 0
    used: int = 0
    # The id of the Force power that it is, or is an upgrade of.
    power: str = ""
    is_injury: bool = False

    @property
    def source(self) -> Source:
        return Source(self.name, self.id)


@frozen
class Held:
    """A rule with its holder. `added_by` names the talent that it comes from, if that extends the holder."""

    rule: Rule
    holder: Holder
    added_by: str = ""


@frozen
class Named:
    """Something that the app does not act on."""

    name: str
    text: str = ""
    owner: str = ""


def state_of(rules: Rules, choice: str = "") -> State:
    """Counted if any rule works by itself, offered if one can be chosen, and otherwise by hand."""
    acting = [each for each in rules if each.acts and not (lacks_what(each) and not choice)]
    if not acting:
        return State.BY_HAND
    is_counted = (not each.is_optional and (choice or not each.when.chosen) for each in acting)
    return State.COUNTED if any(is_counted) else State.OFFERED


def lacks_what(rule: Rule) -> bool:
    """Whether the rule is about the characteristic that its owner chooses."""
    return not rule.what and rule.does in (Does.CHARACTERISTIC, Does.LINK, Does.BETTER_LINK)


class Holdings:
    """The rules in force for one sheet. Those that need their own weapon come from `of_weapon`."""

    def __init__(
        self,
        talents: tuple[Talent, ...],
        powers: tuple[ForcePower, ...],
        items: tuple[Item, ...],
        effects: tuple[Effect, ...],
    ) -> None:
        self.items = tuple(map(fitted, items))
        for talent in talents:
            for rule in filter(changes_all_weapons, talent.rules):
                self.items = trained(self.items, rule, talent.ranks)
        in_use = [item for item in self.items if item.in_use and item.repair.works]
        of_items = [each for item in in_use for each in _of_item(item)]
        talents = _with_lent(talents, of_items)
        learned: list[tuple[Learned, Holder]] = [
            (each, _holder(each, choice=each.choice)) for each in talents
        ]
        for power in powers:
            learned.append((power, _holder(power, power=power.id)))
            learned += [(each, _holder(each, f"{power.name}: ", power=power.id)) for each in power.upgrades]
        held = list(_of_learned(learned))
        held += (each for each in of_items if Fact.THIS_WEAPON not in each.rule.when.needs)
        for effect in effects:
            holder = Holder(effect.name, effect.id, effect.key, effect.text, is_injury=effect.is_injury)
            held += (Held(rule, holder) for rule in effect.rules)
        self.all = tuple(held)
        if any(map(_is_stout, in_use)):
            held = list(map(_in_stout_armour, held))
        # What changes the sheet by itself, by what it does; and all else, by its moment.
        self.standing: dict[Change | Does, list[Held]] = defaultdict(list)
        self.at: dict[Moment, list[Held]] = defaultdict(list)
        for each in held:
            is_standing = each.rule.does in TO_THE_SHEET and not each.rule.is_optional
            (self.standing[each.rule.does] if is_standing else self.at[each.rule.when.moment]).append(each)
        idle = [each for each in talents if state_of(each.rules, each.choice) is State.BY_HAND]
        self.by_hand = (
            *(Named(each.name, each.description) for each in idle),
            *(each for power in powers for each in _by_hand(power)),
        )


def _with_lent(talents: tuple[Talent, ...], of_items: list[Held]) -> tuple[Talent, ...]:
    """The talents with the ranks that items lend, so that Parry from a crystal is no second Parry."""
    for held in (each for each in of_items if each.rule.does is Does.TALENT):
        key, amount = held.rule.what, held.rule.amount
        ranks = amount.n * (held.holder.ranks if amount.per is Per.RANK else 1) + amount.plus
        if own := next((each for each in talents if each.key == key), None):
            talents = tuple(replace(own, ranks=own.ranks + ranks) if e is own else e for e in talents)
        elif name := stock_name(Defined.TALENTS, key):
            talents += (Talent(name, f"{held.holder.id} {key}", ranks, key=key),)
    return talents


def _is_stout(item: Item) -> bool:
    rules = [(rule, 1) for rule in item.rules] + [
        (rule, n) for part, n in item.parts() for rule in part.rules
    ]
    soak = sum(rule.amount.n * n for rule, n in rules if rule.does is Does.TOTAL and rule.what == Stat.SOAK)
    return item.is_worn and soak >= 2


def _in_stout_armour(held: Held) -> Held:
    """The rule for one who wears such armour. It is settled here, as only fitted items can tell."""
    when = held.rule.when
    if Fact.IN_STOUT_ARMOUR not in when.needs:
        return held
    needs = tuple(each for each in when.needs if each is not Fact.IN_STOUT_ARMOUR)
    return replace(held, rule=replace(held.rule, when=replace(when, needs=needs)))


def _by_hand(power: ForcePower) -> list[Named]:
    """The power if none of it acts, or else those of its upgrades that do not."""
    idle = [each for each in power.upgrades if state_of(each.rules) is State.BY_HAND]
    if len(idle) == len(power.upgrades) and state_of(power.rules) is State.BY_HAND:
        return [Named(power.name, power.description)]
    return [Named(_holder(each, f"{power.name}: ").name, each.description) for each in idle]


def _holder(entry: Learned, prefix: str = "", *, choice: str = "", power: str = "") -> Holder:
    name = prefix + entry.name.removeprefix("Control: ")
    return Holder(
        name, entry.id, entry.key, entry.description, entry.ranks, choice, entry.committed, entry.used, power
    )


def _of_learned(learned: list[tuple[Learned, Holder]]) -> Iterator[Held]:
    """Gives an improved talent's rules to the talent that it improves.

    Stat blocks list the improved one alone, which then stands for both.
    """
    owned = {(entry.table, entry.key): holder for entry, holder in reversed(learned)}
    for entry, holder in learned:
        for rule in entry.rules:
            if isinstance(entry, Talent) and changes_all_weapons(rule):
                continue
            base = entry.table, rule.extends
            if rule.extends and base not in owned and isinstance(entry, Talent):
                owned[base] = holder
                yield from (Held(each, holder) for each in stock_rules(*base))
            if not rule.extends:
                yield Held(rule, holder)
            elif base in owned:
                yield Held(rule, owned[base], holder.name)
        if isinstance(entry, ForcePower) or (holder.power and not entry.rules):
            yield Held(_ACTIVATION, holder)


def _of_item(item: Item) -> Iterator[Held]:
    """The rules of a fitted item, its parts and its qualities."""
    holder = Holder(item.name, item.id, item.key, item.text)
    yield from (Held(each, holder) for each in item.rules if not changes_figures(each, of_a_part=False))
    for part, times in item.parts():
        holder = Holder(part.name, f"{item.id} {part.id}", text=part.text, ranks=times)
        yield from (Held(each, holder) for each in part.rules if not changes_figures(each, of_a_part=True))
    for each in of_qualities(item.all_qualities, item.name):
        # A weapon of cortosis does not protect its wielder as armour does.
        if Fact.THIS_WEAPON not in each.rule.when.needs and not (
            item.weapon and each.rule.when.moment is Moment.HIT
        ):
            yield replace(each, holder=replace(each.holder, id=f"{item.id} {each.holder.id}"))


def of_qualities(qualities: Iterable[Quality], item: str) -> Iterator[Held]:
    """The rules of an item's qualities. Each counts once, at its highest rating."""
    for each in {each.key: each for each in sorted(qualities, key=lambda each: each.rating)}.values():
        text = stock_text(Defined.QUALITIES, each.key)
        name = rows(Defined.QUALITIES).get(each.key, {}).get("name", each.name)
        holder = Holder(f"{name} ({item})", each.key, each.key, text, max(each.rating, 1))
        yield from (Held(rule, holder) for rule in stock_rules(Defined.QUALITIES, each.key))


def of_weapon(name: str, qualities: Iterable[Quality], item: Item | None = None) -> list[Held]:
    """The rules that count only for a check with this weapon.

    `item` is the fitted one, if it is on a sheet.
    """
    held = [*of_qualities(qualities, name), *(_of_item(item) if item else ())]
    if item and item.repair in _DAMAGED:
        held.append(Held(_DAMAGED[item.repair], Holder(f"{item.repair.label} ({name})", "repair")))
    return [each for each in held if Fact.THIS_WEAPON in each.rule.when.needs]
