"""The licence notices of whatever a build holds, gathered from where each part was installed."""

import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions, version
from pathlib import Path

Notice = tuple[str, list[Path]]

_LICENCES = Path(__file__).parent / "licences"
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|.*(licen[cs]e|copying|notice))", re.IGNORECASE)
_COMMON = re.compile(r"/usr/share/common-licenses/([\w.-]*\w)")
# Their wheels hold no open-source licence.
_QT_WHEELS = ("pyside6", "shiboken6")


def notices(sources: Iterable[str]) -> str:
    """`sources` are the files that go into the build. A library without a notice stops it."""
    shipped = {Path(each) for each in sources}
    qt = _read([_LICENCES / name for name in ("qt.txt", "qt-lgpl-3.txt", "qt-gpl-3.txt")])
    sections = {
        "Qt and PySide6": qt.replace("{version}", version("PySide6-Essentials")),
        "Work of others within Qt": _read([_LICENCES / "qt-parts.txt"]),
    }
    if any(each.name.startswith("libicu") for each in shipped):
        sections["ICU"] = _read([_LICENCES / "icu.txt"])
    for title, files in [_python(), *sorted({**dict(_wheels(shipped)), **dict(_native(shipped))}.items())]:
        if not files:
            raise SystemExit(f"{title} is in the build, but no licence notice was found for it.")
        sections[title] = _read(files)
    # Debian's notices only name the commonest licences.
    for name in sorted(set(_COMMON.findall("\n".join(sections.values())))):
        if (text := Path("/usr/share/common-licenses", name)).is_file():
            sections[text.as_posix()] = _read([text])
    rule = "=" * 78
    body = (f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections.items())
    return "\n\n".join(["Rimward includes the following work of others.", *body])


def _read(files: list[Path]) -> str:
    return "\n\n".join(each.read_text(encoding="utf-8", errors="replace") for each in files)


def _python() -> Notice:
    folders = (sys.base_prefix, sysconfig.get_path("stdlib"))
    files = [each for folder in folders for each in Path(folder).glob("LICENSE*.txt")]
    return f"Python {sys.version.split()[0]}", files


def _wheels(shipped: set[Path]) -> Iterator[Notice]:
    for wheel in distributions():
        files = [Path(str(each.locate())) for each in wheel.files or ()]
        if not shipped.isdisjoint(files) and not wheel.name.lower().startswith(("rimward", *_QT_WHEELS)):
            yield f"{wheel.name} {wheel.version}", [f for f in files if _LICENCE_FILE.search(f.as_posix())]


def _native(shipped: set[Path]) -> Iterator[Notice]:
    """Libraries that came from conda or from a Debian-like system."""
    prefix = Path(sys.base_prefix)
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        # Python has its own section, and SQLite is in the public domain.
        if package["name"] in ("python", "libsqlite"):
            continue
        if any(prefix / each in shipped for each in package["files"]):
            files = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            texts = [f for f in files if f.is_file() and f.suffix.lower() not in (".docx", ".rtf")]
            yield f"{package['name']} {package['version']}", texts
    for library in shipped:
        if library.match("lib*.so*") and library.as_posix().startswith(("/lib/", "/usr/lib/")):
            found = subprocess.check_output(["dpkg-query", "--search", f"*/{library.name}"], text=True)
            name = found.partition(":")[0]
            yield name, list(Path("/usr/share/doc", name).glob("copyright"))
