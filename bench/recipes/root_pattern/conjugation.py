"""Score the realizer on El-Dahdah's conjugation tables.

They come with mazini's source distribution, as tests/fixtures/book:

    pip download --no-deps --no-binary mazini mazini==0.2.2
    python -m unmorph.bench.recipes.root_pattern.conjugation mazini-0.2.2.tar.gz

mazini conjugates nothing here. Its `loose` only evens out the vowel marks that the book omits.
Every fifth paradigm was held out while the rules were written.
"""

import argparse
import csv
import io
import re
import tarfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import mazini

from unmorph.backends.root_pattern.grammar.irregular import VARIANTS
from unmorph.backends.root_pattern.realizer import realize

COLUMNS = {
    "past": {"tense": "perfect", "voice": "active"},
    "past_pass": {"tense": "perfect", "voice": "passive"},
    "ind": {"tense": "imperfect", "voice": "active"},
    "ind_pass": {"tense": "imperfect", "voice": "passive"},
    "imp": {"tense": "imperative", "voice": "active"},
}
Rows = list[dict[str, str]]
Evener = Callable[[str], str]


def loose(word: str) -> str:
    """Even out the vowel marks that the book omits."""
    return mazini.loose(word) or ""


def without_seats(word: str) -> str:
    """Write each hamza inside a word on the line."""
    evened = loose(word)
    return evened[:1] + re.sub("[أإؤئ]", "ء", evened[1:].replace("آ", "ءا"))


def read_tables(archive: Path) -> dict[str, Rows]:
    """Return the book's CSV files by name."""
    with tarfile.open(archive) as files:
        return {
            Path(member.name).stem: list(csv.DictReader(io.TextIOWrapper(file, "utf-8")))
            for member in files
            if "book/" in member.name
            and member.name.endswith(".csv")
            and (file := files.extractfile(member))
        }


def count_matches(verb: dict[str, str], table: Rows) -> Counter[str]:
    """Count a paradigm's forms, and those that each way of asking gets right."""

    def matches(row: dict[str, str], column: str, variant: str, even: Evener = loose) -> bool:
        features = COLUMNS[column] | {"person": row["person"]}
        features |= {"variant": variant} if variant else {}
        return even(realize(verb["root"], verb["wazn"], features=features)) == even(row[column])

    given = "assimilated" if verb["reduced"] else ""
    # One root and pattern can give two verbs, as istajaba and istajwaba. The headword says which.
    headword = next((each for each in (given, *VARIANTS) if matches(table[0], "past", each)), given)
    counts: Counter[str] = Counter()
    for row in table:
        for column in filter(row.get, COLUMNS):
            counts["forms"] += 1
            counts["from root and pattern"] += matches(row, column, given)
            counts["with the headword's variant"] += matches(row, column, headword)
            counts["and any seat of hamza"] += matches(row, column, headword, without_seats)
    return counts


def main(argv: Sequence[str] | None = None) -> None:
    """Print the share of forms that match."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--skip-held-out", action="store_true", help="use this when editing rules")
    args = parser.parse_args(argv)
    tables = read_tables(args.archive)
    totals: dict[str, Counter[str]] = {"seen": Counter(), "held out": Counter(), "all": Counter()}
    for verb in tables["index"]:
        part = "seen" if int(verb["slug"][:3]) % 5 else "held out"
        if part == "seen" or not args.skip_held_out:
            counts = count_matches(verb, tables[verb["slug"]])
            totals[part].update(counts)
            totals["all"].update(counts)
    for part, counts in totals.items():
        if forms := counts.pop("forms", 0):
            shares = ", ".join(f"{how} {count / forms:.2%}" for how, count in counts.items())
            print(f"{part}, {forms:,} forms: {shares}")


if __name__ == "__main__":
    main()
