"""Who can hold goods, what they hold, and loot that is written in words."""

from enum import Enum, auto

from sqlmodel import select

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.queries.characters import find_character, party
from rimward.queries.encounters import aliases, hidden_ids
from rimward.queries.game_sessions import present, running_session
from rimward.queries.library import catalogue
from rimward.queries.vehicles import crewed_by, find_vehicle, vehicles
from rimward.rules.characters.character import Character
from rimward.rules.loot.goods import Goods, loose_items
from rimward.rules.loot.reading import Find, ItemNames, read_loot
from rimward.rules.loot.sharing import Goes, Portion, usual_portions
from rimward.rules.loot.spoils import carried_by
from rimward.rules.loot.stash import PARTY_STASH, Stash
from rimward.rules.nouns import in_words
from rimward.rules.players.aliases import renamed
from rimward.rules.text import counted
from rimward.rules.vehicles.crew import crew
from rimward.storage.campaign import Campaign
from rimward.storage.notice import LIBRARY_TOPICS, Topic
from rimward.storage.tables.stashes import StashRow


class HolderKind(Enum):
    CHARACTER = auto()
    STASH = auto()
    HOLD = auto()
    SPOILS = auto()


@frozen
class Holder:
    """Whoever or whatever has goods. `name` is as it stands within a sentence.

    `known_as` is what the players call it, and empty for one whom they have not seen.
    """

    id: str
    kind: HolderKind
    name: str
    known_as: str
    has: Character | Stash
    is_the_partys: bool = False

    @property
    def title(self) -> str:
        if isinstance(self.has, Stash) and self.has.fallen:
            return f"The fallen of {self.has.fallen.fight}"
        return self.name if self.kind is HolderKind.CHARACTER else self.name[0].upper() + self.name[1:]


def stashes(campaign: Campaign) -> dict[str, Stash]:
    def read() -> dict[str, Stash]:
        with campaign.reading() as session:
            return {row.id: row.stash for row in session.exec(select(StashRow))}

    return campaign.keep(stashes, (Topic.STASHES,), read)


def find_holder(campaign: Campaign, holder_id: str) -> Holder | None:
    """A hold is the party's if one of them is among the ship's crew."""
    stash = stashes(campaign).get(holder_id, Stash())
    if holder_id == PARTY_STASH:
        return Holder(holder_id, HolderKind.STASH, "the party's stash", "the party's stash", stash, True)
    if stash.fallen:
        return Holder(holder_id, HolderKind.SPOILS, "the fallen", "the fallen", stash)
    if sheet := find_character(campaign, holder_id):
        known_as = "" if sheet.id in hidden_ids(campaign) else sheet.alias or sheet.name
        return Holder(holder_id, HolderKind.CHARACTER, sheet.name, known_as, sheet, sheet.is_pc)
    if ship := find_vehicle(campaign, holder_id):
        name, aboard = f"the hold of {ship.name}", set(crew(ship))
        is_ours = any(each.id in aboard for each in party(campaign))
        is_unseen = not is_ours and aboard & hidden_ids(campaign)
        known_as = "" if is_unseen else renamed(name, aliases(campaign))
        return Holder(holder_id, HolderKind.HOLD, name, known_as, stash, is_ours)
    return None


def holder(campaign: Campaign, holder_id: str) -> Holder:
    if found := find_holder(campaign, holder_id):
        return found
    raise Refusal("Whoever was to give or take that is no longer in the campaign.")


def holds_in_use(campaign: Campaign) -> list[str]:
    """The ids of the vehicles that the party crews, and of any other with something in its hold."""
    used = {each.id for each in crewed_by(campaign, [each.id for each in party(campaign)])}
    used |= {key for key, each in stashes(campaign).items() if each.items or each.credits}
    return [each.id for each in vehicles(campaign) if each.id in used]


def spoils(campaign: Campaign) -> list[str]:
    """The ids of the spoils of which something is left to take, the latest first."""
    fights = ((each.fallen.order, key) for key, each in stashes(campaign).items() if each.fallen)
    return [key for _, key in sorted(fights, reverse=True) if goods_of(campaign, key)]


def latest_spoils(campaign: Campaign) -> str | None:
    """The id of the spoils of the fight that ended last, while something is left of them."""
    fresh = (key for key, each in stashes(campaign).items() if each.fallen and each.fallen.is_latest)
    return next((key for key in fresh if goods_of(campaign, key)), None)


def goods_of(campaign: Campaign, holder_id: str) -> list[Goods]:
    """All that can be taken from a holder. A fight's spoils include what the fallen have on their sheets."""
    has = holder(campaign, holder_id).has
    owners = [(holder_id, has.credits, loose_items(has.items))]
    for who in has.fallen.in_person if isinstance(has, Stash) and has.fallen else ():
        if (sheet := find_character(campaign, who)) and not sheet.stock:
            owners.append((who, sheet.credits, carried_by(sheet, catalogue(campaign))))
    credits = [Goods(amount, giver=who) for who, amount, _ in owners if amount > 0]
    return credits + [Goods(each.count, each, who) for who, _, items in owners for each in items]


def goods_words(goods: list[Goods]) -> str:
    """`200 credits · 5 items`, or nothing."""
    credits, items = (sum(e.count for e in goods if bool(e.item) is is_item) for is_item in (False, True))
    return " · ".join([str(Goods(credits))] * bool(credits) + [counted(items, "item")] * bool(items))


def those_who_came(campaign: Campaign) -> list[str]:
    """The ids of those who share: all the party outside a session. The poorest is first, for what is over."""
    running = running_session(campaign)
    came = present(campaign, running.attending) if running else party(campaign)
    return [each.id for each in sorted(came, key=lambda each: each.credits)]


def came_words(campaign: Campaign) -> str:
    """`the four who came`, or outside a session `the four in the party`."""
    where = "who came" if running_session(campaign) else "in the party"
    return f"the {in_words(len(those_who_came(campaign)))} {where}"


def share_words(count: int, heads: int) -> str:
    """`300 each`, or `333 or 334 each`."""
    each, over = divmod(count, max(heads, 1))
    return f"{each:,} or {each + 1:,} each" if over else f"{each:,} each"


def found_in(campaign: Campaign, words: str) -> list[Find]:
    """What the words list, with its items from the catalogue."""
    library = catalogue(campaign)
    return read_loot(
        words, campaign.keep((ItemNames, id(library)), LIBRARY_TOPICS, lambda: ItemNames(library))
    )


def loot_summary(campaign: Campaign, words: str) -> str:
    """What handing the words out would come to, such as `300 each for the four who came`.

    For words that cannot be read, it says why not.
    """
    came = those_who_came(campaign)
    try:
        portions = usual_portions(found_in(campaign, words), came)
    except Refusal as refusal:
        return str(refusal)
    if not portions:
        return "Nothing to hand out"
    if credits := sum(each.goods.count for each in portions if not each.goods.item):
        if len(came) > 1:
            return f"{share_words(credits, len(came))} for {came_words(campaign)}"
        return f"{Goods(credits)} for {_taker_words(campaign, portions[0])}"
    counts = dict.fromkeys((_taker_words(campaign, each) for each in portions), 0)
    for each in portions:
        counts[_taker_words(campaign, each)] += each.goods.count
    return ", ".join(f"{counted(count, 'item')} for {who}" for who, count in counts.items())


def _taker_words(campaign: Campaign, portion: Portion) -> str:
    return came_words(campaign) if isinstance(portion.to, Goes) else holder(campaign, portion.to).name
