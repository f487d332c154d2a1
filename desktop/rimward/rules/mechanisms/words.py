"""Rules in words, for sheets, chips and print."""

from dataclasses import replace

from rimward.rules.characters.stats import Stat
from rimward.rules.checks.builder import difficulty_name
from rimward.rules.checks.modifier import EVERY_DIE, Change, modifier_of
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.cost import PIP, Cost, Takes, Uses
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import ONE, OPPOSED, Amount, Lasting, Per, Rule, Rules, Until, Whom
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment, When
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, listed, signed

# `{n}` is the amount, `{s}` the amount with its sign, and `{what}` the name of the rule's `what`.
DOES = {
    Does.TOTAL: "{what} {s}",
    Does.SETS_DEFENCE: "{what} {n}",
    Does.CHARACTERISTIC: "{what} {s}",
    Does.LINK: "Uses {what}",
    Does.BETTER_LINK: "Uses {what} (if higher)",
    Does.DROID: "Is a droid",
    Does.DARK_SIDE: "Dark pips are the free ones",
    Does.MORE_USES: "{s} use",
    Does.TALENT: "{what} {s}",
    Does.BASE_DAMAGE: "Damage {s}",
    Does.SETS_DAMAGE: "Damage becomes {n}",
    Does.CRITICAL_RATING: "Critical rating {s}",
    Does.SETS_CRITICAL: "Critical rating becomes {n}",
    Does.QUALITY: "{what} {s}",
    Does.SETS_QUALITY: "{what} becomes {n}",
    Does.REMOVES_QUALITY: "Loses {what}",
    Does.RANGE: "Range {s}",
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
    Does.LESS_STRAIN: "{n} less strain (at least 1)",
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
    Fact.TREATMENT: "when treating somebody",
    Fact.STIMPACK: "with a stimpack",
    Fact.POWER: "in using the power",
    Fact.SUCCESS: "on a success",
    Fact.FAILURE: "on a failure",
    Fact.HURT: "if the hit got past soak",
    Fact.JOINED: "if it was used",
    Fact.IN_ARMOUR: "in armour",
    Fact.IN_STOUT_ARMOUR: "in armour of soak 2 or more",
    Fact.HOLDS_BLADE: "while holding a melee weapon",
    Fact.HOLDS_LIGHTSABER: "while holding a lightsaber",
    Fact.OUT_FROM_STRAIN: "while out from strain",
    Fact.COMMITTED: "while a Force die is committed",
}
_AT = {
    Fact.AT_PERSON: "a person",
    Fact.AT_VEHICLE: "a vehicle",
    Fact.AT_DROID: "a droid",
    Fact.AT_DISORIENTED: "a disoriented target",
    Fact.AT_UNACTED: "a target that has yet to act",
    Fact.AT_COVER: "a target in cover",
}
# The same facts, where the target is the rule's owner.
_AS_THE_TARGET = {
    Fact.AT_PERSON: "",
    Fact.AT_VEHICLE: "",
    Fact.AT_DROID: "as a droid",
    Fact.AT_DISORIENTED: "while disoriented",
    Fact.AT_UNACTED: "before they have acted",
    Fact.AT_COVER: "while in cover",
}
_ATTACKS = {Fact.MELEE: "melee attack", Fact.RANGED: "ranged attack", Fact.ATTACK: "attack"}
_OUTCOMES = {Fact.SUCCESS: ("successful", "succeeds"), Fact.FAILURE: ("failed", "fails")}
PER = {
    Per.RANK: "rank",
    Per.ONCE: "",
    Per.FREE_FORCE_DIE: "free Force die",
    Per.COMMITTED_DIE: "committed die",
    Per.SKILL_RANK: "rank in {of}",
    Per.CHARACTERISTIC: "point of {of}",
    Per.SHORTFALL: "point that {of} falls short",
    Per.STRAIN_OVER: "point past the strain threshold",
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
_PEOPLE = {Whom.ALLIES: ("ally", "allies"), Whom.FOES: ("foe", "foes")}
_VERBS = (
    "Adds ",
    "Ends ",
    "Gains ",
    "Heals ",
    "Ignores ",
    "Loses ",
    "Recovers ",
    "Repairs ",
    "Turns ",
    "Uses ",
)
_DONE_TO = (Does.STRAIN, Does.HURT, Does.REDIRECT)


def name_of(key: str, book: Rulebook) -> str:
    """The name of a skill or characteristic."""
    found = book.skill.get(key) or book.characteristic.get(key)
    return found.name if found else key


def what_words(does: Does, key: str, book: Rulebook) -> str:
    """The name of the total, quality, condition, skill or characteristic that a rule is about."""
    if does in (Does.TOTAL, Does.SETS_DEFENCE):
        return Stat(key).called(book) if key in list(Stat) else key
    if does in (Does.QUALITY, Does.SETS_QUALITY, Does.REMOVES_QUALITY, Does.IGNORES_QUALITY):
        return stock_name(Defined.QUALITIES, key) or key.removeprefix("own:").capitalize()
    if does is Does.TALENT:
        return stock_name(Defined.TALENTS, key) or key
    if does in (Does.CONDITION, Does.ENDS_CONDITION):
        return stock_name(Defined.CONDITIONS, key) or key.capitalize()
    if does is Does.BY_HAND:
        return key
    return name_of(key, book) or ("A" if does is Does.CHARACTERISTIC else "a") + " chosen characteristic"


def does_words(does: Change | Does, amount: int, what: str, book: Rulebook) -> str:
    """What is done, once its amount is known: `+2 Boost`, `Soak +1`."""
    if isinstance(does, Change):
        return (
            "No Boost"
            if does is Change.REMOVE_BOOST and amount >= EVERY_DIE
            else str(modifier_of(does, amount))
        )
    is_rated = "rated" in rows(Defined.QUALITIES).get(what, {"rated": True})
    if does in (Does.QUALITY, Does.SETS_QUALITY) and not (amount and is_rated):
        return ("Loses " if amount < 0 else "Gains ") + what_words(does, what, book)
    difficulty = difficulty_name(max(amount, 1)) if amount or what else "An opposed"
    words = DOES[does].replace("wounds", "wound").replace("dice", "die") if amount == 1 else DOES[does]
    return words.format(n=amount, s=signed(amount), what=what_words(does, what, book), difficulty=difficulty)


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


def scope_words(when: When, book: Rulebook, choice: str = "", last: str = "and") -> str:
    """The skills and characteristics that a rule is for: `Mechanics and Agility`, or nothing for all.

    All the skills of a family go by its name, as `Piloting` does for both.
    """
    if when.chosen:
        return name_of(choice, book) or "a chosen skill"
    names = [name_of(key, book) for key in (*when.skills, *when.characteristics)]
    families = [name.partition(" (")[0] for name in names]
    partial = {each.name.partition(" (")[0] for each in book.skills if each.key not in when.skills}
    short = (
        family if families.count(family) > 1 and family not in partial else name
        for name, family in zip(names, families, strict=True)
    )
    return listed(list(dict.fromkeys(short)), last)


def _words(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _attack(when: When) -> str:
    return next((noun for fact, noun in _ATTACKS.items() if fact in when.needs), "")


def _checks(when: When, book: Rulebook, choice: str) -> str:
    """The checks that a rule is for: `Stealth`, `ranged attacks`, or nothing for all."""
    scope, attack = scope_words(when, book, choice), _attack(when)
    return _words(f"{attack}s", scope and f"with {scope}") if attack else scope


def _one_check(when: When, book: Rulebook, choice: str) -> str:
    """One such check, without an article: `check of Cool or Vigilance`, `melee attack`."""
    scope, attack = scope_words(when, book, choice, "or"), _attack(when)
    return _words(attack or "check", scope and f"{'with' if attack else 'of'} {scope}")


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _after(when: When, book: Rulebook, choice: str, used: str) -> str:
    adjective, verb = next((words for fact, words in _OUTCOMES.items() if fact in when.needs), ("", ""))
    check = _one_check(when, book, choice)
    if Fact.POWER in when.needs:
        return "after the power's roll"
    if Fact.JOINED not in when.needs:
        return f"after {_a(_words(adjective, check))}"
    return _words(
        f"if {used} {verb}" if verb else f"after using {used}", f"in {_a(check)}" * (check != "check")
    )


def _occasion(when: When, book: Rulebook, choice: str, used: str) -> str:
    """The moment of a rule, with its skills and its kind of attack."""
    checks = _checks(when, book, choice)
    match when.moment:
        case Moment.AGAINST:
            whom = "their vehicle" if Fact.AT_VEHICLE in when.needs else "them"
            return f"on {checks or 'checks'} against {whom}"
        case Moment.AFTER:
            return _after(when, book, choice, used)
        case Moment.HIT:
            by = _a(_one_check(replace(when, needs=(*when.needs, Fact.ATTACK)), book, choice))
            if Fact.JOINED in when.needs:
                return f"after using {used} against {by}"
            return "when hit" if by == "an attack" else f"when hit by {by}"
        case Moment.TURN:
            return "as each turn starts"
    return checks and f"on {checks}"


def _circumstances(when: When) -> str:
    """The conditions that its occasion leaves unsaid."""
    is_target = when.moment in (Moment.AGAINST, Moment.HIT)
    facts = FACTS | (_AS_THE_TARGET if is_target else {fact: f"against {it}" for fact, it in _AT.items()})
    said = (*_ATTACKS, *_OUTCOMES, Fact.JOINED, Fact.POWER)
    return _words(
        *(words for fact, words in facts.items() if fact in when.needs and fact not in said),
        f"at {listed(when.ranges, 'or')} range" if when.ranges else "",
    )


def when_words(when: When, book: Rulebook, choice: str = "", used: str = "it") -> str:
    """A rule's conditions, but for its situation. `used` is what to call the talent that it follows up."""
    return _words(_occasion(when, book, choice, used), _circumstances(when))


def _known(amount: Amount, ranks: int) -> int | None:
    times = {Per.RANK: ranks, Per.ONCE: 1}.get(amount.per)
    return None if times is None else amount.n * times + amount.plus


def per_words(amount: Amount, book: Rulebook) -> str:
    """What an amount is multiplied by, and what comes on top: `per rank in Cool, plus 1`."""
    is_any_skill = amount.per is Per.SKILL_RANK and not amount.of
    per = "skill rank" if is_any_skill else PER[amount.per].format(of=name_of(amount.of, book))
    plus = f"{'plus' if amount.plus > 0 else 'less'} {abs(amount.plus)}" if amount.plus else ""
    return ", ".join(filter(None, [per and f"per {per}", plus]))


def _count(amount: Amount, nouns: tuple[str, str], book: Rulebook, ranks: int) -> str:
    known = _known(amount, ranks)
    return (
        counted(known, *nouns)
        if known is not None
        else f"{counted(amount.n, *nouns)} {per_words(amount, book)}"
    )


def _lasting_words(lasts: Lasting | None, book: Rulebook, ranks: int) -> str:
    if not lasts:
        return ""
    when = lasts.when or ALWAYS
    situation = when.situation and f"({when.situation})"
    if lasts.until is Until.NEXT_CHECK:
        return _words(f"on the next {_one_check(when, book, '')}", _circumstances(when), situation)
    rounds = f"for {_count(lasts.rounds, ('round', 'rounds'), book, ranks)}"
    time = rounds if lasts.until is Until.ROUNDS_PASS else UNTIL[lasts.until]
    return _words(when_words(when, book), situation, time)


def _on_whom(rule: Rule, doing: str, book: Rulebook, ranks: int) -> str:
    """What is done, with whom it falls on."""
    if rule.whom is Whom.OWNER:
        return doing.replace("Deals", "Suffers") if rule.does in _DONE_TO else doing
    people = "the target"
    if nouns := _PEOPLE.get(rule.whom):
        people = _count(rule.people, nouns, book, ranks) if rule.people else nouns[1]
    if rule.does is Does.CONDITION:
        return f"Leaves {people} {doing}"
    doing = doing if rule.acts else doing and f"“{doing}”"
    return _words(doing, "to" if rule.does in _DONE_TO else "for", people)


def _doing(rule: Rule, book: Rulebook, ranks: int, choice: str) -> str:
    """What a rule does, and by how much."""
    does, amount = rule.does, _known(rule.amount, 1 if rule.cost.each else ranks)
    if does is Change.FORCE and rule.amount == replace(ONE, per=Per.FREE_FORCE_DIE):
        return "Adds the free Force dice"
    if does is Does.CHECK and amount is None:
        return f"A check of {rule.amount.n} Difficulty {per_words(rule.amount, book)}"
    if does is Does.CHECK and rule.amount != OPPOSED:
        amount = max(amount or 0, 1)
        if rule.lasts:
            return f"{difficulty_name(amount)} difficulty"
    what = rule.what if does is Does.BY_HAND else rule.what or choice * (does is not Does.CHECK)
    return _words(
        does_words(does, rule.amount.n if amount is None else amount, what, book),
        per_words(rule.amount, book) if amount is None and does is not Does.CONDITION else "",
        f"(to {rule.limit} at most)" if rule.limit else "",
        "(from the usual 1)" if (does, what) == (Does.TOTAL, Stat.SILHOUETTE) else "",
    )


def effect_words(rule: Rule, book: Rulebook, ranks: int = 1, choice: str = "") -> str:
    """What a rule does, to whom and for how long, without when or at what cost."""
    done = _on_whom(rule, _doing(rule, book, ranks, choice), book, ranks)
    return _words(done, _lasting_words(rule.lasts, book, ranks))


def rule_words(rule: Rule, book: Rulebook, ranks: int = 1, choice: str = "") -> str:
    """One rule as a sentence, even if it comes to nothing."""
    return _sentence([rule], book, ranks, choice)


def rules_words(rules: Rules, book: Rulebook, ranks: int = 1, choice: str = "") -> str:
    """All that some rules do: `Remove Setback on Mechanics · Soak +1`.

    Rules that differ only in what they do are said together.
    """
    groups: dict[object, list[Rule]] = {}
    for at, rule in enumerate(rules):
        if rule.amount.n or rule.amount.plus or not isinstance(rule.does, Change):
            groups.setdefault(_terms(rule) or at, []).append(rule)
    return " · ".join(_sentence(alike, book, ranks, choice) for alike in groups.values())


def _terms(rule: Rule) -> tuple[object, ...]:
    """What rules must share to be said together. Nothing for one that reads better by itself."""
    is_plain = rule.when == ALWAYS and not rule.is_optional and not isinstance(rule.does, Change)
    if is_plain or rule.does in (Does.BY_HAND, Does.CHECK, Does.CONDITION, *_DONE_TO):
        return ()
    return rule.when, rule.cost, rule.whom, rule.people, rule.lasts, rule.extends


def _sentence(alike: list[Rule], book: Rulebook, ranks: int, choice: str) -> str:
    rule, when = alike[0], alike[0].when
    first, *rest = (_doing(each, book, ranks, choice) or "Something" for each in alike)
    rest = [each[0].lower() + each[1:] if each.startswith(_VERBS) else each for each in rest]
    # Each that symbols pay for is bought by itself.
    done = _on_whom(rule, listed([first, *rest], "or" if rule.cost.symbols else "and"), book, ranks)
    where, lasting = _where(rule, book, choice), _lasting_words(rule.lasts, book, ranks)
    if when.moment is Moment.AFTER or Fact.JOINED in when.needs:
        said = _words(done, lasting) + ("," if lasting or where.startswith("if ") else "") + f" {where}"
    else:
        said = _words(done, where, lasting)
    adds = f"adds to {_extended(rule.extends)}" if rule.extends and Fact.JOINED not in when.needs else ""
    notes = "; ".join(filter(None, [when.situation, adds, "" if rule.acts else "by hand"]))
    return ": ".join(filter(None, [_words(said, notes and f"({notes})"), _price(rule.cost, ranks)]))


def _where(rule: Rule, book: Rulebook, choice: str) -> str:
    when = rule.when
    if rule.does is Does.CHECK and when.moment is Moment.OWN:
        scope = scope_words(when, book, choice, "or")
        return _words(scope and f"of {scope}", when_words(When(needs=when.needs, ranges=when.ranges), book))
    if when == ALWAYS and isinstance(rule.does, Change) and not rule.lasts:
        return "on any check" if rule.cost else "on all checks"
    return when_words(when, book, choice, _extended(rule.extends) if rule.extends else "it")


def _extended(key: str) -> str:
    upgrade = stock_name(Defined.POWERS, key).rpartition(": ")[2]
    return stock_name(Defined.TALENTS, key) or upgrade or "another talent"


def _price(cost: Cost, ranks: int) -> str:
    if not (cost.each and ranks > 1):
        return cost_words(cost)
    paid = cost_words(replace(cost, takes=Takes.NO_TIME, uses=Uses.ANY, destiny=False))
    rest = cost_words(Cost(destiny=cost.destiny, takes=cost.takes, uses=cost.uses))
    return ", ".join(filter(None, [_words(paid and f"{paid} each", f"(up to {ranks})"), rest]))
