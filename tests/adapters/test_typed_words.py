import json

import pytest

TYPED = [
    ("UNHAPPILY", "un+happy+ly"),
    ("Teachers", "teach+er+s"),
    ("dog’s", "dog+'s"),
    ("cafe\u0301s", "café+s"),
    ("cafés", "café+s"),
    ("  kindness  ", "kind+ness"),
    ("well-meaning", "well+mean+ing"),
    ("re-entered", "re+enter+ed"),
    ("1990s", "1990+s"),
    ("null", "null"),
    ("nan", "nan"),
    ("e", "e"),
    ("C++", "c++"),
]


@pytest.mark.parametrize("name", ["words.txt", "words.csv"])
def test_words_as_people_type_them(name, cli, save):
    path = save(name, "\n".join(word for word, _ in TYPED))
    records = map(json.loads, cli("split", "--input", path, "--format", "jsonl")[1].splitlines())
    for (word, expected), record in zip(TYPED, records, strict=True):
        assert "+".join(record["morphemes"]) == expected
        assert record["word"] == word
        assert word[record["spans"][0][0] : record["spans"][-1][1]] == word.strip()
