"""A character's totals, each with its sources."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import DEAD
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import Held
from rimward.rules.mechanisms.rule import Per
from rimward.rules.mechanisms.when import Fact
from rimward.rules.text import signed

BRAWN = "BR"
MAX_GROUP_RANK = 5
MAX_DEFENCE = 4
_FALLEN_BELOW = 30
KEPT = "Kept from an older Rimward"


@frozen
class Total:
    value: int
    sources: tuple[tuple[str, int], ...]

    @property
    def words(self) -> str:
        return "\n".join(f"{source} {signed(amount)}" for source, amount in self.sources)


def in_force(character: Character, does: Does, what: str = "") -> Iterator[Held]:
    """The rules that change the sheet in this way now, of those that are about `what`."""
    for each in character.holdings.standing.get(does, ()):
        is_about = not what or (each.rule.what or each.holder.choice) == what
        if is_about and all(is_so(character, each, fact) for fact in each.rule.when.needs):
            yield each


def is_so(character: Character, held: Held, fact: Fact) -> bool:
    """Whether a fact about the owner of a rule holds. Any other kind of fact does not."""
    match fact:
        case Fact.COMMITTED:
            return held.holder.committed > 0
        case Fact.HARMED | Fact.INJURED:
            is_injured = any(each.is_injury for each in character.effects)
            return is_injured or (fact is Fact.HARMED and character.wounds > 0)
        case Fact.IN_ARMOUR:
            return any(each.is_worn for each in character.items)
        case Fact.HOLDS_BLADE | Fact.HOLDS_LIGHTSABER:
            return any(each.in_use for each in _blades(character, fact))
    return False


def may_hold(character: Character, fact: Fact) -> bool:
    """Whether the blade that a `fact` asks for could be in hand.

    A weapon without figures may be one, and an NPC who lists no weapons may have any.
    """
    weapons = [each for each in character.items if each.kind is ItemKind.WEAPON]
    is_unknown = any(each.carried and not each.weapon for each in weapons) or not (weapons or character.is_pc)
    return is_unknown or bool(_blades(character, fact))


def _blades(character: Character, fact: Fact) -> list[Item]:
    """The working weapons that the character carries, and could hold as the `fact` asks."""
    skills = ("LTSABER",) if fact is Fact.HOLDS_LIGHTSABER else ("MELEE", "LTSABER")
    items = (*character.items, *character.conjured)
    carried = (each for each in items if each.carried and each.count and each.repair.works)
    return [each for each in carried if each.weapon and each.weapon.skill in skills]


def _amount(character: Character, held: Held) -> int:
    """A standing rule's amount. It goes by the sheet's own figures, so that no total can depend on itself."""
    amount, holder = held.rule.amount, held.holder
    times = {
        Per.RANK: holder.ranks,
        Per.ONCE: 1,
        Per.COMMITTED_DIE: holder.committed,
        Per.CHARACTERISTIC: character.characteristics.get(amount.of, 0),
        Per.SKILL_RANK: character.ranks.get(amount.of or holder.choice, 0),
    }
    return amount.n * times.get(amount.per, 0) + amount.plus


def _sources(character: Character, does: Does, what: str) -> list[tuple[str, int]]:
    return [(each.holder.name, _amount(character, each)) for each in in_force(character, does, what)]


def characteristic(character: Character, key: str) -> Total:
    base = value = character.characteristics.get(key, 0)
    more = []
    # Those with a limit come first, so that gear can still take a characteristic past it.
    for each in sorted(in_force(character, Does.CHARACTERISTIC, key), key=lambda each: not each.rule.limit):
        amount = _amount(character, each)
        amount = min(amount, max(each.rule.limit - value, 0)) if each.rule.limit else amount
        more.append((each.holder.name, amount))
        value += amount
    # A d20 attribute may be below 0 by itself, but no injury takes a characteristic there.
    return Total(min(max(value, min(base, 0)), MAX_RATING), (("Base", base), *more))


def with_scores(character: Character, scores: Mapping[str, int], lowest: int) -> Character:
    """Sets the bases to give these characteristics, which include Dedication and the like already."""
    bases = {key: _base_for(character, key, score, lowest) for key, score in scores.items()}
    return replace(character, characteristics=character.characteristics | bases)


def _base_for(who: Character, key: str, score: int, lowest: int) -> int:
    """The lowest base that gives a characteristic this score. Dedication adds nothing past 6."""
    if len(characteristic(who, key).sources) == 1:
        return min(max(score, lowest), MAX_RATING)
    tried = ((base, replace(who, characteristics={key: base})) for base in range(lowest, MAX_RATING + 1))
    return next((base for base, each in tried if characteristic(each, key).value >= score), MAX_RATING)


def given_base(which: Stat) -> int:
    """The part of a base that everybody has."""
    return {Stat.ENCUMBRANCE_THRESHOLD: 5, Stat.SILHOUETTE: 1}.get(which, 0)


def stat(character: Character, which: Stat, *also_set: tuple[str, int]) -> Total:
    """One of the character's totals, with its sources. A minion's wound threshold is for one of them.

    Of the things that set a defence, such as armour, a stat block's figure and those `also_set`, the best
    counts. Whatever increases it comes on top, up to 4.
    """
    base = character.bases.get(which, 0) + given_base(which)
    sources = [("Base", base)]
    if which in DEFENCES:
        setting = [("Base", max(base, 0)), *_sources(character, Does.SETS_DEFENCE, which), *also_set]
        sources = [("Base", min(base, 0)), max(setting, key=lambda each: each[1])]
    if which in (Stat.SOAK, Stat.ENCUMBRANCE_THRESHOLD) and BRAWN in character.characteristics:
        sources.append(("Brawn", characteristic(character, BRAWN).value))
    sources += _sources(character, Does.TOTAL, which)
    sources.append((KEPT, character.kept_totals.get(which, 0)))
    sources.append(("Adjusted by hand", character.adjustments.get(which, 0)))
    value = max(sum(amount for _, amount in sources), 0)
    return Total(
        min(value, MAX_DEFENCE) if which in DEFENCES else value, tuple(each for each in sources if each[1])
    )


def with_totals(character: Character, totals: Mapping[Stat, int]) -> Character:
    """Sets the bases to give a stat block's totals, which include armour and talents already."""
    bare, bases = replace(character, bases={}, adjustments={}, effects=()), dict(character.bases)
    for which, total in totals.items():
        bases[which] = total - sum(n for _, n in stat(bare, which).sources)
        if bases[which] > 0 and which in DEFENCES:
            # It takes the place of the best that sets the defence.
            bases[which] += max((n for _, n in _sources(bare, Does.SETS_DEFENCE, which)), default=0)
    return replace(character, bases={which: n for which, n in bases.items() if n})


