"""Build the word lists that `lattice` ships.

Burmese, Thai and Chinese come from the word-break dictionaries of the installed ICU library. The
bundled ones are from ICU 72. English comes from wordfreq, commonest first.
"""

import lzma
import subprocess
import tempfile
from pathlib import Path

import regex
import wordfreq

from unmorph.backends.lattice.word_lists import list_file
from unmorph.bench.recipe import RecipeJob
from unmorph.core.atomic import replacing
from unmorph.core.errors import DataError

#: For each language, ICU's name for its dictionary, and the words to keep.
_DICTIONARIES = {
    "my": ("burmesedict", r"\p{Myanmar}+"),
    "th": ("thaidict", r"[\p{Thai}.]+"),
    "zh": ("cjdict", r"\p{Han}{1,4}"),
}
_ENGLISH_WORDS = 50_000


def write_lists(job: RecipeJob) -> None:
    """Write the four lists."""
    entries = read_icu([name for name, _ in _DICTIONARIES.values()])
    lists = {
        lang: sorted(filter(regex.compile(pattern).fullmatch, entries[name]))
        for lang, (name, pattern) in _DICTIONARIES.items()
    }
    english = wordfreq.top_n_list("en", _ENGLISH_WORDS)
    lists["en"] = [word for word in english if regex.fullmatch("[a-z]+", word)]
    for lang, words in lists.items():
        with replacing(job.out / list_file(lang).name) as scratch:
            scratch.write_bytes(lzma.compress("\n".join(words).encode()))
        job.report(f"{lang}: {len(words):,} words")


def read_icu(names: list[str]) -> dict[str, list[str]]:
    """Return the entries of some of ICU's dictionaries, which only its C++ interface can list."""
    source = Path(__file__).with_name("print_icu_words.cpp")
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "print")
        try:
            subprocess.run(["c++", source, "-licuuc", "-licudata", "-o", program], check=True)
            return {
                name: subprocess.check_output([program, name], encoding="utf-8").split()
                for name in names
            }
        except (FileNotFoundError, subprocess.CalledProcessError) as error:
            raise DataError(
                "could not read ICU's dictionaries. That takes a C++ compiler and ICU's headers: "
                "on Debian, apt-get install g++ libicu-dev"
            ) from error
