"""Burmese, Thai and Chinese sentences, cut into words and tagged."""

from collections.abc import Mapping

from unmorph.bench.dataset import Dataset, SourceFile
from unmorph.core.formats.tagged import parse_sentences
from unmorph.core.formats.text import read_lines
from unmorph.core.tagging import TaggedText

_GITHUB = "https://raw.githubusercontent.com"
_MYPOS = (
    f"{_GITHUB}/ye-kyaw-thu/myPOS/8f715697516b4d8aaf28172bb8936a8c91aa3ff6/"
    "corpus-draft-ver-1.0/data"
)
_THAI = f"{_GITHUB}/UniversalDependencies/UD_Thai-TUD/58c2058bcd542a759c03bcac4cf6e48aff27cf50"
_CHINESE = (
    f"{_GITHUB}/UniversalDependencies/UD_Chinese-GSDSimp/eb3aed31ebb170897405ee5cd1db83a1a0b11864"
)
_WHOLE = slice(None)


def _file(name: str, url: str, blob: str) -> SourceFile:
    return SourceFile(f"tagging/{name}.gz", url, f"git-blob:{blob}")


def _treebank(repository: str, name: str, blob: str) -> SourceFile:
    return _file(f"{name}.conllu", f"{repository}/{name}.conllu", blob)


def _dataset(
    name: str, summary: str, lang: str, licence: str, parts: Mapping[str, tuple[SourceFile, slice]]
) -> Dataset:
    def load(split: str) -> list[TaggedText]:
        file, sentences = parts[split]
        path = file.require(name)
        return parse_sentences(read_lines(path), str(path))[sentences]

    files = tuple(dict.fromkeys(file for file, _ in parts.values()))
    return Dataset(name, summary, lang, licence, files, load, task="tag", splits=tuple(parts))


_MYPOS_TRAIN = _file(
    "mypos-v1.0-train10.txt", f"{_MYPOS}/t10/train10", "4bbaf81bf29b07e4f79d1ec1c721a9a7abd2d158"
)
_MYPOS_TEST = _file(
    "mypos-v1.0-otest.txt", f"{_MYPOS}/otest", "221071345f1e6104ccf9f4099fbd06cde51e4eb6"
)
_THAI_TRAIN = _treebank(_THAI, "th_tud-ud-train", "3e910979f396b4a178b77f02098c4692cb211f95")
_THAI_DEV = _treebank(_THAI, "th_tud-ud-dev", "8a47a662eae988543f1dae2b99188ee33d81a6b8")
_THAI_TEST = _treebank(_THAI, "th_tud-ud-test", "a6036abfe94f09bd9fdd58ae1fe5913ce31f2ce6")
_CHINESE_DEV = _treebank(_CHINESE, "zh_gsdsimp-ud-dev", "c17d1b1097f59106c9af73593d2879d8fcd18865")
_CHINESE_TEST = _treebank(
    _CHINESE, "zh_gsdsimp-ud-test", "daf66c2f911333c4c2821d09b5a81f2180a0d60f"
)

DATASETS = (
    _dataset(
        "mypos",
        "Burmese words and tags from myPOS 1.0, in its authors' split",
        "my",
        "CC BY-NC-SA 4.0",
        {"train": (_MYPOS_TRAIN, _WHOLE), "test": (_MYPOS_TEST, _WHOLE)},
    ),
    _dataset(
        "mypos-tuning",
        "The training file of mypos, with its last 1,000 lines as dev",
        "my",
        "CC BY-NC-SA 4.0",
        {"train": (_MYPOS_TRAIN, slice(-1000)), "dev": (_MYPOS_TRAIN, slice(-1000, None))},
    ),
    _dataset(
        "ud-thai",
        "Thai words and tags from UD Thai-TUD",
        "th",
        "CC BY-SA 4.0",
        {
            "train": (_THAI_TRAIN, _WHOLE),
            "dev": (_THAI_DEV, _WHOLE),
            "test": (_THAI_TEST, _WHOLE),
        },
    ),
    _dataset(
        "ud-chinese",
        "Chinese words and tags from UD Chinese-GSDSimp; it trains on that treebank's dev file",
        "zh",
        "CC BY-SA 4.0",
        {"train": (_CHINESE_DEV, _WHOLE), "test": (_CHINESE_TEST, _WHOLE)},
    ),
)
