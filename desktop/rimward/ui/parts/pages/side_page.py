"""The page that is open beside the Table and the fight."""

from functools import partial

from rimward.queries.pages import find_page, pages
from rimward.rules.pages.page import folder_words
from rimward.rules.things import Thing, ThingKind
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.parts.context import Context
from rimward.ui.parts.pages.view import PageView
from rimward.ui.parts.view import View


def page_options(campaign: Campaign) -> list[Option[str]]:
    listed = sorted(pages(campaign), key=lambda each: not each.pinned)
    return [Option(each.name, each.id, [quiet(folder_words(each.folder), 12)]) for each in listed]


class SidePage(View):
    topics = (Topic.PAGES,)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.view = PageView(context, 13, context.keep_beside)
        self._which = Picker(
            "Page beside", partial(page_options, self.campaign), context.keep_beside, Look.FLAT
        )
        edit = Chip("Open", name="Open in the Journal", look=Look.FLAT, padding=6, on_click=self._open)
        close = Chip(
            "×", name="Close the page", look=Look.FLAT, padding=8, on_click=partial(context.keep_beside, None)
        )
        head = row(self._which, STRETCH, edit, close, gap=0)
        self.setLayout(column(Card(column(head, (self.view, 1), gap=4), margin=8)))
        context.beside_changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        if shown := find_page(self.campaign, self.context.page_beside):
            self._which.set_value(shown.id, strong(shown.name, size=14))
            self.view.show_page(shown.id)
        elif self.context.page_beside:
            self.context.keep_beside(None)

    def _open(self) -> None:
        if shown := find_page(self.campaign, self.context.page_beside):
            self.context.thing_wanted.emit(Thing(ThingKind.PAGE, shown.id, shown.name))
