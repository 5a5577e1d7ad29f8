"""Write tagged lines: as JSON records, word/tag text, a table of words, or CoNLL-U."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from unmorph.adapters.tables.output import json_line, printable, row_encoder
from unmorph.core.tagging import Flag, TaggedText

_UNIVERSAL_TAGS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"}
    | {"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"}
)
_LINE_FORMATS = ("jsonl", "text", "conllu")


def columns(form: str, checked: bool) -> tuple[str, ...]:
    """Return a table's header. The other formats have none."""
    if form in _LINE_FORMATS:
        return ()
    return ("line", "start", "end", "word", "tag") + ("flag",) * checked


def encode(form: str, line: int, result: TaggedText, flags: Sequence[Flag] | None) -> list[Any]:
    """Return what `open_output` writes for one line. `flags` is None if it was not checked."""
    if form == "jsonl":
        record: dict[str, Any] = {"words": result.words, "tags": result.tags, "spans": result.spans}
        if flags is not None:
            record["flags"] = [attrs.asdict(flag) for flag in flags]
        return [json_line(record)]
    reasons = {flag.span: flag.reason for flag in flags or ()}
    marks = [reasons.get(span, "") for span in result.spans]
    if form == "conllu":
        return list(_conllu(line, result, marks))
    words = zip(result.spans, result.words, result.tags, marks, strict=True)
    if form == "text":
        tokens = [f"{word}/{tag}" + (mark and f"({mark})") for _, word, tag, mark in words]
        return [printable(" ".join(tokens)) + "\n"]
    names = columns(form, flags is not None)
    row = row_encoder(form, names)
    return [row((line, *span, *rest)[: len(names)]) for span, *rest in words]


def _conllu(line: int, result: TaggedText, marks: Sequence[str]) -> Iterator[str]:
    """CoNLL-U has no empty sentence, so a blank line gives none; sent_id is the line's number."""
    if not result.words:
        return
    starts = {start for start, _ in result.spans}
    joined = [stop in starts for _, stop in result.spans]
    words = [printable(word) for word in result.words]
    text = "".join(word + " " * (not tight) for word, tight in zip(words, joined, strict=True))
    yield f"# sent_id = {line}\n# text = {text.rstrip()}\n"
    rows = zip(words, result.tags, result.spans, joined, marks, strict=True)
    for number, (word, tag, (start, stop), tight, mark) in enumerate(rows, 1):
        upos, xpos = (tag, "_") if tag in _UNIVERSAL_TAGS else ("_", tag)
        notes = [mark and f"Flag={mark}", "SpaceAfter=No" * tight, f"TokenRange={start}:{stop}"]
        yield f"{number}\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t{'|'.join(filter(None, notes))}\n"
    yield "\n"
