"""Files that are dropped on the window or opened in it, each sent on by its ending."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from rimward.storage.file import CHARACTER_SUFFIX, SUFFIX
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.shell.window import CampaignWindow


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_files(event: QDropEvent) -> None:
    """Accepts a drag or a drop that has files, always as a copy.

    After a move, the file manager would delete the file.
    """
    if dropped_files(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()


class DropsFirst(QObject):
    """Hands files to the window before a text field under the pointer can take them for their names."""

    def __init__(self, window: CampaignWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and dropped_files(event.mimeData())):
            return False
        if QApplication.activeModalWidget():
            event.ignore()
        elif isinstance(event, QDragMoveEvent):
            accept_files(event)
        else:
            self._window.dropEvent(event)
        return True


def is_character_file(path: Path) -> bool:
    return path.suffix.lower() == CHARACTER_SUFFIX


def ask_for_characters(window: CampaignWindow, *, as_player: bool = False) -> None:
    from rimward.ui.shell.handover.receiving import ask_for_files

    ask_for_files(window, as_player=as_player)


def receive(window: CampaignWindow, paths: Sequence[Path]) -> None:
    """Opens, takes in or imports each file, by its ending.

    A campaign among them opens first, and the others go into it.
    """
    campaigns = [path for path in paths if path.suffix.lower() == SUFFIX]
    characters = [path for path in paths if is_character_file(path)]
    others = [path for path in paths if path not in (*campaigns, *characters)]
    if campaigns:
        window.open_file(campaigns[0])
        if not (window.has_campaign and window.campaign.path == campaigns[0].resolve()):
            return
    if characters:
        from rimward.ui.shell.handover.receiving import CharacterFileQueue

        CharacterFileQueue(window, characters).take_next()
    if others and (window.for_player or not window.has_campaign):
        from rimward.ui.shell.importing.own_character import take_dropped

        take_dropped(window, others)
    elif others := others and _besides_pages(window, others):
        from rimward.ui.shell.importing.flow import import_files

        import_files(window, others)


def _besides_pages(window: CampaignWindow, paths: Sequence[Path]) -> list[Path]:
    """Takes in Markdown, and pictures for a page that is being written. Gives the rest."""
    from rimward.exchange.page_folder import holds_pages
    from rimward.rules.pages.reading import PICTURE_ENDINGS
    from rimward.ui.screens.journal.filing import take_in
    from rimward.ui.screens.journal.writing import PageField

    field: PageField | None = window.findChild(PageField)
    pictures = [e for e in paths if field and field.isVisible() and e.suffix.lower() in PICTURE_ENDINGS]
    pages = [each for each in paths if holds_pages(each)]
    with refusals(window):
        if field:
            field.add_picture_files(pictures)
        if pages:
            take_in(window.workspace, window.context, pages)
    return [each for each in paths if each not in (*pictures, *pages)]
