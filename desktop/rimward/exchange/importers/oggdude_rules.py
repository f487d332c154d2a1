"""The machine-readable effects of OggDude's talents, Force abilities and species, as rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.loose import bare
from rimward.exchange.importers.oggdude_fields import code, codes, flag, number, text, texts
from rimward.exchange.importers.oggdude_weapons import quality
from rimward.rules.characters.figures import DEFENDING
from rimward.rules.characters.item import MODDING
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.modifier import MAX_AMOUNT, Change
from rimward.rules.definitions.picks import SkillPicks
from rimward.rules.mechanisms.cost import PIP, Cost
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.names import name_of
from rimward.rules.mechanisms.rule import ONE, Amount, Per, Rule, Rules
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment, When
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import listed

ATTRIBUTES = {
    "woundthreshold": Stat.WOUND_THRESHOLD,
    "strainthreshold": Stat.STRAIN_THRESHOLD,
    "soakvalue": Stat.SOAK,
    "defensemelee": Stat.MELEE_DEFENCE,
    "defenseranged": Stat.RANGED_DEFENCE,
    "forcerating": Stat.FORCE_RATING,
}
# What a count does, and what a negative one does.
_DICE = {
    "boostcount": (Change.BOOST, Change.REMOVE_BOOST),
    "setbackcount": (Change.REMOVE_SETBACK, Change.SETBACK),
    "addsetbackcount": (Change.SETBACK, Change.REMOVE_SETBACK),
    "successcount": (Change.SUCCESS, Change.FAILURE),
    "advantagecount": (Change.ADVANTAGE, Change.THREAT),
    "threatcount": (Change.THREAT, Change.ADVANTAGE),
    "upgradeabilitycount": (Change.UPGRADE, Change.DOWNGRADE),
    "upgradedifficultycount": (Change.UPGRADE_DIFFICULTY, Change.DOWNGRADE_DIFFICULTY),
}
_FORCE_DICE = Amount(1, Per.FREE_FORCE_DIE)
_PIPS = tuple(
    Rule(symbol, ONE, when=When(Moment.AFTER, needs=(Fact.JOINED,)), cost=Cost(symbols=PIP))
    for symbol in (Change.SUCCESS, Change.ADVANTAGE)
)
# What a lightsaber's crystal brings to the check that mods it.
CRYSTAL_RULES = (
    Rule(Change.FORCE, _FORCE_DICE, when=When(skills=("MECH",), situation=MODDING)),
    *_PIPS,
)
# Effects that no rule can say.
_BY_HAND = {
    "rigger": "Improves a signature vehicle",
    "addlhp": "Gives an item more hard points",
    "hpperitem": "Gives items more hard points",
    "juryrigged": "Improves an item",
    "addlcyber": "Allows more cybernetics",
    "modpercentdiscount": "Makes mods cheaper",
}


def by_hand(words: Iterable[str], when: When = ALWAYS) -> Rules:
    """One rule that names all these things, or none if there are none."""
    said = "; ".join(each.rstrip(".") for each in dict.fromkeys(words) if each)
    return (Rule(Does.BY_HAND, ONE, said, when),) if said else ()


def scaled(rule: Rule, times: int) -> Rule:
    """The rule of something that has so many ranks, for a holder that has one."""
    if rule.amount.per is not Per.RANK or rule.cost.each:
        return rule
    return replace(rule, amount=replace(rule.amount, n=_bounded(rule.amount.n * times)))


def _bounded(amount: int) -> int:
    return min(max(amount, -MAX_AMOUNT), MAX_AMOUNT)


def skills_of_type(book: Rulebook, written: str) -> list[str]:
    group = bare(written).removeprefix("st")
    return [skill.key for skill in book.skills if bare(skill.group) == group]


def dice_rules(book: Rulebook, entry: Element, weapon_skill: str | None = None) -> Rules:
    """The rules for an entry's `DieModifiers`.

    On a weapon, those that are for its own `weapon_skill` count only with that weapon.
    """
    scopes: dict[tuple[Change, Amount, When], tuple[list[str], list[str]]] = {}
    for each in entry.findall("diemodifiers/diemodifier"):
        skills, characteristics, when = _scope(book, each, weapon_skill)
        for change, amount in _changes(each):
            # One rule for all, or a check that fits two of them would count both.
            alike = scopes.setdefault((change, amount, when), ([], []))
            alike[0].extend(skills)
            alike[1].extend(characteristics)
    rules = tuple(
        Rule(change, amount, when=replace(when, skills=_once(skills), characteristics=_once(characteristics)))
        for (change, amount, when), (skills, characteristics) in scopes.items()
    )
    return rules + (_PIPS if any(each.does is Change.FORCE for each in rules) else ())


def _once(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, keys)))


def _scope(book: Rulebook, modifier: Element, weapon_skill: str | None) -> tuple[list[str], list[str], When]:
    """The skills and characteristics that a modifier is for, and its other conditions."""
    group, characteristic = text(modifier, "skilltype"), code(modifier, "skillchar")
    skills = list(_once([*skills_of_type(book, group), code(modifier, "skillkey")]))
    if not skills and bare(group).removeprefix("st") not in ("", "all", "none"):
        return [], [characteristic], When(situation=f"on {group} checks")
    is_for_attacks = (
        all(key in skills_of_type(book, "combat") for key in skills) if skills else not characteristic
    )
    is_its_own = weapon_skill is not None and is_for_attacks
    when = When(needs=(Fact.THIS_WEAPON,)) if is_its_own else ALWAYS
    if not (skills and characteristic):
        return skills, [characteristic], when
    # Both must fit, whereas a rule asks for either.
    if is_its_own and weapon_skill in skills:
        return [], [characteristic], when
    return skills, [], replace(when, situation=f"with {name_of(characteristic, book)}")


def _changes(modifier: Element) -> Iterator[tuple[Change, Amount]]:
    per = Per.ONCE if flag(modifier, "applyonce") else Per.RANK
    for tag, (more, fewer) in _DICE.items():
        if count := _bounded(number(modifier, tag)):
            yield more if count > 0 else fewer, Amount(abs(count), per)
    if easier := number(modifier, "decreasedifficultycount") or number(modifier, "decreasedifficulty"):
        yield Change.DIFFICULTY, Amount(-_bounded(easier), per)
    if number(modifier, "forcecount") > 0:
        yield Change.FORCE, _FORCE_DICE


def talent_rules(book: Rulebook, entry: Element) -> Rules:
    """The rules of a talent or Force ability. One that has none is named in checks as a whole."""
    rest = [
        words
        for tag, words in _BY_HAND.items()
        if any((each.text or "").strip() not in ("", "0", "false") for each in _within(entry, tag))
    ]
    rules = (
        *dice_rules(book, entry),
        *_totals(entry),
        *_links(entry),
        *_chosen(book, entry),
        *(rule for each in entry.findall("itemchanges/itemchange") for rule in _item_change(each, rest)),
        *_in_a_fight(entry),
    )
    return rules and rules + by_hand(rest)


def _within(entry: Element, tag: str) -> Iterator[Element]:
    return (inner for each in entry.findall(tag) for inner in each.iter())


def _totals(entry: Element) -> Iterator[Rule]:
    soak = number(entry, "attributes/requirement/soakatleast")
    worn = flag(entry, "attributes/requirement/wearingarmor")
    when = When(
        needs=(Fact.IN_STOUT_ARMOUR,) if soak == 2 else (Fact.IN_ARMOUR,) if worn or soak else (),
        situation=f"of soak {soak} or more" if soak > 2 else "",
    )
    for tag, stat in ATTRIBUTES.items():
        if n := number(entry, f"attributes/{tag}"):
            yield Rule(Does.TOTAL, Amount(n), stat, when)


def _links(entry: Element) -> Iterator[Rule]:
    for each in entry.findall("skillchars/skillchar"):
        if skill := code(each, "skillkey"):
            yield Rule(Does.BETTER_LINK, ONE, code(each, "charkey"), When(skills=(skill,)))


def _chosen(book: Rulebook, entry: Element) -> Iterator[Rule]:
    """The rules that are about a skill or characteristic of the owner's choice."""
    if bonus := number(entry, "characteristicchoices/characteristicchoice/bonus"):
        yield Rule(Does.CHARACTERISTIC, Amount(bonus), limit=6)
    if flag(entry, "skillchoice/adddamageperskillrank"):
        among = [
            *skills_of_type(book, text(entry, "skillchoice/typevalue")),
            *_keys(entry, "skillchoice/skilllist"),
        ]
        yield Rule(Does.DAMAGE, Amount(1, Per.SKILL_RANK), when=When(skills=_once(among), chosen=True))


