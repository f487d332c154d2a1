"""A window that shows the welcome screen or an open campaign. `main_window` gives it its menus."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QByteArray, QMargins, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
)
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from rimward.errors import Damaged, Refusal
from rimward.queries.campaigns import overview
from rimward.queries.encounters import aliases, running_encounter
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.ui.kit.first_paint import is_starting, put_off
from rimward.ui.kit.theme.style import apply_theme
from rimward.ui.kit.theme.zoom import apply_zoom, magnification, next_zoom
from rimward.ui.kit.widgets.focus import move_focus
from rimward.ui.kit.widgets.layout import boxed, column
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.room import SMALLEST, Pane, grow_to_hold
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.context import Context
from rimward.ui.parts.secret_switch import remember_secret
from rimward.ui.parts.settings import Settings
from rimward.ui.parts.view import View
from rimward.ui.shell.announcer import Announcer
from rimward.ui.shell.level_watch import LevelWatch
from rimward.ui.shell.safety.backup_timer import BackupTimer
from rimward.ui.shell.safety.closing import ClosingGuard, NotSavedYet
from rimward.ui.shell.safety.faults import log_fault
from rimward.ui.shell.safety.watch import Watch
from rimward.ui.shell.screens import CHARACTERS, ENCOUNTER, RACE, TABLE, Screen
from rimward.ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from rimward.ui.screens.player.workspace import PlayerWorkspace
    from rimward.ui.screens.welcome.screen import Welcome

V = TypeVar("V", bound=View)
_TITLE_BAR, _MENU_BAR = 30, 30
# How much of a large monitor the window takes at the first start.
_FIRST_SHARE = 0.75


def _has_race_on(campaign: Campaign) -> bool:
    # Most campaigns have no race, and start without its rules.
    if not campaign.has_any(Topic.RACE):
        return False
    from rimward.queries.races import race_is_on

    return race_is_on(campaign)


class CampaignWindow(QMainWindow):
    """Opens and closes campaigns. Menu actions and dialogs are written against this class."""

    # With the context of a campaign that has just been opened, and with the welcome screen once it is made.
    opened = Signal(Context)
    welcomed = Signal(QWidget)
    # Whatever the menus show may have changed.
    state_changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self._workspace: Workspace | PlayerWorkspace | None = None
        self._welcome: Welcome | None = None
        self._stack = QStackedWidget()
        self._column = column((self._stack, 1), gap=0)
        # Zoomed beyond what the monitor holds, the window scrolls. It never squeezes a screen further.
        self.setCentralWidget(Pane(boxed(self._column), SMALLEST.shrunkBy(QMargins(0, _MENU_BAR, 0, 0))))
        self.watch: Watch | None = None
        self._guard = ClosingGuard(self)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.backup_timer = BackupTimer(self, settings)
        self.backup_timer.damaged.connect(self._offer_backup)
        settings.changed.connect(self._follow_settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_settings)
        self._follow_settings()
        # A Qt that cannot zoom must still start.
        with suppress(Refusal):
            apply_zoom(settings.now.zoom)
        self._set_minimum()
        self.resize((self.screen().availableSize() * _FIRST_SHARE).expandedTo(QSize(1366, 768)))
        restored = self.restoreGeometry(QByteArray.fromBase64(settings.now.geometry.encode()))
        room = self.screen().availableSize()
        is_low = room.height() < self.height() + _TITLE_BAR
        if not restored and (is_low or SMALLEST.width() <= room.width() < self.width()):
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def has_campaign(self) -> bool:
        return self._workspace is not None

    @property
    def for_player(self) -> bool:
        """Whether what is open is a player's own file."""
        return self.has_campaign and self.context.for_player

    @property
    def workspace(self) -> Workspace:
        assert isinstance(self._workspace, Workspace)
        return self._workspace

    @property
    def player(self) -> "PlayerWorkspace":
        assert self._workspace and not isinstance(self._workspace, Workspace)
        return self._workspace

    @property
    def context(self) -> Context:
        assert self._workspace
        return self._workspace.context

    @property
    def campaign(self) -> Campaign:
        return self.context.campaign

    def go(self, screen: Screen[V]) -> V:
        return self.workspace.go(screen)

    def roll_buttons(self) -> RollButtons:
        return (self.player if self.for_player else self.workspace).roll_buttons()

    def shown_character(self) -> str | None:
        return self.player.character_id if self.for_player else self.go(CHARACTERS).current

    def open_file(self, path: Path) -> None:
        """Opens a campaign, and offers a backup if it is damaged.

        If the file is refused, whatever was open stays open.
        """
        if not (self.has_campaign and path.resolve() == self.campaign.path):
            with refusals(self):
                try:
                    self.show_campaign(Campaign(path, lazily=is_starting()))
                    put_off(self.context, self._finish_opening)
                except NotSavedYet as unsaved:
                    unsaved.ask(partial(self.open_file, path))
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

    def _finish_opening(self) -> None:
        path = self.campaign.path
        with refusals(self, unasked=True):
            try:
                self.campaign.file.finish_opening()
                # Or the first roll would wait for what they need.
                aliases(self.campaign)
            except Damaged as damage:
                self.welcome()
                self._offer_backup(path, str(damage))

    def open_restored(self, path: Path) -> None:
        self.open_file(path)
        if self.has_campaign and self.campaign.path == path.resolve():
            tell(self, f"Restored as {path.name}.")

    def _offer_backup(self, path: Path, trouble: str) -> None:
        from rimward.ui.shell.safety.restoring import offer_backup

        offer_backup(self, self.settings, path, trouble, self.open_restored)

    def show_campaign(self, campaign: Campaign) -> None:
        # A workspace that fails half-built must have a parent to go with: left to the garbage collector,
        # it crashes Qt.
        holder = QWidget(self)
        try:
            rescued = self._secure()
            workspace = self._workspace_for(campaign, holder)
        except BaseException:
            campaign.close()
            raise
        finally:
            holder.deleteLater()
        self._close_campaign()
        if self._welcome:
            self._welcome.show_start()
        self._workspace = workspace
        self._stack.addWidget(workspace)
        self._stack.setCurrentWidget(workspace)
        workspace.context.offer_changed.connect(self._follow_state)
        workspace.context.phones_changed.connect(self._follow_state)
        self.opened.emit(workspace.context)
        LevelWatch(workspace.context, self)
        Announcer(workspace.context, self)
        if isinstance(workspace, Workspace) and running_encounter(campaign):
            workspace.go(ENCOUNTER)
        elif isinstance(workspace, Workspace) and _has_race_on(campaign):
            workspace.go(RACE)
        elif isinstance(workspace, Workspace):
            workspace.go(TABLE).bar.take_focus()
        else:
            workspace.setFocus()
        self.watch = Watch(workspace.context, self)
        self.watch.moved.connect(self._follow_file)
        self.watch.file_wanted.connect(self.open_file)
        self._column.addWidget(self.watch)
        self._follow_file()
        if campaign.upgrade:
            from rimward.ui.shell.safety.upgrade_report import show_upgrade

            show_upgrade(self, campaign.upgrade, campaign)
        if rescued:
            tell(self, rescued)

    def welcome(self) -> "Welcome":
        """Closes any open campaign, and shows and gives the welcome screen."""
        from rimward.ui.screens.welcome.screen import Welcome

        rescued = self._secure()
        self._close_campaign()
        if not self._welcome:
            self._welcome = Welcome(self.settings)
            self._welcome.chosen.connect(self.open_file)
            self.welcomed.emit(self._welcome)
            self._stack.addWidget(self._welcome)
        self._stack.setCurrentWidget(self._welcome)
        self._follow_state()
        if rescued:
            tell(self, rescued)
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

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def zoom(self, steps: int) -> None:
        """Makes everything larger or smaller by some steps, or with 0 the usual size."""
        percent = next_zoom(self.settings.now.zoom, steps)
        # Or the minimum, as it grows with the zoom, would push the window past the monitor's edge.
        self.setMinimumSize(1, 1)
        try:
            apply_zoom(percent)
        finally:
            self._set_minimum()
        self.settings.change(zoom=percent)
        if not (self.isMaximized() or self.isFullScreen()):
            grow_to_hold(self, SMALLEST)
        tell(self, f"Zoom: {percent}%")

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            rescued = self._secure()
        except NotSavedYet as unsaved:
            event.ignore()
            unsaved.ask(self.close)
            return
        self._close_campaign()
        self.settings.change(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        if rescued:
            from rimward.ui.shell.safety.rescuing import say_before_quitting

            event.ignore()
            self.welcome()
            say_before_quitting(self, rescued)
        else:
            super().closeEvent(event)

    def _set_minimum(self) -> None:
        """Zooming in asks for no more of the monitor than the usual size does."""
        self.setMinimumSize(SMALLEST * min(1 / magnification(), 1))

    def _workspace_for(self, campaign: Campaign, parent: QWidget) -> "Workspace | PlayerWorkspace":
        if not overview(campaign).for_player:
            return Workspace(campaign, self.settings, parent)
        from rimward.ui.screens.player.workspace import PlayerWorkspace

        return PlayerWorkspace(campaign, self.settings, parent)

    def _secure(self) -> str:
        return self._guard.secure(self.context) if self.has_campaign else ""

    def _close_campaign(self) -> None:
        """Closes the campaign. `_secure` comes first."""
        if workspace := self._workspace:
            if isinstance(workspace, Workspace):
                workspace.audience.switch_phones_off()
            workspace.context.drafts.stop()
            if self.watch:
                self.watch.stop()
                self.watch = None
            self._workspace = None
            self._stack.removeWidget(workspace)
            workspace.hide()
            workspace.deleteLater()
            self.backup_timer.leave()
            workspace.context.campaign.close(rescue=False)

    def _follow_file(self) -> None:
        """Takes note of the file that the campaign is in."""
        self.backup_timer.watch(self.campaign)
        self.settings.opened(self.campaign.path)
        if self.campaign.in_secret:
            remember_secret(self.campaign, self.settings)
        self._follow_state()

    def _follow_settings(self) -> None:
        apply_theme(self.settings.now.theme)
        self._follow_state()

    def _follow_state(self) -> None:
        self.setWindowTitle(f"{self.campaign.path.stem} – Rimward" if self.has_campaign else "Rimward")
        self.state_changed.emit()
