"""Rules in words, for sheets, chips and print."""

from rimward.rules.characters.stats import Stat
from rimward.rules.checks.builder import difficulty_name
from rimward.rules.checks.modifier import EVERY_DIE, Change, modifier_of
from rimward.rules.definitions.keys import Defined
from rimward.rules.mechanisms.cost import PIP, Cost, Takes, Uses
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Lasting, Per, Rule, Rules, Until, Whom
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.mechanisms.when import Fact, Moment, When
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, listed, signed

# `{n}` is the amount, `{s}` the amount with its sign, and `{what}` the name of the rule's `what`.
DOES = {
    Does.TOTAL: "{what} {s}",
    Does.SETS_DEFENCE: "{what} {n}",
    Does.CHARACTERISTIC: "{what} {s}",
    Does.LINK: "Uses {what}",
    Does.BETTER_LINK: "Uses {what}, if that is higher,",
    Does.DROID: "Is a droid",
    Does.DARK_SIDE: "Dark pips are the free ones",
    Does.MORE_USES: "{s} use",
    Does.BASE_DAMAGE: "Damage {s}",
    Does.SETS_DAMAGE: "Damage becomes {n}",
    Does.CRITICAL_RATING: "Critical rating {s}",
    Does.SETS_CRITICAL: "Critical rating becomes {n}",
    Does.QUALITY: "{what} {s}",
    Does.SETS_QUALITY: "{what} becomes {n}",
    Does.REMOVES_QUALITY: "Loses {what}",
    Does.RANGE: "Range {s} band",
    Does.SKILL: "Is used with {what}",
    Does.ENCUMBRANCE: "Encumbrance {s}",
    Does.HARD_POINTS: "Hard points {s}",
    Does.CHECK: "{difficulty} check",
    Does.TARGET_DEFENCE: "Target's defence {s}",
    Does.TARGET_SILHOUETTE: "Target's silhouette {s}",
    Does.IGNORES_INJURIES: "Ignores critical injuries",
    Does.DAMAGE: "{s} damage",
    Does.CRITICAL_ROLL: "Critical roll {s}",
    Does.MORE_HEALING: "{s} wounds healed",
    Does.MORE_RECOVERY: "{s} strain recovered",
    Does.TURN_ASIDE: "Turns {n} damage aside",
    Does.MORE_SOAK: "Soak {s}",
    Does.LESS_STRAIN: "{n} less strain, down to 1,",
    Does.IGNORES_QUALITY: "Ignores {what}",
    Does.STRIKE_BACK: "Hits back for base damage",
    Does.REDIRECT: "Sends the hit on",
    Does.HEAL: "Heals {n} wounds",
    Does.RECOVER: "Recovers {n} strain",
    Does.STRAIN: "Deals {n} strain",
    Does.HURT: "Deals {n} damage",
    Does.CONDITION: "{what}",
    Does.ENDS_CONDITION: "Ends {what}",
    Does.REPAIR_HULL: "Repairs {n} hull trauma",
    Does.REPAIR_SYSTEMS: "Repairs {n} system strain",
    Does.REROLL: "Reroll",
    Does.REROLL_DICE: "Reroll up to {n} positive dice",
    Does.BY_HAND: "{what}",
}
FACTS = {
    Fact.ATTACK: "in an attack",
    Fact.MELEE: "in melee",
    Fact.RANGED: "in a ranged attack",
    Fact.PERSONAL: "with a personal weapon",
    Fact.MOUNTED: "with a vehicle's weapon",
    Fact.AUTOFIRE: "with Auto-fire",
    Fact.TWO_WEAPONS: "with two weapons",
    Fact.BLAST: "with a Blast weapon",
    Fact.THIS_WEAPON: "with this weapon",
    Fact.AT_PERSON: "if the target is a person",
    Fact.AT_VEHICLE: "if the target is a vehicle",
    Fact.AT_DROID: "if the target is a droid",
    Fact.AT_DISORIENTED: "if the target is disoriented",
    Fact.AT_UNACTED: "if the target has yet to act",
    Fact.AT_COVER: "if the target is in cover",
    Fact.INITIATIVE: "for initiative",
    Fact.CHASE: "in a chase",
    Fact.RACE: "in a race",
    Fact.RECOVERY: "after an encounter",
    Fact.TREATMENT: "in treating somebody",
    Fact.STIMPACK: "with a stimpack",
    Fact.POWER: "in using the power",
    Fact.SUCCESS: "on a success",
    Fact.FAILURE: "on a failure",
    Fact.HURT: "if it got past soak",
    Fact.JOINED: "if it was used",
    Fact.IN_ARMOUR: "in armour",
    Fact.HOLDS_BLADE: "holding a melee weapon",
    Fact.HOLDS_LIGHTSABER: "holding a lightsaber",
    Fact.OUT_FROM_STRAIN: "while out from strain",
    Fact.COMMITTED: "with a Force die committed",
}
MOMENTS = {
    Moment.OWN: "",
    Moment.AGAINST: "against the owner",
    Moment.AFTER: "after the roll",
    Moment.HIT: "when hit",
    Moment.USE: "",
    Moment.TURN: "as each turn starts",
}
PER = {
    Per.RANK: "rank",
    Per.ONCE: "",
    Per.FREE_FORCE_DIE: "free Force die",
    Per.COMMITTED_DIE: "committed die",
    Per.SKILL_RANK: "rank in {of}",
    Per.CHARACTERISTIC: "point of {of}",
    Per.SHORTFALL: "point that {of} falls short",
    Per.STRAIN_OVER: "strain past the threshold",
    Per.SUCCESS: "success",
    Per.LIGHT_PIP: "light pip",
    Per.WEAPON_DAMAGE: "point of the weapon's damage",
}
USES = {
    Uses.ANY: "",
    Uses.ROLL: "once a roll",
    Uses.ROUND: "once a round",
    Uses.ENCOUNTER: "once an encounter",
    Uses.SESSION: "once a session",
}
UNTIL = {
    Until.NEXT_CHECK: "for the next check",
    Until.NEXT_TURN: "until the next turn",
    Until.ROUNDS_PASS: "for some rounds",
    Until.ENCOUNTER_ENDS: "until the encounter ends",
    Until.SESSION_ENDS: "until the session ends",
    Until.REMOVED: "until removed",
}
_WHOM = {Whom.OWNER: "", Whom.TARGET: "for the target", Whom.ALLIES: "for allies", Whom.FOES: "for foes"}
_ONE_OF = {Whom.ALLIES: "for one ally", Whom.FOES: "for one foe"}


