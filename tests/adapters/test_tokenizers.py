import json

import pytest

import unmorph
from unmorph.adapters.pre_tokenizer import MARK, mark_boundaries, morpheme_pre_tokenizer

tokenizers = pytest.importorskip("tokenizers")

PIECES = ["[UNK]", "un", "kind", "ly", "unk", "##indly", "teach", "##er", "##s", "geese", "!"]


@pytest.fixture
def tokenizer():
    vocabulary = {piece: i for i, piece in enumerate(PIECES)}
    made = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary, unk_token="[UNK]"))
    made.normalizer = tokenizers.normalizers.BertNormalizer()
    made.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    return made


def test_marks_leave_the_spelling_alone(toys):
    marked = mark_boundaries("Unhappily, geese re-took it", unmorph.load("toy"))
    assert marked.replace(MARK, "|") == "Un|happi|ly, geese re|-|took it"


def test_a_saved_tokenizer_still_cuts_at_the_boundaries(toys, tokenizer):
    tokenizer.pre_tokenizer = morpheme_pre_tokenizer(tokenizer.pre_tokenizer)
    loaded = tokenizers.Tokenizer.from_str(tokenizer.to_str())
    loaded = loaded.compile() if hasattr(loaded, "compile") else loaded
    ids = loaded.encode(mark_boundaries("Unkindly!", unmorph.load("toy"))).ids
    assert [PIECES[i] for i in ids] == ["un", "kind", "ly", "!"]


def test_cuts_are_scored_against_boundaries(toys, tokenizer, cli, save):
    words = save("words.txt", "unkindly\nTeachers\ngeese\nzebra\n")
    tokenizer.save("tokenizer.json")
    assert json.loads(cli("tokenizer", ".", "--input", words, "--json")[1]) == pytest.approx(
        {"words": 3, "skipped": 1, "precision": 2 / 3, "recall": 2 / 4, "f1": 4 / 7}
        | {"exact_match": 2 / 3, "tokens_per_word": 2}
    )


def test_a_file_that_is_no_tokenizer_is_refused(toys, cli, save):
    words = save("words.txt", "cats\n")
    assert "cannot be loaded as a tokenizer" in cli("tokenizer", words, "--input", words)[2]
    assert "add --hub" in cli("tokenizer", "gpt2", "--input", words)[2]
