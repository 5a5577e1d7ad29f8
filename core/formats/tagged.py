"""Read tagged sentences from CoNLL-U, or from lines of word/tag tokens."""

import re
from collections.abc import Iterable, Iterator

import conllu

from unmorph.core.errors import InputError
from unmorph.core.formats.conllu import ROW_START, has_space_after, read_sentences
from unmorph.core.spacing import joined
from unmorph.core.tagging import TaggedText

# A bar joins the tagged parts of a compound, as in a/n|b/n. Elsewhere it is part of a word.
_COMPOUND_PART = re.compile(r"(.+?/[^/|]+)(?:\||$)|(.+)")


def parse_sentences(lines: Iterable[str], name: str) -> list[TaggedText]:
    """Read either format, as the first line of data shows. `name` is for messages."""
    lines = [line.strip() for line in lines]
    first = next((line for line in lines if line and not line.startswith("#")), "")
    read = _conllu if ROW_START.match(first) else _word_tag_lines
    sentences = [sentence for sentence in read(lines, name) if sentence.words]
    if not sentences:
        raise InputError(f"{name} has no tagged sentences")
    return sentences


def _word_tag_lines(lines: Iterable[str], name: str) -> Iterator[TaggedText]:
    for number, line in enumerate(lines, 1):
        if line.startswith("# "):
            continue
        words, tags = [], []
        for compound in line.split():
            for part in _COMPOUND_PART.finditer(compound):
                word, _, tag = (part[1] or part[2]).rpartition("/")
                if not word or not tag:
                    raise InputError(
                        f"{name}, line {number}: {compound[:40]!r} is not word/tag. "
                        "Give one sentence a line as word/tag tokens, or give CoNLL-U."
                    )
                words.append(word)
                tags.append(tag)
        yield joined(words, tags, [False] * len(words))


def _conllu(lines: Iterable[str], name: str) -> Iterator[TaggedText]:
    for line, sentence in read_sentences(lines, name):
        # The other rows are ranges and empty nodes.
        tokens = [token for token in sentence if isinstance(token["id"], int)]
        words = [token["form"] for token in tokens]
        tags = [token["xpos"] if token["upos"] == "_" else token["upos"] for token in tokens]
        if None in tags:
            word = words[tags.index(None)]
            raise InputError(
                f"{name}, the sentence at line {line}: {word!r} has no UPOS or XPOS tag"
            )
        spaces = None
        if all(map(has_space_after, sentence)):
            spaces = _spaces_in(sentence.metadata.get("text", ""), words)
        yield joined(words, tags, spaces or _marked_spaces(sentence, tokens))


def _spaces_in(text: str, words: list[str]) -> list[bool] | None:
    """Tell which words a space follows in a text, or return None if they do not spell it."""
    spaces, position = [], 0
    for word in words:
        if not text.startswith(word, position):
            return None
        position = end = position + len(word)
        while text[position : position + 1].isspace():
            position += 1
        spaces.append(position > end)
    return spaces


def _marked_spaces(sentence: conllu.TokenList, tokens: list[conllu.Token]) -> list[bool]:
    """Follow SpaceAfter. The words of a multiword token are joined if they spell it."""
    spaces = list(map(has_space_after, tokens))
    for row in sentence:
        match row["id"]:
            case (first, "-", last) if last <= len(tokens):
                is_spelt = "".join(each["form"] for each in tokens[first - 1 : last]) == row["form"]
                spaces[first - 1 : last] = [not is_spelt] * (last - first) + [has_space_after(row)]
    return spaces
