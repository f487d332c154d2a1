"""Where goods can go, as the options of a list."""

from rimward.queries.characters import cast
from rimward.queries.loot import came_words, holder, holds_in_use, those_who_came
from rimward.queries.vehicles import vehicles
from rimward.rules.characters.character import Kind
from rimward.rules.loot.sharing import Goes
from rimward.rules.loot.stash import PARTY_STASH
from rimward.ui.kit.widgets.picker import Option
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.context import Context


def holder_options(context: Context) -> list[Option[str]]:
    """The party, its stash and its holds, and then with a word on what they are the NPCs and other holds."""
    campaign = context.campaign
    people, used = sorted(cast(campaign), key=lambda each: not each.in_scene), holds_in_use(campaign)
    holds = {each.id: f"The hold of {each.name}" for each in vehicles(campaign)}
    return [
        *(Option(each.name, each.id) for each in people if each.kind is Kind.PC),
        Option(holder(campaign, PARTY_STASH).title, PARTY_STASH),
        *(Option(holds[each], each) for each in used),
        *(Option(each.name, each.id, [quiet("NPC", 12)]) for each in people if each.kind is not Kind.PC),
        *(Option(name, key, [quiet("empty", 12)]) for key, name in holds.items() if key not in used),
    ]


def taker_options(context: Context, giver: str | None, *, may_stay: bool = True) -> list[Option[str | Goes]]:
    options: list[Option[str | Goes]] = []
    if len(those_who_came(context.campaign)) > 1:
        options.append(Option(f"Split among {came_words(context.campaign)}", Goes.SPLIT))
    options += [Option(e.label, e.value, e.detail) for e in holder_options(context) if e.value != giver]
    ends: list[Option[str | Goes]] = [Option(staying(giver), Goes.NOWHERE)] if may_stay else []
    if giver:
        ends.append(Option("Take it away", Goes.AWAY, [quiet("spent, lost or stolen", 12)]))
    # Ahead of the NPCs and other holds, which may be hundreds.
    at = next((at for at, each in enumerate(options) if each.detail), len(options))
    return [*options[:at], *ends, *options[at:]]


def staying(giver: str | None) -> str:
    return "Leave it" if giver else "Leave it out"
