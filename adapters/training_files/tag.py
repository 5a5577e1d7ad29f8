"""Read a user's tagged sentences: CoNLL-U, or lines of word/tag tokens."""

from pathlib import Path

from unmorph.core.formats.tagged import parse_sentences
from unmorph.core.formats.text import read_lines, source_name
from unmorph.core.spacing import as_people_write
from unmorph.core.tagging import TaggedText

_DEV_EVERY = 10
# With fewer sentences a score says little, and the model needs every one of them.
_FEWEST_TO_SPLIT = 100


def read_splits(path: Path) -> dict[str, list[TaggedText]]:
    """Hold out every tenth distinct sentence, with its repeats."""
    sentences = as_people_write(parse_sentences(read_lines(path), source_name(path)))
    texts = list(dict.fromkeys(sentence.text for sentence in sentences))
    held_out = set(texts[_DEV_EVERY - 1 :: _DEV_EVERY] if len(texts) >= _FEWEST_TO_SPLIT else ())
    return {
        "train": [sentence for sentence in sentences if sentence.text not in held_out],
        "dev": [sentence for sentence in sentences if sentence.text in held_out],
    }
