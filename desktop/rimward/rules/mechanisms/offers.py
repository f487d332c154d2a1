"""Works a character's rules out for one occasion: what is counted, what is offered, and what is by hand."""

from collections.abc import Iterable
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import WINDED
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.modifier import Change, Source
from rimward.rules.mechanisms.cost import Cost, Uses
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import Held, Holder, Named, lacks_what
from rimward.rules.mechanisms.occasion import IN_HAND, Occasion, doubts
from rimward.rules.mechanisms.rule import OPPOSED, Amount, Per, Rule, Until, Whom
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.mechanisms.when_words import FACTS
from rimward.rules.rolling.tally import Tally

LIMITED = (Uses.ROUND, Uses.ENCOUNTER, Uses.SESSION)
_NOT_ROLLED = Tally()
_UNCOMMITTED = "It would act here with a Force die committed to it. Commit one on the sheet."


@frozen
class Result:
    """A rule with its amounts worked out."""

    rule: Rule
    amount: int
    what: str
    source: Source
    holder: Holder
    rounds: int = 0
    people: int | None = None

    @property
    def does(self) -> Change | Does:
        return self.rule.does


@frozen
class Offer:
    """Something that can be ticked or paid for, up to `most` times at once.

    `names` are those of all the talents that have a part in it, and `owner` is a character's id.
    """

    id: str
    owner: str
    label: str
    names: tuple[str, ...]
    situation: str
    most: int
    results: tuple[Result, ...]

    @property
    def holder(self) -> Holder:
        return self.results[0].holder

    @property
    def cost(self) -> Cost:
        return self.results[0].rule.cost

    @property
    def moment(self) -> Moment:
        return self.results[0].rule.when.moment

    @property
    def people(self) -> int | None:
        """How many it can fall on, or None for any number."""
        limits = [each.people for each in self.results if each.people is not None]
        return max(limits, default=None)

    def result(self, *does: Change | Does) -> Result | None:
        return next((each for each in self.results if each.does in does), None)

    def taken(self, times: int = 1) -> tuple[Result, ...]:
        return (
            self.results
            if times == 1
            else tuple(replace(each, amount=each.amount * times) for each in self.results)
        )


@frozen
class Gathered:
    counted: tuple[Result, ...] = ()
    offers: tuple[Offer, ...] = ()
    by_hand: tuple[Named, ...] = ()

    def total(self, does: Does) -> int:
        return sum(each.amount for each in self.counted if each.does is does)


@frozen
class Measures:
    """What amounts can go by, besides the rule's holder."""

    owner: Character | None
    skill: str | None = None
    tally: Tally = _NOT_ROLLED
    weapon_damage: int = 0

    def amount(self, amount: Amount, holder: Holder, ranks: int) -> int:
        return amount.n * self._times(amount, holder, ranks) + amount.plus

    def _times(self, amount: Amount, holder: Holder, ranks: int) -> int:
        owner = self.owner
        match amount.per:
            case Per.RANK:
                return ranks
            # Pips are counted once the roll is known.
            case Per.ONCE | Per.LIGHT_PIP:
                return 1
            case Per.COMMITTED_DIE:
                return holder.committed
            case Per.SUCCESS:
                return max(self.tally.success, 0)
            case Per.WEAPON_DAMAGE:
                return self.weapon_damage
            case Per.FREE_FORCE_DIE if owner:
                return totals.free_force_dice(owner)
            case Per.SKILL_RANK if owner:
                return totals.rank(owner, amount.of or holder.choice or self.skill or "")
            case Per.CHARACTERISTIC if owner:
                return totals.characteristic(owner, amount.of).value
            case Per.SHORTFALL if owner:
                return max(ranks - totals.characteristic(owner, amount.of).value, 0)
            case Per.STRAIN_OVER if owner:
                return max(owner.strain - totals.stat(owner, Stat.STRAIN_THRESHOLD).value, 0)
        return 0

    def result(self, held: Held, source: Source | None = None) -> Result:
        rule, holder = held.rule, held.holder
        amount = self.amount(rule.amount, holder, 1 if rule.cost.each else holder.ranks)
        return Result(
            rule,
            max(amount, 1) if rule.does is Does.CHECK and rule.amount != OPPOSED else amount,
            holder.choice if lacks_what(rule) else rule.what,
            source or holder.source,
            holder,
            self.amount(rule.lasts.rounds, holder, holder.ranks) if rule.lasts else 0,
            self.amount(rule.people, holder, holder.ranks) if rule.people else None,
        )


