from contextlib import suppress
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.games import NARRATIVE
from rimward.rules.loot.goods import Goods, split
from rimward.rules.loot.reading import ItemNames, read_loot
from rimward.rules.loot.sharing import Goes, Portion, divided, recounted
from rimward.rules.nouns import so_many

NAMES = ItemNames(built_in(NARRATIVE))


def read(words):
    return "; ".join(f"{each.goods}{'?' * (not each.is_known)}" for each in read_loot(words, NAMES))


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("1,200 credits, 2 stimpacks, a hold-out blaster", "1,200 credits; 2 × Stimpack; Holdout blaster"),
        ("Two hundred and fifty credits and three vibroknives.", "250 credits; 3 × Vibroknife"),
        ("twenty-five creds; a thousand credits; 1.5k cr", "25 credits; 1,000 credits; 1,500 credits"),
        ("1 200 credits, 500cr, 40, Credits: 7", "1,200 credits; 500 credits; 40 credits; 7 credits"),
        ("half a dozen stim packs, two dozen ration packs", "6 × Stimpack; 24 × Ration pack"),
        ("- stimpack x3\n- 2x Frag Grenades\n- medkit (2)", "3 × Stimpack; 2 × Frag grenade; 2 × Medpac"),
        ("a pair of binders, a suit of padded armor, and a comlink", "Binders; Padded armour; Comlink"),
        ("a couple of datapads & macrobinoculars", "2 × Datapad; Macrobinoculars"),
        ("a mortar and pestle, 3 crates of spice", "Mortar and pestle?; 3 × Crate of spice?"),
        (
            "an emergency repair patch plus 2 repair patches",
            "Emergency repair patch; 2 × Emergency repair patch",
        ),
        ("a vibroknfie, a 2-1B droid, a tent, one key", "Vibroknife; 2-1B droid?; Tent?; Key?"),
        ("a datapad (locked, and bugged), <b>x</b>", "Datapad; <b>x</b>?"),
        ("a credit chip, 2 stimpacks,500 credits", "Credit chip?; 2 × Stimpack; 500 credits"),
        (" , ; ", ""),
    ],
)
def test_loot_is_read_as_people_write_it(words, found):
    assert read(words) == found


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("-50 credits", "less than nothing"),
        ("some credits", "how many"),
        ("0 stimpacks", "from 1 to"),
        ("9999999999 credits", "from 1 to"),
        ("a " + "x" * 81, "at most 80"),
        ("a,b," * 600, "at most 2,000"),
        ("rope," * 51, "At most 50"),
    ],
)
def test_what_cannot_be_loot_is_refused_with_the_reason(words, why):
    with pytest.raises(Refusal, match=why):
        read(words)


def test_any_words_are_read_or_refused():
    random = Random(1)
    bits = [
        "a",
        "and",
        "2",
        "1,200",
        "x3",
        "(",
        ")",
        "(2)",
        "credits",
        "each",
        ",",
        ".",
        "dozen",
        "s",
        "½",
        "of",
    ]
    for _ in range(2000):
        with suppress(Refusal):
            finds = read_loot(random.choice([" ", " ", ""]).join(random.choices(bits, k=5)), NAMES)
            assert all(each.goods.count > 0 and each.goods.name for each in finds)


def test_no_credit_is_lost_in_a_split():
    random = Random(2)
    for _ in range(300):
        amount, heads = random.randint(1, 5000), random.randint(1, 9)
        shares = [each.goods.count for each in split(Goods(amount), "abcdefghi"[:heads])]
        assert sum(shares) == amount and max(shares) - min(shares) <= 1


def test_portions_always_add_up_to_their_lot():
    random, portions = Random(3), [Portion(0, Goods(9), "a"), Portion(1, Goods(4), "b")]
    for _ in range(300):
        at = random.randrange(len(portions))
        with suppress(Refusal):
            if portions[at].goods.count > 1 and random.random() < 0.4:
                portions = divided(portions, at, Goes.NOWHERE)
            else:
                portions = recounted(portions, at, random.randint(0, 10), Goes.NOWHERE)
        assert [sum(e.goods.count for e in portions if e.lot == lot) for lot in (0, 1)] == [9, 4]
        assert all(each.goods.count > 0 for each in portions)


def test_things_are_counted_in_plain_english():
    counted = [
        (1, "Ion blaster"),
        (1, "Binders"),
        (3, "Crate of spice"),
        (2, "Mercenary"),
        (20, "Vibroknife"),
    ]
    assert [so_many(*each) for each in counted] == [
        "an Ion blaster",
        "Binders",
        "three Crates of spice",
        "two Mercenaries",
        "20 Vibroknives",
    ]
