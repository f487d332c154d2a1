"""One page, to be read and played."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QImage

from rimward.operations.pages import add_page
from rimward.queries.links import to_open
from rimward.queries.page_play import blocks_of
from rimward.queries.pages import find_page, page, picture_ids, pictures
from rimward.rules.pages.blocks import Block, EncounterCard, Link, LootCard, Picture, every_block
from rimward.rules.text import shortened
from rimward.rules.things import ThingKind
from rimward.storage.notice import LIBRARY_TOPICS, Topic
from rimward.ui.kit.theme.tokens import tokens
from rimward.ui.kit.widgets.layout import column
from rimward.ui.parts.context import Context
from rimward.ui.parts.pages.playing import PagePlay
from rimward.ui.parts.pages.text import PageText
from rimward.ui.parts.view import View


class PageView(View):
    """Shows a page, and keeps up with all that it names. A link to a page calls `on_page`."""

    topics = (
        *View.topics,
        *LIBRARY_TOPICS,
        Topic.PAGES,
        Topic.PICTURES,
        Topic.ENCOUNTERS,
        Topic.SESSIONS,
    )

    def __init__(self, context: Context, size: int, on_page: Callable[[str], object]) -> None:
        super().__init__(context)
        self.page_id: str | None = None
        self.blocks: tuple[Block, ...] = ()
        self._on_page = on_page
        self.text = PageText(size, self._follow)
        self.setLayout(column(self.text))
        self.setFocusProxy(self.text)
        # What the text was made from, and its pictures by their ids.
        self._made_from: object = None
        self._images: dict[str, QImage] = {}

    def show_page(self, page_id: str | None) -> None:
        if page_id != self.page_id:
            self.page_id = page_id
            self.text.verticalScrollBar().setValue(0)
            self.refresh_if_shown()

    def refresh(self) -> None:
        if not (shown := find_page(self.campaign, self.page_id)):
            return
        self.blocks = blocks_of(self.campaign, shown)
        play = PagePlay(self.context, shown, partial(self.context.keep_beside, shown.id))
        every = list(every_block(self.blocks))
        cards = [play.summary(each) for each in every if isinstance(each, EncounterCard | LootCard)]
        ids, wanted = (
            picture_ids(self.campaign, shown.id),
            {each.name for each in every if isinstance(each, Picture)},
        )
        ids = {name: key for name, key in ids.items() if name in wanted}
        if (made_from := (shown, self.blocks, cards, ids, tokens())) != self._made_from:
            self._made_from = made_from
            new = pictures(self.campaign, shown.id, [name for name in ids if ids[name] not in self._images])
            self._images = {
                key: QImage.fromData(new[name]) if name in new else self._images[key]
                for name, key in ids.items()
            }
            self.text.set_blocks(self.blocks, {name: self._images[key] for name, key in ids.items()}, play)

    def _follow(self, link: Link) -> None:
        assert self.page_id
        if not link.thing:
            here = page(self.campaign, self.page_id)
            self._on_page(add_page(self.campaign, shortened(link.name), here.folder).id)
        elif link.thing.kind is ThingKind.PAGE:
            self._on_page(link.thing.id)
        else:
            self.context.thing_wanted.emit(to_open(self.campaign, link.thing))
