"""Workbooks and zips for tests to import, written by other libraries than those that read them."""

import csv
import io
from zipfile import ZIP_DEFLATED, ZipFile

from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook


def _typed(text):
    """A CSV text's rows, with numbers as a spreadsheet holds them."""
    return [[int(c) if c.isdigit() else c or None for c in row] for row in csv.reader(io.StringIO(text))]


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def xlsx_book(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for row in _typed(text):
            sheet.append(row)
    return book


def xlsx(**sheets):
    """`xlsx(Crew="Name,Brawn\\nKessa,2")` gives a workbook's bytes."""
    return saved(xlsx_book(**sheets))


def ods(repeats=1, **sheets):
    """The same as an .ods, in which each row and each cell stands for `repeats`."""
    book = OpenDocumentSpreadsheet()
    for name, text in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for values in _typed(text):
            table.addElement(row := TableRow(numberrowsrepeated=repeats))
            for value in values:
                kind = {int: {"valuetype": "float", "value": value}, str: {"valuetype": "string"}}
                row.addElement(cell := TableCell(numbercolumnsrepeated=repeats, **kind.get(type(value), {})))
                cell.addElement(P(text=value or ""))
        # As LibreOffice pads a sheet that has formats.
        table.addElement(row := TableRow(numberrowsrepeated=1_000_000))
        row.addElement(TableCell(numbercolumnsrepeated=1024))
    return saved(book)


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()
