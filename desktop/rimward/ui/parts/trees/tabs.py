"""A character's trees of some kinds, each behind a chip, with the ways to take up more."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QStackedLayout, QWidget

from rimward.rules.characters.advancement import specialization_price
from rimward.rules.characters.character import Character
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.stock import is_stock
from rimward.rules.trees import buying, requirements
from rimward.rules.trees.of_a_sheet import trees_of
from rimward.rules.trees.standing import standing
from rimward.rules.trees.tree import Tree, TreeKind
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import (
    STRETCH,
    Card,
    Flow,
    Repeater,
    boxed,
    column,
    row,
)
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.forms import BuyTalentForm, SpecializationForm
from rimward.ui.parts.editors.words import dotted, whose_words
from rimward.ui.parts.trees.view import TreeView

_LIST = ""
_NOTHING_YET = {
    TreeKind.SPECIALIZATION: "Talents are bought in a specialization's tree. Take one above.",
    TreeKind.POWER: "With a Force rating, powers are bought here. + Force power shows their trees.",
}


class TreeTabs(QWidget):
    """`listing` is the page of all that is owned, which one who is still being made does without.

    `on_turn` follows a change of page, and `on_preview` gets the character as the chosen cell would leave
    them.
    """

    _buyer: Buyer

    def __init__(
        self,
        kinds: tuple[TreeKind, ...],
        listing: QWidget | None = None,
        on_turn: Callable[[], object] = lambda: None,
        on_preview: Callable[[Character | None], object] = lambda _: None,
    ) -> None:
        super().__init__()
        self._kinds, self._listing, self._on_turn = kinds, listing, on_turn
        self._open, self._whose = _LIST, ""
        self._trees: dict[str, Tree] = {}
        # A tree from the library that is only being looked at.
        self._looked_at: Tree | None = None
        flow = Flow(gap=5)
        self._chips = Repeater(flow, lambda _: Chip())
        self._more = {
            kind: Chip(name=f"Add a {kind.label}", on_click=partial(self._offer, kind)) for kind in kinds
        }
        self._edit = Chip(name="Edit this tree", on_click=self._edit_tree)
        self.view = TreeView(on_preview)
        self._lacking = Label(ink="quiet", wrap=True)
        self._type_in = Chip("Type in its tree", look=Look.PRIMARY, on_click=self._edit_tree)
        self._by_row: Chip = Chip(
            "Buy a talent by its row…", on_click=lambda: BuyTalentForm(self._by_row, self._buyer)
        )
        self._blank = Card(
            column(self._lacking, row(self._type_in, self._by_row, STRETCH), STRETCH, gap=12), margin=20
        )
        self._pages = QStackedLayout()
        self._bar = boxed(row((flow, 1), *self._more.values(), self._edit, gap=5))
        self.setLayout(column(self._bar, (self._pages, 1), gap=6))
        for page in filter(None, (listing, self.view, self._blank)):
            self._pages.addWidget(page)

    @property
    def shows_a_tree(self) -> bool:
        return self._pages.currentWidget() is self.view

    def set_buyer(self, buyer: Buyer) -> None:
        self._buyer, who = buyer, buyer.character
        if who.id != self._whose and not buyer.creating:
            self._whose, self._open, self._looked_at = who.id, _LIST, None
        self._bar.setVisible(who.is_pc or bool(who.trees))
        self._trees = trees = self._all_trees()
        if self._open not in trees:
            self._open = _LIST if self._listing else next(iter(trees), _LIST)
        for chip, key in self._chips.pair([*[_LIST] * bool(self._listing), *trees]):
            self._name(chip, trees.get(key))
            chip.set_chosen(key == self._open)
            chip.on_click = partial(self.turn_to, key)
        for kind, chip in self._more.items():
            price = specialization_price(who, outside=False) if kind is TreeKind.SPECIALIZATION else 0
            chip.set_runs(f"+ {kind.label}", quiet(f"{price} XP" if price and not is_small(self) else "", 12))
            chip.setVisible(kind is not TreeKind.SIGNATURE or bool(self._on_offer(kind)))
        self._show(trees.get(self._open))

    def _all_trees(self) -> dict[str, Tree]:
        """By id. A specialization that has no tree has one without cells."""
        who = self._buyer.character
        named = [Tree(each.name, key=each.key).as_a_copy() for each in who.specializations]
        every = [*named, *trees_of(who, self._buyer.catalogue)]
        found = {each.id: each for each in every if each.kind in self._kinds}
        if self._looked_at and self._looked_at.id in found:
            self._looked_at = None
        return found | ({self._looked_at.id: self._looked_at} if self._looked_at else {})

    def _name(self, chip: Chip, tree: Tree | None) -> None:
        if not tree:
            chip.set_runs("All that I own")
            return
        owned = f"{len(standing(self._buyer.character, tree).owned)} of {len(tree.cells)}"
        # With many trees, only the open one has room for its count.
        count = "not taken" if tree is self._looked_at else owned if tree.cells else "no tree"
        chip.set_runs(tree.name, quiet(count if len(self._trees) < 4 or tree is self._looked_at else "", 12))
        chip.setAccessibleName(f"Tree of {tree.name}")

    def _show(self, tree: Tree | None) -> None:
        is_stored = not self._buyer.creating
        self._edit.set_runs("Edit" if is_small(self) else "Edit this tree")
        self._edit.setVisible(bool(tree and tree.cells and is_stored and tree is not self._looked_at))
        if tree and tree.cells:
            self._pages.setCurrentWidget(self.view)
            self.view.show_tree(self._buyer, tree)
        elif self._listing and not tree:
            self._pages.setCurrentWidget(self._listing)
        else:
            self._pages.setCurrentWidget(self._blank)
            how = "type it in from its book" + (" once the character is made" if self._buyer.creating else "")
            lacks = (
                f"Rimward has no tree for {tree.name}. Import a data set that has it, or {how}."
                if tree
                else ""
            )
            self._lacking.setText(lacks or _NOTHING_YET[self._kinds[0]])
            self._type_in.setVisible(bool(tree) and is_stored)
            self._by_row.setVisible(bool(tree and tree.is_specialization))

    def turn_to(self, tree_id: str) -> None:
        commit_typing(self)
        self._open = tree_id
        self.set_buyer(self._buyer)
        self._on_turn()

    def _on_offer(self, kind: TreeKind) -> list[Tree]:
        who, had = (
            self._buyer.character,
            {each.key for each in self._trees.values() if each.kind is kind and each is not self._looked_at},
        )
        found = (
            each
            for each in self._buyer.catalogue.trees_of(kind)
            if had.isdisjoint((each.key, own_key(each.name)))
        )
        return [
            each
            for each in found
            if kind is not TreeKind.SIGNATURE or requirements.is_in_career(who, each) or not each.careers
        ]

    def _offer(self, kind: TreeKind) -> None:
        who, catalogue = self._buyer.character, self._buyer.catalogue
        options: list[tuple[tuple[bool, ...], Option[Tree | None]]] = []
        for each in self._on_offer(kind):
            tree = replace(each, careers=catalogue.careers_with(each))
            is_outside = tree.is_specialization and buying.is_outside(who, tree)
            if tree.is_specialization:
                where = (
                    "outside the career"
                    if is_outside
                    else "in the career"
                    if requirements.is_in_career(who, tree)
                    else "universal"
                )
                terms = f"{specialization_price(who, outside=is_outside)} XP · {where}"
            else:
                needs = f" · Force rating {tree.needs_force}" * (tree.needs_force > 1)
                terms = f"{tree.base.price if tree.base else 0} XP{needs}"
            option: Option[Tree | None] = Option(
                tree.name, each, [quiet(dotted(terms, whose_words(tree)), 11)]
            )
            options.append(((is_outside, tree.is_universal, is_stock(tree)), option))
        listed = [option for _, option in sorted(options, key=lambda each: each[0])]
        if kind is TreeKind.SPECIALIZATION or not self._buyer.creating:
            listed.append(
                Option("Another, by name…" if kind is TreeKind.SPECIALIZATION else "Another, typed in…", None)
            )
        OptionList(self._more[kind], listed, partial(self._look_at, kind))

    def _look_at(self, kind: TreeKind, tree: Tree | None) -> None:
        if tree:
            self._looked_at = self._buyer.catalogue.for_a_sheet(tree)
            self.turn_to(self._looked_at.id)
            if self.shows_a_tree:
                self.view.start()
        elif kind is TreeKind.SPECIALIZATION:
            SpecializationForm(self._more[kind], self._buyer)
        else:
            from rimward.ui.parts.trees.editor import type_in_a_new_tree

            type_in_a_new_tree(self, self._buyer, kind, partial(self._look_at, kind))

    def _edit_tree(self) -> None:
        # Late, as most sheets are never given another tree.
        from rimward.ui.parts.trees.editor import edit_a_sheets_tree

        edit_a_sheets_tree(self, self._buyer, self._trees[self._open])
