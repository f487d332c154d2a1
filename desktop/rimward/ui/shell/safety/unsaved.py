"""The dialog for typed text that could not be saved."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from rimward.operations.exports import save_export
from rimward.rules.text import counted
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.drafts import Draft
from rimward.ui.kit.widgets.fields import TextEdit
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.save_dialog import ask_path
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context


def review_drafts(window: QWidget, context: Context, go_on: Callable[[], object] | None = None) -> None:
    """Shows the unsaved texts. `go_on` is the closing that they hold up, and runs once none is left."""
    _Review(window, context, go_on).open()


def _text_box(name: str) -> QPlainTextEdit:
    box = TextEdit()
    box.setAccessibleName(name)
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    return box


def _describe(draft: Draft) -> list[Run]:
    return [strong(draft.of.title), BREAK, quiet(" ".join(draft.text[:200].split()) or "Emptied", 12)]


class _Review(Dialog):
    def __init__(self, window: QWidget, context: Context, go_on: Callable[[], object] | None) -> None:
        super().__init__(window, "Unsaved text")
        self._campaign, self._drafts, self._go_on = context.campaign, context.drafts, go_on
        self._heading, self._why = Label(size=17, bold=True), Label(ink="bad", wrap=True)
        self._list: RunList[Draft] = RunList("Unsaved texts", _describe)
        self._list.selectionModel().currentChanged.connect(self._show_draft)
        self._typed, self._stored = _text_box("What you typed"), _text_box("What is stored")
        both = Chip("Keep both", tip="Put yours after what is stored", on_click=self._keep_both)
        mine = Chip("Use mine", tip="Replace what is stored", on_click=self._use_mine)
        self._clash = boxed(column(row(heading("What is stored"), STRETCH, both, mine, gap=6), self._stored))
        copy, discard = Chip("Copy", on_click=self._copy), Chip("Discard it", on_click=self._discard)
        typed = row(heading("What you typed"), STRETCH, copy, discard, gap=6)
        listing = Card(column(self._list), margin=6)
        listing.setFixedWidth(270)
        stay = Chip("Keep the campaign open" if go_on else "Not now", on_click=self.reject)
        leave = [Chip("Discard all and close", on_click=self._discard_all)] if go_on else []
        again = Chip("Try again", on_click=self._try_again, look=Look.PRIMARY)
        buttons = row(Chip("Save as a text file…", on_click=self._save_as_file), STRETCH, *leave, stay, again)
        body = row(listing, (column(self._why, typed, (self._typed, 1), (self._clash, 1)), 1), gap=12)
        self.setLayout(column(self._heading, (body, 1), buttons, gap=12, margin=20))
        self.resize(820, 480)
        self._drafts.changed.connect(self._show)
        self._show()
        again.setFocus()

    def _show(self) -> None:
        drafts, at = list(self._drafts), max(self._list.currentIndex().row(), 0)
        self._heading.setText(f"{counted(len(drafts), 'text')} could not be saved")
        self._list.set_values(drafts, min(at, len(drafts) - 1))

    def _show_draft(self) -> None:
        if draft := self._list.current:
            stored = draft.of.read()
            self._why.setText(draft.why)
            self._typed.setPlainText(draft.text)
            self._stored.setPlainText(stored or "")
            self._clash.setVisible(stored not in (None, draft.base))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._typed.toPlainText())
        tell(self, "Copied.")

    def _keep_both(self) -> None:
        if draft := self._list.current:
            self._drafts.overwrite(draft, f"{draft.of.read()}\n\n{draft.text}".strip())
            self._finish_if_done()

    def _use_mine(self) -> None:
        if draft := self._list.current:
            self._drafts.overwrite(draft, draft.text)
            self._finish_if_done()

    def _discard(self) -> None:
        if draft := self._list.current:
            self._drafts.discard(draft.of.key)
            self._finish_if_done()

    def _discard_all(self) -> None:
        for draft in self._drafts:
            self._drafts.discard(draft.of.key)
        self._finish_if_done()

    def _try_again(self) -> None:
        self._drafts.retry()
        if not self._finish_if_done():
            tell(self, next(iter(self._drafts)).why, refused=True)

    def _save_as_file(self) -> None:
        campaign = self._campaign
        if path := ask_path(self, campaign.path.with_name(f"{campaign.path.stem} (unsaved text).txt")):
            texts = (f"{each.of.title}\n\n{each.text}\n" for each in self._drafts)
            save_export(campaign, path, "\n\n".join(texts).encode(errors="replace"))
            tell(self, f"Saved {path.name} in {path.parent}.")

    def _finish_if_done(self) -> bool:
        if list(self._drafts):
            return False
        self.accept()
        if self._go_on:
            self._go_on()
        return True
