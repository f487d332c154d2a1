"""The base of the editors of named things, and the editors of a talent, a Force power and an effect."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.queries.library import catalogue
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Attachment, Item, ItemKind
from rimward.rules.characters.learned import (
    departs_from_the_table,
    to_choose_from,
    waits_to_raise,
    with_choice,
    with_rules,
)
from rimward.rules.characters.talent import ForcePower, Learned, Talent, Upgrade
from rimward.rules.definitions.catalogue import built_in_upgrades
from rimward.rules.definitions.picks import Among, SkillPicks
from rimward.rules.mechanisms.place import Bearer, Place
from rimward.rules.mechanisms.rule import Until
from rimward.rules.mechanisms.table import stock_text
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Flow, boxed, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.form import Form
from rimward.ui.parts.editors.part_list import PartList
from rimward.ui.parts.editors.rules_editor import RulesEditor
from rimward.ui.parts.editors.words import UNTIL, description, summary

_SEVERITIES = {None: "Not an injury", 0: "Injury beyond healing"} | {
    n: f"Injury of severity {n}" for n in range(1, 6)
}
_AMONG = {
    Among.ANY: "Among any skills",
    Among.CAREER: "Among the career's",
    Among.SPECIALIZATION: "Among the specialization's",
    Among.OTHERS: "Among those outside the career",
}


@frozen
class Setting:
    """What a form needs of its editor.

    `whole` gives the entry that it shows a part of, and `open_part` turns to a part, by its field and id.
    `talents` gives those of the sheet, and is None in the library.
    """

    context: Context
    whole: Callable[[], Any]
    open_part: Callable[[str, str], "EntryForm"]
    talents: Callable[[], Sequence[Talent]] | None


class EntryForm(Form[Any]):
    """A name, the controls of the kind, a description and the rules."""

    bearer: ClassVar[Bearer]

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting, self.context, self.owned = setting, setting.context, setting.talents is not None
        self.name = self.line("Its name", "name", bold=True)
        self.body = column(self.name)
        self.setLayout(self.body)
        self.fill()

    def fill(self) -> None:
        raise NotImplementedError

    def add(self, controls: Sequence[QWidget], *parts: QWidget) -> None:
        self.body.addLayout(Flow(*controls))
        for part in parts:
            self.body.addWidget(part)

    def rules_editor(self) -> RulesEditor:
        editor = RulesEditor(self.others)
        self.shows.append(lambda _: self.show_rules(editor))
        return editor

    def show_rules(self, editor: RulesEditor) -> None:
        editor.show_rules(self.owner.within("rules"), self.place())

    def place(self) -> Place:
        item = self.setting.whole()
        if isinstance(item, Attachment):
            kind, skill = next(iter(item.fits.kinds), ItemKind.WEAPON), next(iter(item.fits.skills), "")
            return Place(self.context.book, self.bearer, kind=kind, skill=skill)
        item = self.value if isinstance(self.value, Item) else item
        if not isinstance(item, Item):
            return Place(self.context.book, self.bearer)
        weapon = fitted(item).weapon
        return Place(self.context.book, self.bearer, kind=item.kind, skill=weapon.skill if weapon else "")

    def others(self) -> Mapping[str, str]:
        """The names of what its rules can add to, by key."""
        return {}

    def skill_names(self) -> dict[str, str]:
        return {each.key: each.name for each in sorted(self.context.book.skills, key=lambda each: each.name)}

    def add_source(self) -> None:
        """Adds the field for a definition's book and page."""
        if not self.owned:
            self.body.addWidget(source := self.line("Source", "source"))
            source.setPlaceholderText("Source, such as Our own book p. 12")

    def add_picks(self, title: str, field: str) -> None:
        """Adds the controls for the career skills that it gives."""
        self.body.addWidget(form := PicksForm(title, self.skill_names))

        def picks(value: Any) -> SkillPicks:
            return getattr(value, "career_picks", None) or getattr(value, field) or SkillPicks()

        def put(value: Any, new: SkillPicks) -> Any:
            return replace(value, **{field: new})

        self.shows.append(lambda value: form.show_owner(self.owner.part(field, picks(value), picks, put)))

    def parts(self, field: str, what: str, ask: Callable[[Chip], object]) -> PartList:
        parts = PartList(self.context, field, what, ask, lambda part: self.setting.open_part(field, part))
        self.shows.append(lambda value: parts.set_values(getattr(value, field)))
        return parts

    def add_part(self, field: str, part: Any, *, opened: bool = True) -> None:
        self.change(**{field: (*getattr(self.value, field), part)})
        if opened:
            self.setting.open_part(field, part.id).focus_name()

    def focus_name(self) -> None:
        self.name.setFocus()
        self.name.selectAll()


