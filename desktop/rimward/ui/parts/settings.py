"""What the app remembers between starts, apart from the campaigns themselves."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QObject, QSettings, Signal

from rimward.frozen import frozen
from rimward.json_values import from_json, to_json
from rimward.storage.folders import data_folder

_RECENT = 8


@frozen
class SecretSwitch:
    """How Secret was left in one file of a campaign."""

    campaign_id: str
    path: Path
    on: bool


@frozen
class Preferences:
    theme: str = "system"
    # In percent of the size that the system's font asks for.
    zoom: int = 100
    animate: bool = True
    show_odds: bool = True
    recent: tuple[Path, ...] = ()
    reopen: Path | None = None
    commands: tuple[str, ...] = ()
    geometry: str = ""
    paper: str = ""
    # The latest last.
    secret_switches: tuple[SecretSwitch, ...] = ()
    # The files that Rimward 0.1.0 left with Secret on, and that have not been opened since.
    in_secret: tuple[Path, ...] = ()
    second_backups: Path | None = None
    # Where the phones were last served, which is part of every player's link.
    phones_address: str = ""
    phones_port: int = 0
    phones_show_odds: bool = True


class Settings(QObject):
    changed = Signal()
    look_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._store = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat, self)
        try:
            self.now = from_json(Preferences, str(self._store.value("preferences", "{}")))
        except ValidationError:
            self.now = Preferences()

    def change(self, **changes: Any) -> None:
        if (new := replace(self.now, **changes)) != self.now:
            self.now = new
            self._store.setValue("preferences", to_json(new))
            self._store.sync()
            self.changed.emit()
            if changes.keys() & {"theme", "show_odds"}:
                self.look_changed.emit()

    def opened(self, path: Path) -> None:
        self.change(recent=tuple(dict.fromkeys((path, *self.now.recent)))[:_RECENT], reopen=path)
