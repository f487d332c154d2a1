"""From a file's bytes to XML, JSON, a workbook or text, within stated limits."""

import io
import json
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from rimward.errors import Refusal
from rimward.exchange.importers.encodings import decoded
from rimward.exchange.importers.limits import MAX_DEPTH, MAX_PARTS
from rimward.exchange.importers.sources import CSV_ENDINGS
from rimward.exchange.importers.workbooks import Sheet, read_workbook
from rimward.frozen import frozen

# The attribute in which an element keeps its tag as the file spells it.
SPELT = "{rimward}spelt"
_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
# A stat block may begin with `[Rival]`, as no JSON does.
_TIER_FIRST = re.compile(r"\s*\[[A-Za-z ]+\]")
_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
_TOO_MANY = f"It has more than {MAX_PARTS:,} values."


@frozen
class Json:
    text: str
    value: object


# An element's tags are in lower case. Plain text is a table or stat blocks.
Document = Element | Json | list[Sheet] | str


def load(data: bytes, ending: str, encoding: str) -> tuple[Document, str]:
    """A file's document, and the encoding that it was read in if it is not Unicode."""
    if data.startswith(_OLD_OFFICE) or ending == ".xlsb":
        raise Refusal("It is an older or binary Office file, or has a password. Save it as a plain .xlsx.")
    if data.startswith(_ZIP):
        return read_workbook(data), ""
    read = decoded(data, encoding)
    text = read.text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    first = text.lstrip()[:1]
    if not first:
        raise Refusal("It is empty.")
    is_plain = first not in "<[{" or _TIER_FIRST.match(text)
    if ending in CSV_ENDINGS or (ending not in (".xml", ".json") and is_plain):
        return text, read.encoding
    is_xml = first == "<" or (ending == ".xml" and first not in "[{")
    return _xml(text.lstrip()) if is_xml else parse_json(text), read.encoding


def _xml(text: str) -> Element:
    if text.count("<") - text.count("</") > MAX_PARTS:
        raise Refusal(_TOO_MANY)
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise Refusal(_TOO_DEEP)
            if event == "end":
                element.set(SPELT, spelt := element.tag.rpartition("}")[2])
                element.tag = spelt.lower()
    except DefusedXmlException as error:
        raise Refusal("It declares XML entities, which are not allowed.") from error
    except (ParseError, ValueError, LookupError) as error:
        raise Refusal(f"Its XML is broken: {error}.") from error
    root: Element = element
    return root


def parse_json(text: str) -> Json:
    if text.count(",") > MAX_PARTS:
        raise Refusal(_TOO_MANY)
    try:
        value = json.loads(text)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(f"Its JSON is broken: {error}.") from error
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        level = [
            inner
            for each in level
            if isinstance(each, list | dict)
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
    if level:
        raise Refusal(_TOO_DEEP)
    return Json(text, value)
