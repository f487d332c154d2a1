"""What Explorer and the Task Manager show of the programs."""

import re

from identity import NAME, VERSION
from PyInstaller.utils.win32 import versioninfo as info

_ENGLISH, _UNICODE = 0x0409, 0x04B0


def version_info() -> info.VSVersionInfo:
    numbers = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0)
    texts = {"ProductName": NAME, "FileDescription": NAME, "ProductVersion": VERSION, "FileVersion": VERSION}
    table = info.StringTable(f"{_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*t) for t in texts.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [_ENGLISH, _UNICODE])]),
        ],
    )
