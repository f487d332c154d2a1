"""Choosing a folder, and taking pages in and out as Markdown files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.exchange.page_folder import read_pages
from rimward.operations.page_files import export_pages, import_pages
from rimward.queries.pages import folders, has_picture
from rimward.rules.pages.page import folder_words, typed_folder
from rimward.rules.text import counted, folded
from rimward.rules.things import Thing, ThingKind
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import SearchField
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.pictures import read_picture
from rimward.ui.parts.waiting import Waiting

# The longest side of a page's picture, which is enough for a television.
PICTURE_SIDE = 2560


def pick_folder(
    anchor: QWidget, campaign: Campaign, now: tuple[str, ...], on_choose: Callable[[tuple[str, ...]], object]
) -> None:
    """Asks for a folder, which is picked or typed."""
    popover, known = Popover(anchor), folders(campaign)

    def choose(folder: tuple[str, ...]) -> None:
        on_choose(folder)
        popover.close()

    def narrow(text: str) -> None:
        typed = typed_folder(text)
        choices.set_values(
            [typed, *(e for e in known if e != typed and folded(text) in folded(folder_words(e)))], 0
        )

    def describe(folder: tuple[str, ...]) -> list[Run]:
        return [
            folder_words(folder) or "No folder",
            quiet("new" if folder and folder not in known else "", 12),
        ]

    choices = RunList("Folders", describe, choose)
    field = SearchField(choices, "Folder, or Folder / Folder within")
    field.textChanged.connect(narrow)
    choices.set_values([(), *known], [(), *known].index(now))
    choices.setFixedHeight(220)
    popover.open(column(field, choices, gap=6), width=340, focus=field, margin=6)


def ask_import(anchor: QWidget, context: Context) -> None:
    if chosen := QFileDialog.getExistingDirectory(anchor, "Choose a folder of Markdown files"):
        take_in(anchor, context, [Path(chosen)])


def take_in(anchor: QWidget, context: Context, chosen: Sequence[Path]) -> None:
    """Imports Markdown files or folders of them, and says what came of it."""

    def picture(path: Path) -> bytes:
        waiting.advance(0, 0)
        # An exported picture would come back a little different, and count as changed.
        return read_picture(path, PICTURE_SIDE, partial(has_picture, context.campaign))

    with Waiting(anchor) as waiting:
        read = [read_pages(each, picture) for each in chosen]
        waiting.advance(1, 1)
        files = [file for files, _ in read for file in files]
        waiting.storing_many(len(files))
        done = import_pages(context.campaign, files)
    said = [f"{counted(len(done.added), 'page')} added."]
    said += [f"{len(done.updated)} updated, with the earlier text in the bin."] if done.updated else []
    said += [f"{done.unchanged} unchanged."] if done.unchanged else []
    if first := next(iter([*done.added, *done.updated]), None):
        context.thing_wanted.emit(Thing(ThingKind.PAGE, first.id, first.name))
    if not (remarks := [each for _, remarks in read for each in remarks]):
        tell(anchor, " ".join(said))
        return
    popover = Popover(anchor)
    listed = RunList[str]("What was not taken as it is", lambda each: [each], wrap=True)
    listed.set_values(remarks)
    listed.setFixedHeight(min(60 * len(remarks), 300))
    close = Chip("Done", on_click=popover.close)
    popover.open(
        column(Label(" ".join(said), bold=True, wrap=True), listed, row(STRETCH, close)),
        width=560,
        focus=close,
    )


def ask_export(anchor: QWidget, context: Context, *, for_players: bool = False) -> None:
    campaign = context.campaign
    if chosen := QFileDialog.getExistingDirectory(
        anchor, "Choose where the new folder goes", str(campaign.path.parent)
    ):
        with Waiting(anchor, "Export", "Writing the pages…") as waiting:
            folder = export_pages(campaign, Path(chosen), for_players=for_players, advance=waiting.advance)
        tell(anchor, f"Saved the folder {folder.name} in {folder.parent}.")