def is_droid(character: Character) -> bool:
    return character.is_droid or any(in_force(character, Does.DROID))


def uses_dark_side(character: Character) -> bool:
    """Whether dark pips are the character's free ones: by an ability, or by a Morality below 30."""
    has_fallen = character.morality is not None and character.morality < _FALLEN_BELOW
    return has_fallen or any(in_force(character, Does.DARK_SIDE))


def encumbrance(character: Character) -> Total:
    loads = tuple((item.name, item.load) for item in character.holdings.items if item.load)
    return Total(sum(load for _, load in loads), loads)


def free_force_dice(character: Character) -> int:
    committed = sum(each.committed for each in character.learned)
    return max(stat(character, Stat.FORCE_RATING).value - committed, 0)


def standing(character: Character) -> int:
    """How many are still up. A minion falls each time the wounds exceed a multiple of the threshold."""
    threshold = stat(character, Stat.WOUND_THRESHOLD).value
    if character.kind is Kind.MINION:
        return max(character.group_size - max(character.wounds - 1, 0) // max(threshold, 1), 0)
    strained = character.has_strain and character.strain > stat(character, Stat.STRAIN_THRESHOLD).value
    # In the d20 game, which has no Brawn, one falls when no health is left.
    most = threshold if BRAWN in character.characteristics else max(threshold - 1, 0)
    return int(character.wounds <= most and not strained and not character.suffers(DEAD))


def wound_limit(character: Character) -> int:
    """The wound threshold of a whole minion group, or of anybody else."""
    heads = character.group_size if character.kind is Kind.MINION else 1
    return stat(character, Stat.WOUND_THRESHOLD).value * heads


def granted(character: Character, does: Does, what: str = "") -> int:
    """The sum of all that the character's talents and gear give of something."""
    return sum(amount for _, amount in _sources(character, does, what))


def lent_ranks(character: Character, skill: str) -> int:
    return granted(character, Does.SKILL_RANK, skill) if skill else 0


def rank(character: Character, skill: str) -> int:
    """The character's rank in a skill, with what gear lends.

    Minions have no ranks of their own: in its group skills a group has one less than are standing.
    """
    if character.kind is not Kind.MINION:
        return min(max(character.ranks.get(skill, 0) + lent_ranks(character, skill), 0), MAX_RATING)
    return min(max(standing(character) - 1, 0), MAX_GROUP_RANK) if skill in character.group_skills else 0
