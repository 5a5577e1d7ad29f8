"""Read a user's own prose: a document in each file, and a paragraph on each line."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from unmorph.core.errors import InputError
from unmorph.core.formats.text import read_lines
from unmorph.core.passages import Passage
from unmorph.core.prediction import typed_words, without_marks
from unmorph.core.words import check_word

_DEV_SHARE = 10
_MOST_DEV_WORDS = 150_000


def read_several(paths: Sequence[Path]) -> dict[str, list[Passage]]:
    """Hold out the end of each file: a tenth of its words, or less of a long text.

    The end, and not scattered lines, since the model reads a document in order.
    """
    documents = {path: list(_paragraphs(path)) for path in dict.fromkeys(paths)}
    sizes = {path: sum(map(len, paragraphs)) for path, paragraphs in documents.items()}
    share = min(1 / _DEV_SHARE, _MOST_DEV_WORDS / max(1, sum(sizes.values())))
    splits: dict[str, list[Passage]] = {"train": [], "dev": []}
    for number, (path, paragraphs) in enumerate(documents.items(), 1):
        if not paragraphs:
            raise InputError(f"{path} has no words. Give a file of prose.")
        to_train = sizes[path] - int(share * sizes[path])
        for words in paragraphs:
            for split, part in (("train", words[:to_train]), ("dev", words[to_train:])):
                if part:
                    splits[split].append(Passage("own", str(number), "", " ".join(part)))
            to_train = max(0, to_train - len(words))
    return splits


def _paragraphs(path: Path) -> Iterator[list[str]]:
    for number, line in enumerate(read_lines(path), 1):
        if words := [without_marks(word) for word in typed_words(line)]:
            try:
                check_word(max(words, key=len))
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
            yield words
