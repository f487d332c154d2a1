"""The one window: the welcome screen, or an open campaign."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QKeySequence,
    QShowEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QWidget

from rimward.errors import Damaged, Refusal
from rimward.queries.campaigns import overview
from rimward.queries.encounters import running_encounter
from rimward.queries.races import race_is_on
from rimward.storage.campaign import Campaign
from rimward.ui.advancement.level_watch import LevelWatch
from rimward.ui.check.pool_row import RollButtons
from rimward.ui.desk import Desk, View
from rimward.ui.safety.faults import log_fault
from rimward.ui.safety.keeper import Keeper
from rimward.ui.settings import Settings
from rimward.ui.theme.style import apply_theme
from rimward.ui.widgets.fields import commit_typing
from rimward.ui.widgets.messages import refusals, tell
from rimward.ui.window import help, incoming
from rimward.ui.window.actions import MENUS, Action, Seat
from rimward.ui.window.screens import CHARACTERS, ENCOUNTER, RACE, TABLE, Screen
from rimward.ui.window.workspace import Workspace

if TYPE_CHECKING:
    from rimward.ui.player.workspace import PlayerWorkspace
    from rimward.ui.welcome.screen import Welcome

V = TypeVar("V", bound=View)
_LONGEST_TITLE = 60
_TITLE_BAR = 30


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.menu_items: dict[Action, QAction] = {}
        self._menus: dict[str, QMenu] = {}
        self._workspace: Workspace | PlayerWorkspace | None = None
        self._welcome: Welcome | None = None
        self._stack = QStackedWidget()
        self.setCentralWidget(self._stack)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        self._drops = incoming.DropsFirst(self)
        self.keeper = Keeper(self)
        self.keeper.damaged.connect(self._offer_backup)
        self._build_menus()
        settings.changed.connect(self._follow_settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_settings)
        self._follow_settings()
        # Stated, or a screen that is crowded for a moment would push the window past the laptop's edge.
        self.setMinimumSize(1250, 600)
        self.resize(1366, 768)
        restored = self.restoreGeometry(QByteArray.fromBase64(settings.now.geometry.encode()))
        if not restored and self.screen().availableGeometry().height() < self.height() + _TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def has_campaign(self) -> bool:
        return self._workspace is not None

    @property
    def for_player(self) -> bool:
        """What is open is a player's own file."""
        return self.has_campaign and self.desk.for_player

    @property
    def _seat(self) -> Seat:
        return Seat.PLAYER if self.for_player else Seat.GM

    @property
    def workspace(self) -> Workspace:
        assert isinstance(self._workspace, Workspace)
        return self._workspace

    @property
    def player(self) -> "PlayerWorkspace":
        assert self._workspace and not isinstance(self._workspace, Workspace)
        return self._workspace

    @property
    def desk(self) -> Desk:
        assert self._workspace
        return self._workspace.desk

    @property
    def campaign(self) -> Campaign:
        return self.desk.campaign

    def go(self, screen: Screen[V]) -> V:
        return self.workspace.go(screen)

    def roll_buttons(self) -> RollButtons:
        return (self.player if self.for_player else self.workspace).roll_buttons()

    def shown_character(self) -> str | None:
        return self.player.character_id if self.for_player else self.go(CHARACTERS).current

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

    def open_file(self, path: Path) -> None:
        """If the file is refused, whatever was open stays open."""
        if incoming.is_character_file(path):
            self.receive([path])
        elif not (self.has_campaign and path.resolve() == self.campaign.path):
            with refusals(self):
                try:
                    self.show_campaign(Campaign(path))
                except Damaged as damage:
                    self._offer_backup(path, str(damage))
                except Refusal:
                    raise
                except Exception as error:
                    # Damage can show as any error at all, and must never stop the app from starting.
                    log_fault(error)
                    self._offer_backup(
                        path, f"Cannot open {path.name}: it may be damaged ({type(error).__name__})."
                    )

    def _offer_backup(self, path: Path, trouble: str) -> None:
        from rimward.ui.safety.restoring import offer_backup

        offer_backup(self, path, trouble)

    def show_campaign(self, campaign: Campaign) -> None:
        # A workspace that fails half-built must have a parent to go with: left to the garbage collector,
        # it crashes Qt.
        cradle = QWidget(self)
        try:
            workspace = self._workspace_for(campaign, cradle)
        except BaseException:
            campaign.close()
            raise
        finally:
            cradle.deleteLater()
        self._close_campaign()
        if self._welcome:
            self._welcome.show_start()
        self._workspace = workspace
        self._stack.addWidget(workspace)
        self._stack.setCurrentWidget(workspace)
        workspace.desk.presenter.changed.connect(self._follow_state)
        workspace.desk.offer_changed.connect(self._follow_state)
        workspace.desk.menu_items = {action.label: item for action, item in self.menu_items.items()}
        LevelWatch(workspace.desk, self)
        if isinstance(workspace, Workspace) and running_encounter(campaign):
            workspace.go(ENCOUNTER)
        elif isinstance(workspace, Workspace) and race_is_on(campaign):
            workspace.go(RACE)
        elif isinstance(workspace, Workspace):
            workspace.go(TABLE).bar.take_focus()
        else:
            workspace.setFocus()
        self.keeper.watch(campaign)
        self.settings.opened(campaign.path)
        self._follow_state()

    def welcome(self) -> "Welcome":
        """The welcome screen, in place of any open campaign."""
        from rimward.ui.welcome.screen import Welcome

        self._close_campaign()
        if not self._welcome:
            self._welcome = Welcome(self.settings)
            self._welcome.chosen.connect(self.open_file)
            self._welcome.file_wanted.connect(partial(incoming.ask_for_characters, self, as_player=True))
            self._stack.addWidget(self._welcome)
        self._stack.setCurrentWidget(self._welcome)
        self._follow_state()
        return self._welcome

    def leave_campaign(self) -> None:
        self.welcome()
        self.settings.change(reopen=None)

    def undo(self) -> None:
        name = self.campaign.undo_name
        self.campaign.undo()
        tell(self, f"Undone: {name}")

    def redo(self) -> None:
        name = self.campaign.redo_name
        self.campaign.redo()
        tell(self, f"Redone: {name}")

    def show_shortcuts(self) -> None:
        help.show_shortcuts(self, self._seat)

    def show_about(self) -> None:
        help.show_about(self)

    def run(self, action: Action) -> None:
        commit_typing(self)
        if self.has_campaign:
            self.desk.presenter.land()
        with refusals(self):
            action.run(self)
        self._follow_state()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._drops)

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        if incoming.dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # Always a copy: after a move, the file manager would delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, since the program that the files came from is frozen until this returns.
        QTimer.singleShot(0, self, partial(self.receive, incoming.dropped_files(event.mimeData())))

    def receive(self, paths: list[Path]) -> None:
        commit_typing(self)
        if self.has_campaign:
            self.desk.presenter.land()
        incoming.receive(self, paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._close_campaign()
        self.settings.change(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        super().closeEvent(event)

    def _workspace_for(self, campaign: Campaign, parent: QWidget) -> "Workspace | PlayerWorkspace":
        if not overview(campaign).for_player:
            return Workspace(campaign, self.settings, parent)
        from rimward.ui.player.workspace import PlayerWorkspace

        return PlayerWorkspace(campaign, self.settings, parent)

    def _close_campaign(self) -> None:
        if workspace := self._workspace:
            commit_typing(self, closing=True)
            workspace.desk.presenter.land()
            self._workspace = None
            self._stack.removeWidget(workspace)
            workspace.hide()
            workspace.deleteLater()
            self.keeper.leave()
            workspace.desk.campaign.close()

    def _build_menus(self) -> None:
        for title, actions in MENUS.items():
            self._menus[title] = menu = self.menuBar().addMenu(title)
            for action in actions:
                if action is None:
                    menu.addSeparator()
                    continue
                self.menu_items[action] = item = QAction(action.label, self)
                item.setShortcuts([QKeySequence(keys) for keys in action.keys])
                item.setCheckable(action.checked is not None)
                item.setMenuRole(action.role)
                item.triggered.connect(partial(self._triggered, action))
                menu.addAction(item)

    def _triggered(self, action: Action, checked: bool = False) -> None:
        self.run(action)

    def _follow_settings(self) -> None:
        apply_theme(self.settings.now.theme)
        self._follow_state()

    def _follow_state(self) -> None:
        self.setWindowTitle(f"{self.campaign.path.stem} – Rimward" if self.has_campaign else "Rimward")
        for name, menu in self._menus.items():
            menu.menuAction().setVisible(any(each and self._seat in each.seats for each in MENUS[name]))
        for action, item in self.menu_items.items():
            offered = self._seat in action.seats
            item.setVisible(offered)
            item.setEnabled(enabled := offered and action.enabled(self))
            item.setChecked(bool(action.checked and action.checked(self)))
            title = action.title(self) if action.title and enabled else action.label
            title = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
            item.setText(title.replace("&", "&&"))