def gather(
    measures: Measures, moment: Moment, occasion: Occasion, with_weapon: Iterable[Held] = ()
) -> Gathered:
    """Sorts the owner's rules for a moment, and those that come `with_weapon`."""
    owner = measures.owner
    counted: list[Result] = []
    by_hand: list[Named] = []
    groups: dict[str, list[tuple[Held, list[str]]]] = {}
    own = owner.holdings.at.get(moment, ()) if owner else ()

    def name(held: Held, text: str) -> None:
        by_hand.append(Named(held.holder.name, text, owner.name if owner else ""))

    for held in (*own, *(each for each in with_weapon if each.rule.when.moment is moment)):
        rule = held.rule
        if (unsure := doubts(owner, held, occasion)) is None:
            if _waits_for_a_die(owner, held, occasion):
                name(held, _UNCOMMITTED)
            elif lacking := _lacks_a_blade(owner, held, occasion):
                name(held, f"It would act here {FACTS[lacking]}, and the sheet has none that works.")
        elif not rule.acts and not rule.is_optional:
            name(held, rule.what or held.holder.text)
        elif owner and rule.cost.strain and (reason := _why_no_strain(owner)):
            name(held, f"It costs strain, which {reason} cannot take by choice.")
        elif not (rule.is_optional or unsure):
            counted.append(measures.result(held, _source(owner, held, moment)))
        elif owner and _can_pay(owner, held):
            groups.setdefault(_offer_id(held, moment), []).append((held, unsure))
    offers = (_offer(measures, key, group) for key, group in groups.items())
    return Gathered(
        tuple(filter(_has_effect, counted)), tuple(each for each in offers if each), tuple(by_hand)
    )


def offers_to_use(owner: Character, among: Iterable[Held] | None = None) -> tuple[Offer, ...]:
    """All that the owner can start from the sheet: actions, stances, and anything else with a cost."""
    groups: dict[str, list[tuple[Held, list[str]]]] = {}
    for held in owner.holdings.all if among is None else among:
        rule, moment = held.rule, held.rule.when.moment
        has_price = rule.cost and not rule.cost.symbols and moment is not Moment.TURN
        is_started = moment is Moment.USE or (
            moment in (Moment.OWN, Moment.AGAINST) and (rule.lasts or rule.does is Does.CHECK)
        )
        is_ready = all(totals.is_so(owner, held, each) for each in rule.when.needs if each is Fact.COMMITTED)
        if (has_price or is_started) and is_ready and _can_pay(owner, held):
            groups.setdefault(_offer_id(held, moment), []).append((held, []))
    return tuple(filter(None, (_offer(Measures(owner), key, group) for key, group in groups.items())))


def uses_left(owner: Character, holder: Holder) -> int:
    more = (each for each in totals.in_force(owner, Does.MORE_USES) if each.holder.id == holder.id)
    return 1 + sum(each.rule.amount.n for each in more) - holder.used


def _has_effect(result: Result) -> bool:
    """Whether it comes to anything: Cumbersome does not, for one who is strong enough."""
    lasts = result.rule.lasts
    if lasts and lasts.until is Until.ROUNDS_PASS and not result.rounds:
        return False
    return bool(result.amount) or result.rule.amount.n == 0 or result.does is Does.CONDITION


def _source(owner: Character | None, held: Held, moment: Moment) -> Source:
    # Two copies of one adversary have the same ids on their sheets.
    if owner and moment in (Moment.AGAINST, Moment.HIT):
        return Source(f"{owner.name}'s {held.holder.name}", f"their {held.holder.id}")
    return held.holder.source


def _waits_for_a_die(owner: Character | None, held: Held, occasion: Occasion) -> bool:
    if held.holder.committed or Fact.COMMITTED not in held.rule.when.needs:
        return False
    return doubts(owner, replace(held, holder=replace(held.holder, committed=1)), occasion) is not None


def _lacks_a_blade(owner: Character | None, held: Held, occasion: Occasion) -> Fact | None:
    """What would have to be in hand, if nothing else keeps the rule out."""
    needed = next((each for each in held.rule.when.needs if each in IN_HAND), None)
    return needed if needed and doubts(owner, held, occasion.knowing(needed)) is not None else None


def _why_no_strain(owner: Character) -> str:
    """What the owner is that bars strain by choice, if anything."""
    if owner.kind is Kind.MINION:
        return "a minion"
    is_winded = any((each.key, each.until) == (WINDED, Until.ENCOUNTER_ENDS) for each in owner.effects)
    return "one who is Winded" if is_winded else ""


def _can_pay(owner: Character, held: Held) -> bool:
    rule, holder = held.rule, held.holder
    if rule.cost.strain and _why_no_strain(owner):
        return False
    if rule.cost.uses in LIMITED and uses_left(owner, holder) < 1:
        return False
    is_kept_up = rule.lasts and rule.whom is Whom.OWNER and rule.when.moment is not Moment.AFTER
    return not (is_kept_up and any(each.key == holder.key and each.id != holder.id for each in owner.effects))


def _offer_id(held: Held, moment: Moment) -> str:
    """Rules with one cost and situation are one offer. Each that symbols pay for stands alone."""
    rule = held.rule
    alone = f"{rule.does} {rule.what}" if rule.cost.symbols else ""
    return " ".join(map(str, (moment, held.holder.id, *vars(rule.cost).values(), rule.when.situation, alone)))


def _offer(measures: Measures, key: str, group: list[tuple[Held, list[str]]]) -> Offer | None:
    assert measures.owner
    first = group[0][0]
    source = _source(measures.owner, first, first.rule.when.moment)
    results = tuple(filter(_has_effect, (measures.result(held, source) for held, _ in group)))
    if not results:
        return None
    names = tuple(dict.fromkeys(held.added_by or held.holder.name for held, _ in group))
    unsure = dict.fromkeys([first.rule.when.situation, *(words for _, each in group for words in each)])
    return Offer(
        key,
        measures.owner.id,
        source.label.removesuffix(first.holder.name) + names[0],
        names,
        ", ".join(filter(None, unsure)),
        first.holder.ranks if first.rule.cost.each else 1,
        results,
    )
