"""Reading the fields of OggDude's XML. Each is marked as it is read, so that none is dropped unnoticed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.documents import SPELT
from rimward.exchange.importers.loose import lines, whole

# Fields that say nothing of a character or a thing, by their tags or the ends of their paths.
IRRELEVANT = (
    # The generator's own bookkeeping.
    *("custom", "filename", "autorecalc", "id", "forchars", "forskills", "advimportpath", "campaign"),
    # Said again by a field that is read.
    *("gendervalue", "charcharacteristic/name", "obkey", "dutykey", "charobligation/key", "charduty/key"),
    "sensorrange",
    # Where something was bought and at what price, which the trees tell. The XP is read as totals.
    *("row", "col", "span", "cost", "noncareerranks", "mentordiscount", "speckey", "grants", "index"),
    *("iscareerspec", "isstartingspec", "startingspeckey", "career/careerskills", "careerspecskills"),
    *("noncareerskills", "oboptions", "dutoptions"),
)
_IRRELEVANT_ENDS = tuple(f"/{each}" for each in IRRELEVANT)
_NOTHING = ("", "0", "false", "none", "-1")
_SEEN = "{rimward}seen"
_SYMBOL_NAMES = "Boost Setback Difficulty Ability Proficiency Challenge Force Success Advantage Triumph"
_SYMBOLS = {
    code: name
    for name in f"{_SYMBOL_NAMES} Failure Threat Despair".split()
    for code in (name.upper(), name[:2].upper())
}


def source_key(sort: str, key: str) -> str:
    return f"oggdude:{sort}:{key}"


def as_xml(entry: Element, without: tuple[str, ...] = ("source", "sources")) -> str:
    def plain(element: Element) -> Element:
        copy = Element(element.get(SPELT, element.tag))
        copy.text = (element.text or "").strip()
        copy.extend(plain(each) for each in element if each.tag not in without)
        return copy

    return tostring(plain(entry), "unicode")


def keep(batch: ImportBatch, sort: str, key: str, entry: Element) -> None:
    """Keeps a data file's entry as XML, for the characters of this import and of later ones."""
    batch.define(sort, key, as_xml(entry))


def kept(batch: ImportBatch, sort: str, key: str) -> Element:
    """The entry that a data file had under this key, or an empty one."""
    return _parsed(batch.definition(sort, key) or "<none/>")


@lru_cache(256)
def _parsed(xml: str) -> Element:
    try:
        entry: Element = fromstring(xml)
    except (ParseError, DefusedXmlException) as error:
        raise Refusal("A definition that came in a library file is damaged.") from error
    for each in entry.iter():
        each.tag = each.tag.lower()
    return entry


def text(element: Element, path: str) -> str:
    if (found := element.find(path)) is None:
        return ""
    found.set(_SEEN, "")
    return (found.text or "").strip()


def texts(element: Element, path: str) -> list[str]:
    return list(filter(None, (text(each, ".") for each in element.findall(path))))


def code(element: Element, path: str = "key") -> str:
    return text(element, path).upper()


def number(element: Element, path: str) -> int:
    """A field's number, or 0. A field with anything else in it stays unread."""
    if (found := whole(element.findtext(path))) is not None:
        text(element, path)
    return found or 0


def flag(element: Element, path: str) -> bool:
    return text(element, path).lower() in ("true", "1")


def prose(element: Element, path: str) -> str:
    """An element's text without OggDude's marks for headings and emphasis, and with dice in words."""
    plain = re.sub(r"(?i)\[(p|br)\]", "\n", text(element, path))
    plain = re.sub(r"(?i)\[/?(h\d|b|i|u)\]", "", plain)
    plain = re.sub(r"\[([A-Z]+)\]", lambda found: f"[{_SYMBOLS.get(found[1], found[1])}]", plain)
    return lines(line.strip() for line in plain.split("\n"))


def remark(element: Element, path: str) -> str:
    """An element's prose on one line."""
    return " ".join(prose(element, path).split())


def books(entry: Element) -> str:
    """The books and pages that have an entry: `Fly Casual p. 28; Far Horizons`."""
    found = [*entry.findall("source"), *entry.findall("sources/source")]
    named = (
        lines([text(each, "."), f"p. {page}" if (page := each.get("Page")) else ""], " ") for each in found
    )
    return lines(named, "; ")


def source_line(entry: Element) -> str:
    return f"Source: {named}" if (named := books(entry)) else ""


def codes(element: Element, path: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.upper() for each in texts(element, path)))


def about(entry: Element, sort: str) -> dict[str, Any]:
    """The fields that every definition has."""
    key, name = code(entry), text(entry, "name")
    return {
        "name": name or key,
        "key": key,
        "text": description(entry),
        "source": books(entry),
        "source_key": source_key(sort, key),
    }


def description(entry: Element) -> str:
    """An entry's text, without a heading at its start."""
    if (found := entry.find("description")) is not None:
        found.text = re.sub(r"(?is)^\s*\[h\d\][^\n]*?\[/?h\d\]", "", found.text or "")
    return prose(entry, "description")


def for_sale(entry: Element) -> dict[str, Any]:
    return {
        "price": number(entry, "price"),
        "rarity": number(entry, "rarity"),
        "is_restricted": flag(entry, "restricted"),
    }


def dealt_with(*elements: Element) -> None:
    """Marks all within the elements as read, such as a talent that was not bought."""
    for element in elements:
        for each in element.iter():
            each.set(_SEEN, "")


def owned(parent: Element, path: str) -> list[Element]:
    """The cells of a tree that were bought. The file lists the others too."""
    cells = parent.findall(path)
    dealt_with(*(each for each in cells if not flag(each, "purchased")))
    return [each for each in cells if flag(each, "purchased")]


def is_irrelevant(path: str) -> bool:
    return f"/{path}".endswith(_IRRELEVANT_ENDS)


def unread(entry: Element, above: str = "") -> Iterator[tuple[str, str]]:
    """The name and the values of each field that holds something and was not read.

    A part of which nothing was read is given as one field.
    """
    for each in entry:
        if is_irrelevant(path := f"{above}/{each.tag}"):
            continue
        if any(_SEEN in inner.attrib for inner in each.iter()):
            yield from unread(each, path)
        elif values := list(_values(each, path)):
            yield each.get(SPELT, each.tag), ", ".join(values)


def _values(element: Element, path: str) -> Iterator[str]:
    if (value := (element.text or "").strip()).lower() not in _NOTHING:
        yield value
    for each in element:
        if not is_irrelevant(inner := f"{path}/{each.tag}"):
            yield from _values(each, inner)
