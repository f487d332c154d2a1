"""What the mechanisms can make of each part of a rule, so that an editor offers nothing that would idle."""

from enum import Enum, auto

from rimward.frozen import frozen
from rimward.rules.characters.figures import changes_figures, costly_qualities, is_rated
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.checks.modifier import FIXED_SYMBOL, MAX_AMOUNT, Change
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.cost import PIP, Uses
from rimward.rules.mechanisms.does import AT_ONCE, TO_A_VEHICLE, TO_FIGURES, TO_THE_RESULT, TO_THE_SHEET, Does
from rimward.rules.mechanisms.offers import LIMITED
from rimward.rules.mechanisms.place import Bearer, Place
from rimward.rules.mechanisms.rule import Per, Rule, Until, Whom
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment

OWN, AGAINST, AFTER, HIT, USE, TURN = Moment

LINKS = (Does.LINK, Does.BETTER_LINK)
# These are settled before a check is set up, so only an item's own figures can have them.
OF_THE_ITEM = (Does.RANGE, Does.SKILL, Does.ENCUMBRANCE, Does.HARD_POINTS)
QUALITIES = (Does.QUALITY, Does.SETS_QUALITY, Does.REMOVES_QUALITY)
_DEFENCES = (Does.TURN_ASIDE, Does.MORE_SOAK, Does.LESS_STRAIN, Does.IGNORES_QUALITY)
_REROLLS = (Does.REROLL, Does.REROLL_DICE)
_RETURNS = (Does.STRIKE_BACK, Does.REDIRECT)
_FOR_GOOD = (
    *(Does.DROID, Does.DARK_SIDE, Does.MORE_USES, Does.CHEAPER_MODS, Does.TALENT),
    *(Does.IGNORES_TERRAIN, Does.RIGS_ITEMS, Does.ADDS_HARD_POINTS),
)
_WITHOUT_AMOUNT = (
    *(*LINKS, *_RETURNS, Does.DROID, Does.DARK_SIDE, Does.SKILL, Does.REMOVES_QUALITY, Does.REROLL),
    *(Does.IGNORES_INJURIES, Does.IGNORES_QUALITY, Does.ENDS_CONDITION, Does.CHEAPER_MODS, Does.BY_HAND),
    *(Does.THROWS, Does.REACHES, Does.IGNORES_TERRAIN, Does.LEAPS),
)
_SIGNED = (
    *(
        Change.DIFFICULTY,
        Change.BONUS,
        Does.TOTAL,
        Does.CHARACTERISTIC,
        Does.SKILL_RANK,
        Does.BASE_DAMAGE,
        Does.CRITICAL_RATING,
    ),
    *(Does.QUALITY, Does.RANGE, Does.ENCUMBRANCE, Does.HARD_POINTS, Does.TARGET_DEFENCE),
    *(Does.TARGET_SILHOUETTE, Does.DAMAGE, Does.CRITICAL_ROLL),
)

# The moments at which something acts there and then, where that is more than the owner's own check.
_ACTS_AT: dict[Change | Does, tuple[Moment, ...]] = {
    **dict.fromkeys((*Change, Does.TARGET_DEFENCE, Does.TARGET_SILHOUETTE), (OWN, AGAINST)),
    **dict.fromkeys((*FIXED_SYMBOL, Does.DAMAGE), (OWN, AGAINST, AFTER)),
    **dict.fromkeys((*_DEFENCES, *_RETURNS), (HIT,)),
    **dict.fromkeys(AT_ONCE, (USE, AFTER, HIT, TURN)),
    **dict.fromkeys((*TO_A_VEHICLE, Does.TOP_SPEED), (USE, AFTER)),
    **dict.fromkeys((*_REROLLS, Does.REACHES), (AFTER,)),
    Does.CRITICAL_ROLL: (OWN, AGAINST, AFTER, HIT),
    Does.MORE_HEALING: (OWN, AFTER),
    Does.BY_HAND: (OWN, AGAINST, AFTER, HIT, USE),
}

OF_AN_ATTACK = (
    *(Fact.ATTACK, Fact.MELEE, Fact.RANGED, Fact.PERSONAL, Fact.MOUNTED, Fact.AUTOFIRE, Fact.TWO_WEAPONS),
    *(Fact.BLAST, Fact.AT_PERSON, Fact.AT_VEHICLE, Fact.AT_DROID, Fact.AT_DISORIENTED, Fact.AT_UNACTED),
    *(Fact.AT_COVER, Fact.UNARMED),
)
PURPOSES = (Fact.INITIATIVE, Fact.CHASE, Fact.RECOVERY, Fact.TREATMENT)
OF_THE_OWNER = (
    *(Fact.IN_ARMOUR, Fact.IN_STOUT_ARMOUR, Fact.HOLDS_BLADE, Fact.HOLDS_LIGHTSABER),
    *(Fact.HARMED, Fact.INJURED, Fact.COMMITTED),
)


