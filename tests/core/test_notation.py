import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import analyses

from unmorph.core.errors import InputError
from unmorph.core.notation import format_notation, parse_notation

UNHAPPILY = ("un", "happy", "ly"), ("prefix", "root", "suffix")


def test_formats_plain_and_labelled():
    assert format_notation(UNHAPPILY[0]) == "un+happy+ly"
    assert format_notation(*UNHAPPILY) == "un +p happy +s ly"
    assert (
        format_notation(("web", "site", "s"), ("root", "root", "inflection")) == "web + site +i s"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("un+happy+ly", (UNHAPPILY[0], None)),
        (" un + happy + ly ", (UNHAPPILY[0], None)),
        ("un +p happy +s ly", UNHAPPILY),
        ("boy+s", (("boy", "s"), None)),
        ("boy +s", (("boy", "s"), None)),
        ("ice cream+s", (("ice cream", "s"), None)),
        (r"c\+\+", (("c++",), None)),
        ("", ((), None)),
    ],
)
def test_parses(text, expected):
    assert parse_notation(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [("c++", "empty morpheme"), ("a\\", "backslash"), ("a +s b +p c", "both a prefix and")],
)
def test_names_what_is_wrong(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_notation(text)


def test_refuses_labels_that_it_cannot_write():
    with pytest.raises(InputError, match="cannot express"):
        format_notation(("bio", "logy"), ("prefix", "suffix"))


@given(analyses())
def test_round_trip(analysis):
    morphemes, labels = analysis
    assert parse_notation(format_notation(morphemes)) == (morphemes, None)
    parsed, parsed_labels = parse_notation(format_notation(morphemes, labels))
    assert (parsed, parsed_labels or ("root",) * len(parsed)) == analysis


@given(st.text("ap+s \\\n", max_size=12))
def test_any_text_is_parsed_stably_or_refused(text):
    try:
        parsed = parse_notation(text)
    except InputError:
        return
    assert parse_notation(format_notation(*parsed)) == parsed