class PicksForm(Form[SkillPicks]):
    """Skills that are all given, or of which so many are chosen."""

    def __init__(
        self, title: str, names: Callable[[], Mapping[str, str]], *, with_among: bool = False
    ) -> None:
        super().__init__()
        count = self.number("To choose", "count", 0, 20)
        set_tip(count, "With 0, all that are listed are given. With none listed, any can be chosen.")
        among = [self.choice("Chosen among", "among", lambda: _AMONG)] if with_among else []
        self.setLayout(column(self.several(title, "skills", names), Flow(count, *among), gap=4))


class EffectForm(EntryForm):
    bearer = Bearer.EFFECT

    def fill(self) -> None:
        controls: list[QWidget] = [self.choice("Lasts", "until", lambda: UNTIL)]
        controls.append(rounds := self.number("Rounds", "rounds"))
        self.shows.append(lambda effect: rounds.setVisible(effect.until is Until.ROUNDS_PASS))
        if self.context.game.has_combat_rules:
            controls.append(self.choice("Severity", "severity", lambda: _SEVERITIES))
        self.add(controls, self.description(), self.rules_editor())

    def change(self, **changes: Any) -> None:
        effect: Effect = self.value
        if changes.get("until") is Until.ROUNDS_PASS:
            changes["rounds"] = effect.rounds or 1
        super().change(**changes)


class _LearnedForm(EntryForm):
    def add_rules(self, controls: Sequence[QWidget]) -> None:
        self._text, editor = self.description(), self.rules_editor()
        back = Chip("Back to the built-in rules", on_click=lambda: self.change(own_rules=None))
        self._departure = boxed(row(Label("These rules are its own.", ink="quiet"), STRETCH, back))
        self.add(controls, self._text, editor, self._departure)

    def show_rules(self, editor: RulesEditor) -> None:
        entry: Learned = self.value
        self._text.setPlaceholderText(stock_text(entry.table, entry.key) or "Description")
        # Qt does not repaint for a new placeholder.
        self._text.viewport().update()
        self._departure.setVisible(departs_from_the_table(entry))
        rules = self.owner.part("rules", entry.rules, lambda now: now.rules, with_rules)
        editor.show_rules(rules, self.place(), entry.ranks, getattr(entry, "choice", ""))


class TalentForm(_LearnedForm):
    bearer = Bearer.TALENT

    def fill(self) -> None:
        controls: list[QWidget] = [self.number("Ranks", "ranks", 1, 20)] if self.owned else []
        controls.append(self.toggle("An ability", "is_ability"))
        if self.owned:
            controls.append(choice := self.choice("Its choice", "choice", self._choices))
            # The sheet asks for such a first choice, and whether the characteristic has it already.
            self.shows.append(
                lambda _: choice.setVisible(bool(self._choices()) and not waits_to_raise(self.value))
            )
        else:
            ranked = Chip(
                name="Ranked", tip="It can be bought again, for a further rank", on_click=self._toggle_ranked
            )
            self.shows.append(lambda talent: ranked.set_ticked(talent.ranked, "Ranked"))
            controls.append(ranked)
        self.add_rules(controls)
        if not self.owned:
            self.add_picks("Career skills that it gives", "teaches")
        self.add_source()

    def _toggle_ranked(self) -> None:
        self.change(is_ranked=not self.value.ranked)

    def _choices(self) -> dict[str, str]:
        return to_choose_from(self.value, self.context.book)

    def change(self, **changes: Any) -> None:
        if "choice" in changes:
            self.on_change(with_choice(self.value, changes["choice"], self.context.book))
        else:
            super().change(**changes)

    def others(self) -> Mapping[str, str]:
        owned = self.setting.talents() if self.setting.talents else ()
        found = (*owned, *catalogue(self.context.campaign).talents)
        return {each.key: each.name for each in found if each.key != self.value.key}


class PowerForm(_LearnedForm):
    bearer = Bearer.POWER

    def fill(self) -> None:
        upgrades = self.parts("upgrades", "an upgrade", self._ask_upgrade)
        self.body.addWidget(upgrades)
        upgrades.setVisible(self.owned)
        self.add_rules([self.number("Committed dice", "committed", 0, 20)] if self.owned else [])

    def _ask_upgrade(self, anchor: Chip) -> None:
        book, own = self.context.book, Upgrade("New upgrade")
        options = [
            Option(each.name, each, [quiet(summary(each, book) or description(each), 11)])
            for each in built_in_upgrades(self.value)
        ]

        def add(upgrade: Upgrade) -> None:
            self.add_part("upgrades", upgrade, opened=upgrade is own)

        if options:
            OptionList(anchor, [*options, Option("Another upgrade, by name…", own)], add)
        else:
            add(own)


class UpgradeForm(_LearnedForm):
    bearer = Bearer.UPGRADE

    def fill(self) -> None:
        counts = [("Ranks", "ranks", 1, 20), ("Committed dice", "committed", 0, 20)] if self.owned else []
        self.add_rules([self.number(*each) for each in counts])

    def others(self) -> Mapping[str, str]:
        if not isinstance(power := self.setting.whole(), ForcePower):
            return {}
        found = (power, *power.upgrades, *built_in_upgrades(power))
        return {each.key: each.name for each in found if each.key != self.value.key}
