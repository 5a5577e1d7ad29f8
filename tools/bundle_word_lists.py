"""Build the word lists that `lattice` ships.

Burmese, Thai and Chinese come from ICU's word-break dictionaries, read out of the installed
library. That needs a C++ compiler and ICU's headers: on Debian 12, g++ and libicu-dev (ICU 72).
English comes from wordfreq, commonest first.

  python tools/bundle_word_lists.py
"""

import lzma
import subprocess
import tempfile
from pathlib import Path

import regex
import wordfreq

from unmorph.backends.lattice.word_lists import FOLDER

_DICTIONARIES = {
    "my": ("burmesedict", r"\p{Myanmar}+"),
    "th": ("thaidict", r"[\p{Thai}.]+"),
    "zh": ("cjdict", r"\p{Han}{1,4}"),
}
_ENGLISH_WORDS = 50_000


def _write(lang: str, words: list[str]) -> None:
    (FOLDER / f"{lang}.txt.xz").write_bytes(lzma.compress("\n".join(words).encode()))
    print(lang, len(words))


def main() -> None:
    """Write the four lists."""
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        program, source = Path(scratch) / "print", Path(__file__).with_name("print_icu_words.cpp")
        subprocess.run(["c++", source, "-licuuc", "-licudata", "-o", program], check=True)
        for lang, (name, pattern) in _DICTIONARIES.items():
            words = subprocess.check_output([program, name], encoding="utf-8").split()
            _write(lang, sorted(word for word in words if regex.fullmatch(pattern, word)))
    english = wordfreq.top_n_list("en", _ENGLISH_WORDS)
    _write("en", [word for word in english if regex.fullmatch("[a-z]+", word)])


if __name__ == "__main__":
    main()
