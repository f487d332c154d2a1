"""The finished document: a sheet for each PC, then cards for the NPCs."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from rimward.operations.exports import portraits
from rimward.queries.campaigns import overview
from rimward.queries.printout import printout_in
from rimward.rules.characters.character import Character
from rimward.storage.campaign import Campaign
from rimward.ui.printing.cards import lay_out_cards
from rimward.ui.printing.pages import Pages
from rimward.ui.printing.sheet import lay_out_sheet
from rimward.ui.printing.strips import QUIET, Strip, beside
from rimward.ui.printing.words import SMALL, Style, fitted, words

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = ("US", "CA", "MX", "PR", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "PH", "SV", "VE")
_MARGIN = 36
_FOOT = 10


def usual_paper() -> str:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "a4"


def as_pdf(campaign: Campaign, characters: Sequence[Character], paper: str) -> bytes:
    """The characters' sheets and cards as a PDF.

    It is made in memory, because Qt says nothing when it cannot write a file.
    """
    about, images, size = overview(campaign), portraits(campaign, characters), QPageSize(PAPERS[paper])
    width, height = size.sizePoints().width() - 2 * _MARGIN, size.sizePoints().height() - 2 * _MARGIN - _FOOT
    printouts = [printout_in(campaign, each, images.get(each.id)) for each in characters]
    runs = []
    for each in printouts:
        if each.character.is_pc:
            runs.append(Pages(each.character.name, width, height))
            lay_out_sheet(each, runs[-1])
    if npcs := [each for each in printouts if not each.character.is_pc]:
        runs.append(Pages(f"{about.name}: stat cards", width, height))
        lay_out_cards(npcs, runs[-1])
    return _painted(runs, size, characters[0].name if len(characters) == 1 else about.name)


def _painted(runs: Sequence[Pages], size: QPageSize, title: str) -> bytes:
    memory = QBuffer()
    memory.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(memory)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setResolution(72)
    writer.setTitle(title)
    writer.setCreator("Rimward")
    with QPainter(writer) as painter:
        for run in runs:
            for number, page in enumerate(run.pages, 1):
                if number > 1 or run is not runs[0]:
                    writer.newPage()
                for x, y, strip in [*page, (0, run.height + _FOOT, _foot(run, number))]:
                    strip.paint_at(painter, _MARGIN + x, _MARGIN + y)
    # Qt 6.8.0 leaves the document's properties unclosed. The mend keeps the length, and so every offset.
    return bytes(memory.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)


def _foot(run: Pages, number: int) -> Strip:
    right = Style(SMALL.size, ink=QUIET, align=Qt.AlignmentFlag.AlignRight)
    page = words(f"Page {number} of {len(run.pages)}", 80, right)
    return beside((0, fitted(run.title, run.width - 90, SMALL)), (run.width - 80, page))
