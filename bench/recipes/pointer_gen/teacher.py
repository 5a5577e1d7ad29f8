"""Have a `lexical` model split wordfreq's words, so that a network can learn what it knows.

The teacher holds its training words, so it is never shipped.
"""

import shutil
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from unmorph.bench.dataset import Dataset
from unmorph.bench.recipe import RecipeJob
from unmorph.bench.training import train
from unmorph.core.formats.settings import read_toml
from unmorph.core.manifest import MANIFEST_FILE
from unmorph.core.registry import load_backend
from unmorph.core.types import Example
from unmorph.core.words import normalise

_WORDS_FOR_A_GOLD_WORD = 7
_ENDING_LETTERS = 3


@contextmanager
def workroom(job: RecipeJob) -> Iterator[Path]:
    """Name a folder for the teacher. A run that is stopped leaves it for the same command."""
    run = zlib.crc32(repr((dict(job.settings), job.limit)).encode())
    work = Path(f"{job.out.resolve()}.teacher-{run:08x}")
    yield work
    shutil.rmtree(work)


def taught_words(
    dataset: Dataset, gold: Sequence[Example], job: RecipeJob, work: Path
) -> list[Example]:
    """Train the teacher in `work`, unless a run that was stopped left it there, and ask it."""
    partner, teacher = work / "partner", work / "teacher"
    plain = read_toml(Path(__file__).with_name("partner.toml")) | dict(job.settings)
    steps = (("pointer_gen", partner, plain), ("lexical", teacher, {"partner": str(partner)}))
    for backend, out, settings in steps:
        if not (out / MANIFEST_FILE).is_file():
            train(backend, dataset, out, settings, job.report, job.limit)
    words = words_like(gold, common_words(dataset.lang))[: _WORDS_FOR_A_GOLD_WORD * len(gold)]
    job.report(f"the teacher splits {len(words):,} words")
    results = load_backend(model=teacher).decompose_many(words)
    return [Example(result.word, result.morphemes) for result in results]


def common_words(lang: str) -> list[str]:
    """Return wordfreq's words, commonest first."""
    import wordfreq

    return list(wordfreq.iter_wordlist(lang))


def words_like(gold: Sequence[Example], common: Sequence[str]) -> list[str]:
    """Put first the words that are common, and that end as the gold's words often do.

    Running text has far fewer dictionary forms than the gold has.
    """
    own = {normalise(example.word) for example in gold}
    letters = set("".join(own))
    words = [word for word in common if word not in own and letters.issuperset(word)]
    wanted, offered = (Counter(word[-_ENDING_LETTERS:] for word in each) for each in (own, words))

    def lateness(ranked: tuple[int, str]) -> float:
        ending = ranked[1][-_ENDING_LETTERS:]
        return ranked[0] * offered[ending] / (wanted[ending] + 0.1)

    return [word for _, word in sorted(enumerate(words), key=lateness)]
