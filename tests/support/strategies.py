"""Hypothesis strategies that several test modules share."""

from hypothesis import strategies as st

plain_words = st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=14)
typed_words = st.one_of(
    plain_words,
    st.text("abeinsgudINSÉé\u0301İßﬁ'’- +.1\u00ad", max_size=14),
    st.text(max_size=10),
)
morphemes = st.one_of(st.text("apsi+\\ ", min_size=1, max_size=4), st.text(min_size=1, max_size=6))


@st.composite
def analyses(draw, morpheme=morphemes):
    """Morphemes and labels: one or two stems, each with its affixes."""
    labels = []
    for _ in range(draw(st.integers(1, 2))):
        labels += ["prefix"] * draw(st.integers(0, 2)) + ["root"]
        labels += draw(st.lists(st.sampled_from(["suffix", "inflection"]), max_size=3))
    return tuple(draw(morpheme) for _ in labels), tuple(labels)


#: Whatever JSON can hold.
plain_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
