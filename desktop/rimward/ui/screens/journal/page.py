"""A page in the Journal: its title, who may see it, its text to read or write, and where it is mentioned."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import call

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from rimward.operations.pages import delete_page, move_page, pin_page, rename_page, share_page, write_page
from rimward.queries.links import names
from rimward.queries.page_play import blocks_of
from rimward.queries.pages import find_page, page
from rimward.rules.pages.page import Page, folder_words
from rimward.rules.things import Thing, ThingKind
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Look
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner
from rimward.ui.parts.pages.mentions import Mentions
from rimward.ui.parts.pages.playing import hold_up
from rimward.ui.parts.pages.view import PageView
from rimward.ui.parts.view import View
from rimward.ui.screens.journal.filing import pick_folder
from rimward.ui.screens.journal.writing import Writing


class JournalPage(View):
    topics = (*PageView.topics, Topic.LOG)

    def __init__(self, context: Context, on_page: Callable[[str], object]) -> None:
        super().__init__(context)
        self.page_id = ""
        self.title = LineField("Title", bare=True, size=22, bold=True)
        self.view, self.writing = PageView(context, 14, on_page), Writing(context)
        self._folder: Chip = Chip(name="Folder", look=Look.FLAT, padding=4, on_click=self._file)
        self._shared = Chip(name="Private or shared", on_click=self._toggle_shared)
        self._edit = Chip(on_click=lambda: self.edit(self.writing.isHidden()), tip="F2")
        self._pin = Chip("Pin", tip="Show this page when a session starts", on_click=self._toggle_pinned)
        beside = Chip(
            "Beside the Table", tip="Keep it open on the Table and in the fight", on_click=self._beside
        )
        self._more: Chip = Chip("⋯", name="More for this page", on_click=self._open_more)
        self.mentions = Mentions(context)
        tools = row(self._folder, STRETCH, beside, self._pin, self._shared, self._edit, self._more, gap=6)
        self.setLayout(column(tools, self.title, (self.view, 1), (self.writing, 1), self.mentions, gap=6))
        self.edit(False)

    def show_page(self, page_id: str) -> None:
        if page_id != self.page_id:
            commit_typing(self)
            self.page_id = self.writing.field.page_id = page_id
            self.view.show_page(page_id)
            self.edit(not page(self.campaign, page_id).text)

    def edit(self, writing: bool) -> None:
        commit_typing(self)
        had_focus = self.isAncestorOf(QApplication.focusWidget())
        self.view.setVisible(not writing)
        self.writing.setVisible(writing)
        self._edit.set_runs("Done" if writing else "Edit")
        self._edit.set_chosen(writing)
        self.mentions.hide()
        self.refresh_if_shown()
        if had_focus or (writing and self.isVisible()):
            (self.writing if writing else self.view).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2 or (event.key() == Qt.Key.Key_Escape and self.writing.isVisible()):
            self._edit.click()
        elif event.key() in ENTER_KEYS and self.title.hasFocus():
            (self.writing if self.writing.isVisible() else self.view).setFocus()
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        if not (shown := find_page(self.campaign, self.page_id)):
            return
        campaign, page_id = self.campaign, shown.id
        owner = Owner[Page](
            self.context.drafts,
            page_id,
            shown.name,
            shown,
            partial(find_page, campaign, page_id),
            lambda new, what: (
                rename_page(campaign, page_id, new.name)
                if what == "title"
                else write_page(campaign, page_id, new.text)
            ),
        )
        self.title.show_text(owner.field("name", "title"))
        if self.writing.isVisible():
            self.writing.field.show_text(
                owner.text(
                    "text",
                    lambda now: names(campaign).renamed(now).text,
                    lambda now, text: replace(now, text=text),
                )
            )
        else:
            self.mentions.show_thing(Thing(ThingKind.PAGE, page_id, shown.name))
        self._folder.set_runs(quiet(folder_words(shown.folder) or "No folder", 12), quiet("▾"))
        self._shared.set_runs(strong("Shared", "good") if shown.shared else "Private")
        set_tip(self._shared, "Players can read it" if shown.shared else "For you alone, until you click")
        self._pin.set_chosen(shown.pinned)
        set_tip(self.title, f"Begun on {shown.written.astimezone():%d %b %Y}" if shown.written else "")

    @property
    def _page(self) -> Page:
        return page(self.campaign, self.page_id)

    def _file(self) -> None:
        pick_folder(
            self._folder, self.campaign, self._page.folder, partial(move_page, self.campaign, self.page_id)
        )

    def _toggle_shared(self) -> None:
        share_page(self.campaign, self.page_id, not self._page.shared)

    def _toggle_pinned(self) -> None:
        pin_page(self.campaign, self.page_id, not self._page.pinned)

    def _beside(self) -> None:
        self.edit(False)
        self.context.keep_beside(self.page_id)
        self.context.play_wanted.emit()

    def _open_more(self) -> None:
        commit_typing(self)
        shown = self._page
        whole = partial(hold_up, self.context, shown.id, blocks_of(self.campaign, shown), shown.name)
        options: list[Option[Callable[[], object]]] = [
            Option("Show the whole page to the players", whole),
            Option("Delete the page", partial(delete_page, self.campaign, shown.id)),
        ]
        OptionList(self._more, options, call)
