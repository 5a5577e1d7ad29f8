"""Score the bundled model on compounds that it has never met: WordNet's open ones, closed up.

python tools/english/check_new_compounds.py /usr/share/wordnet
"""

import sys
from pathlib import Path

from wordnet import WordNet

import unmorph

MIN_PART_ZIPF = 3.5


def main(wordnet: Path) -> None:
    english = unmorph.load()
    pairs = [
        parts
        for parts in (name.split("_") for name in WordNet(wordnet).synsets)
        if len(parts) == 2
        and all(len(p) > 2 and p.isalpha() and english.frequency(p) >= MIN_PART_ZIPF for p in parts)
        and not english.frequency("".join(parts))
    ]
    results = english.decompose_many(map("".join, pairs))
    right = sum(
        len(left) in [end for _, end in result.spans]
        for (left, _), result in zip(pairs, results, strict=True)
    )
    print(f"a boundary between the two words in {right / len(pairs):.1%} of {len(pairs):,}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
