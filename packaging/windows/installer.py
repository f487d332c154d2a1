"""Packs a folder build with NSIS: python -m windows.installer BUILD ICON OUT_FOLDER [makensis options]"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from identity import DOCUMENTS, NAME, VERSION


def removals(build: Path) -> Iterator[str]:
    """Each file by its name, and each folder after its contents and only if that left it empty."""
    for path in sorted(build.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(build).parts).replace("$", "$$")
        yield f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"'


def pack(build: Path, icon: Path, folder: Path, options: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    macros = {
        "RemoveFiles": removals(build),
        "EachDocument DO": (f'!insertmacro ${{DO}} {d.extension} "{d.title}"' for d in DOCUMENTS),
    }
    with TemporaryDirectory() as scratch:
        lists = Path(scratch, "lists.nsh")
        text = "".join("\n".join([f"!macro {name}", *body, "!macroend\n"]) for name, body in macros.items())
        lists.write_text(text, encoding="utf-8-sig")
        defines = {
            "VERSION": VERSION,
            "FILES": build / "*",
            "ICON": icon,
            "LISTS": lists,
            "OUT": folder / f"{NAME}-{VERSION}-windows-setup.exe",
        }
        script = Path(__file__).with_name("rimward.nsi")
        flags = [f"-D{name}={value}" for name, value in defines.items()]
        subprocess.run(["makensis", "-V2", "-WX", *flags, *options, script], check=True)


if __name__ == "__main__":
    build, icon, folder = (Path(each).resolve() for each in sys.argv[1:4])
    pack(build, icon, folder, sys.argv[4:])
