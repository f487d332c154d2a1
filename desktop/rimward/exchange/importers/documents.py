"""From a file to XML, JSON or text, within stated limits."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from charset_normalizer import from_bytes
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from rimward.errors import Refusal

MAX_MEGABYTES = 50
MAX_DEPTH = 50
MAX_PARTS = 1_000_000
TABLE_ENDINGS = (".csv", ".tsv")
ENDINGS = (".xml", ".json", *TABLE_ENDINGS)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
_TOO_MANY = f"It has more than {MAX_PARTS:,} values."


@dataclass(frozen=True)
class Json:
    text: str
    value: object


# An element's tags are in lower case. Plain text is taken for a table.
Document = Element | Json | str


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Says which file a refusal is about."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot import {path.name}: {(error.strerror or str(error)).lower()}.") from error
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name}. {refusal}") from refusal


def load(path: Path) -> Document:
    with path.open("rb") as file:
        data = file.read(MAX_MEGABYTES * 1_000_000 + 1)
    if len(data) > MAX_MEGABYTES * 1_000_000:
        raise Refusal(f"A file can take at most {MAX_MEGABYTES} MB.")
    # Packed sheets and portraits look like noise, so no text is too untidy to be text.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    # In their listed order: a short file can look tidier in Windows-1252 than in the UTF-8 that it is.
    decoded = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise Refusal("It is not a text file. Rimward reads XML, JSON and CSV; save a workbook as CSV first.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    first = text.lstrip()[:1]
    if not first:
        raise Refusal("It is empty.")
    ending = path.suffix.lower()
    if ending in TABLE_ENDINGS or (ending not in ENDINGS and first not in "<[{"):
        return text
    is_xml = first == "<" or (ending == ".xml" and first not in "[{")
    return _xml(text.lstrip()) if is_xml else parse_json(text)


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
                element.tag = element.tag.rpartition("}")[2].lower()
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
