"""Short ways to write the parts of a phone's cards."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from rimward.rules.checks.outcome import Outcome, Tone
from rimward.rules.players.phone import Bit, Bits, Buttons, Ink, PhoneButton, PhoneRow
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.markup import DiceMark, is_mark, with_marks
from rimward.rules.rolling.pool import Pool

Said: TypeAlias = str | Bit | Iterable[Bit]
_INK: dict[Tone, Ink] = {Tone.GOOD: "good", Tone.BAD: "bad", Tone.WON: "accent", Tone.PLAIN: ""}


def bits(*said: Said) -> Bits:
    """Words and dice in a line, with a space between each that is not empty and the next."""
    groups = (
        (Bit(e),) * bool(e) if isinstance(e, str) else (e,) if isinstance(e, Bit) else tuple(e) for e in said
    )
    found: list[Bit] = []
    for group in groups:
        if any(each.text or each.die or each.symbol for each in group):
            found += [Bit(" "), *group] if found else group
    return tuple(found)


def dim(text: str) -> Bit:
    return Bit(text, "quiet")


def bold(text: str, ink: Ink = "") -> Bit:
    return Bit(text, ink, bold=True)


def toned(result: Outcome) -> Bit:
    return bold(result.headline, _INK[result.tone])


def drawn(text: str, ink: Ink = "") -> Bits:
    """A text with its dice markup drawn."""
    return tuple(mark_bit(each) if is_mark(each) else Bit(each, ink) for each in with_marks(text))


def mark_bit(mark: DiceMark) -> Bit:
    return Bit(die=mark) if isinstance(mark, Die) else Bit(symbol=mark)


def symbol_bits(letters: str) -> Bits:
    return tuple(Bit(symbol=Symbol(each)) for each in letters)


def pool_bits(pool: Pool) -> Bits:
    """Narrative dice and fixed symbols are drawn, and a d20 and its bonus are written out."""
    numbered = replace(pool, dice=tuple(each for each in pool.dice if not each.is_narrative))
    written = [bold(str(numbered).replace("-", "−"))] if pool.has_numbers else []
    return (
        *(Bit(die=each) for each in pool.dice if each.is_narrative),
        *written,
        *symbol_bits(pool.fixed),
    )


def list_row(
    *said: Said, under: Said = "", right: Said = "", press: str = "", chosen: bool | None = None
) -> PhoneRow:
    return PhoneRow("row", bits(*said), bits(under), bits(right), press=press, chosen=chosen)


def button(said: Said, press: str, *, primary: bool = False, chosen: bool | None = None) -> PhoneButton:
    return PhoneButton(bits(said), press, primary, chosen)


def wide(*buttons: PhoneButton) -> Buttons:
    return Buttons("wide", buttons)


def side_by_side(buttons: Iterable[PhoneButton]) -> Buttons:
    return Buttons("buttons", tuple(buttons))
