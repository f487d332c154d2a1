"""Loot that is typed in words, with a row for each thing as it is read."""

from rimward.errors import Refusal
from rimward.queries.loot import found_in, those_who_came
from rimward.rules.loot.sharing import usual_portions
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.parts.loot.shares import Shares

_HINT = "Type what was found. Items come from the library, and anything else becomes plain gear."


class LootWords(LineEdit):
    """The field whose words fill `shares`. With a `taker`, all of it goes to that one at first."""

    def __init__(self, shares: Shares, words: str = "", taker: str | None = None) -> None:
        # Lines part things as commas do.
        super().__init__("; ".join(filter(str.strip, words.splitlines())))
        self._shares, self._taker, self._trouble = shares, taker, ""
        self.setAccessibleName("Loot")
        self.setPlaceholderText("1,200 credits, 2 stimpacks, a hold-out blaster")
        self.setCursorPosition(0)
        self.textEdited.connect(self.read)

    def read(self) -> None:
        campaign = self._shares.context.campaign
        try:
            finds, self._trouble = found_in(campaign, self.text()), ""
        except Refusal as refusal:
            finds, self._trouble = [], str(refusal)
        portions = usual_portions(finds, those_who_came(campaign), self._taker)
        self._shares.offer(portions, empty=self._trouble or _HINT)

    def check(self) -> None:
        """Refuses words that come to nothing."""
        if not self._shares.portions:
            raise Refusal(self._trouble or "Type what there is to hand out first.")
