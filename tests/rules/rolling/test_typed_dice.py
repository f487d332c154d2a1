"""Whatever is typed as a pool, as symbols or as real dice is read or refused."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.json_values import from_json, to_json
from rimward.rules.rolling.pool import MAX_DICE, MAX_SYMBOLS, parse_pool, parse_symbols
from rimward.rules.rolling.roll import Roll, enter

ODD = ["0", "1", "2", "20", "100", "9" * 5000, "+", "-", "−", " ", ",", "\n", "\0", "²", "٣", "İ", "ſ", "🎲"]
POOLS = st.sampled_from(["yygpp", "w", "d20+3", "2d6", "d100", "ygd10"]).map(parse_pool)
fuzz = settings(max_examples=300)


def typed(*words):
    return st.lists(st.sampled_from(words) | st.sampled_from(ODD), max_size=6).map("".join) | st.text()


@fuzz
@given(typed(*"ygbrpkwYDsax", "d20", "d6", "d100", "vs"))
def test_a_pool_reads_back_or_is_refused(text):
    with suppress(Refusal):
        pool = parse_pool(text)
        assert len(pool.dice) <= MAX_DICE
        assert parse_pool(str(pool)) == pool


@fuzz
@given(typed(*"sfatxdlnSX"))
def test_symbols_read_back_or_are_refused(text):
    with suppress(Refusal):
        symbols = parse_symbols(text)
        assert len(symbols) <= MAX_SYMBOLS
        assert parse_symbols(symbols or "-") == symbols


@fuzz
@given(POOLS, typed(*"sfatxdln", "7", "14 "))
def test_real_dice_can_be_stored_or_are_refused(pool, text):
    with suppress(Refusal):
        roll = enter(pool, text)
        assert from_json(Roll, to_json(roll)).tally == roll.tally