def _keys(entry: Element, path: str) -> tuple[str, ...]:
    return _once(each.upper() for each in texts(entry, f"{path}/key"))


def _in_a_fight(entry: Element) -> Iterator[Rule]:
    if bonus := number(entry, "damage/bonus"):
        skills = _keys(entry, "damage/skills")
        yield Rule(
            Does.DAMAGE, Amount(bonus), when=When(skills=skills, needs=() if skills else (Fact.ATTACK,))
        )
    if less := number(entry, "lessstrain"):
        yield Rule(Does.LESS_STRAIN, Amount(less), when=When(Moment.HIT))
    if defence := number(entry, "rostermods/defall"):
        # Only a pilot's talents are asked about, so it is for the pilot whatever this says.
        text(entry, "rostermods/pilotonly")
        when = When(Moment.AGAINST, needs=(Fact.ATTACK, Fact.AT_VEHICLE))
        yield Rule(Does.TARGET_DEFENCE, Amount(defence), when=when)


def _item_change(change: Element, rest: list[str]) -> Iterator[Rule]:
    """The rules for what a talent does to its owner's weapons. Words for all else are added to `rest`."""
    if (sort := text(change, "itemtype").lower()) not in ("", "weapon"):
        rest.append(f"Changes the figures of {sort}")
        return
    is_unarmed = flag(change, "unarmedonly")
    skills = ("BRAWL",) if is_unarmed else _keys(change, "skillkeys")
    when = When(skills=skills, needs=(Fact.ATTACK, *[Fact.UNARMED] * is_unarmed))
    for tag, does in (("damagechange", Does.DAMAGE), ("critchange", Does.CRITICAL_RATING)):
        if n := number(change, tag):
            yield Rule(does, Amount(n), when=when)
    if n := number(change, "encumchange"):
        yield Rule(Does.ENCUMBRANCE, Amount(_bounded(n)), when=When(skills=skills))
    is_added = flag(change, "addnewqualities")
    for each in change.findall("qualitychanges/quality"):
        amount = _FORCE_DICE if flag(each, "useforcerating") else Amount(_bounded(number(each, "count")) or 1)
        yield quality_rule(code(each), amount, when, is_added=is_added)


