"""The window's colours, symbols and dice, written out for the phones' page.

After changing any of them, run `python -m tests.browser.window_art`.
"""

import json
from dataclasses import asdict
from pathlib import Path

from PySide6.QtGui import QColor

from rimward.rules.rolling.dice import Die, Symbol
from rimward.ui.kit.theme import glyphs
from rimward.ui.kit.theme.tokens import DARK, LIGHT, tokens
from rimward.ui.kit.tray import faces
from rimward.ui.kit.tray.solids import solid

FOLDER = Path(__file__).parents[2] / "resources" / "phone"
_NOTE = "/* Written from the window's own by `python -m tests.browser.window_art`. */\n"


def _short(*numbers):
    return [round(each, 3) + 0.0 for each in numbers]


def _svg(path):
    steps = (path.elementAt(at) for at in range(path.elementCount()))
    return "".join(
        ("M" if step.isMoveTo() else "L" if step.isLineTo() else "C" if step.isCurveTo() else " ")
        + "{:g} {:g}".format(*_short(step.x, step.y))
        for step in steps
    )


def _symbol(symbol):
    colour = glyphs.symbol_colour(symbol).name()
    ink = next(name for name, each in asdict(tokens()).items() if each == colour and name != "accent")
    return {"label": symbol.label, "ink": ink.removesuffix("_text"), "path": _svg(glyphs.symbol_path(symbol))}


def _die(die):
    colour = glyphs.die_colour(die)
    themes = {"dark": DARK, "light": LIGHT}
    return {
        "label": die.label,
        "mark": die.value.upper() if die.is_narrative else "00" if die is Die.TENS else str(len(die.faces)),
        "colour": colour.name(),
        "ink": glyphs.die_ink(die).name(),
        "rimmed": [
            name
            for name, each in themes.items()
            if abs(colour.lightnessF() - QColor(each.card).lightnessF()) < 0.2
        ],
        "outline": _svg(glyphs.die_outline(die)) + "Z",
        "faces": [faces._digits(die, each) if isinstance(each, int) else each for each in die.faces],
    }


def _solid(sides):
    facets = solid(sides).facets
    size, centres = faces._PAIR.get(sides, (0, ()))
    return {
        "corners": [_short(each.real, each.imag) for each in facets[0].corners],
        "plate": _svg(faces.plate(sides)),
        "lone": [[faces._LONE[sides], 0, 0]] if centres else [],
        "pair": [_short(size, each.real, each.imag) for each in centres],
        "number": faces._NUMBER[sides],
        "facets": [[_short(*way) for way in (e.right, e.down, e.normal, e.centre)] for e in facets],
    }


def art():
    tables = {
        "SYMBOLS": {each.value: _symbol(each) for each in Symbol},
        "DICE": {each.value: _die(each) for each in Die},
        "SOLIDS": {str(sides): _solid(sides) for sides in sorted({len(each.faces) for each in Die})},
    }
    text = _NOTE
    for name, table in tables.items():
        lines = (f'  "{key}": {json.dumps(each, separators=(",", ":"))},\n' for key, each in table.items())
        text += f"export const {name} = {{\n{''.join(lines)}}};\n"
    return text


def theme():
    def block(chosen, indent):
        lines = [f"  --{name.replace('_', '-')}: {each};" for name, each in asdict(chosen).items()]
        return "".join(f"{indent}{each}\n" for each in (":root {", *lines, "}"))

    return f"{_NOTE}{block(DARK, '')}\n@media (prefers-color-scheme: light) {{\n{block(LIGHT, '  ')}}}\n"


WRITTEN = {"art.js": art, "theme.css": theme}

if __name__ == "__main__":
    for file, write in WRITTEN.items():
        (FOLDER / file).write_text(write(), encoding="utf-8", newline="\n")
