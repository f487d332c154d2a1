"""The Skills tab: for each skill its bubbles, and its dice as a button that starts the check."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rimward.errors import Refusal
from rimward.operations.advancement import advance, today
from rimward.operations.characters import link_skill, set_rank
from rimward.rules.characters.advancement import next_rank
from rimward.rules.characters.bubbles import Ranks
from rimward.rules.characters.character import Kind
from rimward.rules.characters.gate import expertise_picks
from rimward.rules.characters.ledger import available
from rimward.rules.characters.levels import picks_left, picks_used
from rimward.rules.characters.sheet import ratings, usual_characteristic
from rimward.rules.characters.skill_buying import FREELY, pays_for_changes, with_paid_rank
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.rolling.pool import Pool
from rimward.rules.rulebook import Skill
from rimward.rules.text import counted, signed
from rimward.ui.kit.theme.style import FONT_PIXELS
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Look
from rimward.ui.kit.widgets.focus import read_downwards
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row, scrolling
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.ruled import Ruled
from rimward.ui.kit.widgets.runs import Glyph, Run, Words, pool_runs, quiet
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.bubbles import Bubbles
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.ticks import toggled
from rimward.ui.parts.sheet.section import Section

_ROW_HEIGHTS = (25, 46)
_DICE_DRAWN, _DIE = 5, 14
_DICE_WIDTHS = (76, 120)
# A column with longer names gets more of the width, up to this.
_WIDEST_CLAIM = 400
# From each size of window, all is drawn so much larger.
_ENLARGED = ((QSize(2200, 1200), 1.5), (QSize(1800, 950), 1.2))
# Of the window, for each column, with its share of the roster beside the sheet.
_NARROWEST_COLUMN = 425
_MOVES: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def in_columns(skills: Sequence[Skill], columns: int) -> list[list[Skill]]:
    """The skills by group, in columns of about one length that break between groups where that is near."""
    groups = list(dict.fromkeys(skill.group for skill in skills))
    left = sorted(skills, key=lambda skill: groups.index(skill.group))
    done: list[list[Skill]] = []
    for remaining in range(columns, 0, -1):
        even = len(left) - len(left) // remaining
        near = (at for at in (even, even - 1, even + 1, even - 2, even + 2) if 0 < at < len(left))
        cut = next((at for at in near if remaining > 1 and left[at - 1].group != left[at].group), even)
        done.insert(0, left[cut:])
        left = left[:cut]
    return done


def dice_runs(pool: Pool | None, drawn: int = _DICE_DRAWN, size: int = _DIE) -> list[Run]:
    """A pool as runs for a button. With more than `drawn` dice, each kind is counted instead."""
    if pool is None:
        return [quiet("Too many", 11)]
    if len(pool.dice) <= drawn:
        return pool_runs(pool, size) or [quiet("No dice", 11)]
    counts = Counter(pool.dice).items()
    return [run for die, count in counts for run in (Words(str(count), size=size - 3), Glyph(die, size))]


class Skills(Section):
    def __init__(self, context: Context, *, columns: int, bubble: int, careers: bool = False) -> None:
        super().__init__(context)
        self._bubble, self.careers, self._usual_columns = bubble, careers, columns
        self._columns, self._scale = columns, 1.0
        self._grid = QGridLayout()
        self._by_column: list[list[SkillRow]] = []
        self.rows: list[SkillRow] = []
        self._listed: tuple[Skill, ...] = ()
        self._area = scrolling(column())
        self.setLayout(column(Card(column(self._area), margin=4)))

    def scaled(self, pixels: int) -> int:
        return round(pixels * self._scale)

    @property
    def bubble(self) -> int:
        return self.scaled(self._bubble)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.rows and (self._columns, self._scale) != self._columns_and_scale():
            self.refresh()

    def _columns_and_scale(self) -> tuple[int, float]:
        size = self.window().size()
        is_narrow = size.width() < self._usual_columns * _NARROWEST_COLUMN
        scale = next((scale for least, scale in _ENLARGED if size.expandedTo(least) == size), 1)
        return max(self._usual_columns - is_narrow, 1), scale

    def refresh(self) -> None:
        wanted = self.context.book.skills, *self._columns_and_scale()
        if (self._listed, self._columns, self._scale) != wanted:
            self._listed, self._columns, self._scale = wanted
            self._lay_out()
        for each in self.rows:
            each.refresh()
        least, most = map(self.scaled, _DICE_WIDTHS)
        for across, rows in enumerate(self._by_column):
            # One width for a column keeps its bubbles in line.
            widest = max((each.dice.sizeHint().width() for each in rows), default=0)
            for each in rows:
                each.dice.setFixedWidth(min(max(widest, least), most))
            claim = max((each.sizeHint().width() for each in rows), default=0)
            self._grid.setColumnStretch(across, min(claim, self.scaled(_WIDEST_CLAIM)))

    def _lay_out(self) -> None:
        self._grid = grid = QGridLayout()
        read_downwards(grid)
        grid.setContentsMargins(6, 2, 6, 2)
        grid.setHorizontalSpacing(self.scaled(24) if self._scale > 1 else 24 // self._columns)
        grid.setVerticalSpacing(0)
        grouped = len({skill.group for skill in self._listed}) > 1
        self.rows, self._by_column = [], []
        for across, skills in enumerate(in_columns(self._listed, self._columns)):
            cells: list[QWidget] = []
            for group, members in groupby(skills, lambda skill: skill.group):
                continued = bool(self.rows) and self.rows[-1].skill.group == group
                rows = [SkillRow(self, skill) for skill in members]
                cells += [heading("" if continued else group), *rows] if grouped else rows
                self.rows += rows
            self._by_column.append([each for each in cells if isinstance(each, SkillRow)])
            for down, cell in enumerate(cells):
                cell.setMaximumHeight(self.scaled(_ROW_HEIGHTS[1]))
                grid.addWidget(cell, down, across)
                grid.setRowMinimumHeight(down, _ROW_HEIGHTS[0] - 3)
        page = boxed(column((grid, 1000), STRETCH, gap=0))
        self._area.setWidget(page)
        page.setAutoFillBackground(False)

    def move_focus(self, start: "SkillRow", by: int) -> None:
        target = self.rows[(self.rows.index(start) + by) % len(self.rows)]
        self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        target.focus()
        self._area.ensureWidgetVisible(target)


class SkillRow(Ruled):
    def __init__(self, owner: Skills, skill: Skill) -> None:
        super().__init__()
        self._owner, self.skill = owner, skill
        # Under the heading Knowledge, "Knowledge (Lore)" is just "Lore".
        prefix = f"{skill.group} ("
        is_repeat = skill.name.startswith(prefix) and skill.name.endswith(")")
        label = Label(
            skill.name[len(prefix) : -1] if is_repeat else skill.name, size=owner.scaled(FONT_PIXELS)
        )
        set_tip(label, skill.name)
        self._link = Chip(on_click=self._ask_link, look=Look.FLAT, name=f"Link {skill.name}", padding=3)
        self.bubbles = Bubbles(skill.name, owner.bubble, self._set_rank, self._price)
        self.dice = Chip(
            on_click=lambda: owner.start_check(skill.key),
            name=f"Roll {skill.name}",
            padding=4,
        )
        self._career = Chip(
            look=Look.FLAT,
            name=f"Career skill {skill.name}",
            padding=0,
            on_click=partial(self._toggle, "career_skills"),
        )
        self._career.setFixedSize(owner.scaled(14), owner.bubble + 3)
        self._group = Chip(
            name=f"Group skill {skill.name}", look=Look.FLAT, on_click=partial(self._toggle, "group_skills")
        )
        self._group.setFixedHeight(owner.bubble + 3)
        self._link.setFixedHeight(owner.bubble + 3)
        self.dice.setFixedSize(_DICE_WIDTHS[0], owner.bubble + 4)
        self.setLayout(
            row(self._career, label, self._link, STRETCH, self._group, self.bubbles, self.dice, gap=1)
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(max(_ROW_HEIGHTS[0], owner.bubble + 6))

    def refresh(self) -> None:
        character, book, key = self._owner.character, self._owner.context.book, self.skill.key
        linked = book.characteristic[usual_characteristic(character, book, key)]
        own = linked.key != self.skill.characteristic
        self._link.set_runs(
            Words(linked.name[:3].upper(), "accent_text" if own else "quiet", own, self._owner.scaled(10))
        )
        set_tip(self._link, f"Rolled with {linked.name}. Click to change that for {character.name}.")
        self.bubbles.set_value(Ranks.of(book, character.level, character.ranks.get(key, 0)))
        self._show_marks()
        pool = self._owner.pool_of(CheckPlan(Approach(character.id, key)))
        self.dice.set_runs(*dice_runs(pool, size=self._owner.scaled(_DIE)))
        set_tip(self.dice, f"Roll {ratings(character, book, key, linked.key).words}\n{self.dice.text()}")

    def _show_marks(self) -> None:
        character, key = self._owner.character, self.skill.key
        is_career, in_group = key in character.career_skills, key in character.group_skills
        self._career.setVisible(self._owner.careers and character.is_pc)
        self._career.set_runs(Words("●", "accent_text", size=10) if is_career else quiet("○", 10))
        set_tip(self._career, "A career skill" if is_career else "Click to make it a career skill")
        self.bubbles.setVisible(character.kind is not Kind.MINION)
        self._group.setVisible(character.kind is Kind.MINION)
        self._group.set_runs(Words("✓ Group skill" if in_group else "+ Group", size=11, bold=in_group))
        self._group.set_chosen(in_group)

    def focus(self) -> None:
        (self.bubbles if self.bubbles.isVisible() else self._group).setFocus()

    def _toggle(self, field: str) -> None:
        keys, key = getattr(self._owner.character, field), self.skill.key
        if pays_for_changes(self._owner.character):
            raise Refusal(f"Career skills come with a career or a specialization. {FREELY} to change them.")
        self._owner.edit(field.replace("_", " "), merge=False, **{field: toggled(keys, key)})

    def _set_rank(self, rank: int) -> None:
        campaign, old, book = self._owner.campaign, self._owner.character, self._owner.context.book
        if not pays_for_changes(old):
            set_rank(campaign, old.id, self.skill.key, rank)
            return
        is_more = rank > old.ranks.get(self.skill.key, 0)
        pay = partial(with_paid_rank, book=book, skill=self.skill.key, rank=rank, on=today(campaign))
        new = advance(
            campaign,
            old.id,
            f"{'Buy' if is_more else 'Refund'} {self.skill.name} {rank + (not is_more)}",
            pay,
        )
        if xp := available(new.ledger) - available(old.ledger):
            tell(
                self.bubbles,
                f"{self.skill.name} {rank}: {signed(xp)} XP, and {available(new.ledger):,} left.",
            )

    def _price(self, rank: int) -> str:
        who, book, key = self._owner.character, self._owner.context.book, self.skill.key
        if not pays_for_changes(who) or book.game.has_expertise_picks or rank <= who.ranks.get(key, 0):
            return ""
        steps = (replace(who, ranks={key: each}) for each in range(who.ranks.get(key, 0), rank))
        return f"{sum(next_rank(each, book, key).price for each in steps)} XP"

    def _ask_link(self) -> None:
        context, character, skill = self._owner.context, self._owner.character, self.skill
        options = [
            Option(each.name, each.key, [quiet("usual")] if each.key == skill.characteristic else [])
            for each in context.book.characteristics
        ]
        OptionList(
            self._link,
            options,
            lambda key: link_skill(context.campaign, character.id, skill.key, key),
            usual_characteristic(character, context.book, skill.key),
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self._owner.move_focus(self, _MOVES[event.key()])
        elif event.key() in ENTER_KEYS:
            self.dice.click()
        else:
            event.ignore()


class ExpertisePicks(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._label = Label()
        self.setLayout(row(self._label))

    def refresh(self) -> None:
        book, level, used = self.context.book, self.character.level, picks_used(self.character)
        left = picks_left(self.character, book)
        picks = counted(abs(left), "expertise pick") if left else "No expertise picks"
        self._label.setText(f"{picks} {'over' if left < 0 else 'left'}")
        self._label.set_ink("bad" if left < 0 else "accent_text" if left else "quiet")
        set_tip(
            self._label,
            f"Level {level} gives {expertise_picks(book, level)}; {used} used. The GM may allow more.",
        )