def name_of(key: str, book: Rulebook) -> str:
    """The name of a skill or characteristic."""
    found = book.skill.get(key) or book.characteristic.get(key)
    return found.name if found else key


def _what(does: Does, key: str, book: Rulebook) -> str:
    if does in (Does.TOTAL, Does.SETS_DEFENCE):
        return Stat(key).called(book) if key in list(Stat) else key
    if does in (Does.QUALITY, Does.SETS_QUALITY, Does.REMOVES_QUALITY, Does.IGNORES_QUALITY):
        return stock_name(Defined.QUALITIES, key) or key.removeprefix("own:").capitalize()
    if does in (Does.CONDITION, Does.ENDS_CONDITION):
        return stock_name(Defined.CONDITIONS, key) or key.capitalize()
    return key if does is Does.BY_HAND else name_of(key, book) or "A chosen characteristic"


def does_words(does: Change | Does, amount: int, what: str, book: Rulebook) -> str:
    """What is done, once its amount is known: `+2 Boost`, `Soak +1`."""
    if isinstance(does, Change):
        return (
            "No Boost"
            if does is Change.REMOVE_BOOST and amount >= EVERY_DIE
            else str(modifier_of(does, amount))
        )
    if does is Does.QUALITY and not amount:
        return _what(does, what, book)
    difficulty = difficulty_name(max(amount, 1)) if amount or what else "An opposed"
    words = DOES[does].format(n=amount, s=signed(amount), what=_what(does, what, book), difficulty=difficulty)
    return words.replace("wounds", "wound") if amount == 1 and does is not Does.BY_HAND else words


