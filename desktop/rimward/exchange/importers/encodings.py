"""From bytes to text. A file that is not Unicode is ambiguous, so the user hears of it and may choose."""

import codecs
import math
import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from rimward.errors import Refusal
from rimward.frozen import frozen

USUAL = "cp1252"
# Those that the window offers. The command line takes others too.
ENCODINGS = {
    USUAL: "Western (Windows-1252)",
    "mac_roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8_r": "Cyrillic (KOI8-R)",
    "mac_cyrillic": "Cyrillic (Mac)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_BREAKS = re.compile(rb'[,;\t\r\n"<>]')
_SAMPLE = 30


class Undecodable(Refusal):
    """The refusal of a text that another encoding may read."""


@frozen
class Decoded:
    """A file's text. `encoding` is empty for Unicode."""

    text: str
    encoding: str = ""


def encoding_named(name: str) -> str:
    """The usual spelling of an encoding's name, or a refusal: `Windows-1251` is `cp1251`."""
    try:
        "a".encode(name)
        return iana_name(codecs.lookup(name).name, strict=False)
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding {name!r}. Some are {', '.join(list(ENCODINGS)[:5])}.") from None


def title_of(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def decoded(data: bytes, encoding: str = USUAL) -> Decoded:
    """Reads the bytes as Unicode if they are that, and otherwise in the encoding."""
    order = [*_UNICODE, encoding]
    # Packed sheets and portraits look like noise, so no text is too untidy to be text.
    readings = from_bytes(data, cp_isolation=order, threshold=math.inf, preemptive_behaviour=False)
    # In their listed order: a short file can look tidier in Windows-1252 than in the UTF-8 that it is.
    texts = (each for each in readings if "\0" not in str(each))
    if best := min(texts, key=lambda each: order.index(each.encoding), default=None):
        return Decoded(str(best), "" if best.encoding.startswith("utf") else best.encoding)
    if b"\0" in data:
        raise Refusal(
            "It is not a text file, as it holds NUL bytes."
            " Rimward reads XML, JSON, CSV, text, .xlsx and .ods."
        )
    raise Undecodable(
        f"It is neither Unicode nor {title_of(encoding)}. Choose its encoding, or save it as UTF-8."
    )


def sample_of(data: bytes) -> bytes:
    """The first cell or value that depends on the encoding, to show how each would read it."""
    at = found.start() if (found := _BEYOND_ASCII.search(data)) else 0
    before, after = data[max(at - _SAMPLE // 2, 0) : at], data[at : at + _SAMPLE]
    return (_BREAKS.split(before)[-1] + _BREAKS.split(after)[0]).strip()
