"""Draw the 200 matches that the manual's error rate is judged on.

Usage: python -m unmorph.bench.root_matches JOINED.jsonl, where JOINED is from `unmorph norms`.
Words are drawn by hash, so a change of model leaves most of the sample as it was.
"""

import hashlib
import json
import sys
from pathlib import Path

SIZE = 200


def main(joined: Path) -> None:
    """Print each drawn word, the form that it matched, and how."""
    matches: dict[str, tuple[str, str, str]] = {}
    with joined.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if record["match"] not in ("exact", "none"):
                found = record["word"], record["matched_form"], record["match"]
                matches.setdefault(record["word"].lower(), found)
    order = sorted(matches, key=lambda word: hashlib.sha256(word.encode()).digest())
    # The first words in this order were read while the rules were being chosen.
    for word in order[2 * SIZE : 3 * SIZE]:
        print(*matches[word], sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
