"""The offer to move a campaign's unused imports to the bestiary."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.bestiary import move_unused_imports
from rimward.queries.unused_imports import unused_imports
from rimward.rules.characters.character import Character
from rimward.rules.text import counted
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.runs import Run, Words, quiet
from rimward.ui.kit.widgets.text import Label

_WHY = (
    "These were imported, and have not been in a scene, an encounter or the log, nor been written on. "
    "In the bestiary they are out of the roster, and still a name away in the command bar and the pickers. "
    "Click any that should stay."
)
_LATER = "One undo takes it back. The offer stays under Library › Bestiary."


def ask_about_unused(anchor: QWidget, campaign: Campaign) -> None:
    if not offer_unused(anchor, campaign):
        raise Refusal("There are no unused imports outside the bestiary.")


def offer_unused(anchor: QWidget, campaign: Campaign) -> bool:
    """Opens the offer if there is anything to move, and tells whether there is."""
    if unused := unused_imports(campaign):
        _Offer(anchor, campaign, unused)
    return bool(unused)


class _Offer(Dialog):
    def __init__(self, anchor: QWidget, campaign: Campaign, unused: Sequence[Character | Vehicle]) -> None:
        super().__init__(anchor, "Unused imports")
        self._window, self._campaign = anchor.window(), campaign
        self._staying: set[str] = set()
        self._list = RunList("Unused imports", self._describe, self._toggle)
        self._list.set_values(unused, 0)
        QShortcut("Space", self._list, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(
            self._list.pick_current
        )
        self._move = Chip(name="Move them", on_click=self._agree, look=Look.PRIMARY)
        self.set_main_button(self._move)
        self._count()
        title = Label("Move unused imports to the bestiary?", size=17, bold=True)
        foot = row(
            (Label(_LATER, ink="quiet", wrap=True), 1), Chip("Not now", on_click=self.reject), self._move
        )
        listing = Card(column(self._list), margin=6)
        self.setLayout(
            column(title, Label(_WHY, ink="quiet", wrap=True), (listing, 1), foot, gap=12, margin=20)
        )
        self.resize(640, 480)
        self.open()
        self._move.setFocus()

    def _describe(self, entry: Character | Vehicle) -> list[Run]:
        mark = quiet("○ Stays", 12) if entry.id in self._staying else Words("✓ Moves", "good", size=12)
        return [
            mark,
            entry.name,
            quiet(entry.kind.capitalize() if isinstance(entry, Character) else "Vehicle", 12),
        ]

    def _toggle(self, entry: Character | Vehicle) -> None:
        self._staying ^= {entry.id}
        self._list.viewport().update()
        self._count()

    def _count(self) -> None:
        moving = len(self._list.values) - len(self._staying)
        self._move.set_runs(f"Move {moving:,}")
        self._move.setEnabled(moving > 0)

    def _agree(self) -> None:
        moved = move_unused_imports(self._campaign, self._staying)
        self.accept()
        tell(
            self._window, f"{counted(moved, 'entry', 'entries')} went to the bestiary, on the Library screen."
        )
