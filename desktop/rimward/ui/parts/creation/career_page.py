"""The steps that choose a career with its first specialization, and the free ranks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.rules.creation.origin import (
    SPECIALIZATION_SKILLS,
    TAUGHT,
    Origin,
    Question,
    free_ranks,
    questions,
    with_answer,
)
from rimward.rules.definitions.library import Library
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.stock import is_stock
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted
from rimward.rules.trees.tree import Tree, TreeKind
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, boxed, column, row, rule, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.skill_choice import SkillChoice
from rimward.ui.parts.creation.pages import Chooser, OriginPage, hint, name_field
from rimward.ui.parts.editors.words import definition_runs, dotted, whose_words

_TYPED = "typed"
_MOST_CAREER_SKILLS = 8


class CareerPage(OriginPage):
    def __init__(self, book: Rulebook, catalogue: Library, on_change: Callable[[Origin], object]) -> None:
        super().__init__(book, catalogue, on_change)
        self._trees = [
            replace(e, careers=catalogue.careers_with(e)) for e in catalogue.trees_of(TreeKind.SPECIALIZATION)
        ]
        self._careers: Chooser[Career] = Chooser(
            "Careers", lambda e: [quiet("Force" * e.uses_force, 11)], self._choose
        )
        self._specializations: Chooser[Tree] = Chooser("Specializations", self._where, self._specialize)
        for each in (self._careers, self._specializations):
            each.setFixedWidth(280)
        self._careers.search.entered.connect(self._on_to_specializations)
        self._about_career, self._about_tree = Line(wrap=True), Line(wrap=True)
        self._name = name_field(
            "Career's name",
            lambda name: self._edit(name=name or "Unnamed career", key=""),
            "The career's name",
        )
        self._force = Chip("A Force career", on_click=self._toggle_force)
        self._skills = SkillChoice(book, "career skill", lambda keys: self._edit(skills=keys))
        self._typed_career = boxed(column(row((self._name, 1), self._force), self._skills))
        self._tree_name = name_field(
            "Specialization's name", self._rename_tree, "Its name, from the career's book"
        )
        self._more_skills = SkillChoice(
            book, "specialization skill", lambda keys: self._edit_tree(skills=keys)
        )
        words = hint("Add its four skills. Its tree can be typed in on the sheet.")
        self._typed_tree = boxed(column(self._tree_name, words, self._more_skills))
        parts = self._about_career, self._typed_career, rule(), self._about_tree, self._typed_tree
        page = Card(column(scrolling(column(*parts, STRETCH, gap=12))), margin=16)
        self.setLayout(row(self._careers, self._specializations, (page, 1)))

    def _where(self, tree: Tree) -> list[Any]:
        is_own = self.origin.career.key in tree.careers
        where = "" if is_own else "universal" if tree.is_universal else "of another career"
        return [quiet(dotted(where, whose_words(tree)), 11)]

    def _choose(self, career: Career | None) -> None:
        chosen, tree = career or Career("Unnamed career", id=_TYPED), self.origin.specialization
        if chosen.id != self.origin.career.id:
            self.change(career=chosen, specialization=tree if tree and chosen.key in tree.careers else None)
        if not career:
            self._name.setFocus()
            self._name.selectAll()

    def _on_to_specializations(self) -> None:
        if self._careers.search.hasFocus():
            self._specializations.search.setFocus()

    def _specialize(self, tree: Tree | None) -> None:
        if tree:
            self.change(specialization=self.catalogue.for_a_sheet(tree))
        elif not self._is_tree_typed:
            self.change(specialization=Tree("Unnamed specialization", careers=(self.origin.career.key,)))
            self._tree_name.setFocus()
            self._tree_name.selectAll()

    @property
    def _is_tree_typed(self) -> bool:
        return self.origin.specialization is not None and not self.origin.specialization.source_key

    def _edit(self, **changes: Any) -> None:
        career, tree = replace(self.origin.career, **changes), self.origin.specialization
        self.change(
            career=career,
            specialization=replace(tree, careers=(career.key,)) if tree and self._is_tree_typed else tree,
        )

    def _toggle_force(self) -> None:
        uses_force = not self.origin.career.uses_force
        self._edit(uses_force=uses_force, free_ranks=Career.free_ranks - uses_force)

    def _edit_tree(self, **changes: Any) -> None:
        assert self.origin.specialization
        self.change(specialization=replace(self.origin.specialization, **changes))

    def _rename_tree(self, name: str) -> None:
        self._edit_tree(name=name or "Unnamed specialization", key="")

    def refresh(self) -> None:
        career, tree = self.origin.career, self.origin.specialization
        is_typed = career.id == _TYPED
        self._careers.set_values(self.catalogue.careers, None if is_typed else career.key)
        trees = sorted(
            self._trees, key=lambda e: (0 if career.key in e.careers else 2 - e.is_universal, is_stock(e))
        )
        self._specializations.set_values(trees, None if self._is_tree_typed else tree.key if tree else "")
        self._typed_career.setVisible(is_typed)
        self._about_career.setHidden(is_typed)
        self._about_career.set_runs(*definition_runs(career, self.book))
        self._name.set_value(career.name)
        self._force.set_chosen(career.uses_force)
        self._skills.set_value(career.skills, _MOST_CAREER_SKILLS)
        self._typed_tree.setVisible(self._is_tree_typed)
        self._about_tree.setHidden(self._is_tree_typed)
        self._about_tree.set_runs(
            *(
                definition_runs(tree, self.book)
                if tree
                else [quiet("Choose a first specialization. It is free.")]
            )
        )
        self._tree_name.set_value(tree.name if tree else "")
        self._more_skills.set_value(tree.skills if tree else (), SPECIALIZATION_SKILLS)


class _Asked(QWidget):
    """One choice of skills, as chips."""

    def __init__(self, book: Rulebook, on_click: Callable[[Question, str], object]) -> None:
        super().__init__()
        self._book, self._on_click = book, on_click
        self._count, flow = Label(bold=True), Flow()
        self._chips = Repeater(flow, lambda _: Chip())
        self.setLayout(column(self._count, flow, gap=7))

    def set_value(self, question: Question, chosen: tuple[str, ...]) -> None:
        self._count.setText(f"{question.whose}: {counted(question.due, question.what)}, {len(chosen)} chosen")
        self._count.set_ink("text" if len(chosen) == question.due else "accent_text")
        for chip, key in self._chips.pair(question.among):
            name = self._book.skill[key].name
            chip.set_runs(Words("●", "accent_text", size=11) if key in chosen else quiet("○", 11), name)
            chip.setAccessibleName(f"{name} from {question.whose}{', to learn' * (question.id == TAUGHT)}")
            chip.set_chosen(key in chosen)
            chip.on_click = partial(self._on_click, question, key)


class RanksPage(OriginPage):
    def __init__(self, book: Rulebook, catalogue: Library, on_change: Callable[[Origin], object]) -> None:
        super().__init__(book, catalogue, on_change)
        rows, self._all = column(gap=18), Label(ink="quiet", wrap=True)
        self._asked = Repeater(rows, lambda _: _Asked(book, self._answer))
        self.setLayout(column(Card(column(scrolling(column(rows, self._all, STRETCH, gap=18))), margin=16)))

    def _answer(self, question: Question, skill: str) -> None:
        self.on_change(with_answer(self.origin, self.book, question, skill))

    def refresh(self) -> None:
        for asked, question in self._asked.pair(questions(self.origin, self.book)):
            asked.set_value(question, self.origin.skills.get(question.id, ()))
        ranks = ", ".join(
            f"{self.book.skill[key].name} {n}" for key, n in free_ranks(self.origin, self.book).items()
        )
        self._all.setText(f"So far: {ranks or 'none'}. No skill starts above rank 2.")
