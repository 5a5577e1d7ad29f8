"""A user's dictionary for a tagger: words, each with any tags that it may have."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

Dictionary: TypeAlias = Mapping[str, Sequence[str]]

# A comma between digits belongs to a number.
_FIELD = re.compile(r'(?:[^\s,;|"]|(?<=\d),(?=\d{3}))+')
_WHOLE_ENTRY = re.compile(r'\s*(?:"(?P<quoted> *[^"\s][^"]*)"|(?P<bare>[^\s"][^\t]*)\t)')


def parse_dictionary(lines: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Read lines of a word and then its tags, if any, parted by spaces, tabs, commas or bars.

    An entry before a tab, or in quotation marks, is taken whole, with any space in it. A count
    among the tags, as other segmenters' dictionaries have, is passed over.
    """
    entries: dict[str, tuple[str, ...]] = {}
    for line in lines:
        if whole := _WHOLE_ENTRY.match(line):
            fields = [
                (whole["quoted"] or whole["bare"]).strip(),
                *_FIELD.findall(line, whole.end()),
            ]
        else:
            fields = _FIELD.findall(line)
        if fields and not line.startswith("#"):
            word, *rest = fields
            entries[word] = (*entries.get(word, ()), *(tag for tag in rest if not tag.isdecimal()))
    return entries
