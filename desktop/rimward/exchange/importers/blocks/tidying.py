"""Undoing what a PDF, a web page or a word processor does to a text."""

import re
import unicodedata
from collections.abc import Iterable

# Stands for a symbol of a publisher's dice font. Each font numbers them its own way, so none can be read.
LOST_SYMBOL = "□"
BULLET = "• "
_PLAIN = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑−\x02\ufffe", "-")
    | dict.fromkeys("│｜¦", "|")
    | dict.fromkeys("\u200b\u200c\u2060\ufeff\0", "")
)
_PRIVATE = re.compile("[\ue000-\uf8ff\ufffd\ud800-\udfff\U000f0000-\U0010ffff]")
_BULLET = re.compile(r"^(?:[•·▪●◦‣■] ?|[*–-] (?=.*[^\W\d])|[\uf0b7\uf0a7] )")
_MARKDOWN = re.compile(r"^(?:#{1,6}|>) |\*\*|__|`")
_ORNAMENT = re.compile(rf"[-=_*~|:+ ]{{3,}}|[{LOST_SYMBOL} ]+")
# The difficulty's name says what its dice were.
_DIFFICULTY = re.compile(rf"(?i)\b(easy|average|hard|daunting|formidable) ?\([{LOST_SYMBOL} ]+\)")
# PDFs put a space after a ligature: `rifl e`, `fi re`.
_AFTER_LIGATURE = re.compile(r"(?<=f[il])(?<!-fi) (?=[a-z])")
_BROKEN_WORD = re.compile(r"(?<=[a-z]{2})- (?!and\b|or\b|to\b)(?=[a-z])")
_KEEPS_HYPHEN = re.compile(
    r"(?i)\b(auto|slow|hold|built|self|non|anti|semi|half|long|short|two|one|force|well|high|low|hand)-$"
)
_ENDS_A_WORD = re.compile(r"(?i)(matic|nomous|ly|ing|er|est|ed|s|ful|held|dote|mated)\b")
_SMALL_WORDS = {"of", "the", "and", "in", "on", "with", "a", "to", "for"}
_INITIALS = re.compile(r".*\d.*|[^AEIOUY]{2,}|[IVX]{2,4}|TIE|ISB|CSA|AT-[A-Z]{2}|ARC|COMPNOR")
_ABBREVIATIONS = {"DR", "MR", "MRS", "MS", "LT", "SGT", "CPT", "CMDR", "ST", "JR", "SR"}


def tidy_lines(text: str) -> list[str]:
    """The text's lines with plain letters, quotes and spaces. A rule or an ornament is an empty line."""
    text = re.sub("\xad(?=[ \t]*\r?\n)", "-", text).replace("\xad", "")
    return [_tidy(line) for line in unicodedata.normalize("NFC", text).translate(_PLAIN).splitlines()]


def _tidy(line: str) -> str:
    line = _BULLET.sub(BULLET, _MARKDOWN.sub("", " ".join(line.split())))
    line = _DIFFICULTY.sub(r"\1", _PRIVATE.sub(LOST_SYMBOL, line))
    line = _BROKEN_WORD.sub("", _AFTER_LIGATURE.sub("", line)).strip()
    return "" if _ORNAMENT.fullmatch(line) else line


def unwrapped(lines: Iterable[str]) -> str:
    """Joins hard-wrapped lines. `Under-` and `world` make one word; `Auto-` and `fire` keep the hyphen."""
    parts: list[str] = []
    for line in filter(None, lines):
        if parts and parts[-1].endswith("-") and parts[-1][-2:-1].isalnum():
            end = parts[-1][-20:]
            is_one_word = end[-2].isalpha() and (line[0].islower() or (end.isupper() and line[:2].isupper()))
            if is_one_word and (not _KEEPS_HYPHEN.search(end) or _ENDS_A_WORD.match(line)):
                parts[-1] = parts[-1][:-1]
        elif parts:
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def out_of_capitals(name: str) -> str:
    """`TIE PILOT OF THE 181ST` is `TIE Pilot of the 181st`. A name with small letters stays as it is."""
    if not name.isupper():
        return name

    def cased(found: re.Match[str]) -> str:
        word = found[0]
        if re.fullmatch(r"\d+(ST|ND|RD|TH)", word) or (found.start() and word.lower() in _SMALL_WORDS):
            return word.lower()
        if _INITIALS.fullmatch(word) and word.isascii() and word not in _ABBREVIATIONS:
            return word
        return "-".join(part.capitalize() for part in word.split("-"))

    return re.sub(r"\w[\w'-]*", cased, name)


def depth(text: str) -> int:
    """How many brackets the text leaves open."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")