def quality_rule(key: str, amount: Amount, when: When, *, is_added: bool = True) -> Rule:
    """The rule for a change to a quality of the owner's weapons, or only of those that have it already."""
    changed = quality(key)
    if key in DEFENDING and is_added:
        return Rule(Does.SETS_QUALITY, amount, key, replace(when, needs=()))
    # Lowering these does nothing to a weapon that lacks them.
    if key in ("CUMBERSOME", "UNWIELDY") and (is_added or amount.n < 0):
        return Rule(Does.QUALITY, amount, key, replace(when, needs=()))
    if not is_added:
        unsure = listed([each for each in (when.situation, f"with a weapon that has {changed.name}") if each])
        when = replace(when, needs=(Fact.BLAST,)) if key == "BLAST" else replace(when, situation=unsure)
    # As dice, these count for fists and a vehicle's weapons too.
    if key in ("ACCURATE", "INACCURATE"):
        more, fewer = _DICE["boostcount" if key == "ACCURATE" else "addsetbackcount"]
        return Rule(more if amount.n > 0 else fewer, replace(amount, n=abs(amount.n)), when=when)
    return Rule(Does.QUALITY, amount, changed.key, when)


def career_picks(book: Rulebook, entry: Element, tag: str) -> SkillPicks | None:
    """The career skills that a talent or a specialization gives, or lets its owner choose."""
    group = text(entry, f"{tag}/typevalue") if flag(entry, f"{tag}/choosebytype") else ""
    skills = codes(entry, f"{tag}/newskills/key") or tuple(skills_of_type(book, group))
    count = number(entry, f"{tag}/skillcount")
    return SkillPicks(skills, count) if skills or count else None
