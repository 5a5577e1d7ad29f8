import pytest

from unmorph.adapters.training_files.tag import read_splits


def test_a_repeated_sentence_is_never_in_both_splits(tmp_path):
    (path := tmp_path / "own.txt").write_text("".join(f"w{n % 100}/n\n" for n in range(205)))
    splits = read_splits(path)
    assert (len(splits["train"]), len(splits["dev"])) == (185, 20)
    assert not set(splits["train"]) & set(splits["dev"])


def conllu(*sentences):
    """In a sentence, a bar parts two words that touch."""
    lines = []
    for sentence in sentences:
        words = sentence.replace("|", "| ").split()
        for number, word in enumerate(words, 1):
            misc = "SpaceAfter=No" if word.endswith("|") else "_"
            lines.append("\t".join([str(number), word.rstrip("|"), "_", "X", *"_____", misc]))
        lines.append("")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (conllu("我 用 Debian Linux 12 。"), ["我用Debian Linux 12。"]),
        (conllu("我 用 它|。"), ["我用它。"]),
        (conllu("ฉัน กิน ข้าว", "ฉัน|กิน ข้าว"), ["ฉันกินข้าว", "ฉันกิน ข้าว"]),
        (
            conllu("ฉัน กิน", *(f"ฉัน|กิน {n}" for n in range(40))),
            ["ฉัน กิน", *(f"ฉันกิน {n}" for n in range(40))],
        ),
        (conllu("သူ လာ သည် ။"), ["သူလာသည်။"]),
        (conllu("Hello , ( dear ) world ."), ["Hello, (dear) world."]),
        ("Hello/X ,/X world/X ./X", ["Hello, world."]),
        (conllu("Bonjour !", "Oui|."), ["Bonjour !", "Oui."]),
    ],
)
def test_a_users_sentences_are_spaced_as_people_write(content, texts, tmp_path):
    (path := tmp_path / "own").write_text(content, encoding="utf-8")
    sentences = read_splits(path)["train"]
    assert [sentence.text for sentence in sentences] == texts
    for sentence in sentences:
        assert tuple(sentence.text[start:end] for start, end in sentence.spans) == sentence.words
