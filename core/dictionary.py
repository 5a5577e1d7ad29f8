"""A user's dictionary for a tagger: words, each with any tags that it may have."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

Dictionary: TypeAlias = Mapping[str, Sequence[str]]

# A comma between digits belongs to a number.
_FIELD = re.compile(r'(?:[^\s,;|"]|(?<=\d),(?=\d{3}))+')


def parse_dictionary(lines: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Read lines of a word and then its tags, if any, parted by spaces, tabs, commas or bars.

    A count among the tags, as other segmenters' dictionaries have, is passed over.
    """
    entries: dict[str, tuple[str, ...]] = {}
    for line in lines:
        if not line.startswith("#") and (fields := _FIELD.findall(line)):
            word, *rest = fields
            entries[word] = (*entries.get(word, ()), *(tag for tag in rest if not tag.isdecimal()))
    return entries
