"""The one window, with its menus and the files that are dropped on it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from rimward.rules.text import shortened
from rimward.ui.kit.first_paint import put_off
from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.parts.context import Context
from rimward.ui.parts.settings import Settings
from rimward.ui.shell import incoming, lazy_actions
from rimward.ui.shell.actions import MENUS, Action, user_of
from rimward.ui.shell.safety.closing import NotSavedYet
from rimward.ui.shell.window import CampaignWindow

if TYPE_CHECKING:
    from rimward.ui.screens.welcome.screen import Welcome

_LONGEST_TITLE = 60


class MainWindow(CampaignWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.menu_items: dict[Action, QAction] = {}
        self.setAcceptDrops(True)
        self._drops = incoming.DropsFirst(self)
        self._items_by_label: dict[str, QAction] = {}
        dress(self.menuBar(), Sheet.MENUS)
        self._menus = {title: self.menuBar().addMenu(title) for title in MENUS}
        self.opened.connect(self._connect_campaign)
        self.welcomed.connect(self._connect_welcome)
        self.state_changed.connect(self._update_menus)
        if not put_off(self, self._fill_menus):
            self._fill_menus()

    def open_file(self, path: Path) -> None:
        """Opens a campaign, or takes in a character file."""
        if incoming.is_character_file(path):
            self.receive([path])
        else:
            super().open_file(path)

    def start(self, path: Path | None = None) -> None:
        """Shows the window on the given campaign, or the last one, or the welcome screen."""
        self.show()
        arriving = path if path and incoming.is_character_file(path) else None
        if first := (None if arriving else path) or self.settings.now.reopen:
            self.open_file(first)
        if not self.has_campaign:
            self.leave_campaign()
        if arriving:
            self.receive([arriving])

    def run(self, action: Action) -> None:
        commit_typing(self)
        if self.has_campaign:
            self.context.presenter.land()
        with refusals(self):
            try:
                action.run(self)
            except NotSavedYet as unsaved:
                unsaved.ask(partial(self.run, action))
        self._follow_state()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._drops)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        incoming.accept_files(event)

    def dropEvent(self, event: QDropEvent) -> None:
        incoming.accept_files(event)
        # Later, since the program that the files came from is frozen until this returns.
        QTimer.singleShot(0, self, partial(self.receive, incoming.dropped_files(event.mimeData())))

    def receive(self, paths: list[Path]) -> None:
        commit_typing(self)
        if self.has_campaign:
            self.context.presenter.land()
        incoming.receive(self, paths)

    def _fill_menus(self) -> None:
        for title, menu in self._menus.items():
            for action in MENUS[title]:
                if action is None:
                    menu.addSeparator()
                    continue
                self.menu_items[action] = self._items_by_label[action.label] = item = QAction(
                    action.label, self
                )
                item.setShortcuts([QKeySequence(keys) for keys in action.keys])
                item.setCheckable(action.checked is not None)
                item.setMenuRole(action.role)
                item.triggered.connect(partial(self._triggered, action))
                menu.addAction(item)
        self._update_menus()

    def _triggered(self, action: Action, checked: bool = False) -> None:
        self.run(action)

    def _connect_campaign(self, context: Context) -> None:
        context.menu_items = self._items_by_label
        context.presenter.changed.connect(self._update_titles)
        context.print_wanted.connect(partial(self._ask, lazy_actions.print_sheet))
        context.send_wanted.connect(partial(self._ask, lazy_actions.send_one))
        context.import_wanted.connect(partial(lazy_actions.import_files, self))
        lazy_actions.complete_own_character(self)

    def _ask(self, dialog: Callable[[QWidget, Context, str], None], anchor: QWidget, who: str) -> None:
        with refusals(anchor):
            dialog(anchor, self.context, who)

    def _connect_welcome(self, welcome: "Welcome") -> None:
        welcome.file_wanted.connect(partial(incoming.ask_for_characters, self, as_player=True))
        welcome.import_wanted.connect(partial(lazy_actions.import_own_character, self))

    def _update_menus(self) -> None:
        user = user_of(self)
        for name, menu in self._menus.items():
            menu.menuAction().setVisible(any(each and user in each.users for each in MENUS[name]))
        for action, item in self.menu_items.items():
            offered = user in action.users
            item.setVisible(offered)
            item.setEnabled(offered and action.enabled(self))
            item.setChecked(bool(action.checked and action.checked(self)))
        self._update_titles()

    def _update_titles(self) -> None:
        """Names the steps for Undo and Redo. A stored change alters nothing else in the menus."""
        for action, item in self.menu_items.items():
            if action.title:
                title = action.title(self) if item.isEnabled() else action.label
                item.setText(shortened(title, _LONGEST_TITLE).replace("&", "&&"))
