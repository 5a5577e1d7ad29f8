import contextlib
import json

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unmorph import UnmorphError
from unmorph.adapters.governor import BackendChoice, Governor

KEYS = [*attrs.fields_dict(BackendChoice), "depth", "overrides", "fallback", "shadow", "log"]
TABLES = ["[options]", "[[fallback]]", "[fallback]", "[shadow]", "[[shadow]]", "[shadow.options]"]
values = st.one_of(
    st.sampled_from(
        ['"toy"', '"en"', '"full"', '"~no-such-user/x"', '"."', "[]", "{}", "[{}]", "nan"]
    ),
    st.sampled_from(["true", "2027-01-01", "0.5", "-1", "9" * 400, '""', '"\\u0000"']),
    st.text(max_size=4).map(json.dumps),
)
lines = st.one_of(
    st.builds("{} = {}".format, st.sampled_from(KEYS), values), st.sampled_from(TABLES)
)


def test_any_config_is_used_or_refused(toys, save):
    @settings(max_examples=300)
    @given(st.lists(lines, max_size=4).map("\n".join) | st.binary(max_size=12))
    def load(text):
        # The command line turns both of these into messages.
        with contextlib.suppress(UnmorphError, OSError):
            assert Governor.from_config(save("fuzz.toml", text)).analyse("cats").result.morphemes

    load()


@pytest.mark.parametrize(
    "text",
    [
        "options = " + "[" * 5000,
        "min_confidence = " + "9" * 400,
        "min_confidence = " + "9" * 5000,
        'model = "~no-such-user/odd.toml"',
        'overrides = "\\u0000"',
    ],
    ids=range(5),
)
def test_a_config_that_python_chokes_on_gets_a_message(text, cli, save):
    code, _, error = cli("split", "cats", "--config", save("odd.toml", text))
    assert code == 2 and "odd.toml" in error


def test_a_config_saved_as_utf_16_is_read(toys, save):
    path = save("wide.toml", 'backend = "toy"\r\n'.encode("utf-16"))
    assert Governor.from_config(path).analyse("cats").backend == "toy"
