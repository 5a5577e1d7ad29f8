"""Small model-labelled samples of English, one kind of fault to a file."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "backends" / "lexical" / "cases"


def cases(name):
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


def split(decomposer, word):
    return "+".join(decomposer.decompose(word).morphemes)
