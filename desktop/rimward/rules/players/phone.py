"""What a player's phone shows: cards of words, dice and buttons. The page draws them, and holds no rule.

A `press` is the key of something that the viewer may do. The phone sends it back, and can ask nothing else.
"""

from typing import Literal, TypeAlias

from rimward.frozen import frozen
from rimward.rules.rolling.dice import Die, Symbol

Ink: TypeAlias = Literal["", "quiet", "good", "bad", "accent"]


@frozen
class Bit:
    """Some words, one die or one symbol. Bits follow each other with no space but their own."""

    text: str = ""
    ink: Ink = ""
    bold: bool = False
    italic: bool = False
    die: Die | None = None
    symbol: Symbol | None = None


Bits: TypeAlias = tuple[Bit, ...]


@frozen
class Say:
    """A paragraph. A `pool` is dice drawn large, and a `passage` is set off as a quotation."""

    kind: Literal["title", "heading", "label", "text", "small", "pool", "passage"]
    words: Bits
    # At the end of the same line.
    right: Bits = ()
    indent: int = 0


@frozen
class PhoneForm:
    """What a button asks for before it is pressed. The answer goes with the press, as text.

    Real dice are written as the GM types them: the `symbols` on offer by their letters, `-` for a blank.
    """

    label: str
    takes: Literal["text", "number", "symbols"]
    symbols: str = ""


@frozen
class PhoneButton:
    """With `chosen` True or False it is a tick. Without a `press` it cannot be pressed now."""

    words: Bits
    press: str = ""
    primary: bool = False
    chosen: bool | None = None
    form: PhoneForm | None = None


@frozen
class Buttons:
    """Buttons side by side, which run on to further lines. A `wide` one has its line to itself."""

    kind: Literal["buttons", "wide"]
    buttons: tuple[PhoneButton, ...]


@frozen
class PhoneRow:
    """A line of a list, which is a button if it has a `press`. Without one, a tap shows its `more`.

    `bubbles` has a letter for each: `f` is filled, `o` open and `l` locked.
    """

    kind: Literal["row"]
    words: Bits
    under: Bits = ()
    right: Bits = ()
    bubbles: str = ""
    press: str = ""
    chosen: bool | None = None
    more: Bits = ()


@frozen
class Numbers:
    """Figures side by side, each above its name."""

    kind: Literal["figures"]
    figures: tuple[tuple[str, str], ...]


@frozen
class Gauge:
    """Wounds or the like against a threshold, with the presses that take one off and add one."""

    kind: Literal["gauge"]
    label: str
    value: int
    most: int
    less: str = ""
    more: str = ""


@frozen
class Throw:
    """Dice in a tray, each with the index of the face that is up. One `id` always lies the same way."""

    kind: Literal["throw"]
    id: str
    dice: tuple[tuple[Die, int], ...]


@frozen
class Shown:
    """A picture, which is fetched by its `id`."""

    kind: Literal["picture"]
    id: str
    caption: str = ""


@frozen
class Grid:
    """A table, the headings first."""

    kind: Literal["grid"]
    rows: tuple[tuple[Bits, ...], ...]


PhonePart: TypeAlias = Say | Buttons | PhoneRow | Numbers | Gauge | Throw | Shown | Grid


@frozen
class PhoneCard:
    """One card. It is `calling` while it waits for this player. A `finder` narrows its rows."""

    key: str
    title: str
    parts: tuple[PhonePart, ...]
    calling: bool = False
    finder: str = ""


@frozen
class PhoneView:
    """One tab of one player's phone. `tabs` has the key and the label of each.

    When `call` changes to something that is not empty, the first tab newly wants the player.
    """

    name: str
    vitals: str
    tabs: tuple[tuple[str, str], ...]
    tab: str
    cards: tuple[PhoneCard, ...]
    portrait: str = ""
    # The light and the dark points.
    destiny: tuple[int, int] | None = None
    call: str = ""


@frozen
class InTheAir:
    """Stands in for a view while dice roll: the phone keeps what it shows, and tumbles its own `throw`."""

    held: Literal[True]
    throw: Throw | None


@frozen
class Reply:
    """The answer to a press: anything to tell the player, and any tab to turn to."""

    message: str = ""
    tab: str = ""
