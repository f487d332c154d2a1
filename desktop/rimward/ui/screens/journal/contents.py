"""The Journal's list of folders, pages and game sessions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import call
from typing import TypeAlias

from PySide6.QtGui import QContextMenuEvent

from rimward.frozen import frozen
from rimward.operations.pages import delete_folder, move_folder
from rimward.queries.game_sessions import game_sessions
from rimward.queries.journal import OUTSIDE_SESSIONS, Filter
from rimward.queries.pages import pages
from rimward.rules.game_session import session_name
from rimward.rules.pages.page import Page, by_name
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.screens.journal.filing import pick_folder

_INDENT = "\u2003"
Folder: TypeAlias = tuple[str, ...]


@frozen
class Row:
    """A page, a folder or a part of the log. A page with the name of a folder beside it is both."""

    label: str
    depth: int = 0
    page: Page | None = None
    folder: Folder = ()
    log: Filter | None = None
    detail: str = ""


class Contents(RunList[Row]):
    def __init__(self, campaign: Campaign, on_open: Callable[[Row], object]) -> None:
        super().__init__("Contents", self._runs, self._picked)
        self._campaign, self._on_open = campaign, on_open
        self._closed: set[Folder] = set()
        self._here: Callable[[Row], bool] = lambda _: False

    def show_rows(self, here: Callable[[Row], bool]) -> None:
        """Lists everything again, and marks the row that is on view."""
        self._here, before, position = here, self.current, self.verticalScrollBar().value()
        everything = pages(self._campaign)
        pinned = [Row(each.name, 1, each) for each in everything if each.pinned]
        filed = [each for each in everything if each.folder or not each.pinned]
        rows = [Row("Pinned"), *pinned] if pinned else []
        rows += [Row("Pages")] if any(not each.folder for each in filed) else []
        rows += [*self._within((), filed), Row("Sessions"), *_log_rows(self._campaign)]
        marked = [at for at, each in enumerate(rows) if here(each)]
        # A pinned page is listed twice.
        marked.sort(
            key=lambda at: not before or rows[at].depth != before.depth or at != self.currentIndex().row()
        )
        self.set_values(rows, marked[0] if marked else -1)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

    def reveal(self, folder: Folder) -> None:
        self._closed -= {folder[: at + 1] for at in range(len(folder))}

    def _within(self, folder: Folder, held: Sequence[Page]) -> Iterator[Row]:
        depth = len(folder)
        inner: dict[str, list[Page]] = {}
        for each in held:
            if each.folder[depth:]:
                inner.setdefault(each.folder[depth], []).append(each)
        for each in (each for each in held if each.folder == folder):
            own = (*folder, each.name) if depth and each.name in inner else ()
            yield Row(each.name, depth, each, own)
            if own and (its := inner.pop(each.name)) and own not in self._closed:
                yield from self._within(own, its)
        for name in sorted(inner, key=by_name):
            yield Row(name, depth, folder=(*folder, name))
            if (*folder, name) not in self._closed:
                yield from self._within((*folder, name), inner[name])

    def _runs(self, row: Row) -> list[Run]:
        lead, closed = _INDENT * max(row.depth - 1, 0), quiet("▸" if row.folder in self._closed else "")
        if row.page or row.log:
            shared = strong("shared" if row.page and row.page.shared else "", "good", 11)
            return [lead + row.label, shared, quiet(row.detail, 11), closed]
        # The blank keeps every row as tall as the first.
        return [strong(lead + row.label.upper(), "quiet", 11), closed, " "]

    def _picked(self, row: Row) -> None:
        if row.page or row.log:
            self._on_open(row)
            return
        at = self.currentIndex().row()
        self._closed ^= {row.folder} if row.folder else set()
        self.show_rows(self._here)
        if self.shows_focus:
            self.setCurrentIndex(self.model().index(at, 0))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.current and (folder := self.current.folder):
            options: list[Option[Callable[[], object]]] = [
                Option("Rename or move the folder…", partial(self._rename, folder)),
                Option("Delete the folder and its pages", partial(delete_folder, self._campaign, folder)),
            ]
            OptionList(self, options, call)

    def _rename(self, folder: Folder) -> None:
        pick_folder(self, self._campaign, folder, partial(move_folder, self._campaign, folder))


def _log_rows(campaign: Campaign) -> Iterator[Row]:
    yield Row("The whole log", log=Filter())
    for each in game_sessions(campaign):
        day = f"{each.started.astimezone():%d %b}" if each.ended else "running"
        yield Row(session_name(each), log=Filter(session_id=each.id), detail=day)
    yield Row("Outside sessions", log=Filter(session_id=OUTSIDE_SESSIONS))
