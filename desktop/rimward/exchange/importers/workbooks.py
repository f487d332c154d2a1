"""The cells of .xlsx and .ods workbooks, as text."""

import io
import re
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from rimward.errors import Refusal
from rimward.exchange.importers.limits import within_cell_count, within_file_size
from rimward.exchange.importers.sources import open_zip, unpack
from rimward.frozen import frozen

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".emf", ".wmf")
_XLSX_CELL = re.compile(rb"<(?:\w+:)?c\s[^<>]*?\br=[\"']([A-Za-z]{1,7})(\d{1,10})[\"'][^<>]*(?<!/)>")
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"number-(?:rows|columns)-repeated=[\"'](\d{1,15})")


@frozen
class Sheet:
    name: str
    rows: list[list[str]]
    hidden: bool = False


def read_workbook(data: bytes) -> list[Sheet]:
    with open_zip(data) as archive:
        _measure(archive)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                Sheet(each.name, _rows(book, each.name), each.visible != SheetVisibleEnum.Visible)
                for each in book.sheets_metadata
                if each.typ == SheetTypeEnum.WorkSheet
            ]
    except CalamineError as error:
        raise Refusal(f"It is damaged, or is not an .xlsx or .ods workbook: {error}.") from error


def _rows(book: CalamineWorkbook, name: str) -> list[list[str]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    within_cell_count(sheet.height * sheet.width)
    return [list(map(_text, row)) for row in sheet.to_python(preserve_errors=True)]


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else str(cell).replace("\r\n", "\n")


def _measure(archive: ZipFile) -> None:
    """Refuses a workbook that is too large, before the library reads it.

    The library sets memory aside for every cell up to the farthest one, and ends the program if it cannot.
    """
    parts = [each for each in archive.infolist() if not each.filename.lower().endswith(_PICTURES)]
    within_file_size(sum(each.file_size for each in parts), unpacked=True)
    cells = 0
    for part in parts:
        text = unpack(archive, part)
        cells += _ods_cells(text) if part.filename == "content.xml" else _xlsx_cells(text)
        within_cell_count(cells)


def _xlsx_cells(sheet: bytes) -> int:
    """The size of the area from a sheet's first cell to its farthest filled ones."""
    columns, height = set(), 0
    for cell in _XLSX_CELL.finditer(sheet):
        columns.add(cell[1].upper())
        height = max(height, int(cell[2]))
    width = 0
    for letter in max(columns, key=lambda each: (len(each), each), default=b""):
        width = 26 * width + letter - ord("A") + 1
    return width * height


def _ods_cells(content: bytes) -> int:
    """The same for all the sheets of an .ods, in which one row or cell can stand for many."""
    cells = row = column = height = width = 0
    for part in _ODS_PART.finditer(content):
        times = int(repeats[1]) if (repeats := _ODS_REPEATS.search(part[2])) else 1
        if part[1] == b"table":
            cells += height * width
            row = height = width = 0
        elif part[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in part[2]:
                height, width = row, max(width, column)
    return cells + height * width
