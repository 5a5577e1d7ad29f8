"""Signs that the ranker reads before a word's letters. No normalised word holds a capital."""

#: The word's analysis follows another convention than the one to be learnt.
BACKGROUND_MARK = "B"
#: The word was written with a capital.
CAPITAL_MARK = "C"


def marks_of(word: str) -> str:
    """Return the marks of a word whose capital, if it has one, is to be read."""
    return CAPITAL_MARK if word[:1].isupper() else ""
