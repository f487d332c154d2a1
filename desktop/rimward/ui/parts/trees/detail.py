"""The card beside a tree: the chosen cell, what it would change, and the buttons that take it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from rimward.rules.characters.advancement import specialization_price
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available
from rimward.rules.mechanisms.names import name_of
from rimward.rules.rolling.pool import Pool
from rimward.rules.text import counted, listed, ordinal
from rimward.rules.trees import buying, requirements
from rimward.rules.trees.buying import Answers
from rimward.rules.trees.preview import Shift, shifts
from rimward.rules.trees.standing import cheapest_way, duplicates, standing
from rimward.rules.trees.tree import Cell, Gained, Tree
from rimward.rules.trees.words import beside_its_source
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, column, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.prose import line_runs, prose_runs
from rimward.ui.kit.widgets.runs import BREAK, Run, pool_runs, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.skill_choice import SkillChoice
from rimward.ui.parts.editors.ticks import Ticks
from rimward.ui.parts.editors.words import description, dotted, state_mark, summary
from rimward.ui.parts.trees import offering

_SHIFTS_SHOWN = 8
_GAP, _MARGIN = 6, 12


def _value(value: int | Pool, ink: str = "text") -> list[Run]:
    if isinstance(value, int):
        return [strong(f"{value:,}".replace("-", "−"), ink)]
    return pool_runs(value, 13) or [quiet("no dice")]


def shift_runs(shift: Shift, ink: str = "good") -> list[Run]:
    is_short = isinstance(shift.after, int) and shift.after < 0
    return [*_value(shift.before), quiet("→"), *_value(shift.after, "bad" if is_short else ink)]


class CellDetail(Card):
    """`on_preview` gets the character as the chosen cell would leave them, or None."""

    _buyer: Buyer
    _tree: Tree
    reworded = Signal()

    def __init__(self, on_preview: Callable[[Character | None], object]) -> None:
        super().__init__()
        self._on_preview, self._answers = on_preview, Answers()
        self._cell: Cell | None = None
        self._shown = ("", "")
        self._title, self._kind, self._text = (
            Label(size=17, bold=True, wrap=True),
            Line(wrap=True),
            Line(wrap=True),
        )
        self._choices: Ticks[str] = Ticks("It is for", self._choose, 0, fewest=2)
        self._skills: SkillChoice | None = None
        self._asked = column(self._choices)
        self._changes, self._way = Line(wrap=True), Line(wrap=True)
        self._obstacle = Label(ink="bad", wrap=True)
        self.main = Chip(look=Look.PRIMARY, name="Take the cell")
        self.main.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        others = Flow()
        self._others = Repeater(others, lambda _: Chip())
        parts = self._title, self._kind, self._asked, self._text, self._changes, self._way
        self._words = column(*parts, STRETCH, gap=7)
        self._buttons = column(self._obstacle, self.main, others, gap=_GAP)
        self._page = scrolling(self._words)
        self.setLayout(column((self._page, 1), self._buttons, gap=_GAP, margin=_MARGIN))

    def height_at(self, width: int) -> int:
        """The height at which nothing scrolls, and the buttons are just under the words."""
        parts = self._words, self._buttons
        for each in parts:
            each.invalidate()
        # With room for the bar, which would otherwise stay for the line that it has itself made wrap.
        inner = width - 2 * _MARGIN - self._page.verticalScrollBar().sizeHint().width()
        heights = (max(each.heightForWidth(inner), each.minimumSize().height()) for each in parts)
        return sum(heights) + 2 * (_GAP + _MARGIN)

    def show_cell(self, buyer: Buyer, tree: Tree, cell: Cell | None) -> None:
        if (shown := (tree.id, cell.id if cell else "")) != self._shown or (cell and cell.id in tree.held):
            self._shown, self._answers = shown, Answers()
        self._buyer, self._tree, self._cell = buyer, tree, cell
        self._show()

    def _choose(self, key: str) -> None:
        self._answers = replace(self._answers, choice=key)
        self._show()

    def _choose_skills(self, keys: tuple[str, ...]) -> None:
        self._answers = replace(self._answers, skills=keys)
        self._show()

    def _show(self) -> None:
        buyer, tree, cell = self._buyer, self._tree, self._cell
        after = offering.as_if_taken(buyer, tree, cell, self._answers)
        self._on_preview(after)
        self._describe()
        self._ask()
        self._changes.set_runs(*self._what_changes(after))
        self._way.set_runs(*self._the_way())
        obstacle = self._why_not()
        self._obstacle.setText(obstacle)
        self._obstacle.setVisible(bool(obstacle))
        for line in (self._changes, self._way):
            line.setVisible(bool(line.runs))
        deeds = offering.deeds(buyer, tree, cell, self._answers)
        main = next((each for each in deeds if each.is_main), None)
        self.main.setVisible(main is not None)
        self.main.on_click = partial(buyer.change, main.step, main.change) if main else None
        self.main.set_runs(main.label if main else "")
        self.main.setAccessibleName(main.label if main else "")
        for chip, deed in self._others.pair([each for each in deeds if each is not main]):
            chip.set_runs(deed.label)
            chip.on_click = partial(buyer.change, deed.step, deed.change)
        self.reworded.emit()

    def _describe(self) -> None:
        who, book, tree, cell = self._buyer.character, self._buyer.book, self._tree, self._cell
        if not cell:
            self._title.setText(tree.name)
            self._kind.set_runs(quiet(dotted(tree.kind.label, *self._terms()), 12))
            hint = "Choose a cell to see what it would change. The arrow keys move, and Enter buys."
            self._text.set_runs(
                *prose_runs(beside_its_source(tree.text, tree.source)),
                BREAK,
                quiet(tree.source, 11),
                BREAK,
                quiet(hint, 12),
            )
            return
        gift, held = tree.gift(cell), tree.held.get(cell.id)
        ranks = sum(each.ranks for each in who.learned if each.key == gift.key)
        had = f"you have {counted(ranks, 'rank') if ranks else 'none'}" if tree.is_ranked(cell) else ""
        how = (
            {Gained.GRANTED: "granted for free", Gained.PLACED: "placed here"}.get(held.how, "")
            if held
            else ""
        )
        self._title.setText(held.name if held else gift.name)
        ranking = ("ranked" if tree.is_ranked(cell) else "unranked") * tree.is_specialization
        # One that waits for its choice is marked as it will be once that is made.
        choice = next(iter(buying.choices(who, book, tree, cell)), "") if tree.is_specialization else ""
        mark = state_mark(replace(cell.talent, choice=choice) if choice else gift)
        self._kind.set_runs(mark, quiet(dotted(ranking, had if ranking or ranks else "", how), 12))
        # A further rank is told as it will be with the others.
        then = ranks + (not held) if tree.is_ranked(cell) and not choice else 1
        said = summary(replace(gift, ranks=max(then, 1)), book)
        said = said if said == summary(gift, book) else f"With {then} ranks: {said}"
        does = [run for each in said.split(" · ") for run in (BREAK, *line_runs(each))]
        self._text.set_runs(*does, *prose_runs(description(gift), "quiet", 12))

    def _terms(self) -> Iterator[str]:
        tree, who = self._tree, self._buyer.character
        if tree.is_specialization:
            is_own = requirements.is_in_career(who, tree)
            yield "in the career" if is_own else "universal" if tree.is_universal else "outside the career"
        yield "gives Force rating 1" * tree.gives_force
        yield f"needs Force rating {tree.needs_force}" * bool(tree.needs_force)
        if anchor := who.tree(tree.attached_to):
            yield f"attached to {anchor.name}"
        elif tree.hangs_from:
            yield f"hangs from the {listed([ordinal(each + 1) for each in tree.hangs_from])} of a last row"

    def _ask(self) -> None:
        buyer, tree, cell = self._buyer, self._tree, self._cell
        is_asked = cell and cell.id not in tree.held and not offering.is_on_approval(buyer.character, tree)
        offered = buying.choices(buyer.character, buyer.book, tree, cell) if cell and is_asked else {}
        self._choices.set_values(offered, [self._answers.choice])
        among, due = offering.skills_to_choose(buyer, tree, cell)
        if due and not self._skills:
            self._skills = SkillChoice(buyer.book, "career skill", self._choose_skills)
            self._asked.addWidget(self._skills)
        if self._skills:
            self._skills.book, self._skills.among = buyer.book, among
            self._skills.setVisible(bool(due))
            self._skills.set_value(self._answers.skills, due)

    def _what_changes(self, after: Character | None) -> list[Run]:
        who, book, tree, cell = self._buyer.character, self._buyer.book, self._tree, self._cell
        now, xp = standing(who, tree), available(who.ledger)
        found = shifts(who, after, book) if after else []
        lines = [(each.label, shift_runs(each)) for each in found[:_SHIFTS_SHOWN]]
        lines += (
            [("And", [counted(len(found) - _SHIFTS_SHOWN, "more pool")])] if found[_SHIFTS_SHOWN:] else []
        )
        if offering.is_on_approval(who, tree):
            gained = [name_of(key, book) for key in tree.skills if key not in who.career_skills]
            price = specialization_price(who, outside=buying.is_outside(who, tree))
            lines += [
                ("New career skills", [listed(gained) or "none"]),
                ("XP left", shift_runs(Shift("", xp, xp - price), "text")),
            ]
        elif cell and after and cell.id in now.open:
            lines.append(("XP left", shift_runs(Shift("", xp, xp - now.open[cell.id]), "text")))
            then = standing(after, after.tree(tree.id) or tree)
            opened = [f"{tree.cell[key].name}, {n} XP" for key, n in then.open.items() if key not in now.open]
            lines += [("Opens", ["; ".join(opened)])] if opened else []
        return [run for label, runs in lines for run in (BREAK, quiet(label), *runs)]

    def _the_way(self) -> list[Run]:
        who, tree, cell = self._buyer.character, self._tree, self._cell
        way = cheapest_way(who, tree, cell.id) if cell else []
        return way_runs(way, available(who.ledger), "The cheapest way") if way[1:] else []

    def _why_not(self) -> str:
        who, tree, cell = self._buyer.character, self._tree, self._cell
        if offering.is_on_approval(who, tree):
            return requirements.obstacle(who, tree)
        if not cell or cell.id in (now := standing(who, tree)).owned:
            return ""
        if cell.id in now.open or cell.id in duplicates(who, tree):
            return buying.why_closed(who, tree, cell)
        return "" if cheapest_way(who, tree, cell.id) else "No links lead to it."


def way_runs(way: list[tuple[Cell, int]], xp: int, title: str) -> list[Run]:
    """`Dedication: 85 XP, 70 to go`, and the cells on the way."""
    cost = sum(price for _, price in way)
    left = f", {cost - max(xp, 0):,} to go" if cost > xp else ", all of it in hand"
    steps = " › ".join(cell.name for cell, _ in way)
    return [strong(title), quiet(f"{cost:,} XP{left}"), BREAK, quiet(steps, 12)]
