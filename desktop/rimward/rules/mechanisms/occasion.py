"""What is known of a check, and whether a rule fits it."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.combat.ranges import Range
from rimward.rules.mechanisms.holdings import Held
from rimward.rules.mechanisms.when import Fact
from rimward.rules.mechanisms.when_words import FACTS
from rimward.rules.text import listed

IN_HAND = (Fact.HOLDS_BLADE, Fact.HOLDS_LIGHTSABER)


@frozen
class Occasion:
    """A check as rules ask about it. The log keeps it, for what can be done after the roll.

    `facts` are so, `unknown` ones may be, and all others are not. `joined` and `left_out` have the ids of the
    talents and such that had a part in it, or were unticked. `weapon` is the id of the item in hand.
    """

    skill: str | None = None
    characteristic: str = ""
    facts: tuple[Fact, ...] = ()
    unknown: tuple[Fact, ...] = ()
    range: Range | None = None
    joined: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    weapon: str = ""

    def knowing(self, *facts: Fact) -> "Occasion":
        return replace(self, facts=(*self.facts, *facts))


NO_CHECK = Occasion()


def doubts(owner: Character | None, held: Held, occasion: Occasion) -> list[str] | None:
    """What the GM would have to confirm for a rule to apply, in words. None if it cannot apply."""
    when, choice = held.rule.when, held.holder.choice
    # A power that is rolled by itself is no check.
    if Fact.POWER in occasion.facts and Fact.POWER not in when.needs:
        return None
    if not when.covers(occasion.skill, occasion.characteristic):
        return None
    if when.chosen and choice not in ("", occasion.skill):
        return None
    found = ["if it is the chosen skill"] if when.chosen and not choice else []
    if when.ranges and occasion.range not in when.ranges:
        if occasion.range:
            return None
        found.append(f"at {listed(when.ranges, 'or')} range")
    for fact in when.needs:
        if not _is_so(owner, held, occasion, fact):
            # Few sheets keep track of what is drawn, so the GM has the last word on what is carried.
            is_at_hand = owner and fact in IN_HAND and totals.may_hold(owner, fact)
            if fact not in occasion.unknown and not is_at_hand:
                return None
            found.append(FACTS[fact])
    return found


def _is_so(owner: Character | None, held: Held, occasion: Occasion, fact: Fact) -> bool:
    match fact:
        case Fact.THIS_WEAPON:
            return True
        case Fact.JOINED:
            return held.holder.id in occasion.joined
        case Fact.POWER:
            return fact in occasion.facts and held.holder.power in occasion.joined
        case Fact.OUT_FROM_STRAIN:
            return bool(owner and owner.strain > totals.stat(owner, Stat.STRAIN_THRESHOLD).value)
    return fact in occasion.facts or bool(owner and totals.is_so(owner, held, fact))
