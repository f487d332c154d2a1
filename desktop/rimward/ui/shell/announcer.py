"""Tells a screen reader of each result, on whichever screen it was rolled."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from rimward.queries.log import find_entry
from rimward.rules.checks.outcome import attempt_outcomes, outcome
from rimward.rules.games import Game
from rimward.rules.log import Entry, EntryKind
from rimward.storage.notice import Notice, Topic
from rimward.ui.kit.widgets.access import announce, is_listening
from rimward.ui.parts.context import Context

# More at once is no roll, but something like a file that has been read again.
_MOST = 12


def result_words(game: Game, entry: Entry) -> str:
    """An entry as sentences: `Ana: Cool. Success. 2 Success, 1 Threat.`"""
    parts = [entry.title]
    if record := entry.record:
        result = outcome(game, record)
        parts += [result.headline, result.detail * (result.detail != result.headline)]
        if len(record.attempts) > 1 or not result.headline:
            each = zip(record.attempts, attempt_outcomes(game, record), strict=True)
            parts += [f"{attempt.name}: {own.detail or own.headline}" for attempt, own in each]
    parts += entry.text.splitlines()
    return " ".join(f"{part.rstrip('.')}." for part in parts if part).replace(" · ", ", ")


class Announcer(QObject):
    """It hears of the log from the presenter, which holds every change back until the dice have landed."""

    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(context)
        self._context, self._window = context, window
        # By entry. A spend or a note changes the entry but not its result, which is not said again.
        self._said: dict[str, str] = {}
        context.presenter.changed.connect(self._noticed)

    def _noticed(self, notice: Notice) -> None:
        if not is_listening() or len(ids := notice.ids(Topic.LOG)) > _MOST:
            return
        entries = filter(None, (find_entry(self._context.campaign, each) for each in ids))
        news = []
        for entry in sorted(entries, key=lambda each: each.at):
            words = result_words(self._context.game, entry)
            if entry.kind is not EntryKind.NOTE and words != self._said.get(entry.id):
                self._said[entry.id] = words
                news.append(words)
        announce(self._window, " ".join(news))
