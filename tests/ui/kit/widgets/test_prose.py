from rimward.ui.kit.widgets.prose import line_runs
from rimward.ui.kit.widgets.runs import Words, typeset


def test_a_line_that_is_too_long_keeps_its_start_and_loses_its_end(qapp):
    line = (
        "Soak +1 · Melee defence 1 · Adds [Boost][Boost] against cold; removes [Setback] "
        + "in a storm " * 20
    )
    for width in range(200, 900, 37):
        page = typeset(tuple(line_runs(line, wraps=False)), width)
        words = [run.text for run, _ in page.placed if isinstance(run, Words)]
        assert words[0].startswith("Soak +1 · Melee")
        assert ["…" in each for each in words] == [*[False] * (len(words) - 1), True]
        assert page.size.width() <= width
