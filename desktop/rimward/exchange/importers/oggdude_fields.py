"""Reading the fields of OggDude's XML. Each is marked as it is read, so that none is dropped unnoticed."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rimward.exchange.importers.documents import SPELT
from rimward.exchange.importers.loose import lines, whole

# Fields that say nothing of a character or a thing, by their tags or the ends of their paths.
IRRELEVANT = (
    # The generator's own bookkeeping.
    *("custom", "filename", "autorecalc", "id", "forchars", "forskills", "advimportpath", "campaign"),
    # Said again by a field that is read.
    *("gendervalue", "charcharacteristic/name", "obkey", "dutykey", "charobligation/key", "charduty/key"),
    *("charitemattachment/basemods", "purchasedmods", "modifiedmorality", "sensorrange"),
    # Where something was bought and at what price. The ranks and the XP are read as totals.
    *("row", "col", "span", "cost", "noncareerranks", "mentordiscount", "speckey", "grants"),
    *("iscareerspec", "isstartingspec", "startingspeckey", "career/careerskills", "careerspecskills"),
    *("noncareerskills", "selectedoptions", "oboptions", "dutoptions", "morality/options"),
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


def source_line(entry: Element) -> str:
    books = [*entry.findall("source"), *entry.findall("sources/source")]
    named = (
        lines([text(each, "."), f"p. {page}" if (page := each.get("Page")) else ""], " ") for each in books
    )
    return f"Source: {books_named}" if (books_named := lines(named, "; ")) else ""


def dealt_with(element: Element) -> None:
    """Marks all within an element as read, such as a talent that was not bought."""
    for each in element.iter():
        each.set(_SEEN, "")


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
