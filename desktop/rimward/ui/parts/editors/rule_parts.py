"""The forms for the rarer parts of a rule: when it applies, its cost, its amounts, and whom it falls on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from rimward.rules.checks.modifier import MAX_AMOUNT
from rimward.rules.combat.ranges import Range
from rimward.rules.mechanisms.choices import OF_THE_OWNER, Choices, Need
from rimward.rules.mechanisms.cost import PIP, Cost, Takes
from rimward.rules.mechanisms.cost_words import USES
from rimward.rules.mechanisms.names import name_of
from rimward.rules.mechanisms.rule import ONE, Amount, Lasting, Per, Rule, Until, Whom
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment, When
from rimward.rules.mechanisms.when_words import FACTS
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import within
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, Flow, boxed, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList, Picker
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.editors.form import Form
from rimward.ui.parts.editors.ticks import Ticks, toggled
from rimward.ui.parts.editors.words import UNTIL, capitalised
from rimward.ui.parts.owners import Owner

T = TypeVar("T")

MOMENTS = {
    Moment.OWN: "Always, or on own checks",
    Moment.AGAINST: "On checks against the owner",
    Moment.USE: "When it is used",
    Moment.AFTER: "After the roll",
    Moment.HIT: "When hit",
    Moment.TURN: "As each turn starts",
}
FACT_NAMES = {
    fact: capitalised(words.removeprefix("if ").removeprefix("the target ").removeprefix("is "))
    for fact, words in FACTS.items()
}
_OF_THE_RESULT = (Fact.JOINED, Fact.POWER, Fact.SUCCESS, Fact.FAILURE, Fact.HURT)
_OF_THE_TARGET = tuple(each for each in Fact if each.startswith("at_"))
_OF_THE_OWNER = (*OF_THE_OWNER, Fact.OUT_FROM_STRAIN)
_FACT_GROUPS = {
    "Only after such a roll": _OF_THE_RESULT,
    "Only in such a check": tuple(
        each for each in Fact if each not in (*_OF_THE_RESULT, *_OF_THE_TARGET, *_OF_THE_OWNER)
    ),
    "Only against such a target": _OF_THE_TARGET,
    "Only with the owner in this state": _OF_THE_OWNER,
}
PERS = {
    Per.ONCE: "Once",
    Per.RANK: "Per rank",
    Per.SKILL_RANK: "Per rank in a skill",
    Per.CHARACTERISTIC: "Per point of a characteristic",
    Per.SHORTFALL: "Per point that a characteristic is below the ranks",
    Per.FREE_FORCE_DIE: "Per free Force die",
    Per.COMMITTED_DIE: "Per committed die",
    Per.LIGHT_PIP: "Per light pip",
    Per.STRAIN_OVER: "Per point past the strain threshold",
    Per.SUCCESS: "Per success",
    Per.WEAPON_DAMAGE: "Per point of the weapon's damage",
}
TAKES = {Takes.NO_TIME: "No time", Takes.MANOEUVRE: "A manoeuvre", Takes.ACTION: "An action"}
HOW_OFTEN = {uses: capitalised(words) or "Any number of times" for uses, words in USES.items()}
SYMBOLS = {"": "No symbols", PIP: "Force pips"} | {each: Symbol(each).label for each in "axtd"}
WHOMS = {Whom.OWNER: "The owner", Whom.TARGET: "The target", Whom.ALLIES: "Allies", Whom.FOES: "Foes"}


def _only(labels: Mapping[T, str], offered: list[T]) -> dict[T, str]:
    return {each: labels[each] for each in offered}


class RulePart(Form[T]):
    """A form that offers what its `choices` allow."""

    choices: Choices

    def show_part(self, owner: Owner[T], choices: Choices) -> None:
        self.choices = choices
        self.show_owner(owner)

    def one_of(
        self, title: str, field: str, labels: Mapping[Any, str], offered: Callable[[], list[Any]]
    ) -> Ticks[Any]:
        ticks: Ticks[Any] = Ticks(title, lambda each: self.change(**{field: each}), len(labels), fewest=2)
        self.shows.append(lambda value: ticks.set_values(_only(labels, offered()), [getattr(value, field)]))
        return ticks

    def flip(self, field: str, value: object) -> None:
        self.change(**{field: toggled(getattr(self.value, field), value)})


def ask_scope(anchor: Chip, when: When, choices: Choices, store: Callable[[When], object]) -> None:
    """Offers the checks that a rule can be for. Picking a skill adds it to those chosen, or takes it away."""
    book, tick = choices.place.book, {True: ["✓"], False: []}
    options = [Option("All checks", replace(when, skills=(), characteristics=(), chosen=False))]
    options += [
        Option(each.name, replace(when, skills=toggled(when.skills, each.key)), tick[each.key in when.skills])
        for each in book.skills
    ]
    for each in book.characteristics if choices.is_about_a_check else ():
        new = replace(when, characteristics=toggled(when.characteristics, each.key))
        options.append(Option(each.name, new, tick[each.key in when.characteristics]))
    if choices.has_chosen_skill:
        options.insert(
            1, Option("One that the owner chooses", replace(when, chosen=not when.chosen), tick[when.chosen])
        )
    OptionList(anchor, options, store)


class WhenForm(RulePart[When]):
    def __init__(self) -> None:
        super().__init__()
        moments = self.one_of("When", "moment", MOMENTS, lambda: self.choices.moments)
        self._facts: dict[tuple[Fact, ...], Ticks[Fact]] = {
            facts: Ticks(title, partial(self.flip, "needs"), len(facts))
            for title, facts in _FACT_GROUPS.items()
        }
        self._ranges: Ticks[Range] = Ticks("Only at these ranges", partial(self.flip, "ranges"), len(Range))
        self._situation = LineField(
            "Situation", placeholder="Only in a situation that the GM confirms, such as: against a beast"
        )
        self.setLayout(column(moments, *self._facts.values(), self._ranges, self._situation))
        self.shows.append(self._show)

    def _show(self, when: When) -> None:
        choices = self.choices
        for facts, ticks in self._facts.items():
            offered = [each for each in facts if each in choices.facts]
            ticks.set_values(_only(FACT_NAMES, offered), when.needs, choices.required_facts)
        self._ranges.set_values(
            {each: each.capitalize() for each in Range if choices.has_ranges}, when.ranges
        )
        self._situation.setHidden(not choices.can_be_chosen)
        self._situation.show_text(self.owner.field("situation"))


class CostForm(RulePart[Cost]):
    def __init__(self) -> None:
        super().__init__()
        paid = self.number("Strain", "strain"), self.number("Credits", "credits", 0, 999_999)
        destiny, self._each = (
            self.toggle("A Destiny point", "destiny"),
            self.toggle("Up to once per rank", "each"),
        )
        self._symbols: Ticks[str] = Ticks("Paid from the roll", self._set_symbol, len(SYMBOLS), fewest=2)
        self._count = Stepper(
            "Symbols", low=1, high=9, on_change=lambda n: self.change(symbols=self.value.symbols[0] * n)
        )
        takes = self.one_of("It takes", "takes", TAKES, lambda: list(Takes))
        uses = self.one_of("How often", "uses", HOW_OFTEN, lambda: self.choices.uses)
        top = Flow(*paid, destiny, self._each)
        self.setLayout(column(heading("It costs"), top, takes, uses, self._symbols, self._count))
        self.shows.append(self._show)

    def _set_symbol(self, letter: str) -> None:
        self.change(symbols=letter * max(len(self.value.symbols), 1))

    def _show(self, cost: Cost) -> None:
        self._each.setHidden(not self.choices.place.has_ranks)
        self._each.setEnabled(self.choices.can_repeat)
        self._symbols.set_values(_only(SYMBOLS, self.choices.symbols), [cost.symbols[:1]])
        self._count.setHidden(not cost.symbols)
        self._count.set_value(len(cost.symbols))


class AmountForm(RulePart[Amount]):
    """A number, what it goes by, and what comes on top. `what` is `Amount`, `People` or `Rounds`."""

    def __init__(self, what: str, *, of_what_it_does: bool = False) -> None:
        super().__init__()
        self._of_what_it_does = of_what_it_does
        number = Stepper(what, low=-MAX_AMOUNT * of_what_it_does, high=MAX_AMOUNT, on_change=self._set_n)
        per = self.choice(f"{what} goes by", "per", self._pers)
        self._of = self.choice(f"{what} is measured by", "of", self._measures)
        plus = Stepper("Plus", name=f"{what} on top", low=-99, on_change=lambda n: self.change(plus=n))
        self.setLayout(Flow(number, per, self._of, plus))
        self.shows += [
            lambda amount: number.set_value(amount.n),
            lambda amount: plus.set_value(amount.plus),
            lambda _: self._of.setHidden(not self._measures()),
        ]

    def _set_n(self, n: int) -> None:
        lowest = self.choices.lowest if self._of_what_it_does else 0
        self.change(n=within(n, lowest, MAX_AMOUNT, "An amount"))

    def _pers(self) -> dict[Per, str]:
        offered = _only(PERS, self.choices.pers(of_what_it_does=self._of_what_it_does))
        # What has no ranks has one, so that an amount for each is simply that amount.
        is_moot = self.value.per is Per.RANK and Per.RANK not in offered
        return {Per.RANK if is_moot and per is Per.ONCE else per: words for per, words in offered.items()}

    def _measures(self) -> dict[str, str]:
        book = self.choices.place.book
        return {
            key: name_of(key, book) or "The skill of the check"
            for key in self.choices.measures(self.value.per)
        }


class MeasureForm(RulePart[Rule]):
    """A rule's amount in full, with the limit of a characteristic."""

    def __init__(self) -> None:
        super().__init__()
        self._amount = AmountForm("Amount", of_what_it_does=True)
        self._limit = self.number("No higher than (0 for no limit)", "limit", 0, 10)
        self.setLayout(column(heading("How much"), self._amount, self._limit))
        self.shows.append(self._show)

    def _show(self, _: Rule) -> None:
        self._amount.show_part(self.owner.within("amount"), self.choices)
        self._limit.setHidden(not self.choices.has_limit)


