"""The running session in the top bar, and the way to start or end one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rimward.queries.game_sessions import running_session
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.view import View

if TYPE_CHECKING:
    from rimward.ui.shell.session.forms import Begun


class SessionButton(View):
    """The button that opens the form to start or end a session.

    `tray` brings the Table into view, for the dice.
    """

    topics = (Topic.SESSIONS,)

    def __init__(self, context: Context, tray: Callable[[], RollView]) -> None:
        super().__init__(context)
        self._tray = tray
        self._begun: Begun | None = None
        self._chip = Chip(look=Look.FLAT, padding=5, on_click=self.open)
        self.setLayout(row(self._chip))

    def refresh(self) -> None:
        running = running_session(self.campaign)
        self._chip.set_runs(f"Session {running.number}" if running else quiet("Start a session"))
        set_tip(self._chip, f"{running.title}\nAttendance, XP and the recap".strip() if running else "")

    def open(self) -> None:
        from rimward.ui.shell.session.forms import Begun, EndForm, StartForm

        if running := running_session(self.campaign):
            EndForm(self.context, self, self._tray, running).open()
        else:
            form = StartForm(self.context, self, self._tray, self._begun or Begun())
            form.finished.connect(lambda _: self._keep(form.begun))
            form.open()

    def _keep(self, begun: "Begun") -> None:
        self._begun = begun
