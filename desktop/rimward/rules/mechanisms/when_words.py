"""When a rule applies, in words."""

from dataclasses import replace

from rimward.rules.mechanisms.names import name_of
from rimward.rules.mechanisms.when import Fact, Moment, When
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import listed, phrase

FACTS = {
    Fact.ATTACK: "in an attack",
    Fact.MELEE: "in melee",
    Fact.RANGED: "in a ranged attack",
    Fact.PERSONAL: "with a personal weapon",
    Fact.MOUNTED: "with a vehicle's weapon",
    Fact.AUTOFIRE: "with Auto-fire",
    Fact.TWO_WEAPONS: "with two weapons",
    Fact.BLAST: "with a Blast weapon",
    Fact.UNARMED: "while unarmed",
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
    Fact.HARMED: "while wounded or injured",
    Fact.INJURED: "while critically injured",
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


def _attack(when: When) -> str:
    return next((noun for fact, noun in _ATTACKS.items() if fact in when.needs), "")


def _checks(when: When, book: Rulebook, choice: str) -> str:
    """The checks that a rule is for: `Stealth`, `ranged attacks`, or nothing for all."""
    scope, attack = scope_words(when, book, choice), _attack(when)
    return phrase(f"{attack}s", scope and f"with {scope}") if attack else scope


def one_check(when: When, book: Rulebook, choice: str) -> str:
    """One such check, without an article: `check of Cool or Vigilance`, `melee attack`."""
    scope, attack = scope_words(when, book, choice, "or"), _attack(when)
    return phrase(attack or "check", scope and f"{'with' if attack else 'of'} {scope}")


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _after(when: When, book: Rulebook, choice: str, used: str) -> str:
    adjective, verb = next((words for fact, words in _OUTCOMES.items() if fact in when.needs), ("", ""))
    check = one_check(when, book, choice)
    if Fact.POWER in when.needs:
        return "after the power's roll"
    if Fact.JOINED not in when.needs:
        return f"after {_a(phrase(adjective, check))}"
    return phrase(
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
            by = _a(one_check(replace(when, needs=(*when.needs, Fact.ATTACK)), book, choice))
            if Fact.JOINED in when.needs:
                return f"after using {used} against {by}"
            return "when hit" if by == "an attack" else f"when hit by {by}"
        case Moment.TURN:
            return "as each turn starts"
    return checks and f"on {checks}"


def circumstances(when: When) -> str:
    """The conditions that its occasion leaves unsaid."""
    is_target = when.moment in (Moment.AGAINST, Moment.HIT)
    facts = FACTS | (_AS_THE_TARGET if is_target else {fact: f"against {it}" for fact, it in _AT.items()})
    said = (*_ATTACKS, *_OUTCOMES, Fact.JOINED, Fact.POWER)
    return phrase(
        *(words for fact, words in facts.items() if fact in when.needs and fact not in said),
        f"at {listed(when.ranges, 'or')} range" if when.ranges else "",
    )


def when_words(when: When, book: Rulebook, choice: str = "", used: str = "it") -> str:
    """A rule's conditions, but for its situation. `used` is what to call the talent that it follows up."""
    return phrase(_occasion(when, book, choice, used), circumstances(when))