class Need(Enum):
    NEVER = auto()
    MAY = auto()
    MUST = auto()


def acts_at(does: Change | Does) -> tuple[Moment, ...]:
    return _ACTS_AT.get(does, (OWN,))


def has_lead(place: Place, rule: Rule, moment: Moment) -> bool:
    """Whether the rule has something to follow up: a part in the roll, or at `HIT` a reaction."""
    if moment is HIT:
        leads = (each for each in place.rules if each.is_optional and not each.cost.symbols)
    else:
        leads = (
            each for each in place.rules if each.is_optional or (each.acts and each.does not in TO_THE_SHEET)
        )
    return bool(rule.extends) or any(each.when.moment is (HIT if moment is HIT else OWN) for each in leads)


@frozen
class Choices:
    """What can be chosen for each part of a `rule`, given its other parts and its `place`.

    With `is_left`, it is the rule that a lasting one leaves on somebody, of which only `when` is chosen.
    """

    place: Place
    rule: Rule
    is_left: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether the game has nothing for rules to ask about, pay with or leave behind."""
        return not self.place.book.game.has_combat_rules

    @property
    def _moment(self) -> Moment:
        return self.rule.when.moment

    @property
    def _is_standing(self) -> bool:
        return self.rule.does in TO_THE_SHEET and self._moment is OWN

    @property
    def _is_figure(self) -> bool:
        """Whether it is part of an item's own figures, which no condition reaches."""
        return self.place.kind is not None and changes_figures(self.rule, of_a_part=self.place.is_part)

    @property
    def _is_reply(self) -> bool:
        """Whether it can only follow a reaction to a hit, paid with the attacker's symbols."""
        return self._moment is HIT and self.rule.does not in (*_DEFENCES, Does.CRITICAL_ROLL, Does.BY_HAND)

    @property
    def _can_last(self) -> bool:
        does = self.rule.does
        is_an_items = does in TO_FIGURES and self.place.kind is not None
        leaves_nothing = (*AT_ONCE, *_REROLLS, *_RETURNS, *_FOR_GOOD, Does.REACHES, Does.TOP_SPEED)
        return not is_an_items and does not in leaves_nothing

    @property
    def is_about_a_check(self) -> bool:
        has_none = self._moment in (USE, TURN) or {Fact.POWER, Fact.STIMPACK} & set(self.rule.when.needs)
        return not (has_none or self._is_standing or self._is_figure)

    @property
    def moments(self) -> list[Moment]:
        does = self.rule.does
        if self.is_plain:
            return [OWN]
        if self.is_left:
            return [each for each in acts_at(does) if each in (OWN, AGAINST, HIT)]
        found = {*acts_at(does), *((USE, AFTER, HIT) if self._can_last else ())}
        is_first = does in (*_DEFENCES, *_RETURNS, Does.CRITICAL_ROLL, Does.BY_HAND)
        if not (is_first or self._moment is HIT or has_lead(self.place, self.rule, HIT)):
            found.discard(HIT)
        return [each for each in (OWN, AGAINST, USE, AFTER, HIT, TURN) if each in found]

    @property
    def has_skills(self) -> bool:
        return self.is_about_a_check or (self._is_standing and self.rule.does in (*LINKS, Does.THROWS))

    @property
    def has_chosen_skill(self) -> bool:
        return self.is_about_a_check and self.place.bearer is Bearer.TALENT

    @property
    def has_ranges(self) -> bool:
        return self.is_about_a_check and not self.is_plain and not set(PURPOSES) & set(self.rule.when.needs)

    @property
    def can_be_chosen(self) -> bool:
        """Whether it can wait for somebody's word, and so have a situation or a cost."""
        does, moment, place = self.rule.does, self._moment, self.place
        is_a_stimpack = moment is OWN and Fact.STIMPACK in self.rule.when.needs
        if self.is_plain or moment is TURN or is_a_stimpack:
            return False
        if self._is_standing:
            return does in LINKS
        if does in TO_FIGURES:
            return does not in OF_THE_ITEM and (place.is_weapon or not place.is_part)
        return not (does is Does.CRITICAL_ROLL and moment is HIT)

    @property
    def required_facts(self) -> list[Fact]:
        rule, place = self.rule, self.place
        if self._moment is HIT and rule.cost.symbols:
            return [Fact.JOINED]
        if place.is_weapon and rule.does in TO_FIGURES:
            is_its_own = rule.is_optional if place.is_part else rule.does in (Does.RANGE, Does.SKILL)
            return [Fact.THIS_WEAPON] * is_its_own
        return []

    @property
    def facts(self) -> list[Fact]:
        found = {*self.required_facts, *(() if self.is_plain else self._known_facts())}
        if not self.place.is_learned:
            found.discard(Fact.COMMITTED)
        if not self.place.is_weapon or (self._is_figure and self.place.is_part):
            found.discard(Fact.THIS_WEAPON)
        return [each for each in Fact if each in found]

    def _known_facts(self) -> set[Fact]:
        rule, moment = self.rule, self._moment
        if self._is_figure:
            return {Fact.THIS_WEAPON}
        if self._is_standing:
            of_a_check = OF_AN_ATTACK if rule.is_optional else ()
            return set() if rule.does is Does.TALENT else {*OF_THE_OWNER, *of_a_check}
        if moment is USE:
            return {Fact.COMMITTED}
        found = {*OF_THE_OWNER, Fact.OUT_FROM_STRAIN}
        if moment is AFTER and self.place.bearer in (Bearer.POWER, Bearer.UPGRADE):
            found.add(Fact.POWER)
        if moment is OWN and rule.does is Does.MORE_HEALING:
            found.add(Fact.STIMPACK)
        return found | self._facts_of_the_check() if self.is_about_a_check else found

    def _facts_of_the_check(self) -> set[Fact]:
        rule, moment = self.rule, self._moment
        if moment is HIT:
            return set(OF_AN_ATTACK) - {Fact.AT_VEHICLE}
        if moment is AGAINST:
            return set(OF_AN_ATTACK)
        found = {*OF_AN_ATTACK, Fact.THIS_WEAPON}
        if rule.does in (Does.MORE_HEALING, Does.MORE_RECOVERY):
            found = {Fact.TREATMENT if rule.does is Does.MORE_HEALING else Fact.RECOVERY}
        elif rule.does not in (*TO_THE_RESULT, *TO_FIGURES, Does.TARGET_DEFENCE, Does.TARGET_SILHOUETTE):
            # A race has no use for anything after the roll, and so none for pips.
            found |= {*PURPOSES, *([Fact.RACE] if moment is OWN and rule.does is not Change.FORCE else [])}
        if moment is AFTER:
            # Once the hit has been dealt, it is too late to change the result.
            is_late = rule.lasts or rule.does not in (Does.DAMAGE, Does.MORE_HEALING, *FIXED_SYMBOL)
            can_follow = Fact.JOINED in rule.when.needs or has_lead(self.place, rule, AFTER)
            found |= {Fact.SUCCESS, Fact.FAILURE, *[Fact.HURT] * bool(is_late), *[Fact.JOINED] * can_follow}
        return found

    @property
    def symbols(self) -> list[str]:
        """The letters that it can be paid with. An empty one stands for none."""
        if self._moment is HIT:
            return ["t", "d"] if self._is_reply else ["", "t", "d"] if not self.rule.acts else [""]
        return (
            ["", "a", "x", "t", "d", PIP]
            if self._moment is AFTER and self.rule.does not in _REROLLS
            else [""]
        )

    @property
    def uses(self) -> list[Uses]:
        return [Uses.ANY, *[Uses.ROLL] * bool(self.rule.cost.symbols), *LIMITED * self.place.is_learned]

    @property
    def can_repeat(self) -> bool:
        """Whether it can be paid for once for each rank."""
        cost, does = self.rule.cost, self.rule.does
        is_once = does in (Does.CHECK, *LINKS, *_REROLLS, Does.IGNORES_INJURIES) or self._moment is HIT
        return self.place.has_ranks and bool(cost.strain or cost.credits or cost.symbols) and not is_once

    @property
    def whoms(self) -> list[Whom]:
        does, moment = self.rule.does, self._moment
        if does is Does.REDIRECT:
            return [Whom.FOES, Whom.ALLIES]
        can_fall = self._can_last or does in AT_ONCE - TO_A_VEHICLE
        if not can_fall or not (moment in (USE, AFTER) or self._is_reply):
            return [Whom.OWNER]
        # A check that its owner makes is one of their own checks.
        others = [*[Whom.TARGET] * (moment is AFTER), Whom.ALLIES, Whom.FOES]
        return others if does is Does.CHECK else [Whom.OWNER, *others]

    @property
    def has_people(self) -> bool:
        return self.rule.whom is not Whom.OWNER and self.rule.does is not Does.REDIRECT

    @property
    def lasts(self) -> Need:
        rule, moment = self.rule, self._moment
        if rule.does is Does.CONDITION:
            return Need.MAY
        if rule.does is Does.TOP_SPEED:
            return Need.MUST
        if self.is_plain or not self._can_last:
            return Need.NEVER
        if not rule.acts:
            return Need.MAY if moment in (USE, AFTER) else Need.NEVER
        if moment not in acts_at(rule.does) or rule.whom is not Whom.OWNER:
            return Need.MUST
        is_settled = self._is_standing or moment is HIT or rule.does is Does.CHECK or not self.can_be_chosen
        return Need.NEVER if is_settled else Need.MAY

    @property
    def left(self) -> "Choices | None":
        """The choices for where it applies while it lasts. None for a stance, which applies as it did."""
        rule = self.rule
        if not rule.lasts or rule.does in (*AT_ONCE, Does.TOP_SPEED) or self._moment in (OWN, AGAINST):
            return None
        left = Rule(rule.does, what=rule.what, when=rule.lasts.when or ALWAYS)
        return Choices(Place(self.place.book, Bearer.EFFECT), left, is_left=True)

    @property
    def untils(self) -> list[Until]:
        rule = self.rule
        if rule.does in (Does.CONDITION, Does.TOP_SPEED):
            return [Until.ROUNDS_PASS]
        # Only what joins a check of its holder's is used up by it.
        joins = (self.left or self).rule.when.moment is OWN and rule.acts and rule.does not in TO_THE_SHEET
        return [each for each in Until if joins or each is not Until.NEXT_CHECK]

    @property
    def has_amount(self) -> bool:
        does, what = self.rule.does, self.rule.what
        if does is Does.CONDITION:
            return any(each.amount.per is Per.RANK for each in stock_rules(Defined.CONDITIONS, what))
        return is_rated(what) if does in (Does.QUALITY, Does.SETS_QUALITY) else does not in _WITHOUT_AMOUNT

    @property
    def lowest(self) -> int:
        return -MAX_AMOUNT if self.rule.does in _SIGNED or self.rule.amount.plus > 0 else 0

    @property
    def has_limit(self) -> bool:
        return self.rule.does is Does.CHARACTERISTIC and self._is_standing and not self.is_plain

    def pers(self, *, of_what_it_does: bool = True) -> list[Per]:
        """What its amount can go by, or else its number of people or of rounds."""
        rule, place, moment = self.rule, self.place, self._moment
        is_set = rule.does in (Does.SETS_DAMAGE, Does.SETS_CRITICAL, Does.SETS_QUALITY) and self._is_figure
        is_fixed = self.is_plain or is_set or rule.does is Does.MORE_USES
        is_free, is_read = (
            not (is_fixed or self._is_figure or rule.does is Does.TALENT),
            not self._is_standing,
        )
        by_pips = of_what_it_does and moment is OWN and rule.does in TO_THE_RESULT and not rule.lasts
        offered = {
            Per.ONCE: True,
            Per.RANK: place.has_ranks and not is_fixed,
            Per.SKILL_RANK: is_free,
            Per.CHARACTERISTIC: is_free,
            Per.COMMITTED_DIE: is_free and place.is_learned,
            Per.FREE_FORCE_DIE: is_free and is_read,
            Per.SHORTFALL: is_free and is_read and place.has_ranks,
            Per.STRAIN_OVER: is_free and is_read,
            Per.SUCCESS: moment is AFTER and Fact.POWER not in rule.when.needs,
            Per.WEAPON_DAMAGE: moment is AFTER and self.is_about_a_check,
            Per.LIGHT_PIP: is_free and by_pips and self.is_about_a_check,
        }
        return [per for per, is_offered in offered.items() if is_offered]

    def measures(self, per: Per) -> list[str]:
        """The keys of what an amount can be `of`. An empty one stands for the skill of the check."""
        book = self.place.book
        if per is Per.SKILL_RANK:
            return [*[""] * (self.is_about_a_check and self._moment is not HIT), *book.skill]
        return list(book.characteristic) if per in (Per.CHARACTERISTIC, Per.SHORTFALL) else []

    @property
    def whats(self) -> list[str]:
        """The keys of what it can be about. An empty one is a characteristic that the owner chooses."""
        does, book = self.rule.does, self.place.book
        if does in (Does.CHARACTERISTIC, *LINKS):
            return [*book.characteristic, *[""] * (self.place.bearer is Bearer.TALENT)]
        if does in QUALITIES:
            return list(rows(Defined.QUALITIES))
        keys: dict[Change | Does, list[str]] = {
            Does.TOTAL: [Stat.WOUND_THRESHOLD] if self.is_plain else list(Stat),
            Does.SETS_DEFENCE: list(DEFENCES),
            Does.SKILL: list(book.skill),
            Does.SKILL_RANK: list(book.skill),
            Does.THROWS: [each for each in Range if each is not Range.ENGAGED],
            Does.CHEAPER_QUALITY: costly_qualities(),
            Does.TALENT: list(rows(Defined.TALENTS)),
            Does.IGNORES_QUALITY: [QualityKey.PIERCE, QualityKey.BREACH],
            Does.CONDITION: list(rows(Defined.CONDITIONS)),
            Does.ENDS_CONDITION: list(rows(Defined.CONDITIONS)),
        }
        return [str(each) for each in keys.get(does, ())]