def cost_words(cost: Cost, times: int = 1) -> str:
    """A cost, paid so many `times`: `2 strain, a manoeuvre, once a round`."""
    symbol = cost.symbols and ("Force pip" if cost.symbols[0] == PIP else Symbol(cost.symbols[0]).label)
    parts = [
        f"{cost.strain * times} strain" if cost.strain else "",
        f"{cost.credits * times:,} credits" if cost.credits else "",
        f"{len(cost.symbols)} {symbol}" if symbol else "",
        "a Destiny point" if cost.destiny else "",
        {Takes.MANOEUVRE: "a manoeuvre", Takes.ACTION: "an action"}.get(cost.takes, ""),
        USES[cost.uses],
    ]
    return ", ".join(filter(None, parts))


def scope_words(when: When, book: Rulebook, choice: str = "") -> str:
    """The skills and characteristics that a rule is for: `Mechanics and Agility`, or nothing for all."""
    if when.chosen:
        return name_of(choice, book) or "a chosen skill"
    names = [name_of(key, book) for key in (*when.skills, *when.characteristics)]
    knowledge = [each.name for each in book.skills if each.group == "Knowledge"]
    if len(knowledge) > 1 and set(knowledge) <= set(names):
        names = [*(each for each in names if each not in knowledge), "Knowledge"]
    return listed(names)


def when_words(when: When, book: Rulebook, choice: str = "") -> str:
    scope = scope_words(when, book, choice)
    parts = [
        f"on {scope}" if scope else "",
        MOMENTS[when.moment],
        *(FACTS[each] for each in when.needs),
        f"at {listed(when.ranges, 'or')} range" if when.ranges else "",
        f"({when.situation})" if when.situation else "",
    ]
    return " ".join(filter(None, parts))


def _known(amount: Amount, ranks: int) -> int | None:
    times = {Per.RANK: ranks, Per.ONCE: 1}.get(amount.per)
    return None if times is None else amount.n * times + amount.plus


def _for_each(amount: Amount, book: Rulebook) -> str:
    return "for each " + PER[amount.per].format(of=name_of(amount.of, book) or "the skill")


def _lasting_words(lasts: Lasting, book: Rulebook, ranks: int) -> str:
    where = when_words(lasts.when, book) if lasts.when else ""
    if lasts.until is not Until.ROUNDS_PASS:
        return f"{where} {UNTIL[lasts.until]}".strip()
    rounds = _known(lasts.rounds, ranks)
    time = f"a round {_for_each(lasts.rounds, book)}" if rounds is None else counted(rounds, "round")
    return f"{where} for {time}".strip()


def effect_words(rule: Rule, book: Rulebook, ranks: int = 1, choice: str = "") -> str:
    """What a rule does, to whom and for how long, without when or at what cost."""
    amount = _known(rule.amount, 1 if rule.cost.each else ranks)
    is_one = rule.people and _known(rule.people, ranks) == 1
    parts = [
        does_words(rule.does, rule.amount.n if amount is None else amount, rule.what or choice, book),
        _for_each(rule.amount, book) if amount is None and rule.does is not Does.CONDITION else "",
        _ONE_OF.get(rule.whom, _WHOM[rule.whom]) if is_one else _WHOM[rule.whom],
        _lasting_words(rule.lasts, book, ranks) if rule.lasts else "",
    ]
    return " ".join(filter(None, parts))


def rules_words(rules: Rules, book: Rulebook, ranks: int = 1, choice: str = "") -> str:
    """All that some rules do: `Remove Setback on Mechanics · Soak +1`.

    Rules that share their conditions and cost are said together.
    """
    groups: dict[tuple[When, Cost], list[Rule]] = {}
    for rule in rules:
        if rule.amount.n or rule.amount.plus or not isinstance(rule.does, Change):
            groups.setdefault((rule.when, rule.cost), []).append(rule)
    said = []
    for (when, cost), alike in groups.items():
        where = when_words(when, book, choice)
        does = [effect_words(each, book, ranks, choice) + _by_hand(each) for each in alike]
        if not where and when.moment is Moment.OWN:
            does = [
                words + " on all checks" * isinstance(each.does, Change)
                for words, each in zip(does, alike, strict=True)
            ]
        price = cost_words(cost) + (f", up to {ranks} times" if cost.each and ranks > 1 else "")
        words = f"{' and '.join(does)} {where}".strip(", ") if where or price else " · ".join(does).strip(",")
        said.append(f"{words}: {price}" if price else words)
    return " · ".join(filter(None, said))


def _by_hand(rule: Rule) -> str:
    return " (by hand)" if rule.what and not rule.acts else ""
