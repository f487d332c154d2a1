"""The one editor of the rules of a talent, power, upgrade, item, attachment, mod or effect."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from rimward.rules.mechanisms.additions import Addition, additions, rule_name
from rimward.rules.mechanisms.choices import Choices
from rimward.rules.mechanisms.mending import edited, mended
from rimward.rules.mechanisms.place import Place
from rimward.rules.mechanisms.rule import Rule, Rules
from rimward.rules.mechanisms.words import rule_words
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row
from rimward.ui.kit.widgets.pager import Pager
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.editors.form import Form, bring_into_view
from rimward.ui.parts.editors.rule_row import RuleRow, what_options
from rimward.ui.parts.owners import Owner


class RulesEditor(Form[Rules]):
    """A row for each rule. `others` gives the names of what one can add to, by key."""

    _place: Place

    def __init__(self, others: Callable[[], Mapping[str, str]]) -> None:
        super().__init__()
        self._ranks, self._choice = 1, ""
        self._add = Chip("+ Add a rule", name="Add a rule", on_click=self._ask_which)
        rows, self._pager = column(gap=6), Pager("rules", lambda: self._show(self.value))
        self.setLayout(column(row(heading("Rules"), STRETCH, self._pager, self._add), rows, gap=4))
        self._rows = Repeater(rows, lambda at: RuleRow(partial(self._drop, at), others))
        self.shows.append(self._show)

    def show_rules(self, owner: Owner[Rules], place: Place, ranks: int = 1, choice: str = "") -> None:
        self._place, self._ranks, self._choice = replace(place, rules=owner.value), ranks, choice
        self.show_owner(owner)

    def _show(self, rules: Rules) -> None:
        place, seen = self._place, Counter[str]()
        page = self._pager.page_of(rules)
        for at, (each, rule) in enumerate(self._rows.pair(page), self._pager.start):
            seen[name := rule_name(place, rule)] += 1
            each.show_rule(
                self.owner.part(str(at), rule, partial(_at, at), partial(_put, place, at)),
                Choices(place, rule),
                f"{name} {seen[name]}" if seen[name] > 1 else name,
                rule_words(rule, place.book, self._ranks, self._choice),
            )

    def _ask_which(self) -> None:
        commit_typing(self.window())
        options = [
            Option(each.name + "…" * (each.asks_skill or each.asks_what), each)
            for each in additions(self._place)
        ]
        OptionList(self._add, options, self._complete)

    def _complete(self, new: Addition) -> None:
        """Asks for what an addition lacks, one thing at a time, and then adds it."""
        place, rule = self._place, new.rules[0]

        def with_skill(skill: str) -> None:
            chosen = replace(rule, when=replace(rule.when, skills=(skill,)))
            self._complete(replace(new, rules=(chosen,), asks_skill=False))

        def with_what(what: str) -> None:
            self._complete(replace(new, rules=(mended(place, replace(rule, what=what)),), asks_what=False))

        if new.asks_skill:
            OptionList(self._add, [Option(each.name, each.key) for each in place.book.skills], with_skill)
        elif new.asks_what:
            OptionList(self._add, what_options(Choices(place, rule)), with_what)
        else:
            self._pager.turn_to(len(self.value) + len(new.rules) - 1)
            self.on_change((*self.value, *new.rules))
            self._rows.shown[-1].focus_first()
            bring_into_view(self._rows.shown[-1])

    def _drop(self, at: int) -> None:
        commit_typing(self.window())
        at += self._pager.start
        self._add.setFocus()
        self.on_change(self.value[:at] + self.value[at + 1 :])


def _at(at: int, rules: Rules) -> Rule | None:
    return rules[at] if at < len(rules) else None


def _put(place: Place, at: int, rules: Rules, new: Rule) -> Rules:
    return (*rules[:at], edited(place, rules[at], new), *rules[at + 1 :])
