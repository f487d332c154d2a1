"""What comes before a campaign closes: saving whatever would be lost, and asking about the rest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.parts.context import Context

Then = Callable[[], object]


class NotSavedYet(Refusal):
    """The campaign stays open, as closing it would lose something.

    `ask` lets the user settle that, and is given what to do then.
    """

    def __init__(self, words: str, ask: Callable[[Then], object]) -> None:
        super().__init__(words)
        self.ask = ask


class ClosingGuard:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        # While the user closes a campaign that could not be rescued.
        self._gives_up = False

    def secure(self, context: Context) -> str:
        """Saves whatever closing would lose, or raises `NotSavedYet`. Gives anything left to say of that."""
        if self._gives_up:
            return ""
        file = context.campaign.file
        told = file.news and file.news.rescued
        self._save_typing(context)
        try:
            news = file.secure() or file.news
        except Refusal as refusal:
            raise NotSavedYet(str(refusal), partial(self._ask_where, context, str(refusal))) from refusal
        if news and not file.path.exists() and (left := news.renamed or news.rescued):
            context.settings.opened(left)
        return news.words if news and news.rescued not in (None, told) else ""

    def _save_typing(self, context: Context) -> None:
        commit_typing(self._window, closing=True)
        context.presenter.land()
        context.drafts.retry()
        if drafts := list(context.drafts):
            from rimward.ui.shell.safety.unsaved import review_drafts

            words = f"The campaign stays open, as “{drafts[0].of.title}” is not saved yet."
            raise NotSavedYet(words, partial(review_drafts, self._window, context))

    def _ask_where(self, context: Context, trouble: str, go_on: Then) -> None:
        from rimward.ui.shell.safety.rescuing import ask_where_to_rescue

        def close_anyway() -> None:
            self._gives_up = True
            try:
                go_on()
            finally:
                self._gives_up = False

        ask_where_to_rescue(self._window, context.campaign, trouble, close_anyway)
