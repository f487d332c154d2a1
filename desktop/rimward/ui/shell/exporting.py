"""Printing and exporting from the window: whom, in what form, and to which file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.exports import as_csv, as_json, save_export
from rimward.queries.campaigns import overview
from rimward.queries.characters import all_characters, cast_sheets, find_character, party, scene
from rimward.rules.characters.character import Character
from rimward.rules.text import counted
from rimward.storage.file_names import safe_stem
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.save_dialog import ask_path
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.printing.pdf import PAPERS, as_pdf, usual_paper

Groups = Mapping[str, Sequence[Character]]
_WRITERS = {"json": as_json, "csv": as_csv}


def ask_sheet(anchor: QWidget, context: Context, character_id: str | None) -> None:
    commit_typing(anchor.window())
    groups = _one(context, character_id)
    if any(each.id != character_id for each in party(context.campaign)):
        groups["The party"] = party(context.campaign)
    _ask_print(anchor, context, "Print", groups)


def ask_cards(anchor: QWidget, context: Context) -> None:
    npcs = [each for each in cast_sheets(context.campaign) if not each.is_pc]
    if not npcs:
        raise Refusal("There are no NPCs to print yet.")
    _ask_print(anchor, context, "NPC stat cards", {"In the scene": scene(context.campaign), "All NPCs": npcs})


def ask_export(anchor: QWidget, context: Context, character_id: str | None) -> None:
    everyone = all_characters(context.campaign)
    npcs = [each for each in everyone if not each.is_pc]
    groups = {"Everyone": everyone, "The party": party(context.campaign), "All NPCs": npcs}
    if any(each.stock for each in npcs):
        groups["Without the bestiary"] = [each for each in everyone if not each.stock]
    panel = _Panel(anchor, context, {**groups, **_one(context, character_id)})
    buttons = [
        Chip(f"Save as {kind.upper()}…", on_click=partial(panel.save, kind, partial(write, context.campaign)))
        for kind, write in _WRITERS.items()
    ]
    note = "JSON has the portraits too; CSV opens in a spreadsheet. The GM's notes are left out."
    panel.ask("Export characters", [Label(note, ink="quiet", wrap=True)], buttons)


def _one(context: Context, character_id: str | None) -> dict[str, Sequence[Character]]:
    found = find_character(context.campaign, character_id) if character_id else None
    # The mark keeps a character called "The party" apart from the party.
    return {f"{found.name}\N{ZERO WIDTH SPACE}": [found]} if found else {}


def _ask_print(anchor: QWidget, context: Context, title: str, groups: Groups) -> None:
    def paper() -> str:
        return context.settings.now.paper if context.settings.now.paper in PAPERS else usual_paper()

    def choose(chosen: str) -> None:
        context.settings.change(paper=chosen)
        papers.set_value(chosen)

    panel = _Panel(anchor, context, groups)
    papers = Choices({name.capitalize(): name for name in PAPERS}, choose)
    papers.set_value(paper())
    save = partial(panel.save, "pdf", lambda characters: as_pdf(context.campaign, characters, paper()))
    buttons = [
        Chip("Save as PDF…", on_click=save),
        Chip("Save and open…", on_click=partial(save, then_open=True), look=Look.PRIMARY),
    ]
    panel.ask(title, [Label("Paper", ink="quiet"), papers], buttons)


class _Panel(Popover):
    def __init__(self, anchor: QWidget, context: Context, groups: Groups) -> None:
        self._groups = {label: group for label, group in groups.items() if group}
        if not self._groups:
            raise Refusal("There are no characters yet.")
        super().__init__(anchor)
        self._context = context
        self._who = Choices({label: label for label in self._groups}, self._choose)
        self._count = Label(ink="quiet")
        self._choose(next(iter(self._groups)))

    def ask(self, title: str, options: Sequence[QWidget], buttons: Sequence[Chip]) -> None:
        head = row(Label(title, size=15, bold=True), STRETCH, self._count)
        self.open(column(head, self._who, *options, row(STRETCH, *buttons)), width=380, focus=buttons[-1])

    def _choose(self, label: str) -> None:
        self._chosen = label
        self._who.set_value(label)
        self._count.setText(counted(len(self._groups[label]), "character"))

    def save(
        self, kind: str, make: Callable[[Sequence[Character]], bytes], *, then_open: bool = False
    ) -> None:
        anchor, campaign, characters = self._anchor, self._context.campaign, self._groups[self._chosen]
        name = characters[0].name if len(characters) == 1 else f"{overview(campaign).name} - {self._chosen}"
        self.close()
        with refusals(anchor):
            if path := ask_path(anchor, campaign.path.with_name(f"{safe_stem(name)}.{kind}")):
                QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
                try:
                    save_export(campaign, path, make(characters))
                finally:
                    QGuiApplication.restoreOverrideCursor()
                tell(anchor, f"Saved {path.name} in {path.parent}.")
                if then_open:
                    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
