"""Writes the notices of others' work within Qt, which its wheels lack: python qt_parts.py SOURCE_FOLDER...

The folders are the sources of qtbase, qtsvg and qtimageformats. Run it when the version of Qt changes.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

_MODULES = ("qtcore", "qtgui", "qtwidgets", "qtdbus", "qtopengl", "qtsvg", "qtimageformats")
# For other systems, or in a plugin that is left out.
_NOT_SHIPPED = ("android", "dejayvu", "libtiff")


def parts_in(source: Path) -> Iterator[tuple[str, str]]:
    """Each part's heading with its copyright, and its licence."""
    for record in sorted(source.glob("src/**/qt_attribution.json")):
        parts = json.loads(record.read_bytes(), strict=False)
        for part in parts if isinstance(parts, list) else [parts]:
            if part["QDocModule"] not in _MODULES or part["Id"].startswith(_NOT_SHIPPED):
                continue
            owners = part.get("Copyright") or _read(record.parent / part["CopyrightFile"])
            owners = owners if isinstance(owners, str) else "\n".join(owners)
            names = part.get("LicenseFiles") or filter(None, [part.get("LicenseFile")])
            files = [record.parent / each for each in names] or [source / f"LICENSES/{part['LicenseId']}.txt"]
            yield f"{part['Name']} ({part['LicenseId']})\n{owners}", "\n\n".join(map(_read, files))


def gathered(sources: Iterable[Path]) -> str:
    """Each licence once, after all the parts that have it."""
    headings: dict[str, list[str]] = {}
    for source in sources:
        for heading, licence in parts_in(source):
            headings.setdefault(licence, []).append(heading)
    return "\n\n".join("\n\n".join(["-" * 78, *parts, licence]) for licence, parts in headings.items()) + "\n"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip("\n")


if __name__ == "__main__":
    text = gathered(map(Path, sys.argv[1:]))
    (Path(__file__).parent / "licences/qt-parts.txt").write_text(text, encoding="utf-8", newline="\n")
