"""The table of critical injuries, and what each one does to its victim."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import Effect, effect_key
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.modifier import EVERY_DIE, Change
from rimward.rules.combat.conditions import condition, with_condition
from rimward.rules.combat.health import when_hit, with_forced_strain, with_wounds
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.occasion import NO_CHECK, Occasion
from rimward.rules.mechanisms.rule import Amount, Rule, Rules, Until, on_checks
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import within

# The keys of those that act by themselves in a fight.
SLOWED, BRINK, BLEEDING, DOOMED = "SLOWEDDOWN", "ATTHEBRINK", "BLEEDINGOUT", "THEENDISNIGH"
# And of those that cost an action or a manoeuvre.
DISTRACTED, STUNNED, HAMSTRUNG = "DISTRACTED", "STUNNED", "HAMSTRUNG"
LAME, SENSELESS = "TEMPORARILYLAME", "KNOCKEDSENSELESS"
# These are felt for one turn.
FOR_A_TURN = (SLOWED, DISTRACTED, STUNNED)
_BY_D10 = ("BR", "BR", "BR", "AG", "AG", "AG", "INT", "CUN", "PR", "WIL")


@frozen
class Injury:
    """A row of the table, which runs from the total `lowest` up to the next row."""

    lowest: int
    severity: int
    name: str
    text: str
    until: Until = Until.REMOVED
    rules: Rules = ()
    strain: int = 0
    flips_destiny: bool = False
    # The name of a condition that comes with it.
    leaves: str = ""
    # A random characteristic drops by one: until healed, or `for_good`.
    weakens: bool = False
    for_good: bool = False

    @property
    def key(self) -> str:
        return effect_key(self.name)


def _harder(*characteristics: str) -> Rules:
    return (on_checks(Change.DIFFICULTY, characteristics=characteristics),)


_NEXT, _FIGHT = Until.NEXT_CHECK, Until.ENCOUNTER_ENDS
_SETBACK = (on_checks(Change.SETBACK),)
_NO_BOOST = (on_checks(Change.REMOVE_BOOST, EVERY_DIE),)
_BLIND = (
    on_checks(Change.UPGRADE_DIFFICULTY, 2),
    on_checks(Change.UPGRADE_DIFFICULTY, 1, ("PERC", "VIGIL")),
)
_BLEEDING = "1 wound and 1 strain every turn, and a further injury for each 5 wounds past the threshold."

INJURIES = (
    Injury(1, 1, "Minor Nick", "A graze that costs 1 strain.", strain=1),
    Injury(6, 1, "Slowed Down", "The next turn has to wait for the side's last slot.", _FIGHT),
    Injury(11, 1, "Sudden Jolt", "Whatever was in hand is on the floor."),
    Injury(16, 1, "Distracted", "The next turn has no free manoeuvre.", _FIGHT),
    Injury(21, 1, "Off-Balance", "Still reeling for one check.", _NEXT, _SETBACK),
    Injury(26, 1, "Discouraging Wound", "A Destiny point goes over to the other side.", flips_destiny=True),
    Injury(31, 1, "Stunned", "The next turn has no action.", _FIGHT),
    Injury(36, 1, "Stinger", "It smarts for one check.", _NEXT, _harder()),
    Injury(41, 2, "Bowled Over", "Flat on the ground, at a cost of 1 strain.", strain=1, leaves="Prone"),
    Injury(46, 2, "Head Ringer", "Thinking hurts.", _FIGHT, _harder("INT", "CUN")),
    Injury(51, 2, "Fearsome Wound", "The nerve has gone.", _FIGHT, _harder("PR", "WIL")),
    Injury(56, 2, "Agonizing Wound", "Moving hurts.", _FIGHT, _harder("BR", "AG")),
    Injury(61, 2, "Slightly Dazed", "Everything swims a little.", _FIGHT, _SETBACK),
    Injury(66, 2, "Scattered Senses", "Too muddled to use any edge.", _FIGHT, _NO_BOOST),
    Injury(71, 2, "Hamstrung", "No free manoeuvre for the rest of that encounter.", _FIGHT),
    Injury(76, 2, "Overpowered", "The attacker rolls the same pool once more, at once."),
    Injury(81, 2, "Winded", "No strain can be taken by choice for the rest of that encounter.", _FIGHT),
    Injury(86, 2, "Compromised", "Nothing comes easily.", _FIGHT, _harder()),
    Injury(91, 3, "At the Brink", "Every action costs 1 strain."),
    Injury(
        96,
        3,
        "Crippled",
        "One limb fails. Untick it for a check that spares the limb.",
        rules=_harder("BR", "AG"),
    ),
    Injury(101, 3, "Maimed", "A limb is gone, and whatever needs it cannot be done.", rules=_SETBACK),
    Injury(106, 3, "Horrific Injury", "One characteristic is 1 lower until this heals.", weakens=True),
    Injury(111, 3, "Temporarily Lame", "At most one manoeuvre a turn."),
    Injury(116, 3, "Blinded", "Sees nothing until this heals.", rules=_BLIND),
    Injury(121, 3, "Knocked Senseless", "No actions for the rest of that encounter.", _FIGHT),
    Injury(126, 4, "Gruesome Injury", "One characteristic is 1 lower for good.", weakens=True, for_good=True),
    Injury(131, 4, "Bleeding Out", _BLEEDING),
    Injury(141, 4, "The End Is Nigh", "Death comes as the next round ends, unless this is healed.", _FIGHT),
    Injury(151, 0, "Dead", "Beyond any help."),
)

INJURY_NAMES = {each.key: each.name for each in INJURIES}


def injury_for(total: int) -> Injury:
    """The row for a d100 with all that is added to it. Below 1 counts as 1."""
    return next((each for each in reversed(INJURIES) if each.lowest <= total), INJURIES[0])


def injury_additions(victim: Character, occasion: Occasion = NO_CHECK) -> dict[str, int]:
    """What the victim brings to the d100, by source: unhealed injuries, and talents such as Durable."""
    own = (each for each in when_hit(victim, occasion).counted if each.does is Does.CRITICAL_ROLL)
    earlier = 10 * sum(effect.is_injury for effect in victim.effects)
    return {"earlier injuries": earlier} | {each.holder.name: each.amount for each in own}


def is_pending(character: Character, injury: str) -> bool:
    """Whether the turn or round that the injury waits for is still to come."""
    return any(each.is_injury and (each.key, each.until) == (injury, _FIGHT) for each in character.effects)


def random_characteristic(d10: int) -> str:
    return _BY_D10[within(d10, 1, 10, "A d10") - 1]


def injured(character: Character, injury: Injury, book: Rulebook, d10: int) -> Character:
    """Gives a character a critical injury.

    `d10` chooses the characteristic, if one drops. Minions take one threshold of wounds instead.
    """
    if character.kind is Kind.MINION:
        return with_wounds(character, totals.stat(character, Stat.WOUND_THRESHOLD).value)
    effect = Effect(injury.name, injury.until, injury.rules, text=injury.text, severity=injury.severity)
    key = random_characteristic(d10)
    if injury.weakens and key in book.characteristic:
        effect = replace(
            effect, text=injury.text.replace("One characteristic", book.characteristic[key].name)
        )
        if not injury.for_good:
            effect = replace(effect, rules=(Rule(Does.CHARACTERISTIC, Amount(-1), key),))
        elif (rating := character.characteristics[key]) > 1:
            character = replace(character, characteristics=character.characteristics | {key: rating - 1})
    character = with_condition(character, condition(injury.leaves)) if injury.leaves else character
    return with_forced_strain(replace(character, effects=(*character.effects, effect)), injury.strain)


def sum_words(d100: int, bonus: int) -> str:
    """A critical roll with its sum: `Rolled 45 + 20 = 65.`"""
    return (
        f"Rolled {d100} {'+' if bonus > 0 else '−'} {abs(bonus)} = {max(d100 + bonus, 1)}."
        if bonus
        else f"Rolled {d100}."
    )
