"""The running session in the top bar, and the way to start or end one."""

from collections.abc import Callable

from rimward.queries.game_sessions import running_session
from rimward.storage.notice import Topic
from rimward.ui.desk import Desk, View
from rimward.ui.rolls.view import RollView
from rimward.ui.widgets.chip import Chip, Look
from rimward.ui.widgets.layout import row
from rimward.ui.widgets.runs import quiet
from rimward.ui.widgets.text import set_tip


class SessionButton(View):
    topics = (Topic.SESSIONS,)

    def __init__(self, desk: Desk, tray: Callable[[], RollView]) -> None:
        """`tray` brings the Table into view, for the dice."""
        super().__init__(desk)
        self._tray = tray
        self._chip = Chip(look=Look.FLAT, padding=5, on_click=self.open)
        self.setLayout(row(self._chip))

    def refresh(self) -> None:
        running = running_session(self.campaign)
        self._chip.set_runs(f"Session {running.number}" if running else quiet("Start a session"))
        set_tip(self._chip, f"{running.title}\nAttendance, XP and the recap".strip() if running else "")

    def open(self) -> None:
        from rimward.ui.session.forms import EndForm, StartForm

        if running := running_session(self.campaign):
            EndForm(self.desk, self, self._tray, running).open()
        else:
            StartForm(self.desk, self, self._tray).open()