class ConditionsForm(RulePart[Rule]):
    """When a rule applies, and the talent or upgrade that it adds to. `others` gives their names by key."""

    def __init__(self, others: Callable[[], Mapping[str, str]]) -> None:
        super().__init__()
        self._when = WhenForm()
        self._extends: Picker[str] = self.choice(
            "Adds to", "extends", lambda: {"": "Nothing else", **others()}
        )
        about = "It then goes by that one's ranks and uses, as Improved Parry does with Parry."
        self._adding = boxed(row(heading("Adds to"), self._extends, STRETCH))
        set_tip(self._extends, about)
        self.setLayout(column(self._when, self._adding))
        self.shows.append(self._show)

    def _show(self, _: Rule) -> None:
        self._when.show_part(self.owner.within("when"), self.choices)
        self._adding.setHidden(not self.choices.place.can_extend)


class WhomForm(RulePart[Rule]):
    """Whom a rule falls on and for how long. `ask_where` opens the form of a lasting one's `when`."""

    def __init__(self, ask_where: Callable[[Chip], object]) -> None:
        super().__init__()
        whom = self.one_of("It falls on", "whom", WHOMS, lambda: self.choices.whoms)
        self._how_many: Ticks[bool] = Ticks(
            "How many", lambda some: self.change(people=ONE if some else None), 2
        )
        self._people = AmountForm("People")
        self._until: Ticks[Until | None] = Ticks("How long", self._set_until, len(Until) + 1)
        self._rounds = AmountForm("Rounds")
        self._scope: Chip = Chip("Skills", quiet("▾"), name="Skills while it lasts", on_click=self._ask_scope)
        self._where: Chip = Chip(
            "When", quiet("▾"), name="When while it lasts", on_click=lambda: ask_where(self._where)
        )
        self._meanwhile = boxed(row(heading("While it lasts"), self._scope, self._where, STRETCH))
        self.setLayout(column(whom, self._how_many, self._people, self._until, self._rounds, self._meanwhile))
        self.shows.append(self._show)

    def _set_until(self, until: Until | None) -> None:
        self.change(lasts=until and replace(self.value.lasts or Lasting(), until=until))

    def _ask_scope(self) -> None:
        owner, left = left_when(self.owner), self.choices.left
        assert left
        ask_scope(self._scope, owner.value, left, lambda new: owner.store(new, ""))

    def _show(self, rule: Rule) -> None:
        choices, lasts = self.choices, rule.lasts
        many = {False: "Any number", True: "Only so many"}
        self._how_many.set_values(many if choices.has_people else {}, [rule.people is not None])
        self._people.setHidden(not (choices.has_people and rule.people))
        if rule.people:
            self._people.show_part(self.owner.within("people"), choices)
        untils: dict[Until | None, str] = {None: "No set time"} if choices.lasts is Need.MAY else {}
        untils |= {each: UNTIL[each] for each in choices.untils if choices.lasts is not Need.NEVER}
        self._until.set_values(untils, [lasts.until if lasts else None])
        self._rounds.setHidden(not lasts or lasts.until is not Until.ROUNDS_PASS)
        if lasts:
            self._rounds.show_part(self.owner.within("lasts").within("rounds"), choices)
        left = choices.left
        self._meanwhile.setHidden(not left)
        self._scope.setHidden(not (left and left.has_skills))


def left_when(owner: Owner[Rule]) -> Owner[When]:
    """Where a lasting rule applies while it lasts."""

    def get(rule: Rule) -> When:
        return (rule.lasts and rule.lasts.when) or ALWAYS

    def put(rule: Rule, when: When) -> Rule:
        return replace(rule, lasts=rule.lasts and replace(rule.lasts, when=when))

    return owner.part("lasting", get(owner.value), get, put)
